/* The grid on which a circle plans: the same map and prices, for a square unit that holds the
 * circle and moves diagonally only where both ways round are open. */
#ifndef PF_PLANNING_H
#define PF_PLANNING_H

#include "core/graph/circle.h"
#include "core/grid/grid.h"

/* The grid itself if its rules are those, and else a hidden profile that it keeps until it is
 * freed. That follows its tile prices for as long as it lives, so whoever retains the result should
 * retain `grid` too. NULL when memory runs out. */
pf_grid *pf_planning_grid(pf_grid *grid, double radius);

#endif
