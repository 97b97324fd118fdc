/* The leg that a mover would make alone: its wish, at the speed that the ground and its
 * acceleration allow. */
#ifndef PF_FREE_LEG_H
#define PF_FREE_LEG_H

#include "core/swarm/encounter.h"
#include "core/swarm/wish.h"

/* `time` is what is left of the slice. */
pf_encounter pf_free_leg(pf_mover *mover, const pf_wish *wish, double time);

#endif
