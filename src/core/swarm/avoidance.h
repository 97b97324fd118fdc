/* What a mover does about the others. It steps aside from those on a collision course, and queues
 * behind those going its way, so no pressure builds up. It nudges those of lower priority that are
 * in its way, and they inherit its priority to nudge others, as in PIBT. */
#ifndef PF_AVOIDANCE_H
#define PF_AVOIDANCE_H

#include "core/swarm/free_move.h"

typedef struct {
    pf_vector move; /* that it wants in this leg; it is changed to suit the others */
    double length;  /* the most that it may go */
    double time;    /* of the leg */
    pf_half_planes planes;
    const pf_mover *obstacle; /* in its way, and not going to move; or NULL */
    bool touches_pack;        /* one that has arrived at its target is in its way */
    bool is_in_pack;          /* and it is no farther out than the pack has to reach */
    pf_mover *rester;         /* in its way, at rest or on its way back there; or NULL */
} pf_encounter;

/* For a mover in a swarm, whose body has its heading. It uses up the mover's nudge. */
void pf_avoid(pf_mover *mover, pf_encounter *encounter);

/* Will `other` stay where it is, whatever `mover` asks? */
static inline bool pf_stands_firm(const pf_mover *other, const pf_mover *mover) {
    return other->options.speed == 0 ||
           (pf_square(other->body->heading) == 0 &&
            (other->options.pinned || other->options.team != mover->options.team));
}

/* Has one that cannot be nudged any further come out past the mover, as from a dead end. */
void pf_evict(pf_mover *rester, const pf_mover *mover);

/* Has it step back, out of an arch in which several have wedged each other. */
void pf_back_off(pf_mover *mover);

/* Asks those that are on a position to leave it. */
void pf_clear_place(pf_mover *mover, pf_vector at);

#endif
