#include "core/agent/escape.h"

#include "core/query/reach.h"

/* `at` itself, if the map has no open cell. */
static pf_point exit_from(pf_exit *exit, pf_grid *grid, pf_point at) {
    uint64_t version = grid->journal.version + 1;
    if (exit->version != version && pf_nearest_walkable(grid, at, &exit->cell) != PF_OK) return at;
    exit->version = version;
    return exit->cell;
}

bool pf_step_to_exit(pf_exit *exit, pf_grid *grid, pf_point at, pf_point *next) {
    const pf_terrain *terrain = &grid->terrain;
    pf_lattice lattice = terrain->shape.lattice;
    pf_point open = exit_from(exit, grid, at);
    int64_t least = pf_squared_distance(lattice, at, open);
    *next = at;
    unsigned directions =
        pf_is_four_way(terrain) ? PF_STRAIGHTS : pf_neighbour_directions(lattice, at);
    for (; directions; directions &= directions - 1) {
        pf_point to = pf_moved(at, pf_lowest_bit(directions), 1);
        int64_t distance = pf_squared_distance(lattice, to, open);
        if (distance < least && pf_inside(&terrain->shape, to)) least = distance, *next = to;
    }
    return !pf_same_point(*next, at);
}

pf_point pf_search_start(pf_exit *exit, pf_grid *grid, const pf_target *target, pf_point at) {
    if (!pf_is_built_over(grid, at)) return at;
    pf_steps steps = pf_steps_from(pf_graph_of(&grid->terrain), at);
    bool can_walk_out = pf_next_step(&steps, &(pf_step){0});
    /* A search from a wall that meets the target would end there. */
    if (can_walk_out && !pf_target_accepts(target, &grid->terrain, at)) return at;
    return exit_from(exit, grid, at);
}
