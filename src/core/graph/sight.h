/* Straight lines between cell centres. */
#ifndef PF_SIGHT_H
#define PF_SIGHT_H

#include "core/geom/line.h"
#include "core/graph/terrain.h"

/* Is the line clear of walls and cuts, the two end cells aside? Symmetric, and false off the map.
 * It reads the map itself, so it needs no built terrain and ignores the unit's size. */
bool pf_line_of_sight(const pf_terrain *terrain, pf_point from, pf_point to);

/* The parts of that rule. Off the map is a wall. */
static inline bool pf_blocks_sight(const pf_terrain *terrain, pf_point at) {
    return !pf_inside(&terrain->shape, at) ||
           pf_cell_price(terrain, pf_cell_at(&terrain->shape, at)) == PF_WALL;
}

/* For neighbours. A cut in either direction blocks sight, which keeps sight symmetric. */
bool pf_is_sight_cut(const pf_terrain *terrain, pf_point a, pf_point b);

/* Does a line get from one cell into the next, past any corner or edge between them? */
bool pf_sees_across(const pf_terrain *terrain, const pf_crossing *crossing);

#endif
