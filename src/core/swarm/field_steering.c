#include "core/swarm/field_steering.h"

#include "core/query/direction.h"
#include "core/query/planning_field.h"
#include "core/swarm/berth.h"
#include "core/swarm/course.h"

/* In cells: the farthest that a mover goes before it asks its field again, and how far ahead it
 * looks to see whether a field that has changed still falls towards its lead. */
static const double LONGEST_LEAD = 64, PROBE = 3;

double pf_field_distance(pf_field *field, pf_point node) {
    const pf_terrain *terrain = &pf_field_grid(field)->terrain;
    pf_cost cost = pf_field_way_cost(field, node);
    return cost == PF_NO_COST ? (double)INFINITY : pf_cost_value(cost, pf_short_step(terrain));
}

/* Notes how far the lead is from the goal, for one that is `distance` from that. */
static void note_lead(pf_mover *mover, pf_field *planning, double distance) {
    mover->field_cost = distance - pf_distance(mover->body->at, mover->lead.bend);
    mover->field_version = pf_field_version(planning);
}

/* Finding a lead takes far longer than the rest of a leg, so a mover in a swarm keeps it for a
 * while, as long as the field still falls that way. */
static bool keeps_lead(pf_mover *mover, pf_field *planning) {
    if (mover->legs >= mover->lead_until || (mover->is_at_wall && mover->stalls)) return false;
    pf_vector at = mover->body->at, offset = pf_minus(mover->lead.bend, at);
    double length = pf_length(offset);
    if (length < pf_leg_length(mover->options.radius) + mover->berth) return false;
    if (mover->is_at_wall) mover->lead_until -= (mover->lead_until - mover->legs) / 2;
    if (mover->field_version == pf_field_version(planning)) return true;
    double distance = pf_field_distance(planning, pf_planning_node(mover, at));
    pf_point ahead = pf_planning_node(mover, pf_plus(at, pf_limited(offset, PROBE)));
    note_lead(mover, planning, distance);
    return distance < INFINITY &&
           distance - pf_field_distance(planning, ahead) > 0.6 * pf_lesser(length, PROBE) - 0.75;
}

static pf_status find_lead(pf_mover *mover, pf_field *field, pf_field *planning, double distance) {
    pf_vector at = mover->body->at;
    mover->lead_until = 0;
    pf_status status = pf_field_lead(field, &at, mover->options.radius, &mover->lead);
    if (status != PF_OK || !mover->swarm || !pf_is_ground_even(mover) ||
        pf_has_links(&mover->plan.grid->terrain))
        return status;
    /* The lengths differ, or a horde would ask again in the same frames. */
    double most = pf_lesser(distance / 4, LONGEST_LEAD) * (1 - (double)(mover->serial % 16) / 32);
    mover->lead_until =
        mover->legs + (uint32_t)(pf_lesser(pf_distance(at, mover->lead.bend), most) /
                                 pf_leg_length(mover->options.radius));
    note_lead(mover, planning, distance);
    return PF_OK;
}

static pf_vector way_to_lead(pf_mover *mover, pf_wish *wish) {
    const pf_pulley lead = mover->lead;
    pf_vector at = mover->body->at;
    if (lead.radius == 0 || mover->berth == 0 || !pf_is_ground_even(mover))
        return pf_tangent_from(at, lead);
    wish->open_side = lead.radius > 0 ? -1 : 1;
    if (!pf_is_surveyed(mover, lead.bend)) {
        pf_vector across = pf_times(pf_right_of(pf_minus(lead.centre, lead.bend)), wish->open_side);
        pf_survey_corner(mover, lead.bend, pf_minus(lead.bend, at), across, wish->open_side);
    }
    pf_vector aim = pf_aim_wide(mover, lead.bend, wish->open_side);
    return pf_same_vector(aim, lead.bend) ? pf_tangent_from(at, lead) : pf_minus(aim, at);
}

pf_status pf_follow_field(pf_mover *mover, pf_field *field, bool is_alike, pf_wish *wish) {
    double radius = mover->options.radius;
    pf_field *planning = pf_planning_field(field, radius);
    if (!planning) return PF_NO_MEMORY;
    wish->reach = pf_leg_length(radius);
    if (is_alike) mover->field_version = pf_field_version(planning);
    if (keeps_lead(mover, planning)) {
        wish->way = pf_unit(way_to_lead(mover, wish));
        wish->remaining = pf_greater(
            mover->field_cost + pf_distance(mover->body->at, mover->lead.bend), wish->reach);
        return PF_OK;
    }
    const pf_terrain *terrain = &mover->plan.grid->terrain;
    pf_vector at = mover->body->at;
    pf_point node = pf_planning_node(mover, at);
    pf_vector to_anchor = pf_minus(pf_node_anchor(mover, node), at);
    double distance = pf_field_distance(planning, node);
    pf_step step;
    if (pf_has_links(terrain) && pf_field_next(planning, node, &step) &&
        step.direction == PF_BY_LINK) {
        if (pf_length(to_anchor) > pf_link_leeway(mover))
            pf_head_for(wish, to_anchor, 0, distance);
        else if (!pf_begin_link(terrain, node, step.at, &mover->link))
            pf_lose_route(mover);
        return PF_OK;
    }
    pf_status status = find_lead(mover, field, planning, distance);
    if (status != PF_OK) return status;
    wish->way = pf_unit(way_to_lead(mover, wish));
    wish->remaining = pf_greater(distance + pf_dot(to_anchor, wish->way), wish->reach);
    return PF_OK;
}
