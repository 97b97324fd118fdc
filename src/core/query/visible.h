/* The set of cells in view, for fog of war. */
#ifndef PF_VISIBLE_H
#define PF_VISIBLE_H

#include "core/grid/grid.h"

/* The open cells within the radius that the eye has a line of sight to, and the walls within it
 * that touch one of those or the eye. Empty from off the map, and NULL when memory runs out. */
pf_cell_set *pf_visible_cells(pf_grid *grid, pf_outlook outlook);

#endif
