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

#define NO_WAY INT64_MAX

// The least offset of the goals that a unit on `at` meets.
int64_t reference_offset(const reference *r, const pf_query *query, pf_point at);

// The least cost with its goal's offset, of the ways that cost at most `most`. Spread first.
int64_t reference_best(const reference *r, const pf_query *query, pf_cost most);

// Aborts unless the path leaves from `start` by legal steps. Returns what they cost now.
pf_cost reference_walk(const reference *r, const pf_path *path, pf_point start);

#endif
