#include "core/crowd/push.h"

#include "core/crowd/agenda.h"
#include "core/crowd/bearings.h"
#include "core/crowd/corridor.h"
#include "core/crowd/exchange.h"
#include "core/crowd/patience.h"
#include "core/crowd/purpose.h"
#include "core/crowd/seats.h"
#include "core/crowd/traffic.h"
#include "core/steps.h"

static const pf_choice *choice_of(const pf_mover *mover) {
    return &mover->choices.items[mover->tried];
}

static pf_stride stride_for(const pf_mover *mover) {
    const pf_choice *choice = choice_of(mover);
    return pf_stride_to(mover->member, choice->at, choice->direction == PF_BY_LINK);
}

/* ---- Making up its mind */

static bool is_seated_fellow(const pf_member *member, const pf_member *other) {
    return other && pf_is_settled(other) && !other->anchored && pf_are_fellows(member, other) &&
           pf_has_way(other);
}

static bool list_choices(pf_mover *mover, pf_push push) {
    bool guided = pf_find_bearings(mover->member);
    pf_list_choices(mover->member, guided, push, &mover->choices);
    return guided;
}

/* The fellow that sits where it would best go, or NULL. */
static pf_member *fellow_in_the_way(const pf_mover *mover) {
    const pf_choice *best = &mover->choices.items[0];
    if (best->merit != PF_FORWARD) return NULL;
    pf_member *owner = pf_rival(mover->member, best->at, PF_OWNER);
    return is_seated_fellow(mover->member, owner) && !pf_is_striding(owner) ? owner : NULL;
}

/* It takes the seat of a fellow in its way, which walks on in its stead: the pack shifts up. */
static void work_into_pack(pf_mover *mover, pf_push push) {
    pf_member *member = mover->member;
    if (!member->seat.taken) {
        if (!pf_join_pack(member)) return;
        list_choices(mover, push);
    }
    pf_member *fellow = fellow_in_the_way(mover);
    if (!fellow) return;
    pf_trade_seats(member, fellow);
    fellow->rank.since = member->rank.since;
    fellow->agent->state = PF_STATE_MOVING;
    if (fellow->due == INFINITY) pf_wake(fellow);
    mover->choices.items[1] = (pf_choice){.merit = PF_STAYING};
    if (!push.by) mover->choices.count = 2;
}

static bool is_in_queue(const pf_mover *mover, const pf_mover *pusher) {
    const pf_choice *best = &mover->choices.items[0];
    if (pf_is_tangled(mover->member) || best->merit > PF_CRAWLING) return false;
    return !pusher || (pusher->in_queue && pf_are_fellows(mover->member, pusher->member) &&
                       !pf_same_point(best->at, pf_place(pusher->member)));
}

static void join_chain(pf_member *member) {
    pf_crowd *crowd = member->crowd;
    pf_mover *mover = &crowd->movers.items[crowd->movers.count++];
    const pf_mover *pusher = crowd->movers.count > 1 ? mover - 1 : NULL;
    pf_push push = {0};
    if (pusher) push = (pf_push){pusher->member, choice_of(pusher)->at};
    member->attempt = crowd->attempt;
    mover->member = member;
    mover->partner = NULL;
    mover->tried = 0;
    mover->retry = crowd->now + pf_duration(member, 1);

    if (list_choices(mover, push)) pf_note_progress(member);
    if (fellow_in_the_way(mover)) work_into_pack(mover, push);
    mover->in_queue = is_in_queue(mover, pusher);
    const pf_choice *best = &mover->choices.items[0];
    mover->ahead = best->merit < PF_STAYING ? pf_rival(member, best->at, PF_OWNER) : NULL;
    if (best->merit == PF_FORWARD)
        mover->partner = pf_partner_to_draw_out(member, best->at, !pf_is_tangled(member));
    if (mover->partner) {
        pf_note_meeting(member, mover->partner);
        pf_reverse_choices(&mover->choices);
        mover->in_queue = false;
    }
    if (member->anchored) mover->choices.count = 0;
}

/* ---- Acting on it */

static bool is_available(const pf_member *member, pf_rank rank) {
    return !pf_is_striding(member) && !member->anchored && !member->exchange &&
           member->attempt != member->crowd->attempt && !pf_outranks(member->held_for, rank);
}

