/* Decides who steps where, by priority inheritance with backtracking (PIBT): a member that wants a
 * taken cell has its owner choose first, and tries its next best step if that one cannot make way.
 */
#ifndef PF_PIBT_H
#define PF_PIBT_H

#include "core/crowd/choices.h"

/* One link of the chain of pushes. The chain is kept in an array, as it can be the whole crowd. */
typedef struct pf_chain_link {
    pf_member *member;
    pf_member *partner; /* to draw along as it backs out of a corridor */
    bool in_queue;      /* it and all who push it are going the same way, so none need step aside */
    bool meets_pack;    /* a step that it would have taken leads onto a slot of its pack */
    double retry;       /* when it is worth trying again */
    pf_choices choices;
} pf_chain_link;

/* Makes a member that is due set off, wait or rest, and with it those in its way. */
void pf_decide(pf_member *member);

#endif
