#include "core/crowd/pibt.h"

#include "core/crowd/arrival_slots.h"
#include "core/crowd/corridor.h"
#include "core/crowd/deadlock.h"
#include "core/crowd/formation.h"
#include "core/crowd/guidance.h"
#include "core/crowd/obstacles.h"
#include "core/crowd/passing.h"
#include "core/crowd/schedule.h"
#include "core/crowd/shared_field.h"
#include "core/crowd/state.h"
#include "core/crowd/swap.h"
#include "core/crowd/traffic.h"

/* One that has arrived is left in peace until the game has seen that, unless the update goes on for
 * more steps than this. */
enum { LONGEST_PEACE = 8 };

enum { MOST_WAITS = 8 }; /* steps: for a slot that is one of many, or for a pusher to pass */

static pf_point wanted(const pf_chain_link *link) { return link->choices.current.at; }
static pf_merit merit(const pf_chain_link *link) { return pf_merit_of(link->choices.current); }

PF_INLINE pf_stride stride_for(const pf_chain_link *link) {
    return pf_stride_to(link->member, wanted(link),
                        pf_direction_of(link->choices.current) == PF_BY_LINK);
}

/* ---- Choosing a step */

static bool may_give_up_slot(const pf_member *member) {
    return pf_is_waiter(member) || (member->slot.right == PF_AS_ONE_OF_MANY && !pf_is_heir(member));
}

static void review_phase(pf_member *member) {
    if (pf_shares_field(member) && pf_is_done_sharing(member)) pf_lose_way(member);
    if (member->is_watched || pf_plan_of(member)->verdict == PF_BROKEN) pf_refresh_plan(member);
    if (may_give_up_slot(member) && pf_is_stalled_for(member, MOST_WAITS)) {
        pf_join_queue(member);
        pf_lose_way(member);
    }
    pf_check_phase(member);
    if (!pf_is_at_rest(member) && pf_should_give_up(member)) pf_strand(member);
}

/* Should a pushed member leave its way? It does to let an heir pass, or a pusher that is coming out
 * of the corridor that it waits for. */
static bool steps_aside(const pf_member *member, const pf_member *pusher) {
    if (!pusher) return false;
    if (pf_is_heir(pusher) && pf_are_fellows(member, pusher)) return true;
    return member->gives_way && pf_is_heading(member, pf_place(member), pf_place(pusher));
}

/* An heir cannot get past a fellow in a corridor. */
static bool must_cede(const pf_member *member, const pf_member *ahead) {
    return pf_is_heir(member) && !ahead->slot.is_reserved && !ahead->swap &&
           ahead->agent->speed > 0 && pf_is_narrow(ahead, pf_place(ahead)) &&
           pf_are_fellows(member, ahead);
}

/* Picks the best step, and returns the member on that cell, or NULL. */
static pf_member *choose(pf_chain_link *link) {
    pf_member *member = link->member;
    bool has_steps_left =
        member->phase == PF_TRAVELLING || (member->slot.taken && !pf_is_settled(member));
    link->choices.is_guided =
        has_steps_left && !steps_aside(member, link->choices.push.by) && pf_find_guidance(member);
    pf_first_choice(member, &link->choices);
    return merit(link) < PF_STAYING ? pf_rival(member, wanted(link), PF_OWNER) : NULL;
}

static bool is_in_queue(const pf_chain_link *link, const pf_chain_link *pusher) {
    if (pf_is_deadlocked(link->member) || (pusher && !pusher->in_queue)) return false;
    if (pusher && pf_needs_no_passing(pusher->member, link->member)) return true;
    return merit(link) < PF_STAYING &&
           (!pusher || pf_is_heading(pusher->member, wanted(pusher), wanted(link)));
}

/* In a deadlock pushing has failed, so it changes places with the one that it cannot get past. */
static bool try_swap(pf_member *member, pf_member *ahead) {
    if (!pf_is_deadlocked(member) || pf_is_immovable(ahead, member)) return false;
    /* Three in a ring that is too tight to turn all follow each other, and none needs to pass. */
    bool in_ring = ahead->attempt == member->crowd->attempt;
    if (!in_ring && (pf_needs_no_passing(member, ahead) || !pf_must_pass(member, ahead)))
        return false;
    pf_note_meeting(member, ahead);
    return pf_begin_swap(member, ahead);
}

