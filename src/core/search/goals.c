#include "core/search/goals.h"

#include "core/graph/sight.h"

pf_rect pf_goal_area(const pf_terrain *terrain, const pf_query *query, pf_point goal) {
    if (!pf_inside(&terrain->shape, goal)) return PF_EMPTY_RECT;
    if (query->within < 0)
        return pf_must_cover(terrain, goal) ? pf_positions_covering(terrain, pf_rect_at(goal))
                                            : pf_rect_at(goal);
    int32_t radius = query->within < PF_MAX_SIDE ? (int32_t)query->within : PF_MAX_SIDE;
    return pf_positions_covering(terrain, pf_rect_grown(pf_rect_at(goal), radius));
}

bool pf_near_goal(const pf_terrain *terrain, const pf_query *query, pf_point goal, pf_point at) {
    return query->within < 0 ||
           pf_is_within(terrain->shape.lattice, query->metric,
                        pf_nearest_covered(terrain, at, goal), goal, query->within);
}

bool pf_sees_goal(const pf_terrain *terrain, const pf_query *query, pf_point goal, pf_point at) {
    return !query->sight ||
           pf_line_of_sight(&query->sight->terrain, pf_nearest_covered(terrain, at, goal), goal);
}

size_t pf_goal_met(const pf_terrain *terrain, const pf_query *query, pf_point at) {
    size_t index = 0;
    for (; index < query->goals.count; index++) {
        pf_point goal = query->goals.items[index];
        if (pf_rect_has(pf_goal_area(terrain, query, goal), at) &&
            pf_near_goal(terrain, query, goal, at) && pf_sees_goal(terrain, query, goal, at))
            break;
    }
    return index;
}

bool pf_may_move_goals(const pf_terrain *terrain, const pf_query *query, pf_rect area) {
    for (size_t i = 0; pf_unit_size(terrain) > 1 && query->within < 0 && i < query->goals.count;
         i++)
        if (pf_rect_has(area, query->goals.items[i])) return true;
    return false;
}
