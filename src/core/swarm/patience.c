#include "core/swarm/patience.h"

#include "core/swarm/corridor.h"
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
    RETURNS_PER_PASSING = 4,
    PASSING_LEGS = 8, /* take one far enough from a fork to let another by */
};

/* Patience counts in whole legs, however long the mover has made this one. */
static double legs_in(const pf_mover *mover, const pf_encounter *leg) {
    return mover->body->left / leg->time * leg->length / pf_leg_length(mover->options.radius);
}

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
    mover->futile_legs += legs_in(mover, leg);
    bool is_due = floor(mover->futile_legs / PATIENCE) > before;
    /* Whoever goes first may be pressing another into a corner. So those who are stuck fall behind
     * all who are not, in an order that they draw lots for. */
    if (is_due && mover->stalls) mover->streak = -2.0 * pf_lot(mover) / 0x1p32;
    mover->wants_eviction |= is_due && mover->order.kind == PF_TO_CELL && !mover->returns;
    if (!mover->wants_eviction || !leg->rester || !leg->rester->is_at_wall || leg->touches_pack)
        return;
    mover->wants_eviction = false;
    /* From a dead end the way out is past the mover, and from a bend it is on ahead of it. */
    bool goes_ahead = (uint32_t)pf_lesser(mover->futile_legs / PATIENCE, 1e9) % 2 == 0;
    pf_vector out = goes_ahead ? mover->body->heading
                               : pf_unit(pf_minus(mover->body->at, leg->rester->body->at));
    out = pf_along(out, pf_random_heading(mover), 0.7);
    pf_evict(leg->rester, out, (int32_t)pf_lesser(mover->futile_legs / 3, MOST_EVICTION_LEGS));
    leg->rester->returns = 0;
}

/* Two whose places lie beyond each other in a corridor would push each other off them for ever. So
 * from its second return on, a mover has the other drive it to a fork. */
static void change_places(pf_mover *mover, const pf_encounter *leg) {
    pf_mover *other = leg->rester;
    if (mover->returns % RETURNS_PER_PASSING != 2 || !other || leg->touches_pack ||
        other->eviction_legs || mover->eviction_legs || mover->order.kind != PF_TO_CELL ||
        !pf_is_in_corridor(other))
        return;
    mover->returns++;
    pf_evict(other, pf_unit(pf_minus(mover->body->at, other->body->at)), PASSING_LEGS);
}

pf_status pf_note_headway(pf_mover *mover, const pf_encounter *leg, bool has_stalled) {
    mover->stalls = has_stalled ? mover->stalls + 1 : 0;
    if (!mover->swarm) return PF_OK;
    note_progress(mover, leg);
    change_places(mover, leg);
    mover->body->is_stuck = mover->futile_legs >= 2 * PATIENCE;
    mover->rim_legs += leg->touches_pack ? legs_in(mover, leg) : 0;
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
