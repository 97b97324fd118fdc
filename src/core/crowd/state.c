#include "core/crowd/state.h"

#include "core/crowd/arrival_slots.h"
#include "core/crowd/deadlock.h"
#include "core/crowd/guidance.h"
#include "core/crowd/obstacles.h"
#include "core/crowd/pack.h"
#include "core/crowd/schedule.h"
#include "core/crowd/shared_field.h"
#include "core/crowd/swap.h"
#include "core/crowd/traffic.h"

enum { RETRY_DISTANCE = 32, MOST_REPLANS = 6 };

/* Whoever has been on its way longest goes first, so that everyone's turn comes. Of those that set
 * off together the one with the longest way does, or those who have arrived would be in its way. On
 * a field all go the same way, so there the front goes first. */
void pf_take_rank(pf_member *member, pf_cost cost_left) {
    uint64_t distance = pf_min_cost(cost_left / pf_terrain_of(member)->one, 0xFFF);
    if (cost_left && !member->guiding_field) distance = 0xFFF - distance;
    member->rank = member->crowd->round << 26 | distance << 14 | (member->serial & 0x3FFF);
}

/* ---- Phases */

static void note_obstacle(pf_member *member, bool is_freed) {
    pf_crowd *crowd = member->crowd;
    crowd->obstacle_version++;
    if (is_freed) crowd->last_freed = crowd->obstacle_version;
    crowd->watchful |= is_freed;
}

static void set_anchor(pf_member *member, bool anchored) {
    if (anchored == member->anchored) return;
    member->anchored = anchored;
    member->crowd->anchors += anchored ? 1 : (size_t)-1;
    note_obstacle(member, !anchored);
}

void pf_note_vacancy(pf_member *member) {
    pf_crowd *crowd = member->crowd;
    if (crowd->has_teams || member->anchored) note_obstacle(member, true);
    set_anchor(member, false);
    if (crowd->horizon > 0) return; /* what members do by themselves is no reason to try again */
    crowd->vacated = pf_rect_union(crowd->vacated, pf_rect_at(pf_place(member)));
    crowd->watchful = true;
    crowd->epoch++;
}

static void report(pf_member *member, pf_state under_way) {
    pf_agent *agent = member->agent;
    pf_plan *plan = &agent->plan;
    /* One that is stranded at its pack has got as near as it can. */
    bool is_there = member->has_way && (member->phase != PF_STRANDED || member->ticket);
    agent->partial =
        is_there && (member->slot.taken ? member->slot.right == PF_BY_CHANCE
                                        : member->phase == PF_STRANDED || pf_plan_is_partial(plan));
    if (!pf_is_at_rest(member))
        agent->state = plan->keeping_pace ? PF_STATE_ARRIVED : under_way;
    else
        agent->state = !pf_plan_has_target(plan) ? PF_STATE_IDLE
                       : is_there                ? PF_STATE_ARRIVED
                                                 : PF_STATE_BLOCKED;
}

static void enter(pf_member *member, pf_phase phase) {
    pf_agent *agent = member->agent;
    bool was_at_rest = pf_is_at_rest(member);
    member->phase = (uint8_t)phase;
    bool rests = pf_is_at_rest(member);
    /* For other teams and for chasers, a member at rest is an obstacle. A push does not free its
     * cell. */
    if (rests != was_at_rest && (member->crowd->has_teams || agent->as_quarry))
        note_obstacle(member, was_at_rest && phase == PF_TRAVELLING);
    set_anchor(member, agent->speed == 0 || (agent->pinned && rests));
    if (rests && !pf_is_striding(member) && !member->swap) {
        member->rank = member->held_for = PF_LAST_RANK;
        member->pushed_by = 0;
        member->gives_way = false;
        pf_set_due(member, INFINITY);
    } else if (was_at_rest || member->due == INFINITY) {
        pf_wake(member);
    }
    report(member, agent->state == PF_STATE_WAITING ? PF_STATE_WAITING : PF_STATE_MOVING);
}

