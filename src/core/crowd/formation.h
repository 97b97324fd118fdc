/* One order for many: each member gets a cell of its own round the target. Those that were sent
 * together are a *group*, until one gets another order. */
#ifndef PF_FORMATION_H
#define PF_FORMATION_H

#include "core/crowd/member.h"

/* Is `other`, which may be NULL, at rest in the member's group? Then it is not pushed. */
static inline bool pf_has_arrived_with(const pf_member *other, const pf_member *member) {
    return member->group && other && other->group == member->group && other->phase == PF_RESTING &&
           other->slot.is_reserved;
}

/* Are they of one group and profile? */
static inline bool pf_may_trade(const pf_member *a, const pf_member *b) {
    return a->group && a->group == b->group && pf_plan_of(a)->grid == pf_plan_of(b)->grid;
}

/* For a member of a group that has `ahead` in its way. So that nobody has to cross the group, the
 * two trade targets if `ahead` has arrived, or if they meet in a corridor. If they cannot, the
 * member makes its present cell its target. False if nothing has changed. */
bool pf_trade_cells(pf_member *member, pf_member *ahead);

#endif
