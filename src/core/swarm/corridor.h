/* Where walls leave no room to pass, a mover plans on cells how the one in its way gets out of it,
 * much as in Luna and Bekris's Push and Swap. It *pushes* that one, and any behind it, to the
 * nearest vacant cell beside its own way. If there is none, the two *swap*: they retreat to
 * different branches of a fork, and come back in the other order. */
#ifndef PF_CORRIDOR_H
#define PF_CORRIDOR_H

#include "core/swarm/swarm.h"

/* Is there no room there for two of its planning size side by side? Its planning grid is built. */
bool pf_is_narrow_at(const pf_mover *mover, pf_vector at);

/* How many of the two are where there is no room for both side by side. */
int pf_count_in_corridor(const pf_mover *a, const pf_mover *b);

/* Begins the retreats that let `mover` past `blocker`, unless one of higher priority is in the way
 * of those. PF_OK or PF_NO_MEMORY. */
pf_status pf_clear_corridor(pf_mover *mover, pf_mover *blocker);

#endif
