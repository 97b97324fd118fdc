#include "core/swarm/slots.h"

#include <stdlib.h>

#include "core/graph/circle.h"
#include "core/swarm/arrival.h"

/* Between two centres, in radii. */
static const double SPACING = 2.3;

static const double ROW_HEIGHT = 0.866; /* of hexagons that are 1 apart */

/* Of a slot's distance from a pack's target, against that from the centre. */
static const double TARGET_WEIGHT = 8;

/* A position, and where it lies along the axis that is being sorted by. */
typedef struct {
    pf_group_slot slot;
    double key;
    size_t index;
} ranked;

typedef struct {
    pf_slot_lattice lattice;
    pf_swarm *swarm;
    double spacing;
    pf_heap frontier;
    uint32_t *seen; /* a hash set of lattice points */
    size_t capacity;
} flood;

/* ---- Finding the places: the nearest points of the lattice that a flood gets to */

enum { LATTICE_MIDDLE = 1 << 15 };

static pf_vector lattice_position(const flood *f, uint32_t point) {
    pf_vector offset = {(double)(point & 0xFFFF) - LATTICE_MIDDLE,
                        (double)(point >> 16) - LATTICE_MIDDLE};
    if (f->lattice.member)
        offset = (pf_vector){offset.x + (point >> 16 & 1) / 2.0, offset.y * ROW_HEIGHT};
    return pf_along(f->lattice.centre, offset, f->spacing);
}

static void visit(flood *f, uint32_t point) {
    size_t i = pf_hash_cell(point, f->capacity);
    while (f->seen[i] && f->seen[i] != point) i = (i + 1) % f->capacity;
    if (f->seen[i] || !point) return;
    f->seen[i] = point;
    pf_vector at = lattice_position(f, point);
    double cost = pf_distance(at, f->lattice.centre);
    if (f->lattice.member) cost += TARGET_WEIGHT * pf_distance_from_target(f->lattice.member, at);
    pf_heap_push(&f->frontier, (pf_heap_entry){pf_sortable_bits(cost), point, point});
}

static bool is_covered(const flood *f, pf_vector at) {
    pf_swarm *swarm = f->swarm;
    for (size_t i = pf_hash_find(&swarm->hash, at, f->lattice.radius); i-- > 0;) {
        const pf_body *body = &swarm->bodies.items[swarm->hash.found[i]];
        if (body->mover->visit != swarm->visits && !pf_walks(body) &&
            pf_distance(body->at, at) < pf_least_distance(body->radius, f->lattice.radius))
            return true;
    }
    return false;
}

static size_t most_flooded(size_t count) { return 2 * count + 16; }

/* Returns how many there is room for. */
static size_t find_places(flood *f, ranked *places, size_t count) {
    static const uint32_t steps[] = {1, 1U << 16, (uint32_t)-1, (uint32_t) - (1 << 16)};
    size_t found = 0;
    visit(f, (uint32_t)LATTICE_MIDDLE << 16 | LATTICE_MIDDLE);
    for (size_t left = most_flooded(count); found < count && f->frontier.count && left; left--) {
        uint32_t point = pf_heap_pop(&f->frontier).item;
        pf_vector at = places[found].slot.at = lattice_position(f, point);
        found += !f->lattice.member || !is_covered(f, at);
        for (unsigned i = 0; i < 4; i++) {
            pf_hit hit;
            if (!pf_cast(f->lattice.walls, at, lattice_position(f, point + steps[i]),
                         f->lattice.radius, &hit))
                visit(f, point + steps[i]);
        }
    }
    return found;
}

/* Only a lattice that lies on the cells gets round the bends of narrow corridors. This starts the
 * flood afresh on one, unless the circle does not fit on its centre. */
static bool align_with_cells(flood *f) {
    int32_t size = pf_planning_size(f->lattice.radius);
    pf_vector offset = {(size - 1) / 2.0, (size - 1) / 2.0};
    pf_vector centre =
        pf_plus(pf_vector_of(pf_cell_holding(pf_minus(f->lattice.centre, offset))), offset);
    if (!pf_fits(f->lattice.walls, centre, f->lattice.radius)) return false;
    f->lattice.centre = centre;
    f->spacing = size;
    f->frontier.count = 0;
    memset(f->seen, 0, f->capacity * sizeof *f->seen);
    return true;
}

