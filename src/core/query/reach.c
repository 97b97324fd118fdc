#include "core/query/reach.h"

#include "core/search/solver.h"

/* PF_OK if some `to` can be reached. Only avoided cells among one-way steps need a search. */
static pf_status reach_any(pf_context *context, pf_point from, pf_points to) {
    const pf_terrain *terrain = context->graph.terrain;
    pf_query query = PF_DEFAULT_QUERY;
    query.start = from;
    query.goals = to;
    bool joined = false;
    for (size_t i = 0; i < to.count && !joined && pf_inside(&terrain->shape, from); i++) {
        pf_rect area = pf_goal_area(terrain, &query, to.items[i]);
        PF_EACH_POINT(at, area) {
            joined |= pf_may_reach(context, from, pf_cell_at(&terrain->shape, at));
        }
    }
    if (!joined) return PF_UNREACHABLE;
    if (!context->exclusions.avoid.count || pf_is_two_way(terrain)) return PF_OK;

    pf_solver solver;
    pf_solver_init(&solver, &query, &context->scratch->nodes, &context->scratch->queue);
    solver.lent_front = &context->scratch->front;
    return pf_solver_run(&solver, context, SIZE_MAX);
}

/* With walls on `blocked`, moves `*index` on to the first `from` that reaches no `to`. */
static pf_status next_cut_off(pf_grid *grid, pf_points blocked, pf_points from, pf_points to,
                              size_t *index) {
    pf_context context;
    if (pf_query_begin(&context, grid, (pf_exclusions){.avoid = blocked}) != PF_OK)
        return PF_NO_MEMORY;
    pf_status status = pf_context_find_pockets(&context) ? PF_OK : PF_NO_MEMORY;
    while (status == PF_OK && *index < from.count) {
        status = reach_any(&context, from.items[*index], to);
        *index += status == PF_OK;
    }
    pf_context_close(&context);
    return status == PF_NO_MEMORY ? status : PF_OK;
}

static pf_status reaches_any(pf_grid *grid, pf_point from, pf_points to, bool *reaches) {
    size_t index = 0;
    pf_status status = next_cut_off(grid, (pf_points){0}, pf_one_point(&from), to, &index);
    *reaches = index == 1;
    return status;
}

pf_status pf_is_reachable(pf_grid *grid, pf_point from, pf_point to, bool *reachable) {
    return reaches_any(grid, from, pf_one_point(&to), reachable);
}

pf_status pf_is_answerable(pf_grid *grid, const pf_query *query, bool *answerable) {
    *answerable = false;
    if (!pf_inside(&grid->terrain.shape, query->start)) return PF_OK;
    pf_context context;
    if (pf_query_begin(&context, grid, query->exclusions) != PF_OK) return PF_NO_MEMORY;
    pf_goal_setup setup;
    pf_status status = pf_set_up_goals(&setup, query, &context, PF_FORWARD, true);
    pf_context_clear_goals(&context);
    pf_context_close(&context);
    *answerable = status == PF_OK;
    return status == PF_NO_MEMORY ? status : PF_OK;
}

/* Does a unit on any of `units` cover any of `cells`? */
static pf_status covers_any(pf_grid *grid, pf_points units, pf_points cells, bool *covers) {
    const pf_shape *shape = &grid->terrain.shape;
    pf_context context;
    if (pf_context_open(&context, grid, (pf_exclusions){.pass_only = cells}) != PF_OK)
        return PF_NO_MEMORY;
    *covers = false;
    for (size_t i = 0; i < units.count; i++)
        *covers |= pf_inside(shape, units.items[i]) &&
                   (pf_overlay_at(context.graph, pf_cell_at(shape, units.items[i])) & PF_PASS_ONLY);
    pf_context_close(&context);
    return PF_OK;
}

pf_status pf_would_block(pf_grid *grid, pf_points cells, pf_points from, pf_points to,
                         bool *blocks) {
    pf_status status = covers_any(grid, from, cells, blocks);
    for (size_t index = 0; status == PF_OK && !*blocks; index++) {
        status = next_cut_off(grid, cells, from, to, &index);
        if (status != PF_OK || index >= from.count) break;
        /* One that has no way even now does not count. */
        status = reaches_any(grid, from.items[index], to, blocks);
    }
    return status;
}

/* `places` has for each region its index among the areas plus 1, or 0. */
static bool count_row(pf_grid *grid, int32_t y, uint32_t *places, pf_areas *areas) {
    const pf_terrain *terrain = &grid->terrain;
    pf_regions *regions = &grid->indexes.regions;
    uint32_t region = 0;
    for (pf_point at = {1, y}; at.x <= terrain->shape.width; at.x++) {
        pf_cell cell = pf_cell_at(&terrain->shape, at);
        if (pf_is_wall(terrain, cell)) continue;
        if (!regions->labels[cell] || regions->labels[cell] != regions->labels[cell - 1])
            region = pf_region_of(regions, terrain, cell);
        if (!region || !places[region]) {
            if (!PF_PUSH(pf_grid_memory(grid), *areas, ((pf_area){at, 0}))) return false;
            places[region] = (uint32_t)areas->count;
        }
        areas->items[places[region] - 1].size++;
    }
    return true;
}

pf_status pf_list_areas(pf_grid *grid, pf_areas *areas) {
    pf_regions *regions = &grid->indexes.regions;
    if (pf_grid_update(grid) != PF_OK || !pf_regions_update(regions, pf_grid_source(grid)))
        return PF_NO_MEMORY;
    uint32_t *places =
        pf_allocate_zeroed(pf_grid_memory(grid), regions->components.capacity * sizeof *places);
    bool done = places != NULL;
    for (int32_t y = 1; done && y <= grid->terrain.shape.height; y++)
        done = count_row(grid, y, places, areas);
    pf_free(pf_grid_memory(grid), places);
    return done ? PF_OK : PF_NO_MEMORY;
}

pf_status pf_nearest_walkable(pf_grid *grid, pf_point to, pf_point *nearest) {
    pf_status status = pf_grid_update(grid);
    if (status != PF_OK) return status;
    const pf_terrain *terrain = &grid->terrain;
    if (!terrain->cost_stats.open) return PF_UNREACHABLE;
    int64_t least = INT64_MAX, covered = -1;
    for (int32_t margin = 0; least > covered; margin = margin * 2 + 1) {
        pf_rect area = pf_vicinity(&terrain->shape, to, margin, &covered);
        for (int32_t y = area.top; y <= area.bottom; y++)
            for (int32_t x = area.left; x <= area.right; x++) {
                pf_point at = {x, y};
                if (pf_is_wall(terrain, pf_cell_at(&terrain->shape, at))) continue;
                int64_t distance = pf_squared_distance(terrain->shape.lattice, at, to);
                if (distance < least) least = distance, *nearest = at;
            }
    }
    return PF_OK;
}
