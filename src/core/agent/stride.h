/* The step that an agent is making from one cell to the next, or made last. */
#ifndef PF_STRIDE_H
#define PF_STRIDE_H

#include "core/geom/layout.h"
#include "core/graph/terrain.h"

typedef struct {
    pf_point from, to;
    double done;   /* 0 to 1 */
    double effort; /* its time at speed 1 */
    bool by_link;
    pf_tile tile; /* of the link */
} pf_stride;

static inline pf_vector pf_centre(pf_point cell) { return (pf_vector){cell.x, cell.y}; }
static inline pf_stride pf_standing(pf_point at) { return (pf_stride){at, at, .done = 1}; }
static inline bool pf_under_way(const pf_stride *stride) { return stride->done < 1; }

pf_vector pf_stride_position(const pf_stride *stride);

/* By how much the ground under a unit divides its speed, with `terrainSpeed`. */
double pf_slowness(const pf_terrain *terrain, pf_point at);

/* The same with the step's own cost and edges. Between cells that no move joins, it is that of
 * `to`. */
double pf_step_slowness(const pf_terrain *terrain, pf_point from, pf_point to);

/* With `terrain_speed`, dear tiles take longer. A link must be usable. */
pf_stride pf_stride_make(const pf_terrain *terrain, pf_point from, pf_point to, bool by_link,
                         bool terrain_speed);

/* Has an edit closed the way ahead, so that it is better to go back? Going back never takes a unit
 * from an open cell into a wall. */
bool pf_stride_is_closed(const pf_terrain *terrain, const pf_stride *stride);

/* Heads back from the same position. A wait at a link is simply given up. */
void pf_stride_reverse(pf_stride *stride);

#endif