/* ---- Dealing them: both lists are halved along the same axes, again and again */

static int by_key(const void *first, const void *second) {
    const ranked *a = first, *b = second;
    if (a->key != b->key) return a->key < b->key ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static void sort_along(ranked *items, size_t count, pf_vector axis) {
    for (size_t i = 0; i < count; i++) {
        items[i].key = pf_dot(items[i].slot.at, axis);
        items[i].index = i;
    }
    qsort(items, count, sizeof *items, by_key);
}

/* NOLINTNEXTLINE(misc-no-recursion): each call has half as many */
static void match(ranked *movers, ranked *places, size_t count) {
    if (count < 2) return;
    pf_box box = pf_box_round(movers[0].slot.at, 0);
    for (size_t i = 1; i < count; i++) box = pf_box_with(box, movers[i].slot.at);
    bool is_wide = box.high.x - box.low.x > box.high.y - box.low.y;
    pf_vector axis = is_wide ? (pf_vector){1, 1e-3} : (pf_vector){1e-3, 1};
    sort_along(movers, count, axis);
    sort_along(places, count, axis);
    match(movers, places, count / 2);
    match(movers + count / 2, places + count / 2, count - count / 2);
}

bool pf_deal_lattice(pf_group_slot *slots, size_t count, pf_slot_lattice lattice) {
    const pf_mover *first = slots[0].mover;
    pf_memory *memory = pf_mover_memory(first);
    flood *f = &(flood){lattice, first->swarm, SPACING * pf_greater(lattice.radius, 0.05),
                        .capacity = 4 * most_flooded(count) + 2};
    f->seen = pf_allocate_zeroed(memory, f->capacity * sizeof *f->seen);
    ranked *movers = pf_allocate_zeroed(memory, 2 * count * sizeof *movers);
    bool has_room = f->seen && movers && PF_RESERVE(memory, f->frontier, f->capacity);
    if (has_room) {
        ranked *places = movers + count;
        size_t found = find_places(f, places, count);
        if (found < count && !lattice.member && align_with_cells(f))
            found = find_places(f, places, count);
        for (size_t i = found; i < count; i++) places[i].slot.at = f->lattice.centre;
        for (size_t i = 0; i < count; i++)
            movers[i].slot = (pf_group_slot){slots[i].mover, slots[i].mover->body->at};
        match(movers, places, count);
        for (size_t i = 0; i < count; i++)
            slots[i] = (pf_group_slot){movers[i].slot.mover, places[i].slot.at};
    }
    pf_free(memory, f->seen);
    pf_free(memory, movers);
    pf_free(memory, f->frontier.items);
    return has_room;
}

pf_status pf_deal_slots(pf_group_slot *slots, size_t count, pf_vector target, uint64_t *group) {
    pf_mover *widest = slots[0].mover;
    pf_swarm *swarm = widest->swarm;
    bool is_repeat = widest->group != 0;
    *group = widest->group;
    swarm->visits++;
    for (size_t i = 0; i < count; i++) {
        pf_mover *mover = slots[i].mover;
        if (mover->visit == swarm->visits) return PF_OCCUPIED;
        mover->visit = swarm->visits;
        is_repeat &= mover->group == *group && pf_same_vector(mover->sent_to, target);
        if (mover->options.radius > widest->options.radius) widest = mover;
    }
    for (size_t i = 0; i < count; i++)
        slots[i].at = is_repeat ? slots[i].mover->order.position : target;
    if (is_repeat) return PF_OK;

    *group = ++swarm->groups;
    const pf_terrain *terrain = &widest->walls->terrain;
    double radius = widest->options.radius;
    if (pf_grid_update(widest->walls) != PF_OK) return PF_NO_MEMORY;
    if (!pf_is_position_inside(&terrain->shape, target) || !pf_move_out(terrain, &target, radius))
        return PF_OK;
    pf_slot_lattice lattice = {terrain, target, radius, NULL};
    return pf_deal_lattice(slots, count, lattice) ? PF_OK : PF_NO_MEMORY;
}
