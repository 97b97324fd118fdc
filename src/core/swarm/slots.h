/* Places for a group that is sent somewhere together. */
#ifndef PF_SLOTS_H
#define PF_SLOTS_H

#include "core/swarm/swarm.h"

typedef struct {
    pf_mover *mover;
    pf_vector at;
} pf_group_slot;

/* Gives each of the listed movers of one swarm a position round `target`: close together, on one
 * side of any wall, and arranged as the movers are now. A group that was sent there last keeps its
 * positions. It reorders the list. PF_OCCUPIED if a mover is listed twice. */
pf_status pf_deal_slots(pf_group_slot *slots, size_t count, pf_vector target, uint64_t *group);

/* After its order. */
static inline void pf_note_group(pf_mover *mover, uint64_t group, pf_vector target) {
    mover->group = group;
    mover->sent_to = target;
}

#endif