void pf_strand(pf_member *member) {
    pf_stop_sharing(member);
    pf_leave_slot(member);
    pf_plan_of(member)->keeping_pace = false;
    enter(member, PF_STRANDED);
}

static inline bool must_escape(pf_member *member) {
    pf_point at = pf_place(member);
    pf_grid *grid = pf_plan_of(member)->grid;
    return (grid->built || pf_grid_update(grid) == PF_OK) && pf_is_built_over(grid, at) &&
           (member->has_way || !member->agent->pinned) &&
           pf_plan_escape(pf_plan_of(member), at, &at);
}

static void arrive(pf_member *member) {
    pf_plan *plan = pf_plan_of(member);
    member->slot.is_reserved = member->has_way && member->slot.remoteness == 0;
    if (member->slot.is_reserved && member->phase != PF_RESTING) {
        member->arrived_in = member->crowd->update;
        pf_leave_queue(member);
    }
    plan->keeping_pace = plan->target.quarry && member->slot.right != PF_BY_CHANCE;
    enter(member, PF_RESTING);
}

static void make_for_slot(pf_member *member) {
    if (pf_is_settled(member) && (!pf_is_striding(member) || member->phase == PF_RESTING))
        arrive(member);
    else
        enter(member, PF_TO_SLOT);
}

bool pf_join_pack(pf_member *member) {
    pf_status status = pf_can_spend(member) ? pf_seek_slot(member) : PF_UNFINISHED;
    if (status == PF_UNFINISHED) member->patience.jam_moved = pf_clock(member->crowd);
    if (status == PF_OK) make_for_slot(member);
    return pf_succeeds(member->crowd, status);
}

void pf_update_phase(pf_member *member) {
    pf_point at = pf_place(member);
    if (member->phase == PF_STRANDED) {
        enter(member, PF_STRANDED);
    } else if (must_escape(member)) {
        pf_drop_slot(member);
        member->crowd->watchful = true;
        enter(member, PF_ESCAPING);
    } else if (member->slot.taken) {
        make_for_slot(member);
    } else if (!member->has_way) {
        enter(member, PF_RESTING);
        pf_take_slot_here(member);
    } else if (pf_is_striding(member) || member->swap || !pf_is_destination(member, at) ||
               !pf_plan_ends_at(pf_plan_of(member), at)) {
        if (member->phase != PF_TRAVELLING || member->anchored || member->due == INFINITY)
            enter(member, PF_TRAVELLING);
    } else if (pf_take_slot_here(member)) {
        arrive(member);
    } else if (!pf_join_pack(member)) {
        enter(member, PF_TRAVELLING);
    }
}

void pf_reconsider(pf_member *member) {
    if (pf_is_at_rest(member) || member->anchored) pf_note_vacancy(member);
    /* Others may be waiting for the cell of an idler that is no longer pinned. */
    if (member->phase == PF_RESTING && !member->has_way) pf_leave_slot(member);
    enter(member, member->phase);
    if (pf_plan_update_sources(pf_plan_of(member)) == PF_OK) pf_update_phase(member);
}

void pf_note_stride(pf_member *member) {
    member->gives_way = false;
    if (member->phase == PF_RESTING && member->slot.taken) {
        /* In a pack or a formation, any place is as good as the one that it had. */
        if (pf_is_waiter(member) || member->group) pf_drop_slot(member);
        enter(member, member->slot.taken ? PF_TO_SLOT : PF_TRAVELLING);
    }
    pf_track_way(member);
    if (member->agent->state == PF_STATE_WAITING) report(member, PF_STATE_MOVING);
    pf_agent_publish(member->agent,
                     member->agent->stride.by_link ? member->agent->cell : pf_place(member), 0);
}

void pf_note_wait(pf_member *member) {
    if (pf_is_at_rest(member)) return;
    pf_plan_of(member)->keeping_pace = false;
    member->has_waited = true;
    report(member, PF_STATE_WAITING);
}

