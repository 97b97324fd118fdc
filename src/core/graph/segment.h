/* The movement rule for straight lines at any angle. */
#ifndef PF_SEGMENT_H
#define PF_SEGMENT_H

#include "core/graph/steps.h"

/* What walking straight between two centres costs, as users count: the length in each cell times
 * that cell's cost. INFINITY if the line makes a move that the unit may not. A start in a wall
 * costs what the next cell does. */
double pf_segment_cost(pf_graph graph, pf_point from, pf_point to);

#endif
