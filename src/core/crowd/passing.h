/* How two members pass in a narrow place if either is large, and so can make no swap. One walks to
 * the nearest *passing place*, off the other's way, and waits there until the other has gone by. */
#ifndef PF_PASSING_H
#define PF_PASSING_H

#include "core/crowd/member.h"

/* Is its slot a passing place? */
static inline bool pf_is_yielding(const pf_member *member) { return member->slot.yield.to; }

/* For a member that `ahead` keeps from getting on. True if one of the two now yields. */
bool pf_arrange_passing(pf_member *member, pf_member *ahead);

/* For a member that yields: has the other gone by, or stopped trying? */
bool pf_is_done_yielding(const pf_member *member);

#endif
