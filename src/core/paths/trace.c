#include "core/paths/trace.h"

#include "core/terrain/steps.h"

/* A jump may be a sweep and then a ray. Returns how many steps the ray has in that case, else 0. */
static int32_t ray_after_sweep(const pf_terrain *terrain, pf_point from, pf_point to) {
    int32_t dx = pf_abs(to.x - from.x), dy = pf_abs(to.y - from.y);
    if (!dx || !dy) return 0;
    bool sweeps_across =
        terrain->rules.diagonal == PF_NO_DIAGONALS && terrain->shape.lattice == PF_SQUARE;
    return sweeps_across ? dy : pf_abs(dx - dy);
}

static void reverse(pf_path_point *first, pf_path_point *last) {
    for (; first < last; first++, last--) {
        pf_path_point kept = *first;
        *first = *last;
        *last = kept;
    }
}

/* For corners that say what is left to pay, and whether a link leads on from them. */
static void count_from_first(pf_path_point *first, pf_path_point *last) {
    for (; last > first; last--)
        *last = (pf_path_point){last->at, first->cost - last->cost, last[-1].by_link};
    *first = (pf_path_point){first->at, 0, false};
}

bool pf_trace(pf_grid *grid, const pf_nodes *nodes, pf_cell end, bool backward) {
    const pf_terrain *terrain = &grid->terrain;
    pf_corners *corners = &grid->world->corners;
    size_t count = 0;
    pf_point at = pf_point_of(&terrain->shape, end);
    for (pf_cell cell = end;;) {
        if (!PF_RESERVE(&grid->world->memory, *corners, count + 2)) return false;
        size_t slot = pf_nodes_slot(nodes, cell, false);
        unsigned arrival = pf_trail_arrival(nodes->trails[slot]);
        pf_cost cost = nodes->costs[slot];
        corners->items[count++] = (pf_path_point){at, cost, arrival == PF_BY_LINK};
        if (arrival == PF_NO_DIRECTION) break;

        pf_cell parent = pf_trail_parent(nodes->trails[slot]);
        pf_point from = pf_point_of(&terrain->shape, parent);
        int32_t ray = arrival == PF_BY_LINK ? 0 : ray_after_sweep(terrain, from, at);
        if (ray) {
            cost -= (pf_cost)pf_open_price(terrain, cell) * terrain->lengths[0] * (uint32_t)ray;
            corners->items[count++] = (pf_path_point){pf_moved(at, arrival, -ray), cost, false};
        }
        cell = parent;
        at = from;
    }
    corners->count = count;
    (backward ? count_from_first : reverse)(corners->items, corners->items + count - 1);
    return true;
}

static bool begin(const pf_grid *grid, pf_path_buffer *out) {
    const pf_corners *corners = &grid->world->corners;
    return pf_path_begin(out, corners->count, corners->items[0].at, grid->terrain.one,
                         grid->terrain.rules.size);
}

pf_status pf_write_corners(const pf_grid *grid, pf_exclusions exclusions, pf_path_buffer *out) {
    if (!begin(grid, out)) return PF_NO_MEMORY;
    const pf_corners *corners = &grid->world->corners;
    uint32_t index = 0;
    for (size_t i = 1; i < corners->count; i++) {
        pf_point from = corners->items[i - 1].at;
        pf_path_point to = corners->items[i];
        index +=
            to.by_link ? 1 : (uint32_t)pf_max(pf_abs(to.at.x - from.x), pf_abs(to.at.y - from.y));
        out->path->waypoints[i] = pf_waypoint_make(to, index);
    }
    out->path->count = (uint32_t)corners->count;
    return pf_path_finish(out, exclusions) ? PF_OK : PF_NO_MEMORY;
}

uint32_t pf_walk_run(const pf_overlay *overlay, pf_path_point *here, pf_point to) {
    const pf_terrain *terrain = &overlay->grid->terrain;
    const pf_jumps *jumps = &overlay->grid->jumps;
    pf_point from = here->at, next = pf_step_toward(terrain->shape.lattice, from, to);
    unsigned direction = pf_direction(next.x - from.x, next.y - from.y);
    if (direction == PF_NO_DIRECTION ||
        !(terrain->moves[pf_cell_at(&terrain->shape, from)] >> direction & 1))
        return 0;

    /* Up to the next halt, the boards vouch for both the moves and the price. */
    uint32_t steps = 1;
    if (jumps->built && (overlay->in_jumps || !overlay->exclusions.avoid.count)) {
        uint32_t left = (uint32_t)pf_max(pf_abs(to.x - from.x), pf_abs(to.y - from.y));
        steps = (uint32_t)pf_min_cost(
            pf_ray_length(&jumps->boards[direction], pf_xy_of(from), left), left);
    }
    here->at = pf_moved(from, direction, (int32_t)steps);
    here->by_link = false;
    pf_price price = pf_open_price(terrain, pf_cell_at(&terrain->shape, here->at));
    here->cost += (pf_cost)price * terrain->lengths[direction & 1] * steps;
    return steps;
}

static uint32_t walk_link(const pf_terrain *terrain, pf_path_point *here, pf_point to) {
    pf_cost cost = pf_step_cost(terrain, here->at, to, true);
    *here = (pf_path_point){to, here->cost + cost, true};
    return cost != PF_NO_COST;
}

pf_status pf_walk_corners(const pf_overlay *overlay, pf_path_buffer *out) {
    const pf_grid *grid = overlay->grid;
    if (!begin(grid, out)) return PF_NO_MEMORY;
    const pf_corners *corners = &grid->world->corners;
    pf_path_point here = {corners->items[0].at, 0, false};
    for (const pf_path_point *to = corners->items + 1; to < corners->items + corners->count; to++)
        while (!pf_same_point(here.at, to->at)) {
            uint32_t steps = to->by_link ? walk_link(&grid->terrain, &here, to->at)
                                         : pf_walk_run(overlay, &here, to->at);
            if (!steps) return PF_BLOCKED;
            if (!pf_path_add_steps(out, here, steps)) return PF_NO_MEMORY;
        }
    return pf_path_finish(out, overlay->exclusions) ? PF_OK : PF_NO_MEMORY;
}
