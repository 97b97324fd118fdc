/* The steps that a member could take next, handed out best first. */
#ifndef PF_CROWD_CHOICES_H
#define PF_CROWD_CHOICES_H

#include "core/crowd/member.h"

typedef enum {
    PF_OUT_OF_THE_LANE, /* of a pusher that it may not clear in one step */
    PF_FORWARD,
    PF_OVERTAKING,
    PF_CRAWLING, /* forward, behind one that is much slower */
    PF_STAYING,
    PF_BACKWARD,
} pf_merit;

typedef struct {
    pf_point at;
    uint64_t key; /* the lower the better: its merit, what it costs, and last its direction */
} pf_choice;

enum { PF_MOST_CHOICES = 12 }; /* of many links, the worst are dropped */

typedef struct {
    pf_choice current;
    unsigned count;
    pf_choice rest[PF_MOST_CHOICES];
} pf_choices;

/* Who wants the member out of the way, and where it wants to go. */
typedef struct {
    const pf_member *by; /* NULL if nobody does */
    pf_point to;
} pf_push;

static inline pf_merit pf_merit_of(pf_choice choice) { return (pf_merit)(choice.key >> 60); }
static inline unsigned pf_direction_of(pf_choice choice) { return choice.key & 15; }

/* Lists them, and makes the best the current one. Staying is always among them. Unless the member
 * is `guided` by its bearings, every step is PF_BACKWARD. */
void pf_list_choices(pf_member *member, bool guided, pf_push push, pf_choices *choices);

/* False if none is left. */
bool pf_next_choice(const pf_member *member, pf_choices *choices);

/* Starts again with what was backward as forward, and the other way round. */
void pf_reverse_choices(const pf_member *member, pf_choices *choices);

#endif
