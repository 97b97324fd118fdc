#include "core/crowd/push.h"

#include "core/crowd/agenda.h"
#include "core/crowd/bearings.h"
#include "core/crowd/corridor.h"
#include "core/crowd/exchange.h"
#include "core/crowd/patience.h"
#include "core/crowd/purpose.h"
#include "core/crowd/seats.h"
#include "core/crowd/traffic.h"
#include "core/graph/steps.h"

static pf_point wanted(const pf_mover *mover) { return mover->choices.current.at; }
static pf_merit merit(const pf_mover *mover) { return pf_merit_of(mover->choices.current); }

static pf_stride stride_for(const pf_mover *mover) {
    bool by_link = pf_direction_of(mover->choices.current) == PF_BY_LINK;
    return pf_stride_to(mover->member, wanted(mover), by_link);
}

/* ---- Making up its mind */

static bool is_packed_with(const pf_member *member, const pf_member *other) {
    return other && other->seat.taken && pf_are_fellows(member, other) && !other->anchored &&
           !other->exchange && pf_has_way(other);
}

/* Returns the member on the cell where it would best go, or NULL. */
static pf_member *list_choices(pf_mover *mover, pf_push push) {
    pf_member *member = mover->member;
    bool guided = pf_find_bearings(member);
    if (guided) pf_note_progress(member);
    pf_list_choices(member, guided, push, &mover->choices);
    return merit(mover) < PF_STAYING ? pf_rival(member, wanted(mover), PF_OWNER) : NULL;
}

/* It takes the seat of the fellow in its way, which walks on in its stead: the pack shifts up. */
static pf_member *work_into_pack(pf_mover *mover, pf_push push, pf_member *ahead) {
    pf_member *member = mover->member;
    if (!member->seat.taken && is_packed_with(member, pf_rival(member, wanted(mover), PF_SITTER)) &&
        pf_join_pack(member))
        ahead = list_choices(mover, push);
    if (!member->seat.taken || !is_packed_with(member, ahead) || !pf_trade_seats(member, ahead))
        return ahead;
    return list_choices(mover, push);
}

static bool is_in_queue(const pf_mover *mover, const pf_mover *pusher) {
    if (merit(mover) >= PF_STAYING || pf_is_tangled(mover->member)) return false;
    if (!pusher) return true;
    if (!pusher->in_queue || pf_same_point(wanted(mover), pf_place(pusher->member))) return false;
    return pf_are_fellows(mover->member, pusher->member) ||
           pf_cost_from(pusher->member, wanted(mover)) <
               pf_cost_from(pusher->member, wanted(pusher));
}

/* In a tangle pushing has failed, so it trades places with the one that it cannot get past. */
static bool try_exchange(pf_member *member, pf_member *ahead) {
    if (!pf_is_tangled(member) || pf_is_obstacle(member, ahead)) return false;
    /* Three in a ring that is too tight to turn all follow each other, and none needs to pass. */
    bool in_ring = ahead->attempt == member->crowd->attempt;
    if (!in_ring && (pf_are_fellows(member, ahead) || !pf_must_pass(member, ahead))) return false;
    pf_note_meeting(member, ahead);
    return pf_begin_exchange(member, ahead);
}

/* One step; but a fast member that has waited for hundreds in one update looks less often. */
static double time_to_wait(const pf_member *member) {
    uint32_t waits =
        member->decisions < member->patience.stalled ? member->decisions : member->patience.stalled;
    return pf_duration(member, 1 + (waits >> 8));
}

/* False if it has begun an exchange instead, which may involve anyone in the chain. */
static bool join_chain(pf_member *member, const pf_mover *pusher) {
    pf_crowd *crowd = member->crowd;
    pf_mover *mover = &crowd->movers.items[crowd->movers.count++];
    pf_push push = pusher ? (pf_push){pusher->member, wanted(pusher)} : (pf_push){0};
    member->attempt = crowd->attempt;
    mover->member = member;
    mover->partner = NULL;
    mover->retry = crowd->now + time_to_wait(member);

    pf_member *ahead = list_choices(mover, push);
    if (merit(mover) < PF_STAYING) ahead = work_into_pack(mover, push, ahead);
    if (ahead && try_exchange(member, ahead)) return false;
    mover->in_queue = is_in_queue(mover, pusher);
    if (merit(mover) == PF_FORWARD)
        mover->partner = pf_partner_to_draw_out(member, wanted(mover), !pf_is_tangled(member));
    if (mover->partner) pf_note_meeting(member, mover->partner);
    if (mover->partner || (!pusher && pf_backs_off(member, ahead))) {
        pf_reverse_choices(member, &mover->choices);
        mover->in_queue = false;
    }
    return true;
}

/* ---- Acting on it */

static bool is_available(const pf_member *member, pf_rank rank) {
    return !pf_is_striding(member) && !member->anchored && !member->exchange &&
           member->attempt != member->crowd->attempt && member->held_for >= rank;
}

