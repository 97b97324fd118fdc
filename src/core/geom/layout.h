/* Where cells are drawn: from cell coordinates to the game's own units, and back. */
#ifndef PF_LAYOUT_H
#define PF_LAYOUT_H

#include "core/geom/lattice.h"
#include "core/geom/vector.h"

typedef struct {
    pf_lattice lattice;
    bool isometric; /* square lattices only */
    pf_vector cell_size, origin;
    double hex_side;
} pf_layout;

/* A whole number of any size as a coordinate. NaN counts as far off the map too. */
static inline int32_t pf_clamp_coordinate(double whole) {
    if (whole >= PF_MAX_COORDINATE) return PF_MAX_COORDINATE;
    return whole > -PF_MAX_COORDINATE ? (int32_t)whole : -PF_MAX_COORDINATE;
}

/* The centre of a cell. A position that moves evenly from a cell's coordinates to a neighbour's
 * moves evenly in the world too, on hexagons as well. */
pf_vector pf_to_world(const pf_layout *layout, pf_vector cell);

/* The cell that holds a finite position, on the map or not, within PF_MAX_COORDINATE. */
pf_point pf_to_cell(const pf_layout *layout, pf_vector position);

#endif
