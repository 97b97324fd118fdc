/* A leg that a mover is choosing, and what it meets in doing so. */
#ifndef PF_ENCOUNTER_H
#define PF_ENCOUNTER_H

#include "core/swarm/swarm.h"

typedef struct {
    pf_vector move;  /* that it wants in this leg; it is changed to suit the others */
    double length;   /* the most that it may go */
    double time;     /* of the leg */
    bool hugs_right; /* it is passing a corner on its right, with plenty of room on its left */
    double share;    /* of the leg, after which it has to choose again */

    unsigned walls;           /* how many have turned it aside */
    const pf_mover *obstacle; /* in its way, and not going to move; or NULL */
    pf_mover *packmate;       /* that has arrived at its target, and that it touches; or NULL */
    pf_mover *rester;         /* in its way, at rest or on its way back there; or NULL */
    pf_mover *blocker;        /* the one that is most in its way, or NULL */
} pf_encounter;

typedef struct {
    pf_contact *items;
    size_t count;
} pf_contacts;

#endif
