#include "core/swarm/steering.h"

#include "core/swarm/arrival.h"
#include "core/swarm/course.h"
#include "core/swarm/field_steering.h"
#include "core/swarm/pack.h"
#include "core/swarm/route_steering.h"
#include "core/swarm/stalemate.h"

static const double PLAIN_VIEW = 12; /* a quarry this near needs no path if nothing is between */

/* A chaser keeps its lead while the quarry moves by less than this share of their distance. */
static const double SMALL_DRIFT = 0.1;

enum { MANY_CHASERS = 16 }; /* so many share a field */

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
    if (status != PF_OK) pf_read_own_field(mover, false);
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
    if (!pf_sees_target(mover, quarry->at) ||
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
    if (mover->is_settled && pf_review_arrival(mover, at_once) != PF_OK) return PF_NO_MEMORY;
    if (mover->has_slot) pf_head_for_slot(mover, wish);
    if (!mover->is_settled && pf_mover_is_on_target(mover)) pf_settle(mover, false);
    wish->is_pending = pf_awaits_route(mover);
    if (mover->is_settled || pf_stays_in_stalemate(mover)) return PF_OK;

    pf_status status = mover->order.quarry ? chase(mover, wish) : PF_UNREACHABLE;
    if (status == PF_UNREACHABLE) status = follow_plan(mover, at_once, wish);
    if (status != PF_OK || mover->is_settled) return status;
    mover->state = mover->failure != PF_OK ? PF_STATE_BLOCKED
                   : kept_pace && pf_is_in_range(mover, 0.5 + pf_leg_length(mover->options.radius))
                       ? PF_STATE_ARRIVED
                       : PF_STATE_MOVING;
    return PF_OK;
}
