/* Notices deadlocks, in which members push each other about and none gets anywhere.
 *
 * Members that run into each other share the time at which any of them last got on, so a jam that
 * is draining is no deadlock. */
#ifndef PF_DEADLOCK_H
#define PF_DEADLOCK_H

#include "core/crowd/member.h"

void pf_renew_patience(pf_member *member);

/* Call it at each decision of a member that is guided. */
void pf_note_progress(pf_member *member);

/* Call it before its guidance is renewed for other costs. The last step still counts by the old
 * ones, or a member whose target keeps moving would never seem to get on. */
void pf_note_new_way(pf_member *member);

/* Has it got nowhere for longer than that many steps take it? */
bool pf_is_stalled_for(const pf_member *member, unsigned steps);

/* The member has found `other` in its way. */
void pf_note_meeting(pf_member *member, pf_member *other);

static inline bool pf_is_deadlocked(const pf_member *member) {
    return member->patience.deadlocked > 0;
}

/* Large units make no swaps. In a deadlock with one, a member now and then gives up its rank and
 * backs off for a few steps, so that it goes differently next time. `ahead` may be NULL. */
bool pf_backs_off(pf_member *member, const pf_member *ahead);

/* After an order or an edit, its tries and the like count from 0. */
static inline void pf_enter_epoch(pf_member *member) {
    if (member->epoch != member->crowd->epoch)
        member->replans = member->shifts = member->passings = member->trades =
            member->patience.tries = 0;
    member->epoch = member->crowd->epoch;
}

/* Has it got nowhere for so long that it should stay wherever it is? */
bool pf_should_give_up(pf_member *member);

#endif
