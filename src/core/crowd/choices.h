/* The steps that a member could take next, the best first. */
#ifndef PF_CROWD_CHOICES_H
#define PF_CROWD_CHOICES_H

#include "core/crowd/member.h"

typedef enum {
    PF_OUT_OF_THE_LANE, /* of a pusher that it cannot clear in one step */
    PF_FORWARD,
    PF_OVERTAKING,
    PF_CRAWLING, /* forward, behind one that is much slower */
    PF_STAYING,
    PF_BACKWARD,
} pf_merit;

typedef struct {
    pf_point at;
    pf_cost cost; /* of the step and the rest of the way */
    uint32_t tie_break;
    uint8_t merit, direction;
} pf_choice;

enum { PF_MOST_CHOICES = 12 }; /* of many links, the worst are dropped */

typedef struct {
    pf_choice items[PF_MOST_CHOICES];
    unsigned count;
} pf_choices;

/* Who wants the member out of the way, and where it wants to go. */
typedef struct {
    const pf_member *by; /* NULL if nobody does */
    pf_point to;
} pf_push;

/* Staying is always among them. Without a guide, every step is PF_BACKWARD. */
void pf_list_choices(pf_member *member, bool guided, pf_push push, pf_choices *choices);

/* Puts the steps that lead furthest from its goal first. */
void pf_reverse_choices(pf_choices *choices);

#endif
