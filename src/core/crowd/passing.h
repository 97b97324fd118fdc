/* When two members that hold each other up begin to pass, if either is large and so can make no
 * swap. See passing_solver.h for how. */
#ifndef PF_PASSING_H
#define PF_PASSING_H

#include "core/crowd/member.h"

/* For a member whose next step `ahead` is in the way of. True if their steps are now planned, as in
 * a swap, which may involve anyone nearby that does not outrank `rank`. */
bool pf_begin_passing(pf_member *member, pf_member *ahead, pf_rank rank);

#endif
