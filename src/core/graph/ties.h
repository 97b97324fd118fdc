/* Choosing between steps that are equally cheap. The order is fixed, so a unit that follows it from
 * cell to cell does not zigzag. */
#ifndef PF_TIES_H
#define PF_TIES_H

#include "core/graph/terrain.h"

/* The place of a move in that order, from 0 to 7. */
unsigned pf_tie_rank(const pf_terrain *terrain, pf_point from, pf_point to);

/* Chooses from a set of directions out of a cell. Ties go to a move in line with the nearest of
 * `ends`, or on hexagons to the one that comes nearest to it, and then by pf_tie_rank. */
unsigned pf_break_tie(const pf_terrain *terrain, pf_point at, unsigned directions, pf_points ends);

#endif
