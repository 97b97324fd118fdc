#include "core/geom/cell_set.h"

#include "core/geom/xy.h"

enum { STRIPS_PER_ROW = PF_MAX_SIDE / PF_STRIP_CELLS + 1, FEWEST_SLOTS = 8 };

/* Both tables are at most half full. */
static size_t slots_for(size_t entries) {
    size_t slots = FEWEST_SLOTS;
    while (slots < 2 * entries) slots *= 2;
    return slots;
}

/* ---- Strips */

static uint32_t strip_key(pf_point at) {
    return (uint32_t)at.y * STRIPS_PER_ROW + (uint32_t)at.x / PF_STRIP_CELLS;
}

static uint64_t bit_of(pf_point at) { return (uint64_t)1 << (uint32_t)at.x % PF_STRIP_CELLS; }

/* Where the strip is or would go. */
static pf_strip *find_strip(const pf_cell_set *set, uint32_t key) {
    size_t slot = pf_hash_cell(key, set->strip_slots);
    while (set->strips[slot].key != key && set->strips[slot].key)
        slot = (slot + 1) & (set->strip_slots - 1);
    return &set->strips[slot];
}

static void set_bits(pf_cell_set *set, uint32_t key, uint64_t bits) {
    pf_strip *strip = find_strip(set, key);
    set->strip_count += !strip->key;
    *strip = (pf_strip){strip->bits | bits, key};
}

/* Strips that have lost all their cells are dropped here. */
static bool reserve_strips(pf_cell_set *set, size_t extra) {
    if (2 * (set->strip_count + extra) <= set->strip_slots) return true;
    pf_strip *old = set->strips;
    size_t old_slots = set->strip_slots, live = 0;
    for (size_t i = 0; i < old_slots; i++) live += old[i].bits != 0;
    size_t slots = slots_for(live + live / 2 + extra);
    pf_strip *strips = pf_allocate_zeroed(set->memory, slots * sizeof *strips);
    if (!strips) return false;
    set->strips = strips;
    set->strip_slots = slots;
    set->strip_count = 0;
    for (size_t i = 0; i < old_slots; i++)
        if (old[i].bits) set_bits(set, old[i].key, old[i].bits);
    pf_free(set->memory, old);
    return true;
}

bool pf_set_has(const pf_cell_set *set, pf_point at) {
    return pf_rect_has(set->bounds, at) && (find_strip(set, strip_key(at))->bits & bit_of(at));
}

/* ---- Places */

static size_t home_of(const pf_cell_set *set, pf_point at) {
    return pf_hash_cell(pf_xy_of(at), set->place_slots);
}

static size_t find_place(const pf_cell_set *set, pf_point at) {
    size_t slot = home_of(set, at);
    while (set->places[slot] && !pf_same_point(set->cells.items[set->places[slot] - 1], at))
        slot = (slot + 1) & (set->place_slots - 1);
    return slot;
}

static bool reserve_places(pf_cell_set *set, size_t total) {
    if (set->places && 2 * total <= set->place_slots) return true;
    size_t slots = slots_for(total);
    uint32_t *places = pf_allocate_zeroed(set->memory, slots * sizeof *places);
    if (!places) return false;
    pf_free(set->memory, set->places);
    set->places = places;
    set->place_slots = slots;
    for (size_t i = 0; i < set->cells.count; i++)
        places[find_place(set, set->cells.items[i])] = (uint32_t)i + 1;
    return true;
}

/* Moves back the entries that were pushed past the slot. */
static void vacate_place(pf_cell_set *set, size_t hole) {
    size_t mask = set->place_slots - 1;
    for (size_t slot = (hole + 1) & mask; set->places[slot]; slot = (slot + 1) & mask) {
        size_t home = home_of(set, set->cells.items[set->places[slot] - 1]);
        if (((slot - home) & mask) < ((slot - hole) & mask)) continue;
        set->places[hole] = set->places[slot];
        hole = slot;
    }
    set->places[hole] = 0;
}