/* ---- The plan */

pf_origin pf_origin_of(const pf_member *member) {
    const pf_stride *stride = &member->agent->stride;
    bool may_turn = pf_under_way(stride) && !stride->by_link && !member->is_retreating &&
                    !member->swap && !member->anchored &&
                    !pf_rival(member, stride->from, PF_OWNER) &&
                    !pf_is_set_aside(member, stride->from);
    return may_turn ? (pf_origin){stride->to, stride->from, stride->done}
                    : pf_origin_at(stride->to);
}

static void read_plan(pf_member *member) {
    pf_plan *plan = pf_plan_of(member);
    const pf_target *target = &plan->target;
    pf_stop_sharing(member);
    member->revision = plan->revision;
    member->guiding_field = member->field = pf_plan_follows_field(plan) ? target->field : NULL;
    member->destination = plan->way.path ? pf_path_end(plan->way.path).at : (pf_point){0, 0};
    member->field_end = (pf_point){0, 0};
    member->has_way = pf_plan_has_target(plan) && pf_plan_outcome(plan, pf_place(member)) == PF_OK;
    member->is_watched = target->quarry || target->options.query.sight;
}

/* For one without a slot. */
static void take_new_way(pf_member *member) {
    pf_plan *plan = pf_plan_of(member);
    if (member->has_way && pf_plan_turns_back(plan, pf_origin_of(member))) pf_turn_back(member);
    pf_forget_guidance(member);
    pf_track_way(member);
    plan->keeping_pace &= plan->way.path && pf_cursor_last(&plan->way) <= plan->way.passed + 1;
    enter(member, PF_TRAVELLING);
    pf_wake(member);
    pf_update_phase(member);
    /* A quarry is the only other obstacle, and the way ends beside that. */
    bool may_be_barred = member->crowd->anchors || member->crowd->has_teams;
    if (member->phase == PF_TRAVELLING && may_be_barred && !plan->obstacles.count &&
        pf_is_way_barred(member))
        pf_lose_way(member);
}

void pf_set_off(pf_member *member) {
    pf_plan *plan = pf_plan_of(member);
    pf_end_swap(member);
    pf_note_vacancy(member);
    read_plan(member);
    pf_renew_patience(member);
    pf_leave_queue(member);
    member->arrived_in = member->pushed_by = member->slots_lost = 0;
    member->fellows = 0;
    member->has_waited = false;
    member->waiting_since = -1;
    member->held_for = PF_LAST_RANK;
    member->agent->state = PF_STATE_MOVING;
    plan->keeping_pace = false;
    take_new_way(member);
    if (!pf_is_at_rest(member) && member->rank == PF_LAST_RANK)
        pf_take_rank(member, pf_follows_field(member)
                                 ? pf_field_way_cost(member->field, pf_place(member))
                                 : pf_cost_left(member));
}

static bool is_slot_still_good(const pf_member *member, bool ends_as_before) {
    const pf_target *target = &pf_plan_of(member)->target;
    if (!member->has_way) return ends_as_before && !target->field;
    if (member->field)
        return pf_field_cost(member->field, member->slot.at) == member->slot.field_cost &&
               (member->slot.right == PF_BY_CHANCE ||
                pf_field_ends_at(member->field, member->slot.at));
    bool is_accepted = pf_target_accepts(target, pf_terrain_of(member), member->slot.at);
    return member->slot.right == PF_BY_CHANCE ? ends_as_before && !is_accepted : is_accepted;
}

