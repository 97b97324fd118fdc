/* Where a mover wants to go next, as if it were alone: along its route, down its field, or straight
 * at a quarry in plain view. */
#ifndef PF_STEERING_H
#define PF_STEERING_H

#include "core/swarm/wish.h"

/* Also sets its state, and may begin a link. PF_OK or PF_NO_MEMORY. */
pf_status pf_steer(pf_mover *mover, bool at_once, pf_wish *wish);

#endif
