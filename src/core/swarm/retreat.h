/* A *retreat* is a short walk that a mover is told to make, to get out of another's way. It has the
 * other's priority meanwhile, and then goes on to its own target. */
#ifndef PF_RETREAT_H
#define PF_RETREAT_H

#include "core/swarm/wish.h"

/* In cells: how near it has to come to a stop. */
#define PF_NEAR_STOP 0.3

static inline bool pf_retreats(const pf_mover *mover) { return mover->retreat.stops.count; }

/* Of two that swap, the rear one is told to wait at its last stop. It gives way to the other, or it
 * could push that past its turning. */
static inline bool pf_is_rear_of_pair(const pf_mover *mover) {
    return pf_retreats(mover) && mover->retreat.partner && mover->retreat.wait > 0;
}

/* From standing to standing, at most. Its speed is not 0. */
static inline double pf_time_to_go(const pf_mover *mover, double distance) {
    return distance / mover->options.speed + mover->options.speed / mover->options.acceleration;
}

/* Returns room for its stops, which the caller fills in from last to first. It will wait on the
 * last for the time `wait`. NULL, with no change, when memory runs out. */
pf_vector *pf_begin_retreat(pf_mover *mover, size_t stops, pf_priority priority, double wait);

/* Has two that have just begun their retreats wait for each other at the end. */
void pf_pair_retreats(pf_mover *a, pf_mover *b);

/* Replaces the wish of a mover that retreats, unless the retreat is over. */
void pf_follow_retreat(pf_mover *mover, pf_wish *wish);

#endif
