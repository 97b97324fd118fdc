#include "core/swarm/formation.h"

#include "core/graph/circle.h"
#include "core/swarm/arrival.h"
#include "core/swarm/corridor.h"
#include "core/swarm/course.h"
#include "core/swarm/pack.h"
#include "core/swarm/retreat.h"
#include "core/swarm/right_of_way.h"
#include "core/swarm/slots.h"
#include "core/swarm/stalemate.h"

/* In radii: the widest gap within the part of a pack that is dealt slots. */
static const double WIDEST_GAP = 4;

/* A pile may be one layer high for so many radii in the pack's own radius. */
static const double RADII_PER_LAYER = 16;

/* A pack is dealt slots again once it has grown by this share, or has a pile of so many layers. */
static const double GROWTH = 0.03;
enum { TALL_PILE = 3 };

/* These keep a deal within a few milliseconds. The first is a pack's radius, in radii. */
enum { WIDEST_DEALT = 40, MOST_DEALT = 2048 };

typedef PF_ARRAY(pf_group_slot) slot_list;

/* Straight there, and no nearer to its target than its order allows. */
static bool can_walk_to(const pf_mover *mover, pf_vector slot) {
    pf_vector at = mover->body->at, target = pf_target_position(mover);
    pf_vector nearest = pf_lerp(at, slot, pf_share_nearest(at, slot, target));
    return pf_distance(nearest, target) >= pf_kept_distance(mover, &mover->order) &&
           pf_can_slide_to(mover, slot);
}

/* ---- Dealing */

static bool stays(const pf_mover *mover) {
    return mover->is_settled ? !mover->partial && !pf_is_target_wide(mover)
                             : pf_claims_spot(mover->body);
}

/* A target that can move may do so at once, so there the work grows with those who have arrived. */
static size_t most_dealt(const pf_mover *mover) {
    double radii = pf_pack_radius(mover) / mover->options.radius;
    return pf_must_watch(mover) ? (size_t)pf_lesser(256 + 4 * radii * radii, MOST_DEALT)
                                : MOST_DEALT;
}

/* Lists the members of a pack that a chain of near neighbours joins to the first. */
static bool gather(slot_list *list, size_t most) {
    const pf_mover *first = list->items[0].mover;
    pf_swarm *swarm = first->swarm;
    for (size_t i = 0; i < list->count && list->count < most; i++) {
        const pf_body *from = list->items[i].mover->body;
        size_t found = pf_hash_find(&swarm->hash, from->at, (1 + WIDEST_GAP) * from->radius);
        while (found-- > 0) {
            pf_mover *other = swarm->bodies.items[swarm->hash.found[found]].mover;
            if (other->visit == swarm->visits || !pf_is_same_pack(first, other) || stays(other) ||
                pf_stands_firm(other, first) || pf_under_way(&other->link) ||
                !pf_can_slide_to(other, from->at))
                continue;
            other->visit = swarm->visits;
            if (!PF_PUSH(pf_mover_memory(first), *list, ((pf_group_slot){other, {0, 0}})))
                return false;
        }
    }
    return true;
}

static void take_slot(pf_mover *mover, pf_vector slot) {
    if (!mover->is_settled) {
        pf_settle(mover, true);
        mover->state = PF_STATE_MOVING;
    }
    mover->slot = slot;
    mover->has_slot = true;
    mover->layer = 0;
    mover->least_remaining = INFINITY;
    mover->futile_legs = 0;
    pf_mover_interrupt(mover);
}

/* In a corridor, rows of slots would only make the pack longer. `least` is the radius of a circle
 * with the area of all the movers. */
static bool is_compact(const slot_list *list, double least) {
    pf_box box = pf_box_round(list->items[0].at, 0);
    for (size_t i = 1; i < list->count; i++) box = pf_box_with(box, list->items[i].at);
    return pf_distance(box.low, box.high) < 6 * least;
}

static bool deal(slot_list *list, const pf_mover *mover) {
    double squares = 0;
    for (size_t i = 0; i < list->count; i++)
        squares += list->items[i].mover->options.radius * list->items[i].mover->options.radius;
    double radius = sqrt(squares / (double)list->count);
    pf_slot_lattice lattice = {&mover->walls->terrain, mover->body->at, radius, mover};
    if (!pf_move_out(lattice.walls, &lattice.centre, radius)) return true;
    if (!pf_deal_lattice(list->items, list->count, lattice)) return false;
    bool is_worth_it = is_compact(list, sqrt(squares));
    for (const pf_group_slot *slot = list->items; slot < list->items + list->count; slot++) {
        slot->mover->layer = 0;
        if (is_worth_it && !pf_same_vector(slot->at, lattice.centre) &&
            can_walk_to(slot->mover, slot->at))
            take_slot(slot->mover, slot->at);
    }
    return true;
}

static pf_status arrange_pack(pf_mover *mover) {
    slot_list list = {0};
    mover->visit = ++mover->swarm->visits;
    bool has_memory = PF_PUSH(pf_mover_memory(mover), list, ((pf_group_slot){mover, {0, 0}})) &&
                      gather(&list, most_dealt(mover)) && deal(&list, mover);
    pf_note_deal(mover);
    pf_free(pf_mover_memory(mover), list.items);
    return has_memory ? PF_OK : PF_NO_MEMORY;
}

/* The game may move it by pushes or by setting its position, so this goes by where it was when
 * the chaser settled. */