/* One that was pushed off its slot lets its pusher pass before it goes back. */
static bool is_pusher_coming(const pf_chain_link *link) {
    pf_member *member = link->member;
    if (!member->pushed_by) return false;
    const pf_member *pusher = pf_roster_find(&member->crowd->roster, member->pushed_by);
    if (pusher && pusher->phase == PF_TRAVELLING && !pusher->anchored && !pusher->gives_way &&
        !pf_is_stalled_for(pusher, MOST_WAITS) && pf_is_in_lane(member, wanted(link), pusher))
        return true;
    member->pushed_by = 0;
    return false;
}

/* One step; but a fast member that has waited for hundreds in one update looks less often. */
static double time_to_wait(const pf_member *member) {
    uint32_t waits =
        member->decisions < member->patience.stalled ? member->decisions : member->patience.stalled;
    return pf_duration(member, 1 + (waits >> 8));
}

static pf_chain_link *add_link(pf_member *member, const pf_chain_link *pusher) {
    pf_crowd *crowd = member->crowd;
    pf_chain_link *link = &crowd->chain.items[crowd->chain.count++];
    pf_choices *choices = &link->choices;
    member->attempt = crowd->attempt;
    link->member = member;
    link->partner = NULL;
    link->meets_pack = false;
    link->retry = crowd->now + time_to_wait(member);
    choices->push = choices->lane = (pf_push){0};
    if (!pusher) return link;
    choices->push = (pf_push){pusher->member, wanted(pusher)};
    bool keeps_lane = pusher->choices.lane.by &&
                      pusher->choices.lane.by->size >= pusher->member->size && member->size == 1;
    choices->lane = member->size + pusher->member->size > 2 && !keeps_lane ? choices->push
                                                                           : pusher->choices.lane;
    if (choices->lane.by && (member->slot.taken || member->ticket))
        member->pushed_by = choices->lane.by->serial;
    return link;
}

/* False if it has begun a swap instead, which may involve anyone in the chain. */
static bool join_chain(pf_member *member, const pf_chain_link *pusher) {
    /* One that is pushed at each step never gets to a decision of its own. */
    if (pusher && member->agent->state == PF_STATE_WAITING) review_phase(member);
    pf_chain_link *link = add_link(member, pusher);
    if (member->rank == PF_LAST_RANK) pf_take_rank(member, 0);
    pf_member *ahead = choose(link);
    if (ahead && member->group && member->phase == PF_TRAVELLING && pf_trade_cells(member, ahead))
        ahead = choose(link);
    if (ahead && must_cede(member, ahead)) {
        pf_cede_slot(member, ahead);
        ahead = choose(link);
    }
    if (ahead && member->size + ahead->size > 2 &&
        pf_begin_passing(member, ahead, member->crowd->chain.items[0].member->rank))
        return false;
    link->in_queue = is_in_queue(link, pusher);
    member->gives_way = link->in_queue && merit(link) < PF_STAYING &&
                        (pf_must_wait_for_corridor(member) || (!pusher && is_pusher_coming(link)));
    if (member->gives_way) {
        pf_choose_to_stay(member, &link->choices);
        member->patience.jam_moved = pf_clock(member->crowd);
        return true;
    }
    if (link->choices.is_guided || member->phase == PF_ESCAPING) pf_note_progress(member);
    if (ahead && try_swap(member, ahead)) return false;
    link->in_queue &= !pf_is_deadlocked(member);
    if (merit(link) == PF_FORWARD)
        link->partner = pf_partner_to_draw_out(member, wanted(link), !pf_is_deadlocked(member));
    if (link->partner) pf_note_meeting(member, link->partner);
    if (link->partner || (!pusher && pf_backs_off(member, ahead))) {
        pf_reverse_choices(member, &link->choices);
        link->in_queue = false;
    }
    return true;
}

/* ---- Making the step */

static bool has_just_arrived(const pf_member *member) {
    const pf_crowd *crowd = member->crowd;
    return member->phase == PF_RESTING && member->arrived_in == crowd->update &&
           crowd->horizon - crowd->now <= pf_duration(member, LONGEST_PEACE);
}

