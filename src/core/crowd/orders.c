#include "core/crowd/orders.h"

#include "core/crowd/arrival_slots.h"
#include "core/crowd/crowd.h"
#include "core/crowd/guidance.h"
#include "core/crowd/obstacles.h"
#include "core/crowd/schedule.h"
#include "core/crowd/shared_field.h"
#include "core/crowd/state.h"
#include "core/crowd/swap.h"
#include "core/crowd/traffic.h"
#include "core/crowd/upkeep.h"
#include "core/query/find.h"

static pf_member *member_of(const pf_agent *agent) { return agent->driven; }

pf_status pf_check_room(const pf_member *member, pf_point at) {
    pf_status status = pf_check_footing(pf_plan_of(member)->grid, at);
    if (status != PF_OK || !member->crowd->count) return status;
    return pf_rival(member, at, PF_OWNER) || pf_rival(member, at, PF_LEAVER) ? PF_OCCUPIED : PF_OK;
}

void pf_take_off_map(pf_member *member) {
    pf_end_swap(member);
    pf_leave_slot(member);
    pf_note_vacancy(member);
    pf_vacate(member);
    member->is_retreating = false;
}

/* It cannot have the cell of a quarry in the same crowd, so it has caught up when beside it. */
static void keep_distance(const pf_member *member, pf_target *target) {
    pf_query *query = &target->options.query;
    const pf_agent *quarry =
        target->quarry ? pf_crowd_at(member->crowd, target->quarry->cell) : NULL;
    if (!quarry || quarry->as_quarry != target->quarry || query->within >= 1) return;
    query->within = 1;
    query->metric = pf_is_four_way(pf_terrain_of(member)) ? PF_MANHATTAN : PF_CHEBYSHEV;
}

/* If obstacles bar its new way, the answer to the order is what a search round them finds. */
static pf_status set_off(pf_member *member) {
    pf_plan *plan = pf_plan_of(member);
    member->group = 0;
    pf_set_off(member);
    if (plan->verdict == PF_BROKEN && pf_plan_again(plan, pf_origin_of(member)) == PF_OK)
        pf_follow_plan(member);
    return pf_plan_outcome(plan, pf_place(member));
}

static pf_status order(pf_agent *agent, const pf_target *given) {
    pf_member *member = member_of(agent);
    pf_plan *plan = &agent->plan;
    pf_target target = *given;
    keep_distance(member, &target);
    if (pf_plan_is_repeat(plan, &target)) {
        pf_status status = pf_plan_confirm(plan, pf_origin_at(pf_place(member)));
        if (status != PF_NO_MEMORY && !(target.field && pf_state_agrees(agent, status)))
            pf_follow_plan(member);
        return status;
    }
    if (pf_take_in_edits(member) != PF_OK) return PF_NO_MEMORY;
    pf_end_swap(member);
    if (pf_plan_order(plan, &target, pf_origin_of(member)) == PF_NO_MEMORY) return PF_NO_MEMORY;
    pf_leave_slot(member);
    return set_off(member);
}

static void stop(pf_agent *agent) {
    pf_member *member = member_of(agent);
    if (!pf_plan_has_target(&agent->plan)) return;
    pf_leave_slot(member);
    pf_plan_drop_target(&agent->plan);
    set_off(member);
}

static pf_status teleport(pf_agent *agent, pf_point to) {
    pf_member *member = member_of(agent);
    pf_status status = pf_check_room(member, to);
    if (status != PF_OK) return status;
    if (pf_take_in_edits(member) != PF_OK) return PF_NO_MEMORY;
    agent->plan.obstacles.count = 0;
    if (pf_plan_again(&agent->plan, pf_origin_at(to)) != PF_OK) return PF_NO_MEMORY;
    pf_take_off_map(member);
    pf_agent_place(agent, to);
    pf_claim_cells(member, to, PF_OWNER);
    set_off(member);
    return PF_OK;
}

/* One that has been pushed off its way, or whose way has closed, is shown a new one. */
static pf_status write_path(pf_agent *agent, pf_path_buffer *out) {
    pf_member *member = member_of(agent);
    pf_plan *plan = &agent->plan;
    pf_point at = pf_place(member);
    if (pf_plan_check(plan, pf_origin_at(at)) != PF_OK) return PF_NO_MEMORY;
    pf_follow_plan(member);
    if (!member->has_way || member->phase == PF_STRANDED) return PF_UNREACHABLE;
    if (pf_shares_field(member))
        return pf_update_shared_field(member) == PF_OK
                   ? pf_field_path(member->guiding_field, at, out)
                   : PF_NO_MEMORY;
    bool is_on_way =
        member->guidance.is_on_way && plan->way.path && plan->limit == pf_cursor_last(&plan->way);
    if (member->field ? !member->slot.taken : !member->slot.taken && is_on_way)
        return pf_plan_write(plan, at, out);
    pf_query query = PF_DEFAULT_QUERY;
    query.start = at;
    query.goals = pf_one_point(member->slot.taken ? &member->slot.at : &member->destination);
    query.exclusions = pf_target_exclusions(&plan->target);
    if (plan->way.path && (plan->obstacles.count || !query.exclusions.avoid.set))
        query.exclusions.avoid = pf_path_exclusions(plan->way.path).avoid;
    pf_status status = pf_find_path(plan->grid, &query, out, NULL);
    if (status == PF_OK) out->path->partial = agent->partial;
    return status;
}

static pf_vector heading(pf_agent *agent) {
    const pf_stride *stride = &agent->stride;
    pf_path_point next = {stride->to, 0, stride->by_link};
    pf_point from = pf_under_way(stride) ? stride->from : stride->to;
    if (!pf_under_way(stride) && agent->state == PF_STATE_MOVING &&
        pf_update_sources(member_of(agent)) == PF_OK)
        pf_own_step(member_of(agent), &next);
    return next.by_link ? (pf_vector){0, 0} : (pf_vector){next.at.x - from.x, next.at.y - from.y};
}

static void notice(pf_agent *agent) {
    pf_member *member = member_of(agent);
    pf_crowd *crowd = member->crowd;
    if (agent->speed > 0) crowd->slowest = fmin(crowd->slowest, agent->speed);
    crowd->has_teams |= agent->team != 0;
    pf_retime(member);
    pf_reconsider(member);
}

static void detach(pf_agent *agent) { pf_crowd_remove(agent); }

const pf_driver pf_crowd_driver = {order, stop, teleport, write_path, heading, notice, detach};
