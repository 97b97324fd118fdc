/* The members that are due before the update ends: the earliest first, then by rank. */
#ifndef PF_CROWD_AGENDA_H
#define PF_CROWD_AGENDA_H

#include "core/crowd/member.h"

typedef struct pf_appointment {
    double due;
    pf_rank rank;
    pf_member *member;
} pf_appointment;

/* Sets when it is due, and puts it on the agenda or takes it off. */
void pf_set_due(pf_member *member, double due);

/* Takes the first member off the agenda if it is due by `time`, or returns NULL. */
pf_member *pf_next_due(pf_crowd *crowd, double time);

/* Has it decide at once, or at the end of the stride that it is making. */
static inline void pf_wake(pf_member *member) {
    if (!pf_is_striding(member)) pf_set_due(member, member->crowd->now);
}

#endif
