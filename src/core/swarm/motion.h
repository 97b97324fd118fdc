/* Moves a mover through time, leg after leg. */
#ifndef PF_MOTION_H
#define PF_MOTION_H

#include "core/swarm/swarm.h"

/* A part of an update. */
typedef struct {
    double time;
    double rest; /* of the update, with this part */
    int32_t most_legs;
} pf_slice;

pf_status pf_advance_by_legs(pf_mover *mover, pf_slice slice);

/* PF_OK or PF_NO_MEMORY. The mover has taken in its walls. */
static inline pf_status pf_advance_body(pf_body *body, pf_slice slice) {
    if (body->left <= slice.time * (1 + 1e-9)) return pf_advance_by_legs(body->mover, slice);
    body->at = pf_along(body->at, body->velocity, slice.time);
    body->left -= slice.time;
    return PF_OK;
}

/* Gets it out of what has been built on it, and wakes it if an edit may concern it. It fails only
 * if the grid has to be built. */
pf_status pf_take_in_walls(pf_mover *mover);

/* Puts it where it fits. That does not count towards its velocity. */
void pf_put(pf_mover *mover, pf_vector at);

#endif
