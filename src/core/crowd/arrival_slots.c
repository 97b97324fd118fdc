#include "core/crowd/arrival_slots.h"

#include "core/crowd/corridor.h"
#include "core/crowd/guidance.h"
#include "core/crowd/obstacles.h"
#include "core/crowd/schedule.h"
#include "core/crowd/shared_field.h"
#include "core/crowd/state.h"

enum { SMALL_PACK = 12 };

static const pf_target *target_of(const pf_member *member) { return &pf_plan_of(member)->target; }

pf_point pf_end_of_way(const pf_member *member) {
    if (!member->field) return member->destination;
    pf_point *known = &((pf_member *)member->agent->driven)->field_end;
    if (!known->x && pf_field_update(member->field) != PF_OK) return pf_place(member);
    for (pf_step step = {.at = pf_place(member)}; !known->x;)
        if (!pf_field_next(member->field, step.at, &step)) *known = step.at;
    return *known;
}

bool pf_share_target(const pf_member *a, const pf_member *b) {
    if (!a->has_way || !b->has_way || a->agent->team != b->agent->team) return false;
    return pf_same_goal(target_of(a), target_of(b)) ||
           pf_rects_meet(pf_cells_under(a, pf_end_of_way(a)), pf_cells_under(b, pf_end_of_way(b)));
}

static bool have_same_order(const pf_member *a, const pf_member *b) {
    return pf_same_goal(target_of(a), target_of(b)) && pf_same_options(target_of(a), target_of(b));
}

bool pf_are_sent_alike(const pf_member *a, const pf_member *b) {
    return pf_plan_of(a)->grid == pf_plan_of(b)->grid && have_same_order(a, b);
}

bool pf_are_fellows(const pf_member *a, const pf_member *b) {
    return pf_are_sent_alike(a, b) && pf_share_target(a, b);
}

static pf_right right_to(const pf_member *member, pf_point at) {
    const pf_target *target = target_of(member);
    if (!member->has_way || !pf_target_accepts(target, pf_terrain_of(member), at))
        return PF_BY_CHANCE;
    return target->kind == PF_TO_CELL && target->options.query.within < 1 ? PF_AS_THE_ONLY_ONE
                                                                          : PF_AS_ONE_OF_MANY;
}

static bool keeps_out(const pf_member *holder, const pf_member *member, pf_right right) {
    return pf_is_immovable(holder, member) || holder->slot.right >= right;
}

bool pf_is_in_pack(const pf_member *member, const pf_member *other) {
    if (!other || !other->slot.taken) return false;
    if (have_same_order(member, other) && pf_share_target(member, other)) return true;
    pf_point end =
        other->has_way && !pf_is_waiter(other) ? pf_end_of_way(member) : member->destination;
    bool holds_end =
        end.x && pf_rects_meet(pf_cells_under(other, other->slot.at), pf_cells_under(member, end));
    if (holds_end && !pf_is_waiter(other)) return keeps_out(other, member, right_to(member, end));
    /* One that is content with a stand-in, or with being near, may be in the way of one that is
     * not. */
    return pf_is_waiter(other) && pf_share_target(member, other);
}

bool pf_would_arrive_on(const pf_member *member, pf_point at) {
    return pf_same_point(at, member->destination) || right_to(member, at) != PF_BY_CHANCE;
}

/* ---- The queue */

void pf_join_queue(pf_member *member) {
    if (member->ticket) return;
    pf_crowd *crowd = member->crowd;
    member->ticket = ++crowd->tickets;
    member->queue_index = (uint32_t)crowd->queue.count++;
    crowd->queue.items[member->queue_index] = (pf_roster_entry){member->serial, member};
}

void pf_leave_queue(pf_member *member) {
    if (!member->ticket) return;
    pf_crowd *crowd = member->crowd;
    pf_roster_entry last = crowd->queue.items[--crowd->queue.count];
    pf_member *moved = last.member;
    crowd->queue.items[moved->queue_index = member->queue_index] = last;
    member->ticket = 0;
}

void pf_leave_queue_if_free(pf_member *member) {
    if (member->phase != PF_TRAVELLING) return;
    pf_point end = pf_end_of_way(member);
    if (end.x && !pf_rival(member, end, PF_SLOT_HOLDER)) pf_leave_queue(member);
}

