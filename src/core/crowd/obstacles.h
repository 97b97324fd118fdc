/* The members that another cannot push, and has to go round. Its local field leads round a few;
 * where that fails, its plan is told of them all. */
#ifndef PF_OBSTACLES_H
#define PF_OBSTACLES_H

#include "core/crowd/member.h"

/* A quarry at rest counts, or its chasers would push it about. */
static inline bool pf_is_immovable(const pf_member *other, const pf_member *pusher) {
    if (other->anchored || !pf_is_at_rest(other)) return other->anchored;
    const pf_quarry *quarry = pf_plan_of(pusher)->target.quarry;
    return other->agent->team != pusher->agent->team ||
           (quarry && quarry == other->agent->as_quarry);
}

/* One that has found a slot in a pack walks round those who rest there, unless its turn has come.
 */
static inline bool pf_walks_round_pack(const pf_member *member) {
    return member->slot.remoteness ||
           (member->slot.taken && member->ticket && !member->slot.is_reserved);
}

static inline bool pf_may_meet_obstacles(const pf_member *member) {
    return member->crowd->anchors || member->crowd->has_teams || member->is_watched ||
           pf_walks_round_pack(member);
}

/* The pack round the member's own target is no obstacle until the member has a slot in it. */
bool pf_is_obstacle(const pf_member *member, const pf_member *other);

/* Would it cover one at `at`? */
bool pf_covers_obstacle(const pf_member *member, pf_point at);
static inline bool pf_meets_obstacle(const pf_member *member, pf_point at) {
    return pf_may_meet_obstacles(member) && pf_covers_obstacle(member, at);
}

/* Is there one on the rest of its plan's way? */
bool pf_is_way_barred(const pf_member *member);

/* Lists the cells of them all, and those that its target says to avoid. False when memory runs out.
 */
bool pf_list_obstacles(const pf_member *member, pf_point_list *list);

/* Brings its plan's list of them up to date, for the next search. */
pf_status pf_tell_plan_of_obstacles(pf_member *member);

#endif
