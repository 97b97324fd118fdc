#include "core/agent/pass_only.h"

#include "core/query/nearby.h"
#include "core/search/goals.h"

/* Finds the cell on which the way ends. A search from the first cell where the unit may stop says
 * whether any goal can be reached, and which stand-in is best. Its path is left in `out`. */
static pf_status find_end(pf_planner *planner, pf_nearby *cells, pf_query query,
                          pf_path_buffer *out, pf_point *end) {
    pf_grid *grid = pf_nearby_grid(cells);
    pf_nearby_item cell = {.at = query.start};
    pf_status status = PF_OK;
    while (status == PF_OK && pf_same_point(cell.at, query.start))
        status = pf_nearby_next(cells, &cell);
    if (status != PF_OK) return status;
    query.start = cell.at;
    status = pf_planner_search_now(planner, grid, &query, SIZE_MAX, out);
    if (status != PF_OK) return status;
    while (status == PF_OK && !out->path->partial &&
           pf_goal_met(&grid->terrain, &query, cell.at) == query.goals.count)
        status = pf_nearby_next(cells, &cell);
    *end = out->path->partial ? pf_path_end(out->path).at : cell.at;
    return status;
}

pf_status pf_leave_pass_only(pf_planner *planner, pf_grid *grid, pf_query query,
                             pf_path_buffer *out) {
    pf_query plain = PF_DEFAULT_QUERY;
    plain.start = query.start;
    plain.exclusions = query.exclusions;
    pf_nearby *cells = pf_nearby_new(grid, &plain, false);
    if (!cells) return PF_NO_MEMORY;
    pf_point end;
    pf_status status = find_end(planner, cells, query, out, &end);
    pf_nearby_free(cells);
    if (status != PF_OK) return status;

    bool is_partial = out->path->partial;
    plain.goals = pf_one_point(&end);
    plain.bends = query.bends;
    status = pf_planner_search_now(planner, grid, &plain, SIZE_MAX, out);
    if (status == PF_OK) out->path->partial = is_partial;
    return status;
}
