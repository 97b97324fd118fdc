/* Straight lines between cell centres. */
#ifndef PF_SIGHT_H
#define PF_SIGHT_H

#include "core/graph/terrain.h"

/* Is the line clear of walls and cuts, the two end cells aside? Symmetric, and false off the map.
 * It reads the map itself, so it needs no built terrain and ignores the unit's size. */
bool pf_line_of_sight(const pf_terrain *terrain, pf_point from, pf_point to);

#endif
