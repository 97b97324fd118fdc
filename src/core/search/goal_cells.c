#include "core/search/goal_cells.h"

const pf_view *pf_view_from_goal(const pf_query *query, pf_point goal) {
    pf_grid *sight = query->sight;
    pf_view *view = &sight->world->scratch.view;
    pf_outlook outlook = {goal, query->within, query->metric, true};
    bool is_cast = pf_grid_update(sight) == PF_OK &&
                   pf_cast_view(view, pf_grid_memory(sight), &sight->terrain, outlook);
    return is_cast ? view : NULL;
}

static bool list_goal(pf_nodes *cells, const pf_terrain *terrain, const pf_query *query,
                      size_t index, int64_t origin) {
    pf_point goal = query->goals.items[index];
    pf_rect area = pf_goal_area(terrain, query, goal);
    if (pf_rect_empty(area)) return true;
    const pf_view *view = query->sight ? pf_view_from_goal(query, goal) : NULL;
    if (query->sight && !view) return false;
    if (view) area = pf_rect_overlap(area, pf_positions_covering(terrain, view->bounds));

    pf_cost cost = (pf_cost)(pf_goal_offset(terrain, query, index) - origin);
    PF_EACH_POINT(at, area) {
        pf_cell cell = pf_cell_at(&terrain->shape, at);
        if (!pf_near_goal(terrain, query, goal, at) || pf_nodes_cost(cells, cell, false) <= cost ||
            (view && !pf_view_has(view, pf_nearest_covered(terrain, at, goal))))
            continue;
        if (!pf_nodes_reserve(cells, 1, false)) return false;
        pf_nodes_reach(cells, cell, cost, (pf_parent)index, false);
    }
    return true;
}

bool pf_list_goal_cells(pf_nodes *cells, const pf_terrain *terrain, const pf_query *query,
                        int64_t origin) {
    PF_ASSERT(origin <= pf_least_offset(terrain, query));
    pf_nodes_clear(cells);
    if (!pf_nodes_reserve(cells, 1, false)) return false;
    for (size_t i = 0; i < query->goals.count; i++)
        if (!list_goal(cells, terrain, query, i, origin)) return false;
    return true;
}
