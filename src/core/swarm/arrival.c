#include "core/swarm/arrival.h"

#include "core/graph/sight.h"
#include "core/query/planning_field.h"
#include "core/swarm/course.h"
#include "core/swarm/field_steering.h"
#include "core/swarm/pack.h"
#include "core/swarm/retreat.h"

/* In cells: how far an arrived mover can be moved without going back. */
static const double LEEWAY = 0.05;

/* How often a mover goes back to its pack. After that, it stays where it has been nudged to. */
enum { MOST_PACK_RETURNS = 3 };

bool pf_sees_target(const pf_mover *mover, pf_vector target) {
    const pf_grid *sight = mover->order.options.query.sight;
    return !sight || (pf_is_position_inside(&sight->terrain.shape, target) &&
                      pf_line_of_sight(&sight->terrain, pf_cell_holding(mover->body->at),
                                       pf_cell_holding(target)));
}

bool pf_is_in_range(const pf_mover *mover, double leeway) {
    const pf_target *order = &mover->order;
    pf_vector target = pf_target_position(mover);
    double distance = pf_greater(pf_arrival_distance(mover, order), 0) + leeway;
    double least = pf_greater(pf_kept_distance(mover, order) - leeway, 0);
    double square = pf_square(pf_minus(target, mover->body->at));
    return square <= distance * distance && square >= least * least &&
           pf_sees_target(mover, target);
}

bool pf_mover_is_on_target(const pf_mover *mover) {
    return !mover->order.field && !pf_under_way(&mover->link) && pf_is_in_range(mover, PF_EXACT);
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

bool pf_read_own_field(pf_mover *mover, bool ignores_moves) {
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
    if (mover->order.field) pf_read_own_field(mover, false);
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
    if (order->field) return pf_read_own_field(mover, mover->partial || mover->body->is_resting);
    if (order->quarry && !pf_quarry_of(mover)) return true;
    if (mover->is_settled && !mover->partial) return !pf_is_in_range(mover, LEEWAY);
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
    if (!mover->partial || mover->has_slot) return false;
    if (is_too_near(mover)) return true;
    return mover->returns < MOST_PACK_RETURNS && !mover->makes_do &&
           pf_distance(mover->body->at, mover->slot) > 5 * mover->options.radius;
}

bool pf_unsettle_if_target_moved(pf_mover *mover) {
    const pf_mover *quarry = pf_quarry_of(mover);
    /* One that its pack has edged away from a quarry at rest does not fight its way back. */
    if (quarry && pf_pack_size(mover) > 1 && pf_square(quarry->body->heading) == 0 &&
        mover->shuffles && !pf_is_in_range(mover, LEEWAY) &&
        pf_is_in_range(mover, 2 * mover->options.radius))
        mover->partial = true;
    uint64_t field_version = mover->field_version;
    if (!pf_must_watch(mover) || !pf_has_target_changed(mover)) return false;
    /* If the field is the same, it is the mover that has been moved. */
    bool is_nudged = mover->order.field && mover->field_version == field_version;
    bool is_sent_away = (is_nudged || pf_retreats(mover)) && !mover->partial;
    mover->returns = is_sent_away ? mover->returns + 1 : 0;
    pf_unsettle(mover);
    return true;
}

/* Its pack sets off with it if it can now end somewhere else. */
static pf_status review_short_route(pf_mover *mover, bool at_once) {
    pf_vector end = pf_destination_of(mover);
    bool had_place = has_walked_route(mover);
    uint32_t revision = mover->revision;
    if (pf_update_course(mover, at_once) != PF_OK) return PF_NO_MEMORY;
    if (revision == mover->revision) return PF_OK;
    bool has_new_end =
        !pf_stops_short(mover) || pf_distance(end, pf_destination_of(mover)) > LEEWAY;
    if (has_new_end || had_place) pf_unsettle(mover);
    if (!has_new_end) return PF_OK;
    mover->returns = 0;
    pf_vacate_pack(mover);
    return PF_OK;
}

pf_status pf_review_arrival(pf_mover *mover, bool at_once) {
    pf_unsettle_if_target_moved(mover);
    if (pf_stops_short(mover) && review_short_route(mover, at_once) != PF_OK) return PF_NO_MEMORY;
    if (mover->is_settled && is_out_of_pack(mover)) {
        mover->returns++;
        pf_unsettle(mover);
    }
    if (!mover->is_settled || mover->has_slot || mover->order.kind != PF_TO_CELL) return PF_OK;
    bool has_place = has_walked_route(mover), is_nearby = pf_is_in_range(mover, pf_nearby(mover));
    if (mover->makes_do && pf_is_in_range(mover, PF_EXACT))
        mover->partial = mover->makes_do = false;
    if (!mover->partial && pf_is_in_range(mover, LEEWAY)) return PF_OK;
    if (has_place ? pf_distance(mover->body->at, pf_destination_of(mover)) <= LEEWAY
                  : mover->partial && (!mover->makes_do || (is_nearby && !mover->body->chain)))
        return PF_OK;
    mover->returns++;
    pf_unsettle(mover);
    return PF_OK;
}

void pf_end_slot_walk(pf_mover *mover) {
    pf_settle(mover, true);
    double near = mover->order.field ? 0 : mover->options.radius;
    if (pf_distance_from_target(mover, mover->body->at) <= near || is_too_near(mover))
        pf_unsettle(mover);
}

void pf_head_for_slot(pf_mover *mover, pf_wish *wish) {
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