bool pf_set_make_index(pf_cell_set *set) { return reserve_places(set, set->cells.count); }

size_t pf_set_index_of(const pf_cell_set *set, pf_point member) {
    PF_ASSERT(set->places && pf_set_has(set, member));
    return set->places[find_place(set, member)] - 1;
}

/* ---- Lifetime */

pf_cell_set *pf_set_new(pf_memory *memory) {
    pf_cell_set *set = pf_allocate(memory, sizeof *set);
    if (set) *set = (pf_cell_set){.memory = memory, .references = 1, .bounds = PF_EMPTY_RECT};
    return set;
}

pf_cell_set *pf_set_retain(pf_cell_set *set) {
    set->references++;
    return set;
}

void pf_set_release(pf_cell_set *set) {
    if (!set || --set->references) return;
    pf_free(set->memory, set->cells.items);
    pf_free(set->memory, set->strips);
    pf_free(set->memory, set->places);
    pf_free(set->memory, set);
}

static void *duplicate(pf_memory *memory, const void *block, size_t size, bool *succeeded) {
    void *copy = size ? pf_allocate(memory, size) : NULL;
    *succeeded &= copy || !size;
    return copy ? memcpy(copy, block, size) : NULL;
}

static bool unshare(pf_cell_set **shared) {
    const pf_cell_set *old = *shared;
    if (old->references == 1) return true;
    pf_memory *memory = old->memory;
    bool copied = true;
    pf_cell_set *set = duplicate(memory, old, sizeof *set, &copied);
    if (!set) return false;
    set->references = 1;
    set->cells.capacity = old->cells.count;
    set->cells.items =
        duplicate(memory, old->cells.items, old->cells.count * sizeof(pf_point), &copied);
    set->strips = duplicate(memory, old->strips, old->strip_slots * sizeof(pf_strip), &copied);
    set->places = duplicate(memory, old->places, old->place_slots * sizeof(uint32_t), &copied);
    pf_set_release(copied ? *shared : set);
    if (copied) *shared = set;
    return copied;
}

/* ---- Changes */

bool pf_set_reserve(pf_cell_set *set, size_t cells, size_t strips) {
    size_t total = set->cells.count + cells;
    return PF_RESERVE(set->memory, set->cells, total) && reserve_strips(set, strips) &&
           (!set->places || reserve_places(set, total));
}

void pf_set_add_strip(pf_cell_set *set, pf_point first, uint64_t bits) {
    PF_ASSERT(bits && !set->places && first.x % PF_STRIP_CELLS == 0);
    set_bits(set, strip_key(first), bits);
    pf_rect span = {first.x + (int32_t)pf_lowest_bit(bits), first.y,
                    first.x + (int32_t)pf_highest_bit(bits), first.y};
    set->bounds = pf_rect_union(set->bounds, span);
    pf_point *next = &set->cells.items[set->cells.count];
    /* A run at a time, which the compiler writes by vectors. Adding its lowest bit clears a run. */
    for (uint64_t after; bits; bits &= after) {
        after = bits + (bits & -bits);
        int32_t start = (int32_t)pf_lowest_bit(bits);
        int32_t length = (after ? (int32_t)pf_lowest_bit(after) : PF_STRIP_CELLS) - start;
        for (int32_t i = 0; i < length; i++) next[i] = (pf_point){first.x + start + i, first.y};
        next += length;
    }
    set->cells.count = (size_t)(next - set->cells.items);
}

static void add_cell(pf_cell_set *set, pf_point at) {
    PF_ASSERT(at.x >= 1 && at.x <= PF_MAX_SIDE && at.y >= 1 && at.y <= PF_MAX_SIDE);
    set_bits(set, strip_key(at), bit_of(at));
    set->bounds = pf_rect_union(set->bounds, pf_rect_at(at));
    if (set->places) set->places[find_place(set, at)] = (uint32_t)set->cells.count + 1;
    set->cells.items[set->cells.count++] = at;
    set->additions++;
}

