#include "core/grid/overlay.h"

#include "core/grid/goals.h"

static void flag_cells(pf_terrain *terrain, pf_points cells, uint8_t flag, bool on) {
    for (size_t i = 0; i < cells.count; i++) {
        pf_rect area = pf_covering(pf_rect_at(cells.items[i]), terrain->rules.size);
        pf_terrain_flag(terrain, pf_rect_overlap(area, pf_bounds(&terrain->shape)), flag, on);
    }
}

static void flag_exclusions(pf_overlay *overlay, bool on) {
    pf_terrain *terrain = &overlay->grid->terrain;
    pf_points avoid = overlay->exclusions.avoid;
    flag_cells(terrain, overlay->exclusions.pass_only, PF_PASS_ONLY, on);
    flag_cells(terrain, avoid, PF_AVOIDED, on);
    for (size_t i = 0; i < avoid.count; i++)
        if (pf_inside(&terrain->shape, avoid.items[i]))
            pf_terrain_repair(terrain, pf_rect_at(avoid.items[i]));
}

/* Repairs the jumps or the regions around each avoided cell. */
static void follow_avoided(const pf_overlay *overlay, bool jumps, bool regions) {
    pf_grid *grid = overlay->grid;
    pf_points avoid = overlay->exclusions.avoid;
    for (size_t i = 0; i < avoid.count; i++) {
        pf_rect area = pf_terrain_affected(&grid->terrain, pf_rect_at(avoid.items[i]));
        if (jumps) pf_jumps_repair(&grid->jumps, &grid->terrain, area);
        if (regions) pf_regions_repair(&grid->regions, &grid->terrain, &grid->world->memory, area);
    }
}

static void follow_goals(const pf_overlay *overlay, bool lift, bool jumps) {
    pf_grid *grid = overlay->grid;
    for (size_t i = 0; overlay->goals && i < overlay->goals->goals.count; i++) {
        pf_rect area = pf_goal_area(&grid->terrain, overlay->goals, overlay->goals->goals.items[i]);
        if (lift) pf_terrain_flag(&grid->terrain, area, PF_GOAL, false);
        if (jumps) pf_jumps_repair(&grid->jumps, &grid->terrain, area);
    }
}

pf_overlay pf_overlay_lay(pf_grid *grid, pf_exclusions exclusions) {
    pf_overlay overlay = {.grid = grid, .exclusions = exclusions};
    if (exclusions.avoid.count || exclusions.pass_only.count) flag_exclusions(&overlay, true);
    return overlay;
}

void pf_overlay_lift_goals(pf_overlay *overlay) {
    follow_goals(overlay, true, overlay->goals_in_jumps);
    overlay->goals = NULL;
    overlay->goals_in_jumps = false;
}

void pf_overlay_lift(pf_overlay *overlay) {
    if (overlay->goals) pf_overlay_lift_goals(overlay);
    if (!overlay->exclusions.avoid.count && !overlay->exclusions.pass_only.count) return;
    flag_exclusions(overlay, false);
    follow_avoided(overlay, overlay->in_jumps, overlay->grid->regions.overlaid);
    overlay->grid->regions.overlaid = false;
}

pf_status pf_overlay_reach_jumps(pf_overlay *overlay) {
    if (!overlay->in_jumps) follow_avoided(overlay, true, false);
    if (!overlay->goals_in_jumps) follow_goals(overlay, false, true);
    overlay->in_jumps = true;
    overlay->goals_in_jumps = overlay->goals != NULL;
    return pf_grid_use_jumps(overlay->grid);
}

pf_status pf_overlay_reach_regions(pf_overlay *overlay) {
    pf_regions *regions = &overlay->grid->regions;
    if (!regions->overlaid) follow_avoided(overlay, false, true);
    regions->overlaid = overlay->exclusions.avoid.count > 0;
    return pf_grid_use_regions(overlay->grid);
}
