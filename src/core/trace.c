#include "core/trace.h"

#include "core/steps.h"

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
            cost -= pf_entry_cost(terrain, cell, arrival) * (uint32_t)ray;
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
    for (const pf_path_point *to = corners->items + 1; to < corners->items + corners->count; to++) {
        int32_t steps = pf_max(pf_abs(to->at.x - to[-1].at.x), pf_abs(to->at.y - to[-1].at.y));
        pf_path_add_run(out->path, *to, to->by_link ? 1 : (uint32_t)steps);
    }
    return pf_path_finish(out, exclusions) ? PF_OK : PF_NO_MEMORY;
}

pf_status pf_walk_corners(const pf_grid *grid, pf_exclusions exclusions, pf_path_buffer *out) {
    if (!begin(grid, out)) return PF_NO_MEMORY;
    const pf_terrain *terrain = &grid->terrain;
    const pf_corners *corners = &grid->world->corners;
    pf_path_point here = {corners->items[0].at, 0, false};
    for (const pf_path_point *to = corners->items + 1; to < corners->items + corners->count; to++)
        while (!pf_same_point(here.at, to->at)) {
            pf_point next =
                to->by_link ? to->at : pf_step_toward(terrain->shape.lattice, here.at, to->at);
            pf_cost cost = pf_step_cost(terrain, here.at, next, to->by_link);
            if (cost == PF_NO_COST) return PF_BLOCKED;
            here = (pf_path_point){next, here.cost + cost, to->by_link};
            if (!pf_path_add_step(out, here)) return PF_NO_MEMORY;
        }
    return pf_path_finish(out, exclusions) ? PF_OK : PF_NO_MEMORY;
}
