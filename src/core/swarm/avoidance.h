/* What a mover does about the others. It looks ahead (anticipation.h) and gives way where it must
 * (right_of_way.h). Then it finds its best move twice: as if all who must give way to it had, which
 * it shows them as its *intent*, and among all of them as they are. */
#ifndef PF_AVOIDANCE_H
#define PF_AVOIDANCE_H

#include "core/swarm/encounter.h"

/* Where the leg of a mover in a swarm ends, whose body has its heading. Only the encounter's
 * `share` of that leg is sure to be safe. */
pf_vector pf_avoid(pf_mover *mover, pf_encounter *encounter);

/* Asks those that are on a position to leave it. If memory runs out, some stay. */
void pf_clear_place(pf_mover *mover, pf_vector at);

#endif
