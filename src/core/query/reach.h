/* What is connected to what. These return PF_OK or PF_NO_MEMORY, and take points off the map. */
#ifndef PF_REACH_H
#define PF_REACH_H

#include "core/grid/grid.h"

pf_status pf_is_reachable(pf_grid *grid, pf_point from, pf_point to, bool *reachable);

/* Would obstacles on `cells` cover some `from`, or cut it off from every `to` it reaches now? */
pf_status pf_would_block(pf_grid *grid, pf_points cells, pf_points from, pf_points to,
                         bool *blocks);

/* The open cell nearest `to` in a straight line. PF_UNREACHABLE if there is none at all. */
pf_status pf_nearest_walkable(pf_grid *grid, pf_point to, pf_point *nearest);

#endif
