#include "core/swarm/patience.h"

#include "core/swarm/detour.h"
#include "core/swarm/pack.h"
#include "core/swarm/right_of_way.h"
#include "core/swarm/steering.h"

enum {
    WAITING_STALLS = 3, /* after so many it counts as waiting, and looks for a detour */
    RIM_LEGS = 24,      /* after so many at the rim of a round pack it stays there */
    PATIENCE = 24,      /* legs without getting nearer, before it tries something */
    ATTEMPTS = 5,       /* at that, before it makes do with where it is */
    MOST_EVICTION_LEGS = 24,
    MOST_AT_STAKE = 100, /* the longest streak that it can draw */
};

/* Is its target under one that stands firm, or has it been kept from the last bit for long? */
static bool is_target_taken(const pf_mover *mover, const pf_encounter *leg) {
    const pf_mover *obstacle = leg->obstacle;
    if (mover->order.kind != PF_TO_CELL) return false;
    if (obstacle && mover->stalls &&
        pf_distance(obstacle->body->at, mover->order.position) <
            obstacle->options.radius + mover->options.radius)
        return true;
    double radius = mover->options.radius, remaining = mover->body->remaining;
    if (remaining > 1 + 4 * radius || (remaining >= radius && !leg->rester)) return false;
    return mover->futile_legs > (remaining < radius ? PATIENCE : ATTEMPTS * PATIENCE);
}

/* Stalls miss a mover that goes to and fro, so this goes by the nearest that it has ever been. */
static void note_progress(pf_mover *mover, const pf_encounter *leg) {
    if (mover->body->remaining < mover->least_remaining - 0.05) {
        mover->streak += pf_lesser(mover->least_remaining - mover->body->remaining, 1);
        mover->least_remaining = mover->body->remaining;
        mover->futile_legs = 0;
        mover->wants_eviction = false;
        return;
    }
    double before = floor(mover->futile_legs / PATIENCE);
    mover->futile_legs += leg->length * leg->share / pf_leg_length(mover->options.radius);
    bool is_due = floor(mover->futile_legs / PATIENCE) > before;
    /* Whoever goes first may be pressing another into a corner, so those who are stuck draw lots.
     */
    if (is_due && mover->stalls)
        mover->streak = pf_lesser(mover->futile_legs, MOST_AT_STAKE) * pf_lot(mover) / 0x1p32;
    mover->wants_eviction |= is_due && mover->order.kind == PF_TO_CELL && !mover->returns;
    if (!mover->wants_eviction || !leg->rester || !leg->rester->is_at_wall || leg->touches_pack)
        return;
    mover->wants_eviction = false;
    pf_vector out = pf_along(pf_unit(pf_minus(mover->body->at, leg->rester->body->at)),
                             pf_random_heading(mover), 0.7);
    pf_evict(leg->rester, out, (int32_t)pf_lesser(mover->futile_legs / 3, MOST_EVICTION_LEGS));
    leg->rester->returns = 0;
}

pf_status pf_note_headway(pf_mover *mover, const pf_encounter *leg, bool has_stalled) {
    mover->stalls = has_stalled ? mover->stalls + 1 : 0;
    if (!mover->swarm) return PF_OK;
    note_progress(mover, leg);
    mover->body->is_stuck = mover->futile_legs >= 2 * PATIENCE;
    mover->rim_legs +=
        leg->touches_pack ? leg->length * leg->share / pf_leg_length(mover->options.radius) : 0;
    bool joins_pack = leg->touches_pack && (leg->is_in_pack || mover->body->is_stuck ||
                                            mover->rim_legs > RIM_LEGS * pf_pack_roundness(mover));
    if (joins_pack && !leg->is_in_pack) pf_count_misfit(mover);
    if (joins_pack || is_target_taken(mover, leg)) {
        pf_settle(mover, true);
        mover->makes_do = !joins_pack;
        return PF_OK;
    }
    if (mover->stalls < WAITING_STALLS) return PF_OK;
    if (mover->state == PF_STATE_MOVING) mover->state = PF_STATE_WAITING;
    bool looks =
        leg->obstacle && !leg->touches_pack && mover->stalls % PF_DETOUR_REVIEW == WAITING_STALLS;
    return looks ? pf_plan_detour(mover) : PF_OK;
}
