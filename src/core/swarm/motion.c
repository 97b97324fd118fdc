#include "core/swarm/motion.h"

#include "core/graph/circle.h"
#include "core/swarm/arrival.h"
#include "core/swarm/avoidance.h"
#include "core/swarm/berth.h"
#include "core/swarm/course.h"
#include "core/swarm/detour.h"
#include "core/swarm/free_leg.h"
#include "core/swarm/free_move.h"
#include "core/swarm/knockback.h"
#include "core/swarm/patience.h"
#include "core/swarm/retreat.h"
#include "core/swarm/stalemate.h"
#include "core/swarm/steering.h"

/* A leg that makes less than this share of the headway that was wanted is a stall. */
static const double HEADWAY = 0.25;

/* To turn right round at once looks like shaking, so a mover first stands for this share of a leg.
 */
static const double PAUSE = 0.4;

/* A mover with no way to go stays put rather than move by less than this share of a leg. */
static const double NEGLIGIBLE = 0.005;

void pf_put(pf_mover *mover, pf_vector at) {
    pf_body *body = mover->body;
    body->was = pf_plus(at, pf_minus(body->was, body->at));
    body->at = at;
    mover->lead_until = 0;
    mover->is_displaced = true;
    pf_mover_interrupt(mover);
    if (mover->swarm) pf_hash_move(&mover->swarm->hash, pf_body_index(mover), at);
}

/* ---- Edits */

static bool is_edit_near(const pf_mover *mover) {
    const pf_journal *journal = &mover->walls->journal;
    const pf_body *body = mover->body;
    if (!pf_journal_reaches(journal, mover->walls_version)) return true;
    pf_rect swept =
        pf_cells_in_box(pf_box_grown(pf_box_between(body->at, body->end), body->radius + 1));
    for (uint64_t version = mover->walls_version; version < journal->version; version++)
        if (pf_rects_meet(pf_journal_at(journal, version).area, swept)) return true;
    return false;
}

pf_status pf_take_in_walls(pf_mover *mover) {
    pf_grid *walls = mover->walls;
    if (!walls->built && pf_grid_update(walls) != PF_OK) return PF_NO_MEMORY;
    if (mover->walls_version == walls->journal.version) return PF_OK;
    pf_vector at = mover->body->at;
    if (is_edit_near(mover) || mover->is_walled_in) {
        pf_mover_interrupt(mover);
        mover->is_walled_in = !pf_move_out(&walls->terrain, &at, mover->options.radius);
    }
    if (!pf_same_vector(at, mover->body->at)) {
        pf_put(mover, at);
        mover->shuffles = 0;
        pf_lose_route(mover);
    }
    pf_restart_progress(mover);
    if (mover->failure != PF_OK || mover->partial) pf_mover_wake(mover);
    mover->walls_version = walls->journal.version;
    return PF_OK;
}

/* ---- Links */

/* The link's end, or a place beside it if another mover is there. */
static bool find_landing(pf_mover *mover, pf_vector *landing) {
    const pf_terrain *terrain = &mover->walls->terrain;
    double radius = mover->options.radius;
    pf_vector end = pf_node_anchor(mover, mover->link.to);
    pf_move_out(terrain, &end, radius);
    if (pf_is_vacant(mover, *landing = end)) return true;
    pf_clear_place(mover, end);
    for (unsigned i = 0; i < 2 * PF_DIRECTIONS; i++) {
        pf_hit hit;
        *landing = pf_along(end, pf_unit(pf_heading(i % PF_DIRECTIONS)),
                            radius * (i < PF_DIRECTIONS ? 1 : 2));
        if (!pf_cast(terrain, end, *landing, radius, &hit) && pf_is_vacant(mover, *landing))
            return true;
    }
    return false;
}

/* Takes what it uses out of `*time`, and returns whether the mover is through. */
static bool take_link(pf_mover *mover, double *time) {
    pf_stride *link = &mover->link;
    double speed = mover->options.speed, effort = speed * *time;
    if (speed == 0) return false;
    pf_spend_effort(&link->done, link->effort, 1, &effort);
    if (pf_under_way(link)) return false;
    pf_vector landing;
    if (!find_landing(mover, &landing)) {
        link->done = 1 - 0x1p-30;
        return false;
    }
    *time = pf_lesser(effort / speed, *time);
    pf_put(mover, landing);
    return true;
}

