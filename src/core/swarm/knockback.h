/* Moves that are forced on a mover. */
#ifndef PF_KNOCKBACK_H
#define PF_KNOCKBACK_H

#include "core/swarm/mover.h"

/* Moves it at once, sliding along walls and shoving the movers in its way. */
void pf_knock(pf_mover *mover, pf_vector move);

#endif
