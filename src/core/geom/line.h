/* The cells that the straight line between two centres passes through, found exactly.
 *
 *     pf_crossing crossing;
 *     for (pf_line line = pf_line_between(lattice, a, b); pf_next_crossing(&line, &crossing);) ...
 */
#ifndef PF_LINE_H
#define PF_LINE_H

#include "core/geom/layout.h"

/* The line leaves one cell and enters another. It may pass exactly between two more, its `sides`:
 * through the corner of squares, or along an edge of hexagons. */
typedef struct {
    pf_point from, to;
    bool between;
    pf_point sides[2];
    double leaves, enters; /* fractions of the line; they differ only along an edge */
} pf_crossing;

/* A side of the current cell that the line heads for. It gets there at `distance / rate`. */
typedef struct {
    pf_point measure, step;
    double rate, distance; /* whole numbers, and so exact, for a line between centres */
} pf_border;

typedef struct {
    pf_lattice lattice;
    pf_point at, end; /* axial */
    int count;
    pf_border borders[3];
} pf_line;

/* Both cells are on the map. So is every cell on the way, but for the `sides` of a hexagon. */
pf_line pf_line_between(pf_lattice lattice, pf_point from, pf_point to);

/* The same from a position in the first cell, `offset` from its centre in axial coordinates. */
pf_line pf_line_from(pf_lattice lattice, pf_point from, pf_vector offset, pf_point to);

bool pf_next_crossing(pf_line *line, pf_crossing *crossing);

#endif
