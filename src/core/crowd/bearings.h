/* Tells a member what the rest of its way costs from the cells around it.
 *
 * That comes from its field, or from a chart that moves along its route: the route to its target,
 * or once it has a seat, an errand to that. Anchored members are walls to both. */
#ifndef PF_CROWD_BEARINGS_H
#define PF_CROWD_BEARINGS_H

#include "core/crowd/member.h"

/* Searches from `start` to the goals of `query`, round anchored members. It is as pf_route_plan. */
pf_status pf_plan_route(pf_member *member, pf_route *route, pf_query query);

/* Forgets the errand and the chart. */
void pf_forget_bearings(pf_member *member);

/* Makes sure that its bearings cover where the member stands. PF_UNFINISHED if it has to wait for
 * that; PF_UNREACHABLE if it needs a new route, or another seat. */
pf_status pf_update_bearings(pf_member *member);

static inline bool pf_follows_field(const pf_member *member) {
    return member->field && !member->seat.taken;
}

/* PF_NO_COST where it does not know. */
static inline pf_cost pf_cost_from(const pf_member *member, pf_point at) {
    if (pf_follows_field(member)) return pf_field_cost(member->field, at);
    const pf_bearings *bearings = &member->bearings;
    if (bearings->leap.by_link && pf_same_point(at, bearings->leap.at)) return bearings->leap.cost;
    return pf_chart_cost(&bearings->chart, at);
}

/* Does it have a target that it can get to, or near? */
static inline bool pf_has_way(const pf_member *member) {
    if (member->gave_up) return false;
    if (!member->field) return member->route_end.x;
    return (member->seat.taken ? member->seat.field_cost
                               : pf_cost_from(member, pf_place(member))) != PF_NO_COST;
}

/* Would it stop at `at`? */
static inline bool pf_is_destination(const pf_member *member, pf_point at) {
    if (pf_follows_field(member)) return pf_cost_from(member, at) == 0;
    return pf_same_point(at, member->seat.taken ? member->seat.at : member->route_end);
}

bool pf_route_meets_obstacle(const pf_member *member, pf_route *route);

#endif
