/* Decides who steps where, by priority inheritance with backtracking (PIBT):
 * a member that wants a taken cell has its owner choose first, and tries its next best
 * step if that one cannot make way. */
#ifndef PF_CROWD_PUSH_H
#define PF_CROWD_PUSH_H

#include "core/crowd/choices.h"

/* One link of the chain of pushes. The chain is kept in an array, as it can be the whole crowd. */
typedef struct pf_mover {
    pf_member *member;
    pf_member *partner; /* to draw along as it backs out of a corridor */
    bool in_queue; /* it and all who push it are fellows going forward, so none need give way */
    double retry;  /* when it is worth trying again */
    pf_choices choices;
} pf_mover;

/* Has a member that is due set off, wait or rest, and with it those in its way. */
void pf_decide(pf_member *member);

#endif
