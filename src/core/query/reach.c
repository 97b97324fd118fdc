#include "core/query/reach.h"

#include "core/search/closest.h"
#include "core/search/goal_setup.h"

pf_status pf_is_reachable(pf_grid *grid, pf_point from, pf_point to, bool *reachable) {
    *reachable = false;
    if (!pf_inside(&grid->terrain.shape, from)) return PF_OK;
    pf_context context;
    if (pf_query_begin(&context, grid, (pf_exclusions){0}) != PF_OK) return PF_NO_MEMORY;
    pf_rect area = pf_goal_area(&grid->terrain, &PF_DEFAULT_QUERY, to);
    PF_EACH_POINT(at, area) {
        *reachable |= pf_may_reach(&context, from, pf_cell_at(&grid->terrain.shape, at));
    }
    pf_context_close(&context);
    return PF_OK;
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
