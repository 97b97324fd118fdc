/* Going round movers that stand firm. Their cells become obstacles of the mover's plan. */
#ifndef PF_DETOUR_H
#define PF_DETOUR_H

#include "core/swarm/mover.h"

enum { PF_DETOUR_REVIEW = 8 }; /* legs between two looks at its obstacles */

/* Adds those nearby to the obstacles. PF_OK or PF_NO_MEMORY. */
pf_status pf_plan_detour(pf_mover *mover);

/* Forgets the obstacles that have left. */
void pf_review_detour(pf_mover *mover);

#endif
