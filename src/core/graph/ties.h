/* Choosing between steps that are equally cheap. The order is fixed, so a unit that follows it from
 * cell to cell does not zigzag. */
#ifndef PF_TIES_H
#define PF_TIES_H

#include "core/base/nodes.h"
#include "core/graph/steps.h"

/* The place of a move in that order, from 0 to 7. */
unsigned pf_tie_rank(const pf_terrain *terrain, pf_point from, pf_point to);

/* Finds the step whose cost, added to that of its other end in `nodes`, is least. Returns that sum,
 * or PF_NO_COST. Ties go to a step in line with the nearest of `ends`, or on hexagons to the one
 * that comes nearest to it, and then by pf_tie_rank. */
pf_cost pf_cheapest_step(pf_steps steps, const pf_nodes *nodes, pf_points ends, pf_step *cheapest);

#endif
