/* The way out of a wall that has been built over a unit: straight to the nearest open cell. */
#ifndef PF_ESCAPE_H
#define PF_ESCAPE_H

#include "core/agent/target.h"

/* The nearest open cell, kept until the next edit so that the unit holds its course. */
typedef struct {
    pf_point cell;
    uint64_t version; /* of the journal, plus 1; 0 outside walls */
} pf_exit;

static inline bool pf_is_built_over(const pf_grid *grid, pf_point at) {
    return pf_is_wall(&grid->terrain, pf_cell_at(&grid->terrain.shape, at));
}

/* For a unit in a wall: its next cell towards the exit. False if the map has no open cell. */
bool pf_step_to_exit(pf_exit *exit, pf_grid *grid, pf_point at, pf_point *next);

/* Where the search of a unit on `at` starts: there, or at the exit of a wall with no step out. */
pf_point pf_search_start(pf_exit *exit, pf_grid *grid, const pf_target *target, pf_point at);

#endif
