/* When a mover has arrived, and when it has to set off again. One that has arrived is *settled*: on
 * its target, or else `partial`. */
#ifndef PF_ARRIVAL_H
#define PF_ARRIVAL_H

#include "core/swarm/wish.h"

/* True unless its order asks for `sight`. */
bool pf_sees_target(const pf_mover *mover, pf_vector target);

/* Is it as near to a position or a quarry as its order asks, give or take `leeway`? */
bool pf_is_in_range(const pf_mover *mover, double leeway);

/* The same exactly. False for one that follows a field, or is taking a link. */
bool pf_mover_is_on_target(const pf_mover *mover);

/* How far a position is from any that answers its order; through walls, except on a field. */
double pf_distance_from_target(const pf_mover *mover, pf_vector at);

/* How far from its target a mover that cannot get onto it may still arrive. */
static inline double pf_nearby(const pf_mover *mover) { return 1 + 4 * mover->options.radius; }

/* Is there room for several abreast within the range of its target? */
bool pf_is_target_wide(const pf_mover *mover);

/* Can its target change without a word to the mover? */
static inline bool pf_must_watch(const pf_mover *mover) {
    return mover->order.field || mover->order.quarry || mover->order.options.query.sight;
}

/* It has settled, on a route that ends short of its target. An edit may let it get nearer. */
static inline bool pf_stops_short(const pf_mover *mover) {
    return mover->is_settled && mover->partial && mover->lines.next && pf_route_of(mover)->partial;
}

/* It stops short, and has yet to find out what an edit means for it. */
static inline bool pf_awaits_route(const pf_mover *mover) {
    return pf_stops_short(mover) && !pf_plan_is_sound(&mover->plan);
}

/* For a mover at rest: has that target changed enough for it to look again? */
bool pf_has_target_changed(pf_mover *mover);

/* Has it arrive where it is. */
void pf_settle(pf_mover *mover, bool partial);
void pf_unsettle(pf_mover *mover);

/* Ends its walk to its slot. It stays where it is, or goes on if the target is right there. */
void pf_end_slot_walk(pf_mover *mover);

/* Notes its field's cost where it stands, and returns whether that has changed. With
 * `ignores_moves`, only a change of the field counts. */
bool pf_read_own_field(pf_mover *mover, bool ignores_moves);

/* For a settled mover. Returns whether its target has moved. */
bool pf_unsettle_if_target_moved(pf_mover *mover);

/* Unsettles a settled mover if its target has moved, if it can now get nearer, or if others have
 * moved it too far. PF_OK or PF_NO_MEMORY. */
pf_status pf_review_arrival(pf_mover *mover, bool at_once);

/* For a mover that has a slot: leads it there, or ends its walk. */
void pf_head_for_slot(pf_mover *mover, pf_wish *wish);

#endif