bool pf_set_add(pf_cell_set **set, pf_points cells) {
    size_t missing = 0, strips = 0;
    uint32_t last_key = 0;
    for (size_t i = 0; i < cells.count; i++) {
        if (pf_set_has(*set, cells.items[i])) continue;
        missing++;
        strips += strip_key(cells.items[i]) != last_key;
        last_key = strip_key(cells.items[i]);
    }
    if (!missing) return true;
    if (!unshare(set) || !pf_set_reserve(*set, missing, strips)) return false;
    for (size_t i = 0; i < cells.count; i++)
        if (!pf_set_has(*set, cells.items[i])) add_cell(*set, cells.items[i]);
    return true;
}

static void remove_cell(pf_cell_set *set, pf_point at) {
    find_strip(set, strip_key(at))->bits &= ~bit_of(at);
    size_t slot = find_place(set, at);
    uint32_t place = set->places[slot];
    pf_point last = set->cells.items[set->cells.count - 1];
    set->places[find_place(set, last)] = place;
    set->cells.items[place - 1] = last;
    set->cells.count--;
    vacate_place(set, slot);
    set->removals++;
}

bool pf_set_remove(pf_cell_set **set, pf_points cells) {
    if (cells.set == *set) return pf_set_clear(set);
    for (size_t i = 0; i < cells.count; i++) {
        if (!pf_set_has(*set, cells.items[i])) continue;
        /* Only the first removal can fail. */
        if (!unshare(set) || !pf_set_make_index(*set)) return false;
        remove_cell(*set, cells.items[i]);
    }
    return true;
}

bool pf_set_clear(pf_cell_set **set) {
    if (!(*set)->cells.count) return true;
    pf_cell_set *empty = pf_set_new((*set)->memory);
    if (!empty) return false;
    empty->additions = (*set)->additions;
    empty->removals = (*set)->removals + (*set)->cells.count;
    pf_set_release(*set);
    *set = empty;
    return true;
}

/* ---- Scans */

static int32_t strip_start(int32_t x) { return x & -PF_STRIP_CELLS; }

pf_scan pf_points_in(pf_points points, pf_rect area) {
    enum { POINTS_PER_LOOK_UP = 4 };
    if (!points.set) return (pf_scan){.points = points, .area = area};
    area = pf_rect_overlap(area, points.set->bounds);
    if (pf_rect_empty(area)) return (pf_scan){0};
    pf_rect strips = {area.left / PF_STRIP_CELLS, area.top, area.right / PF_STRIP_CELLS,
                      area.bottom};
    if (points.count <= pf_rect_area(strips) * POINTS_PER_LOOK_UP) points.set = NULL;
    return (pf_scan){.points = points,
                     .area = area,
                     .strip = {strip_start(area.left) - PF_STRIP_CELLS, area.top}};
}

static bool load_next_strip(pf_scan *scan) {
    pf_rect area = scan->area;
    pf_point *strip = &scan->strip;
    strip->x += PF_STRIP_CELLS;
    if (strip->x > area.right) *strip = (pf_point){strip_start(area.left), strip->y + 1};
    if (strip->y > area.bottom) return false;
    scan->bits = find_strip(scan->points.set, strip_key(*strip))->bits &
                 UINT64_MAX << pf_max(area.left - strip->x, 0) &
                 UINT64_MAX >> pf_max(strip->x + PF_STRIP_CELLS - 1 - area.right, 0);
    return true;
}

bool pf_scan_next(pf_scan *scan) {
    if (!scan->points.set) {
        while (scan->next < scan->points.count)
            if (pf_rect_has(scan->area, scan->at = scan->points.items[scan->next++])) return true;
        return false;
    }
    while (!scan->bits)
        if (!load_next_strip(scan)) return false;
    scan->at = (pf_point){scan->strip.x + (int32_t)pf_lowest_bit(scan->bits), scan->strip.y};
    scan->bits &= scan->bits - 1;
    return true;
}