void pf_follow_plan(pf_member *member) {
    pf_plan *plan = pf_plan_of(member);
    if (member->revision == plan->revision) return;
    pf_point destination = member->destination;
    bool had_way = member->has_way;
    read_plan(member);
    bool ends_as_before =
        had_way == member->has_way && pf_same_point(destination, member->destination);
    if (member->slot.taken && is_slot_still_good(member, ends_as_before)) {
        pf_finish_plan(member);
        enter(member, member->phase);
        return;
    }
    if (member->phase == PF_STRANDED && ends_as_before && !member->field) return;
    if (pf_is_at_rest(member)) pf_renew_patience(member);
    if (member->slot.taken || member->phase == PF_STRANDED) member->slots_lost = 0;
    pf_note_new_way(member);
    pf_drop_slot(member);
    take_new_way(member);
}

/* Two that go round each other could set each other off for ever. So unless the game does
 * something, each looks for a better way only a few times. */
static bool may_replan(pf_member *member) {
    pf_enter_epoch(member);
    return member->replans < MOST_REPLANS && ++member->replans;
}

/* A member on a shared field does not plan, but notes that its quarry has moved. */
static bool keeps_sharing(pf_member *member) {
    pf_target *target = &pf_plan_of(member)->target;
    if (!target->quarry) return pf_plan_has_target(pf_plan_of(member));
    if (!pf_same_point(target->cell, target->quarry->cell)) {
        target->cell = target->quarry->cell;
        pf_plan_doubt(pf_plan_of(member), PF_BROKEN);
        member->crowd->epoch++;
    }
    return !target->quarry->gone;
}

void pf_refresh_plan(pf_member *member) {
    pf_plan *plan = pf_plan_of(member);
    pf_crowd *crowd = member->crowd;
    if (pf_shares_field(member) && keeps_sharing(member)) return;
    if (plan->obstacles.count && plan->verdict == PF_SOUND &&
        member->obstacle_version < crowd->last_freed && may_replan(member))
        pf_plan_doubt(plan, plan->way.path ? PF_BEATABLE : PF_BROKEN);
    if (!pf_plan_is_current(plan)) {
        uint64_t field_version = plan->field_version;
        pf_point goal = plan->target.cell;
        if (!pf_succeeds(crowd, pf_plan_check(plan, pf_origin_at(pf_place(member))))) return;
        crowd->epoch +=
            field_version != plan->field_version || !pf_same_point(goal, plan->target.cell);
        bool at_once = plan->verdict == PF_BROKEN && pf_has_turn(member);
        if (plan->verdict != PF_SOUND && plan->obstacles.count &&
            member->obstacle_version != crowd->obstacle_version &&
            (at_once || pf_plan_is_next(plan)))
            pf_succeeds(crowd, pf_tell_plan_of_obstacles(member));
        pf_origin origin = member->slot.taken || plan->verdict == PF_SOUND
                               ? pf_origin_at(pf_place(member))
                               : pf_origin_of(member);
        pf_succeeds(crowd, pf_plan_improve(plan, origin, at_once));
    }
    pf_follow_plan(member);
    if (plan->verdict == PF_BROKEN) pf_track_way(member);
    crowd->watchful |= plan->verdict != PF_SOUND;
}

void pf_lose_way(pf_member *member) {
    pf_plan *plan = pf_plan_of(member);
    pf_stop_sharing(member);
    if (member->slot.taken && member->has_way) {
        member->slots_lost++;
        pf_drop_slot(member);
        enter(member, PF_TRAVELLING);
    } else if (member->slot.taken) {
        pf_strand(member);
    } else if (plan->verdict != PF_BROKEN) {
        if (member->field || plan->obstacles.count || pf_is_way_barred(member))
            pf_succeeds(member->crowd, pf_tell_plan_of_obstacles(member));
        pf_plan_doubt(plan, PF_BROKEN);
        member->crowd->watchful = true;
    }
}

void pf_retry_if_near(pf_member *member, pf_rect area) {
    if (member->phase != PF_STRANDED ||
        !pf_rect_has(pf_rect_grown(area, RETRY_DISTANCE), pf_place(member)))
        return;
    pf_renew_patience(member);
    member->slots_lost = 0;
    take_new_way(member);
}
