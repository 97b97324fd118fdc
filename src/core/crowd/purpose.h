/* What a member is about: making for its target, going to its seat, or resting. */
#ifndef PF_CROWD_PURPOSE_H
#define PF_CROWD_PURPOSE_H

#include "core/crowd/member.h"

/* Plans the way from `start` to a target that need not be its own yet. As pf_route_plan. */
pf_status pf_plan_way(pf_member *member, const pf_order *target, pf_point start);

/* Starts afresh after a new target, route or place. It has no seat. */
void pf_set_off(pf_member *member);

/* Plans again for its own target, and keeps its seat if nothing has changed. */
void pf_replan(pf_member *member);

/* Drops its target. */
void pf_stand_down(pf_member *member);

/* It stays wherever it is pushed, until something changes nearby. */
void pf_give_up(pf_member *member);

/* Tells those nearby who gave up that there may be room now. */
static inline void pf_stir(const pf_member *member) {
    pf_rect *area = &member->crowd->stirred_area;
    member->crowd->watchful = true;
    *area = pf_rect_union(*area, pf_rect_at(pf_place(member)));
}

/* Lets it rest if it is where it should be, and returns whether it does. */
bool pf_try_to_rest(pf_member *member);

/* Gives it bearings to choose its next step by. False if it has none for now, or needs none. */
bool pf_find_bearings(pf_member *member);

void pf_set_anchor(pf_member *member, bool anchored);

/* Call it when anything that makes a member immovable may have changed. */
void pf_update_anchor(pf_member *member, bool resting);

/* Has it join the pack that it has run into. False if it has no seat after all. */
bool pf_join_pack(pf_member *member);

#endif
