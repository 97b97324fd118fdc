/* Positions between centres, in axial coordinates. There a straight line is straight on hexagons
 * too. */
#ifndef PF_AXIAL_H
#define PF_AXIAL_H

#include <math.h>

#include "core/geom/layout.h"

static inline pf_vector pf_axial_centre(pf_lattice lattice, pf_point cell) {
    pf_point axial = pf_to_axial(lattice, cell);
    return (pf_vector){axial.x, axial.y};
}

/* The dot product, where the centres of neighbours are 1 apart. */
static inline double pf_axial_dot(pf_lattice lattice, pf_vector a, pf_vector b) {
    return a.x * b.x + a.y * b.y + (lattice == PF_SQUARE ? 0 : (a.x * b.y + a.y * b.x) / 2);
}

static inline double pf_axial_length(pf_lattice lattice, pf_vector v) {
    return sqrt(pf_axial_dot(lattice, v, v));
}

/* Offset less axial coordinate, for a position on or between the lines of hexagons. */
static inline pf_vector pf_axial_slide(pf_lattice lattice, pf_vector at) {
    if (lattice == PF_SQUARE) return (pf_vector){0, 0};
    double line = pf_hex_rows(lattice) ? at.y : at.x;
    int32_t whole = pf_clamp_coordinate(floor(line));
    int32_t before = pf_hex_slide(lattice, whole), after = pf_hex_slide(lattice, whole + 1);
    double slide = before + (after - before) * (line - whole);
    return pf_hex_rows(lattice) ? (pf_vector){slide, 0} : (pf_vector){0, slide};
}

/* To and from the columns and rows that users count in. */
static inline pf_vector pf_axial_to_cells(pf_lattice lattice, pf_vector at) {
    pf_vector slide = pf_axial_slide(lattice, at);
    return (pf_vector){at.x + slide.x, at.y + slide.y};
}
static inline pf_vector pf_axial_of(pf_lattice lattice, pf_vector at) {
    return pf_minus(at, pf_axial_slide(lattice, at));
}

#endif
