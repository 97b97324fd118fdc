/* Notices members that are getting nowhere, so that no shuffling goes on for ever. */
#ifndef PF_CROWD_PATIENCE_H
#define PF_CROWD_PATIENCE_H

#include "core/crowd/member.h"

/* Call it at each decision of a member that has a guide. */
void pf_note_progress(pf_member *member);

/* Two members are in each other's way: while either gets on, so may the other. */
static inline void pf_share_hope(pf_member *a, pf_member *b) {
    a->hope = b->hope = a->hope < b->hope ? a->hope : b->hope;
}

static inline bool pf_is_impatient(const pf_member *member) { return member->stalled > 8; }

void pf_test_patience(pf_member *member);

#endif
