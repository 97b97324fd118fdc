#include "core/swarm/route_steering.h"

#include "core/swarm/berth.h"
#include "core/swarm/corridor.h"
#include "core/swarm/course.h"

/* In cells: how near a corner must be to be cut, how far a mover looks to see whether it is behind
 * a wall, and how much of its route makes its course. */
static const double NEAR_CORNER = 4;
static const double SIGHT = 12;
static const double COURSE = 3;

enum { SIGHT_REVIEW = 8 }; /* legs between two such looks, while it is off its line */

/* ---- Corners */

/* One that has been moved off its line need not go back to a corner that it can see past. */
static bool may_cut_corner(const pf_mover *mover, const pf_route_stop *corner) {
    pf_vector offset = pf_minus(mover->body->at, corner->at);
    pf_vector in = pf_minus(corner->at, corner[-1].at), onward = pf_minus(corner[1].at, corner->at);
    double close = 2 * pf_leg_length(mover->options.radius), near = NEAR_CORNER + 2 * mover->berth;
    if (pf_square(offset) > close * close && pf_dot(offset, onward) <= 0) {
        bool is_inside_bend = pf_cross(onward, offset) * pf_cross(in, onward) > 0;
        if (is_inside_bend || pf_square(offset) > near * near || !pf_is_ground_even(mover))
            return false;
    }
    return pf_can_go_straight(mover, corner[1].at);
}

/* A mover that has been moved off its line passes stops without touching them. */
static bool skips_stop(pf_mover *mover) {
    const pf_route_stop *stop = pf_next_stop(&mover->lines);
    if (!stop || stop->link_price) return false;
    if (pf_is_at_stop(stop, mover->body->at)) mover->is_displaced = false;
    if (!mover->is_displaced || !pf_stop_after_next(&mover->lines)) return false;
    return stop[1].link_price ? pf_distance(stop->at, mover->body->at) <= pf_link_leeway(mover)
                              : may_cut_corner(mover, stop);
}

static pf_vector aim_wide(pf_mover *mover, const pf_route_stop *corner, pf_wish *wish) {
    pf_vector in = pf_minus(corner->at, corner[-1].at);
    wish->open_side = pf_cross(in, pf_minus(corner[1].at, corner->at)) > 0 ? -1 : 1;
    if (!pf_is_surveyed(mover, corner->at)) {
        pf_vector out =
            pf_minus(pf_route_position(pf_route_of(mover), corner->distance + 1.5), corner->at);
        pf_survey_corner(mover, corner->at, in, out, wish->open_side);
    }
    return pf_aim_wide(mover, corner->at, wish->open_side);
}

/* ---- Off its lines */

static bool sees(const pf_mover *mover, pf_vector to) {
    pf_vector at = mover->body->at;
    return pf_can_slide_to(mover, pf_plus(at, pf_limited(pf_minus(to, at), SIGHT)));
}

static bool has_lost_sight(pf_mover *mover, const pf_route_stop *stop) {
    if (!mover->met_wall && !(mover->is_displaced && mover->legs % SIGHT_REVIEW == 0)) return false;
    return mover->met_wall = !sees(mover, stop->at);
}

/* Aims a little further on along the line that leads to a stop, if the mover is beside that. */
static bool rejoins_line(const pf_mover *mover, const pf_route_stop *stop, pf_vector *aim) {
    double share = pf_share_nearest(stop[-1].at, stop->at, mover->body->at);
    if (share == 0) return false;
    share = pf_lesser(share + 1 / (stop->distance - stop[-1].distance), 1);
    pf_vector to = pf_lerp(stop[-1].at, stop->at, share);
    return pf_can_slide_to(mover, to) && (*aim = to, true);
}

static bool goes_back_to_corner(pf_mover *mover, const pf_route_stop *corner, pf_vector *aim) {
    if (mover->lines.next == 1 || corner->link_price || pf_goes_to_and_fro(mover) ||
        pf_distance(mover->body->at, corner->at) >= SIGHT || !sees(mover, corner->at))
        return false;
    mover->lines.next--;
    mover->met_wall = false;
    *aim = corner->at;
    return true;
}

static bool is_past_corner(const pf_mover *mover, const pf_route_stop *corner) {
    pf_vector offset = pf_minus(mover->body->at, corner->at);
    return pf_dot(offset, pf_minus(corner[1].at, corner->at)) > 0 &&
           pf_dot(offset, pf_minus(corner->at, corner[-1].at)) > 0;
}

/* It may change which stop is next. False if the mover is behind a wall, and sees no way back. */
static bool find_aim(pf_mover *mover, pf_wish *wish, pf_vector *aim) {
    const pf_route_stop *stop = pf_next_stop(&mover->lines),
                        *after = pf_stop_after_next(&mover->lines);
    *aim = stop->at;
    if (has_lost_sight(mover, stop))
        return rejoins_line(mover, stop, aim) || goes_back_to_corner(mover, stop - 1, aim);
    if (!after || after->link_price) return true;
    /* The line past a corner can be in sight from here, and out of sight a leg farther on. */
    bool may_skip = mover->is_displaced && !pf_goes_to_and_fro(mover);
    if (may_skip && is_past_corner(mover, stop) && rejoins_line(mover, after, aim)) {
        mover->lines.next++;
        mover->met_wall = true;
    } else if (mover->berth > 0 && pf_is_ground_even(mover)) {
        *aim = aim_wide(mover, stop, wish);
    }
    return true;
}

/* Two that close in on a door from its two sides face each other, but have one course. In a
 * corridor the order is fixed, and a course round the bend would mistake who is ahead. */
static void note_course(const pf_mover *mover, const pf_route_stop *stop, double to_stop,
                        pf_wish *wish) {
    if (to_stop >= COURSE || !mover->swarm || pf_has_links(&mover->plan.grid->terrain)) return;
    if (pf_is_narrow_at(mover, mover->body->at)) return;
    pf_vector ahead = pf_route_position(pf_route_of(mover), stop->distance + COURSE - to_stop);
    wish->course = pf_unit(pf_minus(ahead, mover->body->at));
}

static bool head_along_line(pf_mover *mover, pf_wish *wish) {
    pf_vector aim;
    if (!find_aim(mover, wish, &aim)) return false;
    const pf_route_stop *stop = pf_next_stop(&mover->lines);
    double to_stop = pf_distance(mover->body->at, stop->at);
    pf_head_for(wish, pf_minus(aim, mover->body->at), 0, 0);
    wish->remaining = to_stop + (pf_route_end(pf_route_of(mover)).distance - stop->distance);
    note_course(mover, stop, to_stop, wish);
    return true;
}

bool pf_follow_route(pf_mover *mover, pf_wish *wish) {
    while (skips_stop(mover)) mover->lines.next++;
    pf_line_action action =
        pf_follow_lines(&mover->lines, &mover->plan, mover->body->at, &mover->link);
    if (action == PF_FINDS_LINK_CLOSED ||
        (action == PF_WALKS_LINE && !head_along_line(mover, wish)))
        pf_lose_route(mover);
    return action == PF_IS_AT_END;
}
