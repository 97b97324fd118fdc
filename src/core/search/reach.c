#include "core/search/reach.h"

#include "core/search/closest.h"

/* Under an overlay that has reached the regions, which answer alone unless steps are one-way.
 * PF_OK if some `to` can be reached. */
static pf_status reach_any(pf_overlay *overlay, pf_point from, pf_points to) {
    pf_grid *grid = overlay->grid;
    const pf_terrain *terrain = &grid->terrain;
    bool joined = false;
    for (size_t i = 0; i < to.count && !joined && pf_inside(&terrain->shape, from); i++)
        joined =
            pf_inside(&terrain->shape, to.items[i]) &&
            pf_may_reach(&grid->regions, terrain, from, pf_cell_at(&terrain->shape, to.items[i]));
    if (!joined) return PF_UNREACHABLE;
    if (pf_is_two_way(terrain)) return PF_OK;

    pf_query query = PF_DEFAULT_QUERY;
    query.start = from;
    query.goals = to;
    pf_engine engine;
    pf_engine_borrow_scratch(&engine, grid);
    return pf_engine_seek(&engine, &query, overlay);
}

/* With walls on `blocked`, finds the next `from`, at `*index` or later, that reaches no `to`. */
static pf_status next_cut_off(pf_grid *grid, pf_points blocked, pf_points from, pf_points to,
                              size_t *index) {
    pf_overlay overlay;
    pf_status status = pf_set_out(grid, (pf_exclusions){.avoid = blocked}, &overlay);
    if (status != PF_OK) return status;
    status = pf_overlay_reach_regions(&overlay);
    while (status == PF_OK && *index < from.count) {
        status = reach_any(&overlay, from.items[*index], to);
        *index += status == PF_OK;
    }
    pf_overlay_lift(&overlay);
    return status == PF_NO_MEMORY ? status : PF_OK;
}

pf_status pf_is_reachable(pf_grid *grid, pf_point from, pf_point to, bool *reachable) {
    size_t index = 0;
    pf_status status =
        next_cut_off(grid, (pf_points){0}, (pf_points){&from, 1}, (pf_points){&to, 1}, &index);
    *reachable = index == 1;
    return status;
}

static bool covers_any(pf_grid *grid, pf_points cells, pf_points units) {
    const pf_terrain *terrain = &grid->terrain;
    pf_overlay overlay = pf_overlay_lay(grid, (pf_exclusions){.pass_only = cells});
    bool covers = false;
    for (size_t i = 0; i < units.count; i++)
        covers |= pf_inside(&terrain->shape, units.items[i]) &&
                  terrain->flags[pf_cell_at(&terrain->shape, units.items[i])] & PF_PASS_ONLY;
    pf_overlay_lift(&overlay);
    return covers;
}

pf_status pf_would_block(pf_grid *grid, pf_points cells, pf_points from, pf_points to,
                         bool *blocks) {
    if (pf_grid_use(grid) != PF_OK) return PF_NO_MEMORY;
    *blocks = covers_any(grid, cells, from);
    for (size_t index = 0; !*blocks; index++) {
        pf_status status = next_cut_off(grid, cells, from, to, &index);
        if (status != PF_OK || index >= from.count) return status;
        size_t reaching = 0;
        status =
            next_cut_off(grid, (pf_points){0}, (pf_points){&from.items[index], 1}, to, &reaching);
        if (status != PF_OK) return status;
        *blocks = reaching == 1;
    }
    return PF_OK;
}

pf_status pf_nearest_walkable(pf_grid *grid, pf_point to, pf_point *nearest) {
    pf_status status = pf_grid_use(grid);
    if (status != PF_OK) return status;
    const pf_terrain *terrain = &grid->terrain;
    if (!terrain->census.open) return PF_UNREACHABLE;
    int64_t least = INT64_MAX, sure = -1;
    for (int32_t margin = 0; least > sure; margin = margin * 2 + 1) {
        pf_rect area = pf_vicinity(&terrain->shape, to, margin, &sure);
        for (int32_t y = area.top; y <= area.bottom; y++)
            for (int32_t x = area.left; x <= area.right; x++) {
                pf_point at = {x, y};
                if (terrain->prices[pf_cell_at(&terrain->shape, at)] == PF_WALL) continue;
                int64_t distance = pf_squared_distance(terrain->shape.lattice, at, to);
                if (distance < least) least = distance, *nearest = at;
            }
    }
    return PF_OK;
}
