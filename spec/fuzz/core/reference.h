// The right answers, slowly: a terrain compiled from scratch, and a plain Dijkstra over it.
#ifndef FUZZ_REFERENCE_H
#define FUZZ_REFERENCE_H

#include "game.h"

typedef struct {
    pf_memory memory;
    pf_map map;
    uint8_t flags[MAX_CELLS];
    pf_terrain terrain;
    const pf_terrain *unavoided; // without the added walls
    pf_cost costs[MAX_CELLS];    // by cell, from the last reference_spread
} reference;

// The grid as it is now, with `walls` added.
void reference_open(reference *r, const pf_grid *grid, pf_points walls);
void reference_close(reference *r);

void reference_spread(reference *r, pf_point from);

static inline pf_cost reference_cost(const reference *r, pf_point to) {
    return r->costs[pf_cell_at(&r->map.shape, to)];
}

// The cheapest cost at which the query is satisfied, its limit aside. Spread from its start first.
pf_cost reference_best(const reference *r, const pf_query *query);

// Aborts unless the path leaves from `start` by legal steps. Returns what they cost now.
pf_cost reference_walk(const reference *r, const pf_path *path, pf_point start);

#endif
