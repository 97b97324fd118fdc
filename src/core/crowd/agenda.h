/* Whose turn it is: the earliest first, and of those that are due together, the one of lowest rank.
 *
 * The crowd lists the members that are awake, so those at rest cost an update nothing. During an
 * update, those that are due before its horizon are also on the agenda. */
#ifndef PF_CROWD_AGENDA_H
#define PF_CROWD_AGENDA_H

#include "core/crowd/member.h"

typedef struct pf_appointment {
    uint64_t due; /* the bits of the time, which is not negative, so they sort as it does */
    pf_rank rank;
    pf_member *member;
} pf_appointment;

void pf_update_agenda(pf_member *member);

static inline void pf_set_due(pf_member *member, double due) {
    member->due = due;
    if (due < member->crowd->horizon || member->agenda_slot ||
        (!member->awake_slot && due < INFINITY))
        pf_update_agenda(member);
}

/* Has it decide at once, or at the end of the stride that it is making. */
static inline void pf_wake(pf_member *member) {
    if (!pf_is_striding(member)) pf_set_due(member, member->crowd->now);
}

/* Takes it off the list of the awake, between updates. */
void pf_strike_off(pf_member *member);

/* These two return the first member of a round, and the others through `next`. */

/* Draws up the agenda of an update. Its first round is of those that are due at time 0. */
pf_member *pf_first_round(pf_crowd *crowd);

/* Moves the crowd on to the first time on the agenda. NULL if that is empty. */
pf_member *pf_next_round(pf_crowd *crowd);

#endif