static bool is_available(const pf_member *member, pf_rank rank) {
    return !pf_is_striding(member) && !member->anchored && !member->swap &&
           member->attempt != member->crowd->attempt && member->held_for >= rank &&
           !has_just_arrived(member);
}

static void draw_partner(const pf_chain_link *link, pf_rank rank) {
    pf_member *partner = link->partner;
    pf_point left = link->member->agent->stride.from;
    pf_stride stride;
    if (partner && merit(link) == PF_FORWARD && is_available(partner, rank) &&
        !pf_rival(partner, left, PF_OWNER) && pf_find_stride(partner, left, &stride))
        pf_try_stride(partner, &stride, &(double){0});
}

/* A chain that closes on its first member can turn as one, if all its corners are right angles. */
static bool turn_as_ring(pf_crowd *crowd) {
    const pf_chain_link *first = crowd->chain.items, *end = first + crowd->chain.count;
    if (crowd->chain.count < 4 || crowd->grid->terrain.shape.lattice != PF_SQUARE) return false;
    double duration = 0;
    for (const pf_chain_link *link = first; link < end; link++) {
        bool straight = PF_STRAIGHTS >> pf_direction_of(link->choices.current) & 1;
        if (!straight || link->member->size > 1) return false;
        duration = fmax(duration, pf_duration(link->member, stride_for(link).effort));
    }
    for (const pf_chain_link *link = first; link < end; link++) {
        pf_stride stride = stride_for(link);
        pf_begin_stride(link->member, &stride, crowd->now, crowd->now + duration);
    }
    return true;
}

static void stay(const pf_chain_link *link, pf_rank rank) {
    pf_member *member = link->member;
    if (pf_is_at_rest(member) && member->due == INFINITY && member->rank == PF_LAST_RANK) return;
    pf_note_wait(member);
    if (member->ticket && !link->meets_pack) pf_leave_queue_if_free(member);
    bool is_patient = member->gives_way || (member->ticket && !member->slot.taken);
    if (is_patient) pf_take_rank(member, 0);
    member->held_for = is_patient ? PF_LAST_RANK : rank;
    pf_set_due(member, link->retry);
}

enum { RESTRAINT = 6 }; /* steps, for each member that is awake */

/* In a solid block, each that is pushed off its slot would push several more on its way back, and
 * the block would never settle. So while many are awake, such a member displaces only one. */
static bool would_displace_many(const pf_member *member, const pf_member *other) {
    const pf_member *first = member->crowd->chain.items[0].member;
    return member != first && first->phase == PF_TO_SLOT && !first->ticket &&
           other->phase == PF_RESTING && !pf_is_waiter(other) &&
           !pf_is_narrow(other, pf_place(other)) &&
           first->patience.stalled < RESTRAINT * member->crowd->awake.count;
}

typedef enum { MOVED, TURNED_AS_RING, PUSHES, REFUSED } outcome;

/* Tries its current choice. With PUSHES, `*owner` has to make way first. */
static outcome try_choice(pf_chain_link *link, pf_rank rank, pf_member **owner) {
    pf_member *member = link->member;
    pf_crowd *crowd = member->crowd;
    pf_member *other = *owner = pf_rival(member, wanted(link), PF_OWNER);
    bool is_willing = merit(link) < PF_STAYING && (link->in_queue || crowd->chain.count == 1);
    const pf_member *holder = pf_rival(member, wanted(link), PF_SLOT_HOLDER);
    if (holder && is_willing && !member->slot.taken && pf_is_in_pack(member, holder)) {
        link->meets_pack = true;
        return REFUSED;
    }
    if (!other) {
        pf_stride stride = stride_for(link);
        if (pf_is_set_aside(member, wanted(link)) || !pf_try_stride(member, &stride, &link->retry))
            return REFUSED;
        draw_partner(link, rank);
        return MOVED;
    }
    pf_note_meeting(member, other);
    if (pf_is_immovable(other, member) || would_displace_many(member, other) ||
        (member->phase == PF_TRAVELLING && pf_has_arrived_with(other, member)))
        return REFUSED;
    if (is_willing && pf_is_queueing(other, member)) pf_join_queue(member);
    member->gives_way |= is_willing && other->gives_way && other->attempt == crowd->attempt;
    if (other == crowd->chain.items[0].member && turn_as_ring(crowd)) return TURNED_AS_RING;
    /* Otherwise each member of a queue would push through all of it again. */
    bool has_tried = other->due > crowd->now && pf_is_queueing(other, member) &&
                     pf_are_sent_alike(other, member);
    if (!has_tried && is_available(other, rank) && !(is_willing && pf_is_obstacle(member, other)))
        return PUSHES;
    double free_at = has_just_arrived(other) ? crowd->horizon : other->due;
    if (free_at > crowd->now && free_at < link->retry) link->retry = free_at;
    return REFUSED;
}

