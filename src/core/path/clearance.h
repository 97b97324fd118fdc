/* Keeping a straight short cut away from the corners of walls. */
#ifndef PF_CLEARANCE_H
#define PF_CLEARANCE_H

#include "core/graph/segment.h"

/* A point of a path that is being smoothed. */
typedef struct {
    pf_point at;
    pf_vector offset; /* from the cell's centre, axial; only a start can have one */
    uint32_t index;   /* in the path */
    bool by_link;
    double cost; /* of the segment that leads here, as users count */
} pf_vertex;

static inline pf_segment pf_segment_of(const pf_vertex *from, const pf_vertex *to) {
    return (pf_segment){from->at, from->offset, to->at};
}

/* Does the legal line from `first` to `last` keep `clearance` from the corner of every wall and
 * cut, or else as much as the way by all the points between them does? */
bool pf_keeps_clear(pf_graph graph, const pf_vertex *first, const pf_vertex *last,
                    double clearance);

#endif