static void draw_partner(const pf_mover *mover, pf_rank rank) {
    pf_member *partner = mover->partner;
    pf_point left = mover->member->agent->stride.from;
    if (!partner || choice_of(mover)->merit != PF_FORWARD || !is_available(partner, rank) ||
        pf_rival(partner, left, PF_OWNER))
        return;
    for (int by_link = 0; by_link < 2; by_link++)
        if (pf_step_cost(pf_terrain_of(partner), pf_place(partner), left, by_link) != PF_NO_COST &&
            pf_try_stride(partner, pf_stride_to(partner, left, by_link), &(double){0}))
            return;
}

/* A chain that closes on its first member can turn as one, if all its corners are right angles. */
static bool turn_as_ring(pf_crowd *crowd) {
    const pf_mover *first = crowd->movers.items, *end = first + crowd->movers.count;
    if (crowd->movers.count < 4 || crowd->grid->terrain.shape.lattice != PF_SQUARE) return false;
    double duration = 0;
    for (const pf_mover *mover = first; mover < end; mover++) {
        unsigned direction = choice_of(mover)->direction;
        if (!(PF_STRAIGHTS >> direction & 1) || pf_agent_size(mover->member->agent) > 1)
            return false;
        duration = fmax(duration, pf_duration(mover->member, stride_for(mover).effort));
    }
    for (const pf_mover *mover = first; mover < end; mover++)
        pf_begin_stride(mover->member, stride_for(mover), crowd->now, crowd->now + duration);
    return true;
}

static void stay(const pf_mover *mover, pf_rank rank) {
    pf_member *member = mover->member;
    bool rests = pf_try_to_rest(member);
    if (!rests) member->agent->state = PF_STATE_WAITING;
    member->held_for = rank;
    pf_set_due(member, mover->retry);
}

/* A pushed member stays only when all else fails, unless it is merely next in a queue. */
static bool has_choice(pf_mover *mover, bool pushed) {
    for (; mover->tried < mover->choices.count; mover->tried++) {
        if (choice_of(mover)->merit != PF_STAYING) return true;
        if (!pushed || mover->in_queue) break;
    }
    return false;
}

/* In a tangle, pushing has failed, so it trades places with the one that it cannot get past. */
static bool try_exchange(pf_mover *mover) {
    pf_member *member = mover->member;
    if (!pf_is_tangled(member)) return false;
    pf_member *other = mover->ahead;
    mover->ahead = NULL;
    if (!other || pf_are_fellows(member, other) || !pf_must_pass(member, other)) return false;
    pf_note_meeting(member, other);
    return pf_begin_exchange(member, other);
}

static void push_through(pf_member *first) {
    pf_crowd *crowd = first->crowd;
    crowd->attempt++;
    join_chain(first);
    pf_rank rank = first->rank;
    while (crowd->movers.count > 0) {
        pf_mover *mover = &crowd->movers.items[crowd->movers.count - 1];
        pf_member *member = mover->member;
        if (try_exchange(mover)) {
            for (; crowd->movers.count > 0; crowd->movers.count--, mover--)
                if (!mover->member->exchange && !pf_is_striding(mover->member)) stay(mover, rank);
            return;
        }
        if (!has_choice(mover, member != first)) {
            stay(mover, rank);
            crowd->movers.count--;
            continue;
        }
        pf_member *owner = pf_rival(member, choice_of(mover)->at, PF_OWNER);
        if (owner) pf_note_meeting(member, owner);
        if (!owner && pf_is_set_aside(member, choice_of(mover)->at)) {
            mover->tried++;
        } else if (!owner && pf_try_stride(member, stride_for(mover), &mover->retry)) {
            draw_partner(mover, rank);
            crowd->movers.count--;
        } else if (owner == first && turn_as_ring(crowd)) {
            crowd->movers.count = 0;
        } else if (owner && is_available(owner, rank) &&
                   !(mover->in_queue && is_seated_fellow(member, owner))) {
            join_chain(owner);
        } else {
            if (owner && owner->due > crowd->now) mover->retry = fmin(mover->retry, owner->due);
            mover->tried++;
        }
    }
}

void pf_decide(pf_member *member) {
    if (pf_order_track(&member->agent->target)) member->lost = true;
    if (member->exchange) {
        pf_continue_exchange(member->exchange);
        return;
    }
    if (pf_try_to_rest(member)) return;
    if (pf_is_hopeless(member) && !member->lost) {
        pf_give_up(member);
        pf_try_to_rest(member);
    } else if (member->anchored) {
        pf_set_due(member, INFINITY); /* at speed 0, until that changes */
    } else {
        push_through(member);
    }
}
