#include "core/search/goals.h"

#include "core/graph/sight.h"

static int32_t reach_of(const pf_query *query) {
    return query->within < 0             ? 0
           : query->within < PF_MAX_SIDE ? (int32_t)query->within
                                         : PF_MAX_SIDE;
}

pf_rect pf_area_round_goals(const pf_terrain *terrain, const pf_query *query, pf_rect goals) {
    return pf_positions_covering(terrain, pf_rect_grown(goals, reach_of(query)));
}

pf_rect pf_goal_area(const pf_terrain *terrain, const pf_query *query, pf_point goal) {
    if (!pf_inside(&terrain->shape, goal)) return PF_EMPTY_RECT;
    if (query->within < 0 && !pf_must_cover(terrain, goal)) return pf_rect_at(goal);
    return pf_area_round_goals(terrain, query, pf_rect_at(goal));
}

bool pf_is_far_enough(const pf_terrain *terrain, const pf_query *query, pf_point goal,
                      pf_point at) {
    if (query->beyond == 0) return true;
    if (query->is_one_body) {
        const pf_point *first = query->goals.items, *last = first + query->goals.count - 1;
        goal = pf_rect_nearest(pf_rect_union(pf_rect_at(*first), pf_rect_at(*last)), at);
    }
    return pf_is_beyond(terrain->shape.lattice, query->metric,
                        pf_nearest_covered(terrain, at, goal), goal, query->beyond);
}

bool pf_near_goal(const pf_terrain *terrain, const pf_query *query, pf_point goal, pf_point at) {
    return query->within < 0 ||
           (pf_is_within(terrain->shape.lattice, query->metric,
                         pf_nearest_covered(terrain, at, goal), goal, query->within) &&
            pf_is_far_enough(terrain, query, goal, at));
}

bool pf_sees_goal(const pf_terrain *terrain, const pf_query *query, pf_point goal, pf_point at) {
    return !query->sight ||
           pf_line_of_sight(&query->sight->terrain, pf_nearest_covered(terrain, at, goal), goal);
}

int64_t pf_least_offset(const pf_terrain *terrain, const pf_query *query) {
    size_t least = 0;
    for (size_t i = 1; query->offsets && i < query->goals.count; i++)
        if (query->offsets[i] < query->offsets[least]) least = i;
    return query->goals.count ? pf_goal_offset(terrain, query, least) : 0;
}

pf_scan pf_goals_near(const pf_terrain *terrain, const pf_query *query, pf_rect area) {
    pf_points goals = query->goals;
    if (goals.set && !goals.set->places) goals.set = NULL;
    area.right += pf_unit_size(terrain) - 1;
    area.bottom += pf_unit_size(terrain) - 1;
    return pf_points_in(goals, pf_rect_grown(area, reach_of(query)));
}

size_t pf_goal_met(const pf_terrain *terrain, const pf_query *query, pf_point at) {
    size_t best = query->goals.count;
    int64_t least = INT64_MAX;
    for (pf_scan scan = pf_goals_near(terrain, query, pf_rect_at(at)); pf_scan_next(&scan);) {
        size_t index = pf_scan_index(&scan);
        int64_t offset = pf_goal_offset(terrain, query, index);
        if ((offset < least || (offset == least && index < best)) &&
            pf_rect_has(pf_goal_area(terrain, query, scan.at), at) &&
            pf_near_goal(terrain, query, scan.at, at) && pf_sees_goal(terrain, query, scan.at, at))
            best = index, least = offset;
    }
    return best;
}

bool pf_may_move_goals(const pf_terrain *terrain, const pf_query *query, pf_rect area) {
    return pf_unit_size(terrain) > 1 && query->within < 0 && pf_any_point_in(query->goals, area);
}

bool pf_may_change_sight(const pf_terrain *terrain, const pf_query *query, uint64_t since) {
    const pf_journal *journal = &query->sight->journal;
    if (!pf_journal_reaches(journal, since)) return true;
    int32_t reach = reach_of(query) + pf_unit_size(terrain);
    for (; since < journal->version; since++)
        if (pf_any_point_in(query->goals, pf_rect_grown(pf_journal_at(journal, since).area, reach)))
            return true;
    return false;
}
