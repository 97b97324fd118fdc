#include "core/search/lower_bound.h"

#include "core/search/goals.h"
#include "core/search/heuristic.h"

static pf_cost least_into(const pf_terrain *terrain, pf_point start, pf_rect area) {
    pf_heuristic heuristic;
    pf_heuristic_begin(&heuristic, terrain);
    pf_heuristic_add(&heuristic, (pf_goal_box){area, 0});
    pf_heuristic_finish(&heuristic, terrain, start, false);
    return pf_open_bound(&heuristic, start);
}

pf_cost pf_least_cost_via(const pf_terrain *terrain, const pf_query *query, pf_rect area,
                          bool to_goal) {
    pf_cost there = least_into(terrain, query->start, area);
    if (!to_goal) return there;
    pf_heuristic onward;
    pf_heuristic_begin(&onward, terrain);
    for (size_t i = 0; i < query->goals.count; i++) {
        pf_rect cells = pf_goal_area(terrain, query, query->goals.items[i]);
        if (!pf_rect_empty(cells)) pf_heuristic_add(&onward, (pf_goal_box){cells, 0});
    }
    if (!onward.count) return PF_NO_COST;
    pf_heuristic_finish(&onward, terrain, query->start, false);
    pf_cost rest = pf_max_cost(pf_least_by_boxes(&onward, area), onward.discount) - onward.discount;
    return pf_max_cost(pf_open_bound(&onward, query->start), there + rest);
}
