/* The movement rule for straight lines at any angle. */
#ifndef PF_SEGMENT_H
#define PF_SEGMENT_H

#include "core/geom/axial.h"
#include "core/geom/line.h"
#include "core/graph/steps.h"

/* A line from a position in one cell to the centre of another, or of the same. */
typedef struct {
    pf_point from;
    pf_vector offset; /* from that cell's centre, axial */
    pf_point to;
} pf_segment;

static inline pf_vector pf_segment_start(pf_lattice lattice, pf_segment segment) {
    pf_vector centre = pf_axial_centre(lattice, segment.from);
    return (pf_vector){centre.x + segment.offset.x, centre.y + segment.offset.y};
}

static inline double pf_segment_length(pf_lattice lattice, pf_segment segment) {
    return pf_axial_length(lattice, pf_minus(pf_axial_centre(lattice, segment.to),
                                             pf_segment_start(lattice, segment)));
}

bool pf_may_cross(pf_graph graph, const pf_crossing *crossing);

/* What walking along it costs, as users count: the length in each cell times that cell's cost, with
 * tolls as pf_line_prices has them. INFINITY if the line makes a move that the unit may not. A
 * start in a wall costs what the next cell does. */
double pf_cost_along(pf_graph graph, pf_segment segment);

static inline double pf_segment_cost(pf_graph graph, pf_point from, pf_point to) {
    return pf_cost_along(graph, (pf_segment){from, {0, 0}, to});
}

#endif
