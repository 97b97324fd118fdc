#include "core/engine/aim.h"

pf_status pf_set_out(pf_grid *grid, pf_exclusions exclusions, pf_overlay *overlay) {
    pf_status status = pf_grid_use_regions(grid);
    if (status != PF_OK) return status;
    pf_landmarks_catch_up(&grid->landmarks, &grid->terrain, &grid->journal);
    *overlay = pf_overlay_lay(grid, exclusions);
    return PF_OK;
}

static void begin(pf_target *target, const pf_query *query, const pf_terrain *terrain) {
    target->query = query;
    target->backward = false;
    target->start = query->start;
    target->goal = (pf_point){0, 0};
    pf_estimate_begin(&target->estimate, terrain);
}

void pf_aim_nowhere(pf_target *target, const pf_query *query, const pf_terrain *terrain) {
    begin(target, query, terrain);
    pf_estimate_add(&target->estimate, (pf_beacon){pf_bounds(&terrain->shape), 0});
}

static pf_status aim_at_cell(pf_target *target, pf_grid *grid, pf_point goal, bool may_turn) {
    const pf_terrain *terrain = &grid->terrain;
    pf_point start = target->query->start;
    if (!pf_inside(&terrain->shape, goal)) return PF_OUTSIDE;
    pf_cell cell = pf_cell_at(&terrain->shape, goal);
    if (!pf_may_stop_on(terrain, cell) && !pf_same_point(goal, start)) return PF_BLOCKED;
    pf_cell origin = pf_cell_at(&terrain->shape, start);
    target->backward = may_turn && grid->landmarks.usable && terrain->prices[origin] != PF_WALL &&
                       pf_is_two_way(terrain) &&
                       pf_sharper_backward(&grid->landmarks, terrain, origin, cell);
    target->start = target->backward ? goal : start;
    target->goal = target->backward ? start : goal;
    pf_estimate_add(&target->estimate, (pf_beacon){pf_rect_at(target->goal), 0});
    pf_guide_add(&target->estimate.guide, target->backward ? origin : cell);
    return pf_may_reach(&grid->regions, terrain, start, cell) ? PF_OK : PF_UNREACHABLE;
}

/* Flags the cells that may answer one goal. Sight is dear, so it is tested here only until some
 * cell has it, and otherwise when the search arrives. */
static pf_status flag_goal(pf_target *target, pf_grid *grid, pf_point goal) {
    pf_terrain *terrain = &grid->terrain;
    const pf_query *query = target->query;
    pf_rect area = pf_goal_area(terrain, query, goal), flagged = PF_EMPTY_RECT;
    if (pf_rect_empty(area)) return PF_OUTSIDE;
    pf_status status = query->within < 0 ? PF_BLOCKED : PF_UNREACHABLE;
    for (int32_t y = area.top; y <= area.bottom; y++)
        for (int32_t x = area.left; x <= area.right; x++) {
            pf_point at = {x, y};
            pf_cell cell = pf_cell_at(&terrain->shape, at);
            if (!pf_may_stop_on(terrain, cell) || !pf_near_goal(terrain, query, goal, at)) continue;
            if (status == PF_BLOCKED) status = PF_UNREACHABLE;
            if (!pf_may_reach(&grid->regions, terrain, query->start, cell)) continue;
            if (status != PF_OK && pf_sees_goal(terrain, query, goal, at)) status = PF_OK;
            terrain->flags[cell] |= PF_GOAL;
            flagged = pf_rect_union(flagged, pf_rect_at(at));
            pf_guide_add(&target->estimate.guide, cell);
        }
    if (status == PF_OK) pf_estimate_add(&target->estimate, (pf_beacon){flagged, 0});
    return status;
}

/* With no goal to be had, the reason is that of the goal which came nearest to being one. */
static pf_status flag_goals(pf_target *target, pf_overlay *overlay) {
    pf_points goals = target->query->goals;
    overlay->goals = target->query;
    pf_status best = goals.count ? PF_OUTSIDE : PF_UNREACHABLE;
    for (size_t i = 0; i < goals.count; i++) {
        pf_status status = flag_goal(target, overlay->grid, goals.items[i]);
        if (best != PF_OK && (status == PF_OK || status > best)) best = status;
    }
    return best;
}

pf_status pf_aim(pf_target *target, const pf_query *query, pf_overlay *overlay,
                 pf_liberty liberty) {
    pf_grid *grid = overlay->grid;
    const pf_terrain *terrain = &grid->terrain;
    begin(target, query, terrain);
    pf_guide_begin(&target->estimate.guide, &grid->landmarks);

    pf_status status;
    if (query->goals.count == 1 && query->within < 0)
        status = aim_at_cell(target, grid, query->goals.items[0], liberty == PF_MAY_TURN);
    else if (pf_goal_met(terrain, query, query->start) < query->goals.count)
        status = aim_at_cell(target, grid, query->start, false);
    else
        status = flag_goals(target, overlay);

    if (!target->estimate.count) {
        pf_aim_nowhere(target, query, terrain);
        return status;
    }
    pf_guide_finish(&target->estimate.guide, &grid->landmarks, terrain, target->backward);
    pf_estimate_finish(&target->estimate, terrain, target->start, liberty >= PF_MAY_DISCOUNT);
    return status;
}
