/* The steps that a member could take next, handed out best first. Most take the step of their own
 * way, so the others are listed only when they are asked for. */
#ifndef PF_CHOICES_H
#define PF_CHOICES_H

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

/* Who wants the member out of the way, and where it wants to go. */
typedef struct {
    const pf_member *by; /* NULL if nobody does */
    pf_point to;
} pf_push;

enum { PF_MOST_CHOICES = 12 }; /* of many links, the worst are dropped */

typedef struct {
    pf_choice current;
    bool is_listed, is_guided;
    pf_push push; /* its pusher's */
    pf_push lane; /* the last push down the chain in which either is large */
    unsigned count;
    pf_choice rest[PF_MOST_CHOICES];
} pf_choices;

static inline pf_merit pf_merit_of(pf_choice choice) { return (pf_merit)(choice.key >> 60); }
static inline unsigned pf_direction_of(pf_choice choice) { return choice.key & 15; }

/* Makes the best the current one; `is_guided`, `push` and `lane` must have been set. Staying is
 * always among them. Unless the member is guided, every step is PF_BACKWARD. */
void pf_first_choice(pf_member *member, pf_choices *choices);

/* For the next cell of its own way: is that free, or held by one that is about to go on? Then no
 * other step can be better. */
bool pf_is_plain_step(const pf_member *member, pf_point at);

/* False if none is left. */
bool pf_next_choice(pf_member *member, pf_choices *choices);

/* Starts again with what was backward as forward, and the other way round. */
void pf_reverse_choices(pf_member *member, pf_choices *choices);

/* Leaves staying as its only choice. */
void pf_choose_to_stay(const pf_member *member, pf_choices *choices);

/* Would the member be in the way of the pusher's next few steps at `at`? */
bool pf_is_in_lane(const pf_member *member, pf_point at, const pf_member *pusher);

#endif