/* ---- Taking a slot */

void pf_finish_plan(pf_member *member) {
    pf_plan *plan = pf_plan_of(member);
    if (plan->way.path) plan->way.passed = plan->limit;
}

void pf_take_slot(pf_member *member, pf_point at, uint32_t remoteness) {
    pf_field *field = target_of(member)->field;
    pf_stop_sharing(member);
    pf_drop_slot(member);
    for (pf_member *holder; (holder = pf_rival(member, at, PF_SLOT_HOLDER));) {
        pf_drop_slot(holder);
        pf_wake(holder);
    }
    member->slot = (pf_slot){true,       false,
                             at,         right_to(member, at),
                             remoteness, .field_cost = field ? pf_field_cost(field, at) : 0};
    pf_claim_cells(member, at, PF_SLOT_HOLDER);
    const pf_grid *grid = pf_plan_of(member)->grid;
    member->crowd->uses_niches |=
        !grid->built ||
        pf_count_bits(grid->terrain.moves[pf_cell_at(&grid->terrain.shape, at)]) < 2;
    if (remoteness) pf_join_queue(member);
    pf_forget_guidance(member);
    pf_finish_plan(member);
    member->patience.stalled = 0;
    member->patience.stalled_since = pf_clock(member->crowd);
    member->patience.record = pf_is_settled(member) ? 0 : PF_NO_COST;
}

void pf_drop_slot(pf_member *member) {
    if (!member->slot.taken) return;
    pf_withdraw(member, member->slot.at, PF_SLOT_HOLDER);
    member->slot = (pf_slot){0};
    pf_forget_guidance(member);
}

bool pf_take_slot_here(pf_member *member) {
    pf_point at = pf_place(member);
    pf_right right = right_to(member, at);
    pf_rect cells = pf_cells_under(member, at);
    PF_EACH_POINT(cell, cells) {
        const pf_member *holder = pf_claims_at(member->crowd, cell)->by[PF_SLOT_HOLDER];
        if (!holder || member->anchored || (member->group && holder->group == member->group))
            continue;
        if (holder->slot.right >= right) return false;
    }
    pf_take_slot(member, at, 0);
    return true;
}

/* ---- Leaving */

static double distance(const pf_member *member, pf_point a, pf_point b) {
    return sqrt((double)pf_squared_distance(pf_terrain_of(member)->shape.lattice, a, b));
}

static bool can_move_up(const pf_member *waiter, pf_point to) {
    return waiter->agent->speed > 0 && !waiter->swap &&
           pf_plan_update_sources(pf_plan_of(waiter)) == PF_OK &&
           pf_check_footing(pf_plan_of(waiter)->grid, to) == PF_OK;
}

/* Other waiters may stand where a large one would arrive. They make way. */
static bool can_arrive(const pf_member *waiter, pf_point at) {
    if (!can_move_up(waiter, at)) return false;
    pf_rect cells = pf_cells_under(waiter, at);
    PF_EACH_POINT(cell, cells) {
        const pf_member *holder = pf_claims_at(waiter->crowd, cell)->by[PF_SLOT_HOLDER];
        if (holder && holder != waiter && (!pf_is_waiter(holder) || holder->anchored)) return false;
    }
    return true;
}

/* The cell that a waiter could arrive on, now that `freed` is free; (0, 0) for none. */
static pf_point goal_within(const pf_member *waiter, pf_rect freed) {
    pf_point end = waiter->field ? waiter->field_end : waiter->destination,
             corner = {freed.left, freed.top};
    if (end.x && pf_rects_meet(pf_cells_under(waiter, end), freed) && can_arrive(waiter, end))
        return end;
    bool is_exact =
        target_of(waiter)->kind == PF_TO_CELL && target_of(waiter)->options.query.within < 1;
    bool fits = !is_exact && pf_plan_update_sources(pf_plan_of(waiter)) == PF_OK &&
                pf_would_arrive_on(waiter, corner);
    return fits && can_arrive(waiter, corner) ? corner : (pf_point){0, 0};
}

