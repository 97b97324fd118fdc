#include "core/query/find.h"

#include "core/path/notes.h"
#include "core/path/smooth.h"
#include "core/path/straighten.h"
#include "core/search/solver.h"

static size_t goal_index(const pf_terrain *terrain, const pf_query *query, const pf_path *path) {
    if (query->goals.count == 1) return 0;
    pf_point end = pf_path_end(path).at;
    return path->partial ? pf_nearest_goal(terrain, query, end) : pf_goal_met(terrain, query, end);
}

static pf_status solve(pf_grid *grid, const pf_query *query, pf_path_buffer *out, pf_found *found) {
    pf_context context;
    if (pf_query_begin(&context, grid, query->exclusions) != PF_OK) return PF_NO_MEMORY;
    pf_solver solver;
    pf_solver_init(&solver, query, &context.scratch->nodes, &context.scratch->queue);
    solver.lent_front = &context.scratch->front;
    pf_status status = pf_solver_run(&solver, &context, SIZE_MAX);
    if (status == PF_OK) status = pf_solver_write(&solver, &context, out);
    found->work += pf_solver_work(&solver);
    pf_solver_free(&solver);
    pf_context_close(&context);

    /* Now, while the nodes are still in the processor's cache. */
    if (context.scratch->nodes.seen.count) pf_nodes_clear(&context.scratch->nodes);
    if (status == PF_OK) found->goal = goal_index(&grid->terrain, query, out->path);
    return status;
}

/* A long path nearly always misses a few avoided cells, and ignoring them is much faster. */
static bool finds_way_without_avoiding(pf_grid *grid, const pf_query *query, pf_path_buffer *out,
                                       pf_found *found) {
    enum { FEW_CELLS = 16, LONG_WAY = 32 };
    pf_points avoid = query->exclusions.avoid;
    if (!avoid.count || pf_has_states(query) || avoid.count > FEW_CELLS ||
        query->goals.count != 1 || !pf_jps_suits(&grid->terrain) ||
        pf_is_within(PF_SQUARE, PF_CHEBYSHEV, query->start, query->goals.items[0], LONG_WAY))
        return false;
    pf_query relaxed = *query;
    relaxed.exclusions.avoid.count = 0;
    relaxed.closest = false;
    return solve(grid, &relaxed, out, found) == PF_OK && !pf_path_touches(out->path, avoid) &&
           pf_path_finish(out, query->exclusions);
}

/* Where the goal has a clear view toward the start, the first cell in range mostly sees it, and
 * finding that cell takes less time than casting a wide view does. */
static bool finds_way_without_view(pf_grid *grid, const pf_query *query, pf_path_buffer *out,
                                   pf_found *found) {
    enum { WIDE_VIEW = 6 };
    if (!query->sight || query->within < WIDE_VIEW || query->goals.count != 1 ||
        pf_has_states(query) || !pf_is_even(&grid->terrain))
        return false;
    pf_point goal = query->goals.items[0];
    int32_t dx = query->start.x - goal.x, dy = query->start.y - goal.y;
    double share = fmin(query->within / sqrt((double)dx * dx + (double)dy * dy + 1), 1);
    pf_point rim = {goal.x + (int32_t)(dx * share), goal.y + (int32_t)(dy * share)};
    if (!pf_sees_goal(&grid->terrain, query, goal, rim)) return false;
    pf_query relaxed = *query;
    relaxed.sight = NULL;
    relaxed.closest = false;
    return solve(grid, &relaxed, out, found) == PF_OK &&
           pf_sees_goal(&grid->terrain, query, goal, pf_path_end(out->path).at);
}

/* On open ground, which most of a game's short moves cross, there is nothing to search for. */
static bool finds_direct_way(pf_grid *grid, const pf_query *query, pf_path_buffer *out) {
    const pf_terrain *terrain = &grid->terrain;
    if (terrain->shape.lattice != PF_SQUARE || !pf_jps_suits(terrain) ||
        terrain->cost_stats.cheaper || pf_has_links(terrain) || pf_has_states(query) ||
        !pf_has_one_goal_cell(terrain, query) || query->max_cost < INFINITY ||
        query->exclusions.avoid.count || query->exclusions.pass_only.count)
        return false;
    pf_point goal = query->goals.items[0];
    pf_path_writer writer = pf_grid_writer(grid);
    return pf_inside(&terrain->shape, goal) && !pf_same_point(goal, query->start) &&
           pf_jps_update(&grid->indexes.jps, pf_grid_source(grid)) &&
           pf_write_direct(&writer, query->start, goal, out) == PF_OK;
}

pf_status pf_find_path(pf_grid *grid, const pf_query *query, pf_path_buffer *out, pf_found *found) {
    pf_found unwanted;
    if (!found) found = &unwanted;
    *found = (pf_found){0};
    if (!pf_inside(&grid->terrain.shape, query->start)) return PF_OUTSIDE;
    if (pf_grid_update(grid) != PF_OK) return PF_NO_MEMORY;
    if (finds_direct_way(grid, query, out)) return PF_OK;
    pf_status status = finds_way_without_avoiding(grid, query, out, found) ||
                               finds_way_without_view(grid, query, out, found)
                           ? PF_OK
                           : solve(grid, query, out, found);
    return status == PF_OK && !pf_path_note_links(out, &grid->world->map) ? PF_NO_MEMORY : status;
}

pf_status pf_smooth_path(pf_grid *grid, const pf_path *path, double clearance,
                         pf_path_buffer *out) {
    pf_context context;
    if (pf_context_open(&context, grid, pf_path_exclusions(path)) != PF_OK) return PF_NO_MEMORY;
    pf_status status = pf_smooth(context.graph, pf_grid_memory(grid), path, clearance, out);
    pf_context_close(&context);
    return status;
}
