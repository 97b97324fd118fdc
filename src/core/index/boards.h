/* Writes the bits of jumps.h: all of them, or those that an edit has changed. */
#ifndef PF_BOARDS_H
#define PF_BOARDS_H

#include "core/index/jumps.h"

/* The boards are laid out and zero, and the tables are filled. */
bool pf_boards_fill(pf_jumps *jumps, const pf_terrain *terrain, pf_memory *memory);

void pf_boards_repair(pf_jumps *jumps, const pf_terrain *terrain, pf_rect changed);

/* The eighths of a turn between a sweep and its rays. */
static inline int pf_spread(const pf_jumps *jumps) { return jumps->sweeps == PF_DIAGONALS ? 1 : 2; }

#endif