/* In a corridor each that leaves pushes the others off their slots, so there they need none. */
static bool is_candidate(const pf_member *member, pf_rect freed, bool is_in_corridor) {
    return (pf_is_waiter(member) || (is_in_corridor && member->phase == PF_TRAVELLING)) &&
           goal_within(member, freed).x;
}

/* First come, first served. But in a large pack, one that would have to work its way in from the
 * edge lets some who are nearer go first. */
static pf_member *next_in_turn(const pf_member *leaver, pf_point at) {
    const pf_crowd *crowd = leaver->crowd;
    pf_rect freed = pf_cells_under(leaver, at);
    bool is_in_corridor = pf_plan_of(leaver)->grid->built && pf_is_narrow(leaver, at);
    size_t rivals = 0;
    for (size_t i = 0; i < crowd->queue.count; i++)
        rivals += is_candidate(crowd->queue.items[i].member, freed, is_in_corridor);
    pf_member *next = NULL;
    double least = INFINITY;
    for (size_t i = 0; rivals && i < crowd->queue.count; i++) {
        pf_member *waiter = crowd->queue.items[i].member;
        double steps = distance(waiter, pf_place(waiter), pf_rect_nearest(freed, pf_place(waiter)));
        /* One that is pinned may have others that are pinned in its way. */
        double per_step =
            waiter->anchored ? (double)crowd->tickets : fmax((double)rivals - SMALL_PACK, 0);
        double turn = (double)waiter->ticket + steps * per_step;
        if (turn < least && waiter != leaver && is_candidate(waiter, freed, is_in_corridor))
            least = turn, next = waiter;
    }
    return next;
}

static bool would_close_up(const pf_member *waiter, pf_slot slot) {
    const pf_target *target = target_of(waiter);
    if (waiter->anchored ||
        waiter->slot.remoteness <= slot.remoteness + PF_REMOTENESS_OF_CELL / 3 ||
        !pf_is_settled(waiter) || !can_move_up(waiter, slot.at) ||
        pf_rival(waiter, slot.at, PF_SLOT_HOLDER) ||
        (waiter->size == 1 && pf_cost_between(pf_graph_of(pf_terrain_of(waiter)), waiter->slot.at,
                                              slot.at, false) == PF_NO_COST))
        return false;
    /* The slot may be of another pack. */
    return target->field ? pf_field_cost(target->field, slot.at) <=
                               pf_field_cost(target->field, waiter->slot.at)
                         : distance(waiter, slot.at, target->cell) <
                               distance(waiter, waiter->slot.at, target->cell);
}

/* Of the waiters that would close up into a slot that `leaver` had, the one that has waited
 * longest. */
static pf_member *next_beside(const pf_member *leaver, pf_slot slot) {
    pf_member *oldest = NULL;
    pf_rect around = pf_cells_around(leaver, slot.at);
    PF_EACH_POINT(cell, around) {
        pf_member *other = pf_claims_at(leaver->crowd, cell)->by[PF_SLOT_HOLDER];
        if (pf_is_waiter(other) && (!oldest || other->ticket < oldest->ticket) &&
            would_close_up(other, slot))
            oldest = other;
    }
    return oldest;
}

/* Returns the slot that the heir has left. */
static pf_slot hand_over(pf_member *heir, pf_point at, uint32_t remoteness) {
    pf_slot left = heir->slot;
    pf_take_slot(heir, at, remoteness);
    heir->slot.is_reserved = remoteness == 0;
    pf_update_phase(heir);
    return left;
}

void pf_leave_slot(pf_member *member) {
    pf_slot slot = member->slot;
    pf_drop_slot(member);
    if (!slot.taken) return;
    pf_rect freed = pf_cells_under(member, slot.at);
    pf_member *heir = slot.remoteness ? NULL : next_in_turn(member, slot.at);
    /* The others can get on only once it is out of their way. */
    if (heir) member->rank = member->serial & 0x3FFF;
    if (heir) slot = hand_over(heir, goal_within(heir, freed), 0), member = heir;
    while (slot.remoteness && (heir = next_beside(member, slot)))
        slot = hand_over(heir, slot.at, slot.remoteness);
}

void pf_cede_slot(pf_member *heir, pf_member *fellow) {
    pf_join_queue(fellow);
    hand_over(fellow, heir->slot.at, 0);
    pf_update_phase(heir);
}
