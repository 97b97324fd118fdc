#include "core/crowd/purpose.h"

#include "core/crowd/agenda.h"
#include "core/crowd/bearings.h"
#include "core/crowd/budget.h"
#include "core/crowd/exchange.h"
#include "core/crowd/patience.h"
#include "core/crowd/seats.h"

enum { MOST_SEATS_LOST = 3 };

/* Whoever has been on its way longest goes first, so that everyone's turn comes. Of those that set
 * off together, the one with the shortest way does, and is soon out of the others'. */
static void take_rank(pf_member *member, pf_cost cost) {
    uint64_t distance = pf_min_cost(cost / pf_terrain_of(member)->one, 0xFFF);
    member->rank = member->crowd->round << 26 | distance << 14 | (member->serial & 0x3FFF);
}

void pf_set_anchor(pf_member *member, bool anchored) {
    pf_crowd *crowd = member->crowd;
    if (anchored == member->anchored) return;
    member->anchored = anchored;
    crowd->anchors = anchored ? crowd->anchors + 1 : crowd->anchors - 1;
    crowd->watchful = true;
    pf_rect *area = anchored ? &crowd->anchored_area : &crowd->freed_area;
    *area = pf_rect_union(*area, pf_cells_under(member, pf_place(member)));
}

void pf_update_anchor(pf_member *member, bool resting) {
    pf_set_anchor(member, member->agent->speed == 0 || (member->agent->pinned && resting));
}

static pf_state resting_state(const pf_member *member) {
    if (member->agent->target.kind == PF_TO_NOWHERE) return PF_STATE_IDLE;
    return (member->gave_up ? member->near_enough : pf_has_way(member)) ? PF_STATE_ARRIVED
                                                                        : PF_STATE_BLOCKED;
}

static void update_partial(pf_member *member) {
    pf_agent *agent = member->agent;
    bool stand_in = agent->route.path && agent->route.path->partial;
    if (member->seat.taken) stand_in = member->seat.right == PF_BY_CHANCE;
    agent->partial = member->gave_up ? member->near_enough : stand_in && pf_has_way(member);
}

static void give_up(pf_member *member, bool near_enough) {
    pf_leave_seat(member);
    member->gave_up = true;
    member->near_enough = near_enough;
}

void pf_give_up(pf_member *member) {
    give_up(member, member->seat.taken && member->seat.right == PF_BY_CHANCE && pf_has_way(member));
}

bool pf_join_pack(pf_member *member) {
    if (!pf_can_spend(member->crowd)) return false;
    pf_status status = pf_seek_seat(member);
    if (status == PF_NO_MEMORY) member->crowd->out_of_memory = true;
    if (status == PF_UNREACHABLE) give_up(member, true);
    update_partial(member);
    return status == PF_OK;
}

bool pf_try_to_rest(pf_member *member) {
    pf_point at = pf_place(member);
    if (member->lost || member->exchange) return false;
    if (!member->seat.taken && pf_has_way(member)) {
        if (pf_is_striding(member) || !pf_is_destination(member, at)) return false;
        if (!pf_sit_down(member)) pf_join_pack(member);
    }
    if (!member->seat.taken && !pf_has_way(member)) {
        /* On someone else's seat it has none, and stays wherever it is pushed. */
        pf_update_anchor(member, true);
        if (!member->gave_up || member->anchored) pf_sit_down(member);
    } else if (!pf_is_settled(member) || pf_is_striding(member)) {
        return false;
    }
    member->agent->state = resting_state(member);
    update_partial(member);
    pf_update_anchor(member, true);
    if (pf_is_striding(member)) return true;
    member->rank = PF_LAST_RANK;
    member->held_for = PF_LAST_RANK;
    pf_set_due(member, INFINITY);
    return true;
}

pf_status pf_plan_way(pf_member *member, const pf_order *target, pf_point start) {
    pf_route *route = &member->agent->route;
    if (!target->field) return pf_plan_route(member, route, pf_order_query(target, start));
    if (pf_field_update(target->field) != PF_OK) return PF_NO_MEMORY;
    pf_route_clear(route, pf_crowd_memory(member->crowd));
    member->field_version = pf_field_version(target->field);
    member->detoured = false;
    return pf_field_outcome(target->field, start);
}

/* Call it whenever the agent's target or route has changed. */
static void note_way(pf_member *member) {
    const pf_agent *agent = member->agent;
    member->field = pf_route_is_planned(&agent->route) ? NULL : agent->target.field;
    member->route_end = agent->route.path ? pf_path_end(agent->route.path).at : (pf_point){0, 0};
}

static void resume(pf_member *member) {
    pf_agent *agent = member->agent;
    member->lost = member->gave_up = false;
    member->verdict = PF_SOUND;
    if (!member->seat.taken) pf_forget_bearings(member);
    if (pf_try_to_rest(member)) return;
    if (agent->state != PF_STATE_WAITING) agent->state = PF_STATE_MOVING;
    update_partial(member);
    pf_update_anchor(member, false);
    pf_wake(member);
}

static pf_cost cost_of_way(const pf_member *member) {
    if (pf_follows_field(member)) return pf_cost_from(member, pf_place(member));
    const pf_path *path = member->agent->route.path;
    return path ? pf_path_end(path).cost : 0;
}

void pf_set_off(pf_member *member) {
    pf_end_exchange(member);
    note_way(member);
    take_rank(member, cost_of_way(member));
    pf_renew_patience(member);
    pf_stir(member);
    member->held_for = PF_LAST_RANK;
    member->agent->state = PF_STATE_MOVING;
    resume(member);
}

void pf_stand_down(pf_member *member) {
    pf_leave_seat(member);
    pf_agent_forget_target(member->agent);
    member->detoured = false;
    pf_set_off(member);
}

void pf_replan(pf_member *member) {
    pf_agent *agent = member->agent;
    pf_point old_end = member->route_end;
    /* One that follows a field needs a route only to get round anchored members. */
    if (pf_plan_route(member, &agent->route, pf_order_query(&agent->target, pf_place(member))) ==
        PF_NO_MEMORY) {
        member->crowd->out_of_memory = true;
        return;
    }
    if (agent->target.field && !member->detoured && !member->field)
        pf_route_clear(&agent->route, pf_agent_memory(agent));
    note_way(member);
    bool same = pf_same_point(old_end, member->route_end);
    if (member->seat.taken && !member->gave_up && pf_has_way(member) && !same)
        same = pf_order_accepts(&agent->target, pf_terrain_of(member), member->seat.at);
    if (!same || member->gave_up || agent->target.field) pf_leave_seat(member);
    member->patience.new_way |= !member->seat.taken && (!same || member->verdict != PF_SOUND);
    resume(member);
}

bool pf_find_bearings(pf_member *member) {
    pf_crowd *crowd = member->crowd;
    if (member->rank == PF_LAST_RANK) take_rank(member, 0);
    for (int tries = 0; tries < 2; tries++) {
        if (member->lost && pf_can_spend(crowd)) pf_replan(member);
        if (member->lost) return false;
        if (member->seat.taken ? pf_is_settled(member) : !pf_has_way(member)) return false;
        pf_status status = pf_update_bearings(member);
        if (status == PF_NO_MEMORY) crowd->out_of_memory = true;
        if (status != PF_UNREACHABLE) return status == PF_OK;
        if (member->seat.taken && ++member->patience.seats_lost > MOST_SEATS_LOST)
            pf_give_up(member);
        pf_leave_seat(member);
        member->lost = member->agent->target.kind != PF_TO_NOWHERE && !member->gave_up;
    }
    return false;
}
