/* From a search's nodes to a path. In between it is a list of corners, each a straight line or a
 * link away from the last. */
#ifndef PF_TRACE_H
#define PF_TRACE_H

#include "core/base/nodes.h"
#include "core/grid/overlay.h"

/* Puts the way to the node at `end` in the world's corners; or the way from it, after a search that
 * ran backward. */
bool pf_trace(pf_grid *grid, const pf_nodes *nodes, pf_cell end, bool backward);

/* Writes the corners as they are. The steps between two must all be alike. */
pf_status pf_write_corners(const pf_grid *grid, pf_exclusions exclusions, pf_path_buffer *out);

/* Writes the path that walking the corners gives on the terrain as it is now; or PF_BLOCKED. */
pf_status pf_walk_corners(const pf_overlay *overlay, pf_path_buffer *out);

/* Moves `here` along the straight line of cells that ends at `to`, by steps that are all alike, and
 * adds their cost. Returns how many it made: 0 if the first is not legal. */
uint32_t pf_walk_run(const pf_overlay *overlay, pf_path_point *here, pf_point to);

#endif
