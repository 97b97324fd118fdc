/* Where walls leave no room to pass, a mover that makes way goes from cell to cell. A straight move
 * would end in the corner of the first bend. */
#ifndef PF_CORRIDOR_H
#define PF_CORRIDOR_H

#include "core/swarm/encounter.h"

bool pf_is_in_corridor(const pf_mover *mover);

/* These give a direction of length 1, or (0, 0) if it is in no corridor or at a dead end. */

/* Away from `presser`, and at a fork into the branch that the presser is not heading for. */
pf_vector pf_corridor_exit(const pf_mover *mover, const pf_body *presser);

/* On from the direction `way`, and at a fork into a branch with nobody in it. */
pf_vector pf_corridor_onward(const pf_mover *mover, pf_vector way, pf_contacts contacts);

#endif
