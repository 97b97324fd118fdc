/* How many movers get to rest side by side without wading through each other.
 *
 * A pack would pile up on the side that it comes from. So when a pile begins to form, all of the
 * pack that are close by are dealt *slots* round the target, and walk there at once. Two that are
 * in each other's way trade their slots, and so do two of a group that was sent together. */
#ifndef PF_FORMATION_H
#define PF_FORMATION_H

#include "core/swarm/wish.h"

/* Has a mover arrive behind the member of its pack that it has touched, and deals slots if that
 * makes a pile. PF_OK or PF_NO_MEMORY. */
pf_status pf_settle_in_pack(pf_mover *mover, pf_mover *touched);

/* Has them trade, if the two have slots and that shortens their ways. PF_OK or PF_NO_MEMORY. */
pf_status pf_trade_slots(pf_mover *mover, pf_mover *blocker);

/* Are they of one group, and free to trade their targets? */
bool pf_may_trade_orders(const pf_mover *a, const pf_mover *b);

/* For two of a group that have no room to pass: had the blocker better go on in the mover's place?
 */
bool pf_can_relay(const pf_mover *mover, const pf_mover *blocker);

/* PF_OK or PF_NO_MEMORY. */
pf_status pf_trade_orders(pf_mover *a, pf_mover *b);

#endif
