#include "core/swarm/patience.h"

#include "core/swarm/arrival.h"
#include "core/swarm/corridor.h"
#include "core/swarm/course.h"
#include "core/swarm/detour.h"
#include "core/swarm/formation.h"
#include "core/swarm/pack.h"
#include "core/swarm/retreat.h"
#include "core/swarm/right_of_way.h"
#include "core/swarm/stalemate.h"

enum {
    WAITING_STALLS = 3, /* after so many it counts as waiting, and looks for a detour */
    PATIENCE = 24,      /* legs without getting nearer, before it tries something */
    ATTEMPTS = 5,       /* at that, before it makes do with where it is */
};

/* Patience counts in whole legs, however long the mover has made this one. */
static double legs_in(const pf_mover *mover, const pf_encounter *leg) {
    return mover->body->left / leg->time * leg->length / pf_leg_length(mover->options.radius);
}

static bool is_no_room(const pf_mover *a, pf_vector a_at, const pf_mover *b, pf_vector b_at) {
    return pf_distance(a_at, b_at) < a->options.radius + b->options.radius;
}

static bool have_one_place(const pf_mover *a, const pf_mover *b) {
    return a->lines.next && b->lines.next && b->order.kind == PF_TO_CELL &&
           is_no_room(a, pf_destination_of(a), b, pf_destination_of(b));
}

/* Is its place under one that stands firm, or under the place of another that has nudged it off
 * twice? Or has it been kept from the last bit for long? */
static bool is_target_taken(const pf_mover *mover, const pf_encounter *leg) {
    const pf_mover *obstacle = leg->obstacle, *rester = leg->rester;
    if (mover->order.kind != PF_TO_CELL) return false;
    if (obstacle && mover->stalls &&
        is_no_room(obstacle, obstacle->body->at, mover, mover->order.position))
        return true;
    double radius = mover->options.radius, remaining = mover->body->remaining;
    if (remaining > pf_nearby(mover)) return false;
    if (rester && mover->returns > 1 && have_one_place(mover, rester)) return true;
    bool is_kept = rester || (remaining < radius && (mover->stalls || leg->blocker));
    return is_kept && mover->futile_legs > (remaining < radius ? PATIENCE : ATTEMPTS * PATIENCE);
}

/* After being moved about, it may be making for a corner that a new route would not have. */
static bool is_kept_from_corner(const pf_mover *mover) {
    return mover->futile_legs >= 3 * PATIENCE && mover->lines.next &&
           pf_stop_after_next(&mover->lines) &&
           pf_distance(pf_next_stop(&mover->lines)->at, mover->body->at) < 1;
}

/* Stalls miss a mover that goes to and fro, so this goes by the nearest that it has ever been. */
static void note_progress(pf_mover *mover, const pf_encounter *leg) {
    if (mover->body->remaining < mover->least_remaining - PF_LEAST_GAIN) {
        mover->streak += pf_lesser(mover->least_remaining - mover->body->remaining, 1);
        mover->least_remaining = mover->body->remaining;
        mover->futile_legs = 0;
        return;
    }
    double before = floor(mover->futile_legs / PATIENCE);
    mover->futile_legs += legs_in(mover, leg);
    bool is_due = floor(mover->futile_legs / PATIENCE) > before;
    /* Whoever goes first may be pressing another into a corner. So those who are stuck fall behind
     * all who are not, in an order that they draw lots for. */
    if (is_due && mover->stalls) mover->streak = -2.0 * pf_lot(mover) / 0x1p32;
    if (is_due && is_kept_from_corner(mover)) pf_lose_route(mover);
}

/* Steering alone gets nobody past another in a corridor, nor past one that is wedged in a nook. At
 * a door it mostly does, and sooner than a retreat would. Two that keep nudging each other off
 * their places never stall, so their returns tell. */
static bool is_shut_in(const pf_mover *mover, const pf_mover *blocker) {
    bool is_held_up = mover->stalls || pf_goes_to_and_fro(mover);
    if (is_held_up && mover->futile_legs >= PATIENCE && blocker->is_at_wall) return true;
    return (mover->stalls || mover->returns > 2) &&
           pf_count_in_corridor(mover, blocker) >= (mover->stalls > WAITING_STALLS ? 1 : 2);
}

static bool may_send_back(const pf_mover *mover, const pf_mover *blocker) {
    bool is_ahead =
        pf_dot(blocker->body->heading, pf_minus(blocker->body->at, mover->body->at)) > 0;
    if (is_ahead && blocker->stalls < 2) return false;
    /* Those of one pack have one way, and those of one group can trade theirs. So they need not
     * pass each other unless they are wedged. */
    bool is_fellow = pf_is_same_pack(mover, blocker) || pf_may_trade_orders(mover, blocker);
    bool is_wedged = mover->futile_legs >= PATIENCE && !mover->is_settled && !blocker->is_settled;
    return pf_outranks(pf_own_priority(mover), pf_own_priority(blocker)) &&
           blocker != pf_quarry_of(mover) && !pf_stands_firm(blocker, mover) &&
           (is_wedged || pf_retreats(mover) || pf_retreats(blocker) || !is_fellow);
}

/* One that is kept far from its slot heads for the target again, and so joins the pack. */
static void give_up_slot_if_late(pf_mover *mover) {
    bool is_near = mover->body->remaining < 2 * mover->options.radius;
    if (is_near && mover->futile_legs > WAITING_STALLS)
        pf_end_slot_walk(mover);
    else if (mover->futile_legs > PATIENCE)
        pf_unsettle(mover);
}

pf_status pf_note_headway(pf_mover *mover, const pf_encounter *leg, bool has_stalled) {
    mover->stalls = has_stalled ? mover->stalls + 1 : 0;
    if (!mover->swarm) return note_progress(mover, leg), PF_OK;
    pf_count_leg(mover, legs_in(mover, leg));
    pf_mover *blocker = leg->blocker;
    if (blocker && pf_can_relay(mover, blocker) &&
        (pf_count_in_corridor(mover, blocker) || is_shut_in(mover, blocker)))
        return pf_trade_orders(mover, blocker);
    if (blocker && is_shut_in(mover, blocker) && may_send_back(mover, blocker) &&
        pf_clear_corridor(mover, blocker) != PF_OK)
        return PF_NO_MEMORY;
    if (pf_retreats(mover)) return PF_OK;

    note_progress(mover, leg);
    mover->body->is_stuck = mover->futile_legs >= 2 * PATIENCE;
    if (mover->has_slot) {
        give_up_slot_if_late(mover);
    } else if (leg->packmate) {
        return pf_settle_in_pack(mover, leg->packmate);
    } else if (is_target_taken(mover, leg)) {
        pf_settle(mover, true);
        mover->makes_do = true;
        return PF_OK;
    } else {
        bool waits = mover->stalls >= WAITING_STALLS;
        if (waits && mover->state == PF_STATE_MOVING) mover->state = PF_STATE_WAITING;
        if (leg->obstacle && (waits || mover->futile_legs > WAITING_STALLS) &&
            pf_plan_detour(mover, leg->obstacle) != PF_OK)
            return PF_NO_MEMORY;
        if (blocker && blocker->plan.obstacles.count &&
            pf_hear_of_obstacles(mover, blocker) != PF_OK)
            return PF_NO_MEMORY;
    }
    return blocker ? pf_trade_slots(mover, blocker) : PF_OK;
}
