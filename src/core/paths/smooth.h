/* Paths at any angle. */
#ifndef PF_SMOOTH_H
#define PF_SMOOTH_H

#include "core/grid/grid.h"

/* What walking straight between two cells of a built terrain costs, as users count: the length in
 * each cell times that cell's cost. INFINITY if the line makes a move that the unit may not. A
 * start in a wall costs what the next cell does. */
double pf_segment_cost(const pf_terrain *terrain, pf_point from, pf_point to);

/* Writes the path's waypoints, none of which can be dropped on the grid as it is now, with the
 * path's avoided cells as walls. Links are kept. The result has a `one` of its own, and `out` is
 * not the buffer that holds `path`. PF_OK or PF_NO_MEMORY. */
pf_status pf_smooth_path(pf_grid *grid, const pf_path *path, pf_path_buffer *out);

#endif
