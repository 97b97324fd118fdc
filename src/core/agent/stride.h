/* The move that an agent is making from one cell into the next, or made last. */
#ifndef PF_AGENT_STRIDE_H
#define PF_AGENT_STRIDE_H

#include "core/geom/layout.h"
#include "core/graph/terrain.h"

typedef struct {
    pf_point from, to;
    pf_vector start, end; /* the cells' centres, unless it follows a smoothed path */
    double done;          /* 0 to 1 */
    double effort;        /* its time at speed 1 */
    bool by_link;
    bool any_angle;
    pf_lattice lattice; /* of one at any angle */
} pf_stride;

static inline pf_vector pf_centre(pf_point cell) { return (pf_vector){cell.x, cell.y}; }

static inline pf_stride pf_standing(pf_point at) {
    return (pf_stride){
        .from = at, .to = at, .start = pf_centre(at), .end = pf_centre(at), .done = 1};
}

static inline bool pf_under_way(const pf_stride *stride) { return stride->done < 1; }

pf_vector pf_stride_position(const pf_stride *stride);

/* A legal step between two centres. With `terrain_speed`, dear tiles take longer. */
pf_stride pf_stride_step(const pf_terrain *terrain, pf_point from, pf_point to, bool by_link,
                         bool terrain_speed);

/* From the end of the last stride to a point inside the cell `to`. */
pf_stride pf_stride_toward(const pf_terrain *terrain, const pf_stride *last, pf_point to,
                           pf_vector end, bool terrain_speed);

/* Has an edit closed the way ahead, so that it is better to go back? */
bool pf_stride_is_closed(const pf_terrain *terrain, const pf_stride *stride);

/* Heads back from the same position. A wait at a link is simply given up. */
void pf_stride_reverse(pf_stride *stride);

#endif
