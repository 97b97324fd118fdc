/* One order for many: each member gets a cell of its own round the target. Those that were sent
 * together are a *group*, until one gets another order. */
#ifndef PF_FORMATION_H
#define PF_FORMATION_H

#include "core/crowd/member.h"

/* Then the member does not push it. `other` may be NULL. */
static inline bool pf_has_arrived_with(const pf_member *other, const pf_member *member) {
    return member->group && other && other->group == member->group && other->phase == PF_RESTING &&
           other->slot.is_reserved;
}

/* Are they of one group and profile? */
static inline bool pf_may_trade(const pf_member *a, const pf_member *b) {
    return a->group && a->group == b->group && pf_plan_of(a)->grid == pf_plan_of(b)->grid;
}

/* For a member of a group that has `ahead` in its way. So that nobody has to cross the group, one
 * that has arrived walks on to the member's cell and leaves it its own. If it cannot, the member
 * stays where it is. False if nothing has changed. */
bool pf_fall_in(pf_member *member, pf_member *ahead);

#endif
