/* Why every swarm comes to rest, whatever its movers do to each other.
 *
 * A mover makes *progress* when it gets nearer to its target than it has been since its order. The
 * swarm numbers these events, and movers that are held up pass the latest number on to their
 * neighbours, so the back of a queue knows that the front is draining. A mover that has wasted too
 * many legs since it last learned of progress gives up, until it learns of more. Distances are
 * finite, so progress ends, and then all who have not arrived give up.
 */
#ifndef PF_STALEMATE_H
#define PF_STALEMATE_H

#include "core/swarm/swarm.h"

enum { PF_MOST_WASTED_LEGS = 300 };

static inline bool pf_has_given_up(const pf_mover *mover) {
    return mover->progress.wasted_legs >= PF_MOST_WASTED_LEGS;
}

/* For when the game has changed its order, its map or its position. */
void pf_restart_progress(pf_mover *mover);

/* For when the obstacles that it goes round have changed. */
void pf_allow_for_detour(pf_mover *mover);

/* For when the game takes a mover away, or changes whether it makes way. That may end a stalemate,
 * so it counts as progress for its neighbours. */
void pf_announce_change(const pf_mover *mover);

/* After each leg in which a member of a swarm wanted to move, and before `least_remaining` takes
 * that leg in. `legs` is its length in whole legs. */
void pf_count_leg(pf_mover *mover, double legs);

/* Before a mover that has not arrived steers. If it is to stay where it is, this makes it arrived
 * or blocked, and returns true. */
bool pf_stays_in_stalemate(pf_mover *mover);

#endif
