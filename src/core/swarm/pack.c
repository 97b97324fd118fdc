#include "core/swarm/pack.h"

#include "core/swarm/arrival.h"

/* Areas are whole numbers, so that adding and taking away leaves no error. */
static const double AREA_UNITS = 4096;

/* The share of the ground that circles cover when they come to rest as they please. */
static const double DENSITY = 0.68;

static int64_t area_of(const pf_mover *mover) {
    return (int64_t)(mover->options.radius * mover->options.radius * AREA_UNITS + 1);
}

pf_pack_count *pf_pack_count_of(const pf_mover *mover) {
    return &mover->swarm->packs[pf_hash_cell(mover->pack, PF_PACK_COUNTS)];
}

static uint32_t key_of(const pf_mover *mover) {
    const pf_target *order = &mover->order;
    if (order->quarry) return (uint32_t)order->quarry->mover->plan.request.serial << 16;
    pf_point cell = mover->plan.target.cell;
    return order->field ? 0 : ((uint32_t)cell.y << 16) + (uint32_t)cell.x;
}

void pf_enter_pack(pf_mover *mover) {
    if (!mover->swarm || mover->order.kind == PF_TO_NOWHERE) return;
    mover->pack = key_of(mover);
    pf_pack_count_of(mover)->members++;
}

void pf_vacate_pack(const pf_mover *mover) {
    if (mover->swarm && pf_pack_count_of(mover)->settled_area)
        pf_pack_count_of(mover)->is_vacated = mover->swarm->has_vacancy = true;
}

/* Jostling can leave a pack with nobody exactly on its target, so beside it counts too. */
static bool is_at_front(const pf_mover *mover) {
    if (!mover->is_settled) return pf_claims_spot(mover->body);
    if (!mover->partial) return true;
    if (mover->order.field) return mover->field_cost <= 1;
    pf_vector at = mover->body->at;
    double distance = pf_stops_short(mover) ? pf_distance(at, pf_destination_of(mover))
                                            : pf_distance_from_target(mover, at);
    return distance < 2 * mover->options.radius;
}

void pf_quit_pack(pf_mover *mover) {
    bool was_at_front = is_at_front(mover);
    pf_unsettle(mover);
    if (!mover->swarm || mover->order.kind == PF_TO_NOWHERE) return;
    pf_pack_count *count = pf_pack_count_of(mover);
    count->dealt_area -= count->dealt_area > area_of(mover) ? area_of(mover) : count->dealt_area;
    if (--count->members && was_at_front) pf_vacate_pack(mover);
    if (!count->members) *count = (pf_pack_count){0};
}

void pf_count_settled(const pf_mover *mover, int change) {
    if (!mover->swarm) return;
    pf_pack_count *count = pf_pack_count_of(mover);
    count->settled_area += change * area_of(mover);
    if (change < 0 && count->settled_area < count->dealt_area / 4) count->dealt_area = 0;
}

bool pf_has_pack_grown(const pf_mover *mover, double share) {
    const pf_pack_count *count = pf_pack_count_of(mover);
    return (double)count->settled_area > (double)count->dealt_area * (1 + share);
}

void pf_note_deal(const pf_mover *mover) {
    pf_pack_count *count = pf_pack_count_of(mover);
    count->dealt_area = count->settled_area;
}

uint32_t pf_pack_size(const pf_mover *mover) {
    return mover->swarm ? pf_pack_count_of(mover)->members : 1;
}

double pf_pack_radius(const pf_mover *mover) {
    return sqrt((double)pf_pack_count_of(mover)->settled_area / (AREA_UNITS * DENSITY));
}

bool pf_is_same_pack(const pf_mover *a, const pf_mover *b) {
    const pf_target *p = &a->order, *q = &b->order;
    if (p->kind != q->kind || p->field != q->field || p->quarry != q->quarry) return false;
    double room = 0.98 * (a->options.radius + b->options.radius);
    return p->kind != PF_TO_CELL || pf_square(pf_minus(p->position, q->position)) < room * room;
}

void pf_close_up_packs(pf_swarm *swarm) {
    for (size_t i = 0; i < swarm->bodies.count; i++) {
        pf_mover *mover = swarm->bodies.items[i].mover;
        if (!mover || !pf_pack_count_of(mover)->is_vacated) continue;
        mover->returns = 0;
        if (!mover->is_settled || !mover->partial) continue;
        pf_unsettle(mover);
        pf_mover_wake(mover);
    }
    for (size_t i = 0; i < PF_PACK_COUNTS; i++) swarm->packs[i].is_vacated = false;
    swarm->has_vacancy = false;
}
