#include "core/swarm/steering.h"

#include "core/graph/sight.h"
#include "core/query/planning_field.h"
#include "core/swarm/course.h"
#include "core/swarm/field_steering.h"
#include "core/swarm/pack.h"
#include "core/swarm/retreat.h"
#include "core/swarm/route_steering.h"

static const double PLAIN_VIEW = 12; /* a quarry this near needs no path if nothing is between */
static const double LEEWAY = 0.05;   /* that an arrived mover can be moved without going back */

/* A chaser keeps its lead while the quarry moves by less than this share of their distance. */
static const double SMALL_DRIFT = 0.1;

enum {
    MANY_CHASERS = 16, /* so many share a field */
    MOST_PACK_RETURNS = 3,
    MOST_RETURNS = 20, /* or two that have no room side by side would take turns for ever */
};

static bool sees_target(const pf_mover *mover, pf_vector target) {
    const pf_grid *sight = mover->order.options.query.sight;
    return !sight || (pf_box_has(pf_box_of(pf_bounds(&sight->terrain.shape)), target) &&
                      pf_line_of_sight(&sight->terrain, pf_cell_holding(mover->body->at),
                                       pf_cell_holding(target)));
}

static bool is_within(const pf_mover *mover, double leeway) {
    const pf_target *order = &mover->order;
    pf_vector target = pf_target_position(mover);
    double distance = pf_greater(pf_arrival_distance(mover, order), 0) + leeway;
    double least = pf_greater(pf_kept_distance(mover, order) - leeway, 0);
    double square = pf_square(pf_minus(target, mover->body->at));
    return square <= distance * distance && square >= least * least && sees_target(mover, target);
}

bool pf_mover_is_on_target(const pf_mover *mover) {
    return !mover->order.field && !pf_under_way(&mover->link) && is_within(mover, PF_EXACT);
}

double pf_distance_from_target(const pf_mover *mover, pf_vector at) {
    const pf_target *order = &mover->order;
    if (order->field) {
        pf_field *field = pf_planning_field(order->field, mover->options.radius);
        return field ? pf_field_distance(field, pf_planning_node(mover, at)) : 0;
    }
    double distance = pf_distance(at, pf_target_position(mover));
    double too_far = distance - pf_greater(pf_arrival_distance(mover, order), 0);
    double too_near = pf_kept_distance(mover, order) - distance;
    return too_near > 0 ? (double)INFINITY : pf_greater(too_far, 0);
}

bool pf_is_target_wide(const pf_mover *mover) {
    const pf_target *order = &mover->order;
    const pf_query *query = order->field ? pf_field_query(order->field) : &order->options.query;
    return query->within > 2 * mover->options.radius;
}

/* ---- Arriving, and staying */

/* Notes what its field says here, and returns whether that has changed. One of a pack can be
 * jostled without that counting. */
static bool reads_field(pf_mover *mover, bool ignores_moves) {
    pf_field *field = pf_planning_field(mover->order.field, mover->options.radius);
    if (!field) return true;
    if (ignores_moves && mover->field_version == pf_field_version(field)) return false;
    double was = mover->field_cost;
    mover->field_cost = pf_field_distance(field, pf_planning_node(mover, mover->body->at));
    mover->field_version = pf_field_version(field);
    return mover->field_cost != was;
}

void pf_settle(pf_mover *mover, bool partial) {
    if (!mover->is_settled) pf_count_settled(mover, 1);
    mover->is_settled = true;
    mover->makes_do = mover->has_slot = false;
    mover->slot = mover->body->at;
    mover->layer = 0;
    mover->partial = partial;
    mover->state = PF_STATE_ARRIVED;
    mover->stalls = mover->lead_until = 0;
    mover->order.position = pf_target_position(mover);
    if (mover->order.field) reads_field(mover, false);
}

