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

/* Makes sure that the guide covers where the member stands. PF_UNFINISHED if it has to wait for
 * that; PF_UNREACHABLE if it needs a new route, or another seat. */
pf_status pf_update_bearings(pf_member *member);

static inline bool pf_follows_field(const pf_member *member) {
    const pf_agent *agent = member->agent;
    return agent->target.field && !member->seat.taken && !pf_route_is_planned(&agent->route);
}

/* PF_NO_COST where the guide does not know. */
static inline pf_cost pf_cost_from(const pf_member *member, pf_point at) {
    if (pf_follows_field(member)) return pf_field_cost(member->agent->target.field, at);
    const pf_bearings *bearings = &member->bearings;
    if (bearings->leap.by_link && pf_same_point(at, bearings->leap.at)) return bearings->leap.cost;
    return pf_chart_cost(&bearings->chart, at);
}

/* Does it have a target that it can get to, or near? */
bool pf_has_way(const pf_member *member);

/* Would it stop at `at`? */
bool pf_is_destination(const pf_member *member, pf_point at);

bool pf_route_meets_anchor(const pf_member *member, pf_route *route);

#endif