static void draw_partner(const pf_mover *mover, pf_rank rank) {
    pf_member *partner = mover->partner;
    pf_point left = mover->member->agent->stride.from;
    if (!partner || merit(mover) != PF_FORWARD || !is_available(partner, rank) ||
        pf_rival(partner, left, PF_OWNER))
        return;
    pf_stride stride;
    if (pf_find_stride(partner, left, &stride)) pf_try_stride(partner, stride, &(double){0});
}

/* A chain that closes on its first member can turn as one, if all its corners are right angles. */
static bool turn_as_ring(pf_crowd *crowd) {
    const pf_mover *first = crowd->movers.items, *end = first + crowd->movers.count;
    if (crowd->movers.count < 4 || crowd->grid->terrain.shape.lattice != PF_SQUARE) return false;
    double duration = 0;
    for (const pf_mover *mover = first; mover < end; mover++) {
        bool straight = PF_STRAIGHTS >> pf_direction_of(mover->choices.current) & 1;
        if (!straight || mover->member->size > 1) return false;
        duration = fmax(duration, pf_duration(mover->member, stride_for(mover).effort));
    }
    for (const pf_mover *mover = first; mover < end; mover++)
        pf_begin_stride(mover->member, stride_for(mover), crowd->now, crowd->now + duration);
    return true;
}

static void stay(const pf_mover *mover, pf_rank rank) {
    pf_member *member = mover->member;
    if (!pf_try_to_rest(member)) member->agent->state = PF_STATE_WAITING;
    member->held_for = rank;
    pf_set_due(member, mover->retry);
}

typedef enum { MOVED, TURNED_AS_RING, PUSHES, REFUSED } outcome;

/* Tries its current choice. With PUSHES, `*owner` has to make way first. */
static outcome try_choice(pf_mover *mover, pf_rank rank, pf_member **owner) {
    pf_member *member = mover->member;
    pf_crowd *crowd = member->crowd;
    pf_member *other = *owner = pf_rival(member, wanted(mover), PF_OWNER);
    if (!other) {
        if (pf_is_set_aside(member, wanted(mover)) ||
            !pf_try_stride(member, stride_for(mover), &mover->retry))
            return REFUSED;
        draw_partner(mover, rank);
        return MOVED;
    }
    pf_note_meeting(member, other);
    if (pf_is_obstacle(member, other)) {
        member->bearings.outdated |= merit(mover) < PF_STAYING;
        return REFUSED;
    }
    if (other == crowd->movers.items[0].member && turn_as_ring(crowd)) return TURNED_AS_RING;
    if (is_available(other, rank) &&
        !(mover->in_queue && pf_is_settled(other) && is_packed_with(member, other)))
        return PUSHES;
    if (other->due > crowd->now && other->due < mover->retry) mover->retry = other->due;
    return REFUSED;
}

/* Works on the last link of the chain until it is empty. False if an exchange cuts that short. */
static bool work_off_chain(pf_crowd *crowd, pf_rank rank) {
    while (crowd->movers.count > 0) {
        pf_mover *mover = &crowd->movers.items[crowd->movers.count - 1];
        bool staying = merit(mover) == PF_STAYING;
        pf_member *owner = NULL;
        switch (staying ? REFUSED : try_choice(mover, rank, &owner)) {
        case MOVED: crowd->movers.count--; break;
        case TURNED_AS_RING: crowd->movers.count = 0; break;
        case PUSHES:
            if (!join_chain(owner, mover)) return false;
            break;
        case REFUSED:
            /* One that is pushed stays only when all else fails, unless it is next in a queue. */
            if ((staying && (crowd->movers.count == 1 || mover->in_queue)) ||
                !pf_next_choice(mover->member, &mover->choices)) {
                stay(mover, rank);
                crowd->movers.count--;
            }
        }
    }
    return true;
}

static void push_through(pf_member *first) {
    pf_crowd *crowd = first->crowd;
    crowd->attempt++;
    if (join_chain(first, NULL) && work_off_chain(crowd, first->rank)) return;
    while (crowd->movers.count > 0) {
        const pf_mover *mover = &crowd->movers.items[--crowd->movers.count];
        if (!mover->member->exchange && !pf_is_striding(mover->member)) stay(mover, first->rank);
    }
}

void pf_decide(pf_member *member) {
    if (pf_order_track(&member->agent->target)) member->lost = true;
    if (member->exchange) {
        pf_continue_exchange(member->exchange);
    } else if (pf_try_to_rest(member)) {
        return;
    } else if (member->anchored) {
        pf_set_due(member, INFINITY); /* at speed 0, until that changes */
    } else if (pf_is_hopeless(member) && !member->lost) {
        pf_give_up(member);
        pf_try_to_rest(member);
    } else {
        push_through(member);
    }
}
