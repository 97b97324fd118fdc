/* What lies between two cells, read from the map through a unit's rules: cuts, edge tiles and step
 * costs. terrain.c compiles them into tolls and *barriers*, which are the directions in which a
 * single cell may not be left. */
#ifndef PF_BORDERS_H
#define PF_BORDERS_H

#include "core/graph/terrain.h"

static inline bool pf_has_edges(const pf_terrain *terrain) {
    return terrain->map->edges && !(terrain->rules.ignore & PF_IGNORE_EDGES);
}

static inline bool pf_may_have_barriers(const pf_terrain *terrain) {
    return pf_has_cuts(terrain) || pf_has_edges(terrain) ||
           (terrain->step_table && terrain->step_table->forbids);
}

static inline bool pf_may_have_tolls(const pf_terrain *terrain) {
    return terrain->step_table || pf_has_edges(terrain);
}

/* Can the toll of a legal move depend on which of its ways round are open? */
static inline bool pf_do_tolls_vary(const pf_terrain *terrain) {
    return pf_has_edges(terrain) && pf_diagonal_mode(terrain) > PF_BOTH_WAYS_ROUND;
}

/* These two need no built terrain. A unit that fits the map at `at` cannot stand there if a two-way
 * barrier runs between its cells. */
unsigned pf_read_barriers(const pf_terrain *terrain, pf_point at);
bool pf_straddles_barrier(const pf_terrain *terrain, pf_point at);

/* The rest need the prices and barriers compiled. `around` are the directions of open cells. */

/* The directions in which a barrier holds some cell of the unit. */
unsigned pf_unit_barriers(const pf_terrain *terrain, pf_point at);

/* Of a diagonal move's two ways round, the first directions of those that are open. */
unsigned pf_open_ways_round(const pf_terrain *terrain, pf_point at, unsigned diagonal,
                            unsigned around);

/* What a legal move costs for each unit of its length. */
pf_price pf_read_move_price(const pf_terrain *terrain, pf_point at, unsigned direction,
                            unsigned around);

/* The tolls of the legal `moves` out of a cell. */
pf_cell_tolls pf_read_tolls(const pf_terrain *terrain, pf_point at, unsigned moves,
                            unsigned around);

#endif
