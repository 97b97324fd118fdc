#include "core/swarm/stalemate.h"

#include "core/query/planning_field.h"
#include "core/swarm/arrival.h"
#include "core/swarm/pack.h"
#include "core/swarm/retreat.h"

enum {
    SETBACK_LEGS = 8,     /* wasted by having to set off again: after a retreat or a nudge */
    TRADE_LEGS = 2,       /* the same after a trade, of which a group in a corridor needs many */
    LEGS_PER_INQUIRY = 8, /* wasted between two looks at the neighbours */
};

/* In cells from its rim: how far away a neighbour can be. */
static const double NEIGHBOURHOOD = 2;

void pf_restart_progress(pf_mover *mover) {
    mover->progress.record = INFINITY;
    mover->progress.wasted_legs = 0;
    mover->progress.most_obstacles = 0;
    if (mover->swarm) mover->progress.own_event = ++mover->swarm->progress_events;
}

/* A longer way needs a new record. Obstacles can come and go for ever, but not grow in number. */
void pf_allow_for_detour(pf_mover *mover) {
    if (mover->plan.obstacles.count <= mover->progress.most_obstacles) return;
    pf_restart_progress(mover);
    mover->progress.most_obstacles = mover->plan.obstacles.count;
}

static void learn_of(pf_mover *mover, uint64_t event) {
    if (event <= mover->progress.latest_event) return;
    mover->progress.latest_event = event;
    mover->progress.wasted_legs = 0;
}

static size_t find_neighbours(const pf_mover *mover) {
    return pf_hash_find(&mover->swarm->hash, mover->body->at, mover->body->radius + NEIGHBOURHOOD);
}

static pf_mover *neighbour(const pf_swarm *swarm, size_t index) {
    return swarm->bodies.items[swarm->hash.found[index]].mover;
}

static void ask_neighbours(pf_mover *mover) {
    for (size_t i = find_neighbours(mover); i-- > 0;)
        learn_of(mover, neighbour(mover->swarm, i)->progress.latest_event);
}

void pf_announce_change(const pf_mover *mover) {
    if (!mover->swarm) return;
    uint64_t event = ++mover->swarm->progress_events;
    for (size_t i = find_neighbours(mover); i-- > 0;) learn_of(neighbour(mover->swarm, i), event);
}

/* A quarry that is only being jostled may be part of the stalemate. */
static bool has_quarry_left(const pf_mover *mover, const pf_mover *quarry) {
    return pf_square(pf_minus(quarry->body->at, mover->progress.quarry_at)) > 1 &&
           (quarry->swarm != mover->swarm ||
            quarry->progress.own_event != mover->progress.target_version);
}

/* A record says nothing about a target that has moved since, and the way there is no return. */
static void watch_target(pf_mover *mover) {
    pf_progress *progress = &mover->progress;
    const pf_mover *quarry = pf_quarry_of(mover);
    pf_field *field = mover->order.field;
    if (field) field = pf_planning_field(field, mover->options.radius);
    if (quarry && has_quarry_left(mover, quarry)) {
        progress->quarry_at = quarry->body->at;
        progress->target_version = quarry->progress.own_event;
    } else if (field && pf_field_version(field) != progress->target_version) {
        progress->target_version = pf_field_version(field);
    } else {
        return;
    }
    pf_restart_progress(mover);
    mover->returns = 0;
}

/* Walking freely wastes nothing, so a retreat and the way back can be of any length. */
static double waste_of(const pf_mover *mover, double legs) {
    if (pf_retreats(mover)) return mover->stalls ? legs : 0;
    if (mover->least_remaining == INFINITY) return mover->legs == 1 ? TRADE_LEGS : SETBACK_LEGS;
    return mover->stalls || mover->futile_legs >= 1 ? legs : 0;
}

void pf_count_leg(pf_mover *mover, double legs) {
    pf_progress *progress = &mover->progress;
    watch_target(mover);
    bool is_bound_for_target =
        !pf_retreats(mover) && !mover->has_slot && !(mover->lines.next && mover->is_interim);
    if (is_bound_for_target && mover->body->remaining < progress->record - PF_LEAST_GAIN) {
        progress->record = mover->body->remaining;
        progress->own_event = ++mover->swarm->progress_events;
        learn_of(mover, progress->own_event);
        return;
    }
    double before = floor(progress->wasted_legs / LEGS_PER_INQUIRY);
    progress->wasted_legs += waste_of(mover, legs);
    if (floor(progress->wasted_legs / LEGS_PER_INQUIRY) > before) ask_neighbours(mover);
}

bool pf_stays_in_stalemate(pf_mover *mover) {
    if (!pf_has_given_up(mover)) return false;
    watch_target(mover);
    ask_neighbours(mover);
    if (!pf_has_given_up(mover)) return false;
    double distance = pf_distance_from_target(mover, mover->body->at);
    if (mover->failure == PF_OK && distance <= pf_nearby(mover) + pf_pack_radius(mover)) {
        pf_settle(mover, !mover->order.field || distance > 0);
        mover->makes_do = true;
    } else {
        mover->state = PF_STATE_BLOCKED;
    }
    return true;
}