void pf_unsettle(pf_mover *mover) {
    if (!mover->is_settled) return;
    pf_count_settled(mover, -1);
    mover->is_settled = mover->partial = mover->has_slot = false;
    mover->least_remaining = INFINITY;
    mover->futile_legs = 0;
    if (!mover->lines.next) return;
    const pf_route *route = pf_route_of(mover);
    mover->partial = route->partial && !mover->is_interim;
    if (mover->lines.next < route->count) return;
    if (route->count > 1 && !pf_route_end(route).link_price)
        mover->lines.next--;
    else
        pf_lose_route(mover);
}

bool pf_has_target_changed(pf_mover *mover) {
    const pf_target *order = &mover->order;
    if (order->field) return reads_field(mover, mover->partial || mover->body->is_resting);
    if (order->quarry && !pf_quarry_of(mover)) return true;
    if (mover->is_settled && !mover->partial) return !is_within(mover, LEEWAY);
    if (order->options.query.sight &&
        order->options.query.sight->journal.version != mover->plan.sight_version &&
        mover->plan.target.options.query.sight && !mover->is_settled)
        return true;
    return order->quarry && pf_distance(order->quarry->mover->body->at, order->position) >
                                pf_leg_length(mover->options.radius);
}

static bool has_walked_route(const pf_mover *mover) {
    return mover->lines.next && mover->lines.next == pf_route_of(mover)->count;
}

static bool is_too_near(const pf_mover *mover) {
    double kept = pf_kept_distance(mover, &mover->order) - LEEWAY;
    return kept > 0 && pf_distance(mover->body->at, pf_target_position(mover)) < kept;
}

static bool is_out_of_pack(const pf_mover *mover) {
    if (!mover->partial || mover->has_slot || mover->returns >= MOST_PACK_RETURNS) return false;
    return is_too_near(mover) || (!mover->makes_do && pf_distance(mover->body->at, mover->slot) >
                                                          5 * mover->options.radius);
}

/* One of a pack stays where the others put it, if that is close by. One that had a place goes back
 * to that. */
static pf_status review_arrival(pf_mover *mover, bool at_once) {
    const pf_mover *quarry = pf_quarry_of(mover);
    /* One that its pack has edged away from a quarry at rest does not fight its way back. */
    if (quarry && pf_pack_size(mover) > 1 && pf_square(quarry->body->heading) == 0 &&
        mover->shuffles && !is_within(mover, LEEWAY) && is_within(mover, 2 * mover->options.radius))
        mover->partial = true;
    if (pf_must_watch(mover) && pf_has_target_changed(mover)) {
        bool is_evicted = pf_retreats(mover) && !mover->partial;
        mover->returns = is_evicted ? mover->returns + 1 : 0;
        if (mover->returns > MOST_RETURNS)
            pf_settle(mover, true);
        else
            pf_unsettle(mover);
    }
    if (mover->is_settled && is_out_of_pack(mover)) {
        mover->returns++;
        pf_unsettle(mover);
    }
    if (!mover->is_settled || mover->has_slot || mover->order.kind != PF_TO_CELL) return PF_OK;
    bool has_place = has_walked_route(mover),
         is_nearby = is_within(mover, 1 + 4 * mover->options.radius);
    if (mover->makes_do && is_within(mover, PF_EXACT)) mover->partial = mover->makes_do = false;
    if (!mover->partial && is_within(mover, LEEWAY)) return PF_OK;
    if (has_place && mover->partial) {
        uint32_t revision = mover->revision;
        if (pf_update_course(mover, at_once) != PF_OK) return PF_NO_MEMORY;
        if (revision != mover->revision) return pf_unsettle(mover), PF_OK;
    }
    if (has_place ? pf_distance(mover->body->at, pf_route_end(pf_route_of(mover)).at) <= LEEWAY
                  : mover->partial && (!mover->makes_do || (is_nearby && !mover->body->chain)))
        return PF_OK;
    if (mover->returns >= MOST_RETURNS && is_nearby) {
        mover->partial = mover->makes_do = true;
    } else {
        mover->returns++;
        pf_unsettle(mover);
    }
    return PF_OK;
}