static bool is_quarry_moving(const pf_mover *chaser) {
    const pf_mover *quarry = pf_quarry_of(chaser);
    return quarry &&
           (pf_walks(quarry->body) ||
            pf_distance(quarry->body->at, chaser->order.position) > chaser->options.radius / 4);
}

/* Whoever rests behind a mover that then leaves is stranded. That one may be on its way to a slot,
 * or not have seen yet that a way has opened or that its target has moved. */
static bool will_stay(pf_mover *mover) {
    if (mover->has_slot && pf_distance(mover->body->at, mover->slot) > pf_nearby(mover))
        return false;
    if (pf_awaits_route(mover)) return false;
    if (!mover->is_settled || !pf_unsettle_if_target_moved(mover)) return true;
    pf_mover_interrupt(mover);
    return false;
}

pf_status pf_settle_in_pack(pf_mover *mover, pf_mover *touched) {
    if (!will_stay(touched)) return PF_OK;
    double radius = mover->options.radius, pack_radius = pf_pack_radius(mover);
    double distance =
        mover->body->remaining + pf_greater(pf_arrival_distance(mover, &mover->order), 0);
    pf_settle(mover, true);
    if (distance <= pack_radius + radius || !touched->is_settled) return PF_OK;
    mover->layer = touched->layer + 1;
    bool piles_up = mover->layer * RADII_PER_LAYER * radius >= pack_radius &&
                    pf_has_pack_grown(mover, mover->layer < TALL_PILE ? GROWTH : 0);
    if (!piles_up || pack_radius > WIDEST_DEALT * radius || is_quarry_moving(touched)) return PF_OK;
    /* In a corridor a queue is the only shape, and nobody could get to another slot. */
    return pf_count_in_corridor(mover, touched) == 2 ? PF_OK : arrange_pack(mover);
}

/* ---- Trading */

/* By the squares of the distances, so that two short ways are better than one long one. */
static bool is_good_trade(const pf_mover *a, pf_vector a_slot, const pf_mover *b,
                          pf_vector b_slot) {
    double gain = pf_dot(pf_minus(a_slot, b_slot), pf_minus(b->body->at, a->body->at));
    return gain > 0.25 * a->options.radius * b->options.radius && !pf_stands_firm(b, a) &&
           can_walk_to(a, b_slot) && can_walk_to(b, a_slot);
}

/* To the game it is still the same order, so what is counted for that carries on. */
static pf_status order_to(pf_mover *mover, pf_vector position, pf_vector given) {
    uint64_t group = mover->group;
    uint32_t returns = mover->returns;
    pf_progress progress = mover->progress;
    pf_target order = mover->order;
    order.position = position;
    if (pf_mover_order(mover, &order) == PF_NO_MEMORY) return PF_NO_MEMORY;
    mover->group = group;
    mover->returns = returns;
    mover->progress = progress;
    mover->given.target = given;
    return PF_OK;
}

/* Two that are wedged gain nothing by trading, so they stop in time to try a retreat. */
bool pf_may_trade_orders(const pf_mover *a, const pf_mover *b) {
    return a->group && a->group == b->group &&
           a->progress.wasted_legs < PF_MOST_WASTED_LEGS / 2.0 && a->grid == b->grid &&
           !pf_is_same_pack(a, b) && !pf_retreats(a) && !pf_retreats(b);
}

bool pf_can_relay(const pf_mover *mover, const pf_mover *blocker) {
    const pf_body *own = mover->body, *other = blocker->body;
    pf_vector offset = pf_minus(other->at, own->at);
    /* A body shows its mover's old order until the first leg of the new one. */
    if (!pf_may_trade_orders(mover, blocker) || !blocker->legs || pf_stands_firm(blocker, mover) ||
        blocker->failure != PF_OK)
        return false;
    double distance = pf_length(offset), clearly = distance + own->radius / 2;
    /* One that it only brushes in leaving would be handed back the order that it has passed on. */
    if (pf_dot(own->heading, offset) < 0.5 * distance) return false;
    bool are_opposed = pf_dot(other->heading, offset) < -0.7 * distance &&
                       pf_lesser(own->remaining, other->remaining) > clearly;
    return are_opposed || other->remaining + clearly < own->remaining;
}

pf_status pf_trade_orders(pf_mover *a, pf_mover *b) {
    pf_vector position = a->order.position, given = a->given.target;
    if (order_to(a, b->order.position, b->given.target) != PF_OK) return PF_NO_MEMORY;
    /* A record and the returns go with the target, so trading back and forth is not progress. */
    double record = a->progress.record;
    a->progress.record = b->progress.record;
    b->progress.record = record;
    uint32_t returns = a->returns;
    a->returns = b->returns;
    b->returns = returns;
    return order_to(b, position, given);
}

pf_status pf_trade_slots(pf_mover *mover, pf_mover *blocker) {
    if (pf_may_trade_orders(mover, blocker) &&
        is_good_trade(mover, mover->order.position, blocker, blocker->order.position))
        return pf_trade_orders(mover, blocker);
    if (!mover->has_slot || !blocker->is_settled || !blocker->partial ||
        !pf_is_same_pack(mover, blocker))
        return PF_OK;
    pf_vector own = mover->slot, other = blocker->has_slot ? blocker->slot : blocker->body->at;
    if (!is_good_trade(mover, own, blocker, other)) return PF_OK;
    mover->slot = other;
    take_slot(blocker, own);
    return PF_OK;
}
