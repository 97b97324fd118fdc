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

/* The least of the heuristic over an area: for each box, from the area's cell nearest to it. */
static pf_cost least_over(const pf_heuristic *heuristic, pf_rect area) {
    pf_cost least = PF_NO_COST;
    for (const pf_goal_box *box = heuristic->boxes; box < heuristic->boxes + heuristic->count;
         box++) {
        pf_point nearest = pf_rect_nearest(area, (pf_point){box->area.left, box->area.top});
        least = pf_min_cost(least, pf_open_bound(heuristic, nearest));
    }
    /* Rows of hexagons are staggered, so the cell beside that one may be a step nearer. */
    pf_cost stagger = heuristic->ground.lattice == PF_SQUARE ? 0 : heuristic->ground.straight;
    return least - pf_min_cost(least, stagger);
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
    return pf_max_cost(pf_open_bound(&onward, query->start), there + least_over(&onward, area));
}