void pf_end_slot_walk(pf_mover *mover) {
    pf_settle(mover, true);
    double near = mover->order.field ? 0 : mover->options.radius;
    if (pf_distance_from_target(mover, mover->body->at) <= near || is_too_near(mover))
        pf_unsettle(mover);
}

static void head_for_slot(pf_mover *mover, pf_wish *wish) {
    pf_vector offset = pf_minus(mover->slot, mover->body->at);
    double radius = mover->options.radius;
    if (pf_mover_is_on_target(mover) && !pf_is_target_wide(mover)) {
        pf_settle(mover, false);
    } else if (pf_length(offset) > radius / 4) {
        pf_head_for(wish, offset, 0, 0);
    } else {
        pf_end_slot_walk(mover);
    }
}

/* ---- Routes */

static void finish_route(pf_mover *mover) {
    const pf_mover *quarry = pf_quarry_of(mover);
    if (mover->is_interim || (quarry && !pf_same_vector(quarry->body->at, mover->order.position)))
        pf_lose_route(mover);
    else
        pf_settle(mover, pf_route_of(mover)->partial);
}

/* ---- Fields */

static pf_status follow_own_field(pf_mover *mover, pf_wish *wish) {
    pf_status status = pf_follow_field(mover, mover->order.field, false, wish);
    if (status == PF_NO_MEMORY) return status;
    mover->failure = status;
    if (status != PF_OK) reads_field(mover, false);
    if (status == PF_OK && pf_square(wish->way) == 0 && !pf_under_way(&mover->link))
        pf_settle(mover, false);
    return PF_OK;
}

/* ---- Quarries */

static bool chases_in_plain_view(pf_mover *mover, pf_wish *wish) {
    const pf_body *quarry = mover->order.quarry->mover->body;
    pf_vector offset = pf_minus(quarry->at, mover->body->at);
    double short_by = pf_arrival_distance(mover, &mover->order);
    bool is_plain = pf_is_ground_even(mover) && !pf_has_links(&mover->plan.grid->terrain);
    double farthest = short_by + (is_plain ? PLAIN_VIEW : 1.5);
    if (pf_square(offset) > farthest * farthest || mover->plan.obstacles.count) return false;
    pf_wish direct = {0};
    pf_head_for(&direct, offset, short_by, 0);
    double kept = pf_kept_distance(mover, &mover->order);
    if (pf_square(offset) < kept * kept) {
        pf_vector away = pf_square(offset) > 0 ? pf_times(direct.way, -1) : (pf_vector){1, 0};
        pf_head_for(&direct, pf_times(away, kept), pf_length(offset), 0);
    }
    if (!sees_target(mover, quarry->at) ||
        !pf_can_go_straight(mover,
                            pf_along(mover->body->at, direct.way, pf_greater(direct.reach, 0))))
        return false;
    /* In a swarm a leg outlasts the update, so it allows for what the quarry does meanwhile. */
    if (mover->swarm && quarry->left > 0)
        direct.receding = pf_greater(pf_dot(quarry->velocity, direct.way), 0);
    *wish = direct;
    return true;
}

