/* The step or the link that a unit is taking from one cell to the next, or took last. */
#ifndef PF_STRIDE_H
#define PF_STRIDE_H

#include "core/geom/layout.h"
#include "core/geom/vector.h"
#include "core/graph/terrain.h"

typedef struct {
    pf_point from, to;
    double done;   /* 0 to 1 */
    double effort; /* its time at speed 1 */
    bool by_link;
    pf_tile tile; /* of the link */
} pf_stride;

static inline pf_stride pf_standing(pf_point at) { return (pf_stride){at, at, .done = 1}; }
static inline bool pf_under_way(const pf_stride *stride) { return stride->done < 1; }

pf_vector pf_stride_position(const pf_stride *stride);

/* By how much a step divides a unit's speed, with `terrainSpeed`. Between cells that no move joins,
 * that goes by the ground of `to` alone. */
double pf_step_slowness(const pf_terrain *terrain, pf_point from, pf_point to);

/* With `terrain_speed`, dear tiles take longer. A link must be usable. */
pf_stride pf_stride_make(const pf_terrain *terrain, pf_point from, pf_point to, bool by_link,
                         bool terrain_speed);

/* False, with no change, if an edit has closed that link. */
bool pf_begin_link(const pf_terrain *terrain, pf_point from, pf_point to, pf_stride *link);

/* Adds `*effort`, a time at speed 1, to the fraction that is `done` of a move that takes `whole`.
 * It stops at the fraction `until`, and leaves in `*effort` what it has not used. */
static inline void pf_spend_effort(double *done, double whole, double until, double *effort) {
    /* Ten updates of 0.1 must make a whole step. */
    const double rounding = 1e-9;
    double needed = pf_greater(until - *done, 0) * whole;
    bool reaches = *effort >= needed - rounding * pf_lesser(whole, 1);
    *done = reaches ? pf_greater(until, *done) : *done + *effort / whole;
    *effort = reaches && *effort - needed > rounding * pf_lesser(*effort, 1) ? *effort - needed : 0;
}

/* Has an edit closed the way ahead, so that it is better to go back? Going back never takes a unit
 * from an open cell into a wall. */
bool pf_stride_is_closed(const pf_terrain *terrain, const pf_stride *stride);

/* Heads back from the same position. A wait at a link is simply given up. */
void pf_stride_reverse(pf_stride *stride);

#endif
