#include "core/crowd/shared_field.h"

#include "core/crowd/arrival_slots.h"
#include "core/crowd/guidance.h"
#include "core/crowd/state.h"

enum {
    FEWEST_FELLOWS = 32,
    CELLS_PER_FELLOW = 1024, /* that the field may fill: about the time of one search */
    LAST_STEPS = 4,          /* are left to the plan */
};

static pf_cost cost_of_steps(const pf_member *member, double steps) {
    const pf_terrain *terrain = pf_terrain_of(member);
    return (pf_cost)steps * pf_even_cost(terrain, terrain->cost_stats.usual, PF_E);
}

/* The cost up to which a field pays for that many fellows. */
static pf_cost reach_for(const pf_member *member, size_t fellows) {
    if (fellows < FEWEST_FELLOWS) return 0;
    double cells = (double)fellows * CELLS_PER_FELLOW;
    if (cells >= (double)pf_terrain_of(member)->shape.cells) return PF_NO_COST;
    return cost_of_steps(member, sqrt(cells) / 2);
}

/* A field must end just where the member's own search could. */
static bool may_share(const pf_member *member) {
    const pf_plan *plan = pf_plan_of(member);
    const pf_query *options = &plan->target.options.query;
    return member->phase == PF_TRAVELLING && !member->guiding_field && !plan->target.field &&
           plan->way.path && !plan->way.path->partial &&
           plan->limit == pf_cursor_last(&plan->way) && !plan->obstacles.count && !options->sight &&
           options->beyond == 0 && options->max_cost == INFINITY &&
           !options->exclusions.pass_only.count;
}

static bool is_worth_following(const pf_member *member, const pf_field *field, double steps) {
    pf_cost cost = pf_field_cost(field, pf_place(member));
    return cost != PF_NO_COST && cost > cost_of_steps(member, steps);
}

static void offer(pf_member *member, pf_field *field) {
    if (!may_share(member) || !is_worth_following(member, field, 2 * LAST_STEPS)) return;
    pf_plan *plan = pf_plan_of(member);
    pf_planner_cancel(plan->planner, &plan->request, pf_plan_memory(plan));
    pf_finish_plan(member);
    pf_forget_guidance(member);
    member->guiding_field = pf_field_retain(field);
    pf_take_rank(member, pf_field_cost(field, pf_place(member)));
    member->patience.new_way = true;
}

static bool is_travelling_fellow(const pf_member *member, const pf_member *other) {
    return other && other->phase == PF_TRAVELLING && pf_are_fellows(member, other);
}

/* One that has a shared field, if there is such a one; or NULL. */
static const pf_member *fellow_beside(const pf_member *member) {
    const pf_member *fellow = NULL;
    pf_rect around = pf_cells_around(member, pf_place(member));
    PF_EACH_POINT(cell, around) {
        const pf_member *other = pf_claims_at(member->crowd, cell)->by[PF_OWNER];
        if (other == member || !is_travelling_fellow(member, other)) continue;
        if (pf_shares_field(other)) return other;
        fellow = other;
    }
    return fellow;
}

/* Lists the member's fellows through `next_fellow`, itself included, and tells each their number.
 */
static pf_member *count_fellows(const pf_member *member) {
    const pf_roster *roster = &member->crowd->roster;
    pf_member *first = NULL;
    uint32_t count = 0;
    for (size_t i = 0; i < roster->entries.count; i++) {
        pf_member *other = roster->entries.items[i].member;
        if (!is_travelling_fellow(member, other)) continue;
        other->next_fellow = first;
        first = other;
        count++;
    }
    for (pf_member *fellow = first; fellow; fellow = fellow->next_fellow) fellow->fellows = count;
    return first;
}

static bool would_gain(const pf_member *member, size_t fellows) {
    pf_cost cost = pf_cost_left(member);
    return cost < reach_for(member, fellows) && cost > cost_of_steps(member, 3 * LAST_STEPS);
}

/* With a reference for the caller. */
static pf_field *field_for(const pf_member *member, const pf_member *fellows) {
    for (const pf_member *other = fellows; other; other = other->next_fellow)
        if (pf_shares_field(other) && is_worth_following(member, other->guiding_field, 0))
            return pf_field_retain(other->guiding_field);
    pf_cost reach = reach_for(member, member->fellows);
    return pf_shared_field_new(
        member, reach == PF_NO_COST ? INFINITY : pf_cost_value(reach, pf_terrain_of(member)->one));
}

void pf_consider_sharing(pf_member *member) {
    pf_crowd *crowd = member->crowd;
    const pf_member *beside =
        crowd->count >= FEWEST_FELLOWS && !member->guiding_field ? fellow_beside(member) : NULL;
    if (!beside) return;
    if (pf_shares_field(beside)) offer(member, beside->guiding_field);

    /* Counting goes through the whole crowd, so it is done at most once an update. */
    if (crowd->counted_in == crowd->update || !may_share(member) ||
        !would_gain(member, member->fellows ? member->fellows : crowd->count))
        return;
    crowd->counted_in = crowd->update;
    pf_member *fellows = count_fellows(member);
    if (!would_gain(member, member->fellows)) return;
    pf_field *field = field_for(member, fellows);
    if (!pf_succeeds(crowd, field ? PF_OK : PF_NO_MEMORY)) return;
    for (; fellows; fellows = fellows->next_fellow) offer(fellows, field);
    pf_field_release(field);
}

/* The target's own cell is only where the plan last saw its quarry. */
static pf_target present_target(const pf_member *member) {
    pf_target target = pf_plan_of(member)->target;
    if (target.quarry) target.cell = target.quarry->cell;
    return target;
}

pf_field *pf_shared_field_new(const pf_member *member, double max_cost) {
    pf_target target = present_target(member);
    pf_query query = pf_target_query(&target, pf_place(member));
    query.closest = false;
    query.max_cost = max_cost;
    return pf_field_new(pf_plan_of(member)->grid, &query);
}

pf_status pf_update_shared_field(const pf_member *member) {
    if (!pf_shares_field(member)) return PF_OK;
    if (pf_plan_of(member)->target.quarry) {
        pf_target target = present_target(member);
        pf_points goals = pf_target_query(&target, pf_place(member)).goals;
        if (pf_field_set_goals(member->guiding_field, goals, NULL) != PF_OK) return PF_NO_MEMORY;
    }
    return pf_field_update(member->guiding_field);
}

bool pf_is_done_sharing(const pf_member *member) {
    return !is_worth_following(member, member->guiding_field, LAST_STEPS);
}

void pf_stop_sharing(pf_member *member) {
    if (!pf_shares_field(member)) return;
    pf_field_release(member->guiding_field);
    member->guiding_field = NULL;
    member->patience.new_way = true;
    member->crowd->watchful |= pf_plan_of(member)->verdict != PF_SOUND;
    pf_forget_guidance(member);
}
