/* Where a mover wants to go next, as if it were alone: along its route, down its field, or straight
 * at a quarry in plain view. */
#ifndef PF_STEERING_H
#define PF_STEERING_H

#include "core/swarm/wish.h"

/* Also sets its state, and may begin a link. PF_OK or PF_NO_MEMORY. */
pf_status pf_steer(pf_mover *mover, bool at_once, pf_wish *wish);

/* Is it as near to a position or a quarry as its order asks? */
bool pf_mover_is_on_target(const pf_mover *mover);

/* How far a position is from any that answers its order; through walls, except on a field. */
double pf_distance_from_target(const pf_mover *mover, pf_vector at);

/* Is there room for several abreast within the range of its target? */
bool pf_is_target_wide(const pf_mover *mover);

/* Can its target change without a word to the mover? */
static inline bool pf_must_watch(const pf_mover *mover) {
    return mover->order.field || mover->order.quarry || mover->order.options.query.sight;
}

/* For a mover at rest: has that target changed enough for it to look again? */
bool pf_has_target_changed(pf_mover *mover);

/* Has it arrive where it is. */
void pf_settle(pf_mover *mover, bool partial);
void pf_unsettle(pf_mover *mover);

/* Ends its walk to its slot. It stays where it is, or goes on if the target is right there. */
void pf_end_slot_walk(pf_mover *mover);

#endif
