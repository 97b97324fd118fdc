/* Places for a group that is sent somewhere together. */
#ifndef PF_SLOTS_H
#define PF_SLOTS_H

#include "core/swarm/swarm.h"

typedef struct {
    pf_mover *mover;
    pf_vector at;
} pf_group_slot;

/* The positions that slots are taken from: rows that spread from a centre, nearest first. */
typedef struct {
    const pf_terrain *walls;
    pf_vector centre; /* where the circle fits */
    double radius;

    /* For a pack, one of its members; else NULL. Then the rows are staggered, those positions come
     * first that are nearest to its target, and none is under a mover that stays. */
    const pf_mover *member;
} pf_slot_lattice;

/* Gives each of the listed movers of one swarm a position on the lattice, on one side of any wall,
 * and arranged as the movers are now. Those for whom there is no room get the centre. The movers
 * have the swarm's latest `visit`. It reorders the list. False when memory runs out. */
bool pf_deal_lattice(pf_group_slot *slots, size_t count, pf_slot_lattice lattice);

/* The same for an order to a group, with room for its largest. A group that was sent there last
 * keeps its positions. It reorders the list. PF_OCCUPIED if a mover is listed twice. */
pf_status pf_deal_slots(pf_group_slot *slots, size_t count, pf_vector target, uint64_t *group);

/* After its order. */
static inline void pf_note_group(pf_mover *mover, uint64_t group, pf_vector target) {
    mover->group = group;
    mover->sent_to = target;
}

#endif