/* ---- Choosing a leg */

static void begin_leg(pf_body *body, pf_vector end, double time) {
    body->velocity =
        time > 1e-300 ? pf_times(pf_minus(end, body->at), 1 / time) : (pf_vector){0, 0};
    body->end = end;
    body->left = time;
}

/* No straight move gets into a door of its own width, so there it steps onto the door's axis. It
 * does so at the end of a short leg, since the line would cut the corner. */
static bool slips_round_corner(pf_mover *mover, const pf_encounter *leg) {
    pf_body *body = mover->body;
    const pf_terrain *terrain = &mover->walls->terrain;
    double step = body->radius / 12, share = step / pf_length(leg->move);
    pf_vector move = pf_times(leg->move, share), end = pf_plus(body->at, move);
    pf_vector anchor = pf_node_anchor(mover, pf_planning_node(mover, body->at));
    if (fabs(move.x) > fabs(move.y))
        end.y = anchor.y;
    else
        end.x = anchor.x;
    pf_vector made = pf_minus(end, body->at);
    pf_hit hit;
    if (pf_length(made) > 1.5 * step || !pf_fits(terrain, end, body->radius) ||
        pf_cast(terrain, body->at, end, 0.9 * body->radius, &hit))
        return false;
    if (!pf_is_vacant(mover, end)) return false;
    begin_leg(body, body->at, leg->time * pf_lesser(share, 1));
    body->end = end;
    return true;
}

static void stand(pf_mover *mover, const pf_wish *wish, double time) {
    pf_body *body = mover->body;
    bool waits = (mover->plan.obstacles.count || pf_has_given_up(mover)) && !mover->is_settled;
    body->is_resting = !waits && !pf_retreats(mover) && !wish->is_pending &&
                       !pf_under_way(&mover->link) &&
                       (pf_square(wish->way) == 0 || mover->options.speed == 0);
    begin_leg(body, body->at, body->is_resting ? 0 : time);
    mover->drive = (pf_vector){0, 0};
    if (!body->is_resting) return;
    body->intent = (pf_vector){0, 0};
    body->is_stuck = false;
    body->priority = PF_LOWEST_PRIORITY;
    body->chain = 0;
}

static pf_vector find_end(pf_mover *mover, pf_encounter *leg) {
    pf_half_plane walls[PF_WALL_PLANES];
    if (!mover->swarm)
        return pf_free_end(mover, (pf_half_planes){walls, 0}, leg->move, &leg->walls);
    return pf_avoid(mover, leg);
}

static void set_off(pf_mover *mover, const pf_encounter *leg, pf_vector end) {
    pf_body *body = mover->body;
    pf_vector move = pf_minus(end, body->at);
    bool accelerates = mover->options.acceleration < INFINITY;
    bool is_jostled = mover->swarm && mover->is_displaced && mover->legs > 1 && !accelerates;
    if (is_jostled && pf_dot(move, body->velocity) < 0 && leg->length > 0) {
        begin_leg(body, body->at, PAUSE * leg->time / leg->length * pf_leg_length(body->radius));
    } else {
        /* Deep in a jam little changes, so it chooses half as often. */
        bool is_jammed =
            is_jostled && mover->stalls >= 2 && pf_length(move) < HEADWAY * leg->length;
        begin_leg(body, leg->share < 1 ? pf_along(body->at, move, leg->share) : end,
                  leg->time * leg->share * (is_jammed ? 2 : 1));
    }
    double into_wall = -pf_dot(mover->drive, mover->wall_normal);
    if (accelerates && leg->walls && into_wall > 0)
        mover->drive = pf_along(mover->drive, mover->wall_normal, into_wall);
}

