/* Going round movers that stand firm. Their cells become obstacles of the mover's plan. */
#ifndef PF_DETOUR_H
#define PF_DETOUR_H

#include "core/swarm/mover.h"

enum { PF_DETOUR_REVIEW = 8 }; /* legs between two looks at its obstacles */

/* Unless it knows of the one that it has run into, adds all nearby to the obstacles. PF_OK or
 * PF_NO_MEMORY. */
pf_status pf_plan_detour(pf_mover *mover, const pf_mover *obstacle);

/* Takes over the obstacles that have stopped another or turned it back, if they bar its own way
 * too. So the news of a shut door runs back through a throng. PF_OK or PF_NO_MEMORY. */
pf_status pf_hear_of_obstacles(pf_mover *mover, const pf_mover *informant);

/* Forgets the obstacles that have left, or that it has got past. */
void pf_review_detour(pf_mover *mover);

#endif