/* With nothing but its pack ahead, it looks for a slot. False unless it has one to walk to. */
static bool walks_into_pack(pf_chain_link *link) {
    pf_member *member = link->member;
    if (!link->meets_pack || !pf_join_pack(member) || pf_is_at_rest(member)) return false;
    link->meets_pack = false;
    link->in_queue = true;
    choose(link);
    return true;
}

/* One that is pushed stays only when all else fails, unless it is next in a queue. */
static bool tries_another(pf_chain_link *link) {
    pf_member *member = link->member;
    if (merit(link) == PF_STAYING) {
        if (member->crowd->chain.count == 1 || link->in_queue) return false;
    } else if (link->in_queue && pf_is_waiter(member) && pf_is_destination(member, wanted(link))) {
        return false; /* a detour would get it into the shifts of others */
    }
    return pf_next_choice(member, &link->choices);
}

/* Works on the last link of the chain until it is empty. False if a swap cuts that short. */
static bool work_off_chain(pf_crowd *crowd, pf_rank rank) {
    while (crowd->chain.count > 0) {
        pf_chain_link *link = &crowd->chain.items[crowd->chain.count - 1];
        bool staying = merit(link) == PF_STAYING;
        pf_member *owner = NULL;
        switch (staying ? REFUSED : try_choice(link, rank, &owner)) {
        case MOVED: crowd->chain.count--; break;
        case TURNED_AS_RING: crowd->chain.count = 0; break;
        case PUSHES:
            if (!join_chain(owner, link)) return false;
            break;
        case REFUSED:
            if (staying && walks_into_pack(link)) break;
            if (!tries_another(link)) {
                stay(link, rank);
                crowd->chain.count--;
            }
        }
    }
    return true;
}

static void push_through(pf_member *first) {
    pf_crowd *crowd = first->crowd;
    crowd->attempt++;
    if (join_chain(first, NULL) && work_off_chain(crowd, first->rank)) return;
    while (crowd->chain.count > 0) {
        const pf_chain_link *link = &crowd->chain.items[--crowd->chain.count];
        if (!link->member->swap && !pf_is_striding(link->member)) stay(link, first->rank);
    }
}

/* Most steps follow the member's own way into a cell that nobody claims, and need no chain. */
static bool walks_on(pf_member *member) {
    const pf_guidance *guidance = &member->guidance;
    if (member->phase != PF_TRAVELLING || member->size > 1 || member->patience.stalled ||
        member->patience.backing || member->pushed_by || member->rank == PF_LAST_RANK ||
        !guidance->is_on_way || guidance->ahead_count < 2 || member->crowd->cells_set_aside)
        return false;
    pf_point to = guidance->ahead[1].at;
    const pf_claims *claims = pf_claims_at(member->crowd, to);
    pf_path_point next;
    if (claims->by[PF_OWNER] || claims->by[PF_SLOT_HOLDER] || !pf_find_guidance(member) ||
        !pf_own_step(member, &next) || !pf_same_point(next.at, to) ||
        !pf_is_plain_step(member, to) || pf_must_wait_for_corridor(member) ||
        pf_partner_to_draw_out(member, to, true))
        return false;
    pf_note_progress(member);
    pf_stride stride = pf_stride_to(member, to, next.by_link);
    return pf_try_stride(member, &stride, &(double){0});
}

void pf_decide(pf_member *member) {
    if (member->swap) {
        pf_continue_swap(member->swap);
        return;
    }
    member->patience.tries++;
    review_phase(member);
    if (pf_is_at_rest(member)) return;
    if (member->anchored) {
        pf_set_due(member, INFINITY); /* at speed 0, until that changes */
        return;
    }
    if (member->agent->state == PF_STATE_WAITING) pf_consider_sharing(member);
    if (!walks_on(member)) push_through(member);
}