static pf_status choose_leg(pf_mover *mover, double time, bool at_once) {
    pf_body *body = mover->body;
    pf_wish wish = {0};
    if (mover->plan.obstacles.count && mover->legs % PF_DETOUR_REVIEW == 0) pf_review_detour(mover);
    if (!pf_under_way(&mover->link) && pf_steer(mover, at_once, &wish) != PF_OK)
        return PF_NO_MEMORY;
    if (pf_retreats(mover)) pf_follow_retreat(mover, &wish);
    body->heading = pf_square(wish.course) > 0 ? wish.course : wish.way;
    body->remaining = wish.remaining;
    body->speed = mover->options.speed;
    body->travels = pf_walks(body) && body->speed > 0 && !mover->returns;

    pf_encounter leg = pf_free_leg(mover, &wish, time);
    if (leg.time == 0 && mover->options.speed > 0) return PF_OK;
    const pf_vector wanted = leg.move;
    leg.hugs_right = wish.open_side < 0 && pf_is_corner_open(mover);
    mover->legs++;
    pf_vector end = find_end(mover, &leg), made = pf_minus(end, body->at);
    mover->is_at_wall = leg.walls > 0;
    bool walks = pf_square(wanted) > 0;
    if (!walks && pf_length(made) <= NEGLIGIBLE * leg.length)
        return stand(mover, &wish, leg.time), PF_OK;

    double headway = walks ? pf_dot(made, wanted) / pf_square(wanted) : 1;
    mover->shuffles += !walks;
    mover->is_displaced |= !pf_same_vector(end, pf_plus(body->at, wanted));
    if (mover->swarm && walks)
        pf_adjust_berth(mover, &wish, pf_clamp(1 - headway, 0, 1), leg.length * leg.share);
    bool is_squeezed = leg.walls > 1 && pf_planning_size(body->radius) <= 2.1 * body->radius;
    if (is_squeezed) mover->berth = 0;
    if (is_squeezed && headway < HEADWAY && slips_round_corner(mover, &leg)) return PF_OK;
    set_off(mover, &leg, end);
    return walks ? pf_note_headway(mover, &leg, headway < HEADWAY) : PF_OK;
}

/* ---- Time */

static void apply_push(pf_mover *mover, pf_slice slice) {
    if (mover->push_time == 0) mover->push_time = slice.rest;
    bool ends = slice.time >= mover->push_time * (1 - 1e-9);
    pf_vector move = ends ? mover->push : pf_times(mover->push, slice.time / mover->push_time);
    mover->push = pf_minus(mover->push, move);
    mover->push_time = ends ? 0 : mover->push_time - slice.time;
    mover->shuffles = 0;
    pf_restart_progress(mover);
    pf_unsettle(mover);
    pf_knock(mover, move);
}

static bool is_pushed(const pf_mover *mover) { return mover->push.x != 0 || mover->push.y != 0; }

pf_status pf_advance_by_legs(pf_mover *mover, pf_slice slice) {
    pf_body *body = mover->body;
    if (body->is_resting) {
        if (!pf_must_watch(mover) || !pf_has_target_changed(mover)) return PF_OK;
        pf_unsettle(mover);
        mover->returns = 0;
    }
    body->is_resting = mover->is_walled_in;
    if (mover->is_walled_in) {
        if (mover->order.kind != PF_TO_NOWHERE) mover->state = PF_STATE_BLOCKED;
        return PF_OK;
    }
    if (is_pushed(mover)) apply_push(mover, slice);

    /* A whole cell or more in one update is a turn, and a turn must not be lost to waiting. */
    bool at_once = !mover->swarm && mover->options.speed * slice.time >= 1, is_linking = false;
    double time = slice.time;
    for (int32_t legs = slice.most_legs; legs > 0 && !body->is_resting; legs--) {
        if (body->left > time + 1e-9 * slice.time) {
            body->at = pf_along(body->at, body->velocity, time);
            body->left -= time;
            break;
        }
        time = body->left < time - 1e-9 * slice.time ? time - body->left : 0;
        body->at = body->end;
        body->left = 0;
        if (is_linking) break;
        if (pf_under_way(&mover->link)) is_linking = !take_link(mover, &time);
        pf_status status = choose_leg(mover, time, at_once);
        if (pf_retreats(mover)) mover->retreat.time_left -= body->left;
        if (mover->swarm)
            pf_hash_move(&mover->swarm->hash, pf_body_index(mover), pf_middle_of_leg(body));
        if (status != PF_OK) return pf_cut_leg(body), status;
        if (!is_linking && pf_under_way(&mover->link)) pf_cut_leg(body);
        if (time == 0 && body->left == 0) break;
    }
    if (is_pushed(mover) || pf_under_way(&mover->link)) pf_mover_interrupt(mover);
    return PF_OK;
}