/* PF_UNREACHABLE if the mover has to find its own way. */
static pf_status chase_by_field(pf_mover *mover, pf_wish *wish) {
    pf_mover *quarry = pf_quarry_of(mover);
    if (pf_pack_size(mover) < MANY_CHASERS || mover->plan.obstacles.count ||
        mover->order.options.query.beyond > 0)
        return PF_UNREACHABLE;
    pf_point cell = pf_cell_holding(quarry->body->at);
    pf_query query = PF_DEFAULT_QUERY;
    query.goals = pf_one_point(&cell);
    if (!quarry->chase_field) quarry->chase_field = pf_field_new(mover->grid, &query);
    pf_field *field = quarry->chase_field;
    if (!field) return PF_NO_MEMORY;
    if (pf_field_grid(field) != mover->grid) return PF_UNREACHABLE;

    /* A new goal starts the field afresh. From afar, the old one does as well. */
    pf_point goal = pf_field_query(field)->goals.items[0];
    double drift = pf_distance(pf_vector_of(goal), pf_vector_of(cell));
    if (drift > pf_lesser(pf_distance(mover->body->at, pf_vector_of(goal)) / 2, 3) &&
        pf_field_set_goals(field, query.goals, NULL) != PF_OK)
        return PF_NO_MEMORY;
    bool is_alike =
        pf_distance(quarry->body->at, mover->order.position) < SMALL_DRIFT * mover->body->remaining;
    if (!is_alike) mover->order.position = quarry->body->at;
    pf_status status = pf_follow_field(mover, field, is_alike, wish);
    bool leads_on = pf_square(wish->way) > 0 || pf_under_way(&mover->link);
    return status == PF_OK && !leads_on ? PF_UNREACHABLE : status;
}

static pf_status chase(pf_mover *mover, pf_wish *wish) {
    pf_status status = chases_in_plain_view(mover, wish) ? PF_OK : chase_by_field(mover, wish);
    if (status != PF_OK) return status;
    pf_lose_route(mover);
    pf_planner_cancel(mover->plan.planner, &mover->plan.request, pf_mover_memory(mover));
    mover->failure = PF_OK;
    mover->partial = false;
    return PF_OK;
}

/* ---- All of them */

static pf_status follow_plan(pf_mover *mover, bool at_once, pf_wish *wish) {
    if (mover->order.field && pf_plan_follows_field(&mover->plan) && !mover->plan.obstacles.count)
        return follow_own_field(mover, wish);
    /* A route that is lost on the way is looked for once more straight away. */
    for (int tries = 0; tries < 2; tries++) {
        if (pf_update_course(mover, at_once) != PF_OK) return PF_NO_MEMORY;
        if (!mover->lines.next) break;
        if (pf_follow_route(mover, wish)) finish_route(mover);
        if (mover->lines.next) break;
    }
    wish->is_pending =
        mover->plan.verdict != PF_SOUND || (!mover->lines.next && mover->failure == PF_OK);
    if (mover->failure != PF_OK && mover->order.quarry)
        mover->order.position = mover->order.quarry->mover->body->at;
    return PF_OK;
}

pf_status pf_steer(pf_mover *mover, bool at_once, pf_wish *wish) {
    *wish = (pf_wish){0};
    if (mover->order.quarry && !pf_quarry_of(mover)) pf_mover_stop(mover);
    if (mover->order.kind == PF_TO_NOWHERE) return PF_OK;
    if (!mover->plan.grid->built && pf_grid_update(mover->plan.grid) != PF_OK) return PF_NO_MEMORY;
    bool kept_pace = mover->order.quarry && mover->state == PF_STATE_ARRIVED && !mover->partial;
    if (mover->is_settled && review_arrival(mover, at_once) != PF_OK) return PF_NO_MEMORY;
    if (mover->has_slot) head_for_slot(mover, wish);
    if (!mover->is_settled && pf_mover_is_on_target(mover)) pf_settle(mover, false);
    if (mover->is_settled) return PF_OK;

    pf_status status = mover->order.quarry ? chase(mover, wish) : PF_UNREACHABLE;
    if (status == PF_UNREACHABLE) status = follow_plan(mover, at_once, wish);
    if (status != PF_OK || mover->is_settled) return status;
    mover->state = mover->failure != PF_OK ? PF_STATE_BLOCKED
                   : kept_pace && is_within(mover, 0.5 + pf_leg_length(mover->options.radius))
                       ? PF_STATE_ARRIVED
                       : PF_STATE_MOVING;
    return PF_OK;
}
