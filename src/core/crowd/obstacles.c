#include "core/crowd/obstacles.h"

#include "core/crowd/arrival_slots.h"

bool pf_is_obstacle(const pf_member *member, const pf_member *other) {
    if (!other || other == member) return false;
    if (pf_walks_round_pack(member) && pf_is_settled(other) && pf_is_in_pack(member, other))
        return true;
    return pf_is_immovable(other, member) && (member->slot.taken || !pf_is_in_pack(member, other));
}

bool pf_covers_obstacle(const pf_member *member, pf_point at) {
    pf_rect cells = pf_cells_under(member, at);
    PF_EACH_POINT(cell, cells) {
        if (pf_is_obstacle(member, pf_claims_at(member->crowd, cell)->by[PF_OWNER])) return true;
    }
    return false;
}

static bool is_field_barred(const pf_member *member, pf_field *field) {
    for (pf_step step = {.at = pf_place(member)}; pf_field_next(field, step.at, &step);)
        if (pf_meets_obstacle(member, step.at)) return true;
    return false;
}

bool pf_is_way_barred(const pf_member *member) {
    pf_cursor way = pf_plan_of(member)->way;
    if (!pf_may_meet_obstacles(member) || !way.path) return false;
    pf_budget_spend(&member->crowd->planner->budget, PF_NEEDED, pf_cursor_last(&way) - way.passed);
    while (way.passed < pf_cursor_last(&way))
        if (pf_meets_obstacle(member, pf_cursor_point(&way, ++way.passed).at)) return true;
    return false;
}

bool pf_list_obstacles(const pf_member *member, pf_point_list *list) {
    const pf_crowd *crowd = member->crowd;
    pf_points avoid = pf_target_exclusions(&pf_plan_of(member)->target).avoid;
    if (!PF_RESERVE(pf_crowd_memory(crowd), *list, avoid.count + 1)) return false;
    for (list->count = 0; list->count < avoid.count; list->count++)
        list->items[list->count] = avoid.items[list->count];
    for (size_t i = 0; i < crowd->roster.entries.count; i++) {
        const pf_member *other = crowd->roster.entries.items[i].member;
        if (!pf_is_obstacle(member, other)) continue;
        pf_rect cells = pf_cells_under(other, pf_place(other));
        PF_EACH_POINT(cell, cells) {
            if (!PF_PUSH(pf_crowd_memory(crowd), *list, cell)) return false;
        }
    }
    return true;
}

/* Those who are sent to where an obstacle stands gather round it. */
static bool is_goal_taken(const pf_member *member) {
    const pf_plan *plan = pf_plan_of(member);
    pf_points goals = pf_target_query(&plan->target, pf_place(member)).goals;
    for (size_t i = 0; i < goals.count; i++) {
        if (!pf_inside(&pf_terrain_of(member)->shape, goals.items[i])) continue;
        const pf_member *owner = pf_claims_at(member->crowd, goals.items[i])->by[PF_OWNER];
        if (owner && owner != member && pf_is_immovable(owner, member)) return true;
    }
    return member->destination.x && pf_meets_obstacle(member, member->destination);
}

pf_status pf_tell_plan_of_obstacles(pf_member *member) {
    pf_plan *plan = pf_plan_of(member);
    pf_crowd *crowd = member->crowd;
    pf_field *field = plan->target.field;
    member->obstacle_version = crowd->obstacle_version;
    pf_budget_spend(&crowd->planner->budget, PF_NEEDED, crowd->count / 8);
    if (!pf_list_obstacles(member, &plan->obstacles)) return PF_NO_MEMORY;
    if (plan->obstacles.count == pf_target_exclusions(&plan->target).avoid.count ||
        (field && !is_field_barred(member, field)))
        plan->obstacles.count = 0;
    plan->goal_is_taken = is_goal_taken(member);
    return PF_OK;
}
