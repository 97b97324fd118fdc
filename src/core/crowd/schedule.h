/* Whose turn it is: the earliest first, and of those that are due together, the one of lowest rank.
 *
 * The crowd lists the members that are awake, so those at rest cost an update nothing. During an
 * update, those that are due before its horizon are also on the schedule. */
#ifndef PF_SCHEDULE_H
#define PF_SCHEDULE_H

#include "core/crowd/member.h"

/* Room for this many members. */
bool pf_reserve_schedule(pf_crowd *crowd, size_t count);

void pf_schedule(pf_member *member);

static inline void pf_set_due(pf_member *member, double due) {
    member->due = due;
    if (due < member->crowd->horizon || (!member->awake_slot && due < INFINITY))
        pf_schedule(member);
}

/* Makes it decide at once, or at the end of the stride that it is making. */
static inline void pf_wake(pf_member *member) {
    if (!pf_is_striding(member)) pf_set_due(member, member->crowd->now);
}

/* Takes it off the list of the awake, between updates. */
void pf_unschedule(pf_member *member);

/* These two return the first member of a round, and the others through `next`. */

/* Draws up the schedule of an update. Its first round is of those that are due at time 0. */
pf_member *pf_first_round(pf_crowd *crowd);

/* Moves the crowd on to the first time on the schedule. NULL if that is empty. */
pf_member *pf_next_round(pf_crowd *crowd);

#endif
