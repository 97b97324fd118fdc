#include "core/swarm/swarm.h"

#include "core/swarm/arrival.h"
#include "core/swarm/motion.h"
#include "core/swarm/pack.h"
#include "core/swarm/stalemate.h"

enum {
    MOST_SLICES = 2048,
    LEGS_PER_SLICE = 16,
    MOST_CACHED = 512,    /* movers; for more, prefetching pays */
    MOST_UNSORTED = 8192, /* and for more than these, sorting the bodies does */
    LEGS_PER_SORT = 64,
    SORTS_PER_TURNOVER = 4, /* while as many join as it has */
    PREFETCH_AHEAD = 12,    /* bodies, of which about two choose a leg */
    NEIGHBOURS_AHEAD = 512,
    FARTHEST_HASHED = 1 << 20, /* see pf_hash_find */
};

pf_swarm *pf_swarm_new(pf_grid *grid, pf_planner *planner) {
    pf_swarm *swarm = pf_allocate_zeroed(pf_grid_memory(grid), sizeof *swarm);
    if (!swarm) return NULL;
    swarm->grid = pf_grid_retain(grid);
    swarm->planner = planner;
    return swarm;
}

void pf_swarm_free(pf_swarm *swarm) {
    pf_grid *grid = swarm->grid;
    pf_memory *memory = pf_grid_memory(grid);
    for (size_t i = swarm->bodies.count; i-- > 0;)
        if (swarm->bodies.items[i].mover) pf_swarm_remove(swarm->bodies.items[i].mover);
    pf_free(memory, swarm->bodies.items);
    pf_free(memory, swarm->roster.entries.items);
    pf_free(memory, swarm->listed.items);
    pf_free(memory, swarm->awake.items);
    pf_free(memory, swarm->planes.items);
    pf_free(memory, swarm->contacts.items);
    pf_free(memory, swarm->nearest.items);
    pf_free(memory, swarm->grids.items);
    pf_hash_free(&swarm->hash, memory);
    pf_free(memory, swarm);
    pf_grid_release(grid);
}

/* ---- Members */

static void add_to_hash(pf_swarm *swarm, uint32_t index) {
    const pf_body *body = &swarm->bodies.items[index];
    pf_hash_add(&swarm->hash, index, pf_middle_of_leg(body), pf_body_extent(body));
}

/* Moves the body at each index to `places[index]`, and uses that array up. */
static void permute(pf_body *bodies, uint32_t *places, size_t count) {
    for (size_t i = 0; i < count; i++)
        while (places[i] != i) {
            uint32_t to = places[i];
            pf_body displaced = bodies[to];
            bodies[to] = bodies[i];
            bodies[i] = displaced;
            places[i] = places[to];
            places[to] = to;
        }
}

/* Puts the bodies in the order that the hash's `found` has for them, closes the gaps, and makes
 * again all that refers to bodies by their indexes. */
static void renumber(pf_swarm *swarm) {
    pf_body *bodies = swarm->bodies.items;
    uint32_t *places = swarm->awake.items, *listed = swarm->listed.items;
    uint32_t next_gap = (uint32_t)swarm->count;
    for (uint32_t i = 0; i < swarm->count; i++) places[swarm->hash.found[i]] = i;
    for (size_t i = 0, kept = 0; i < swarm->bodies.count; i++) {
        if (swarm->roster.entries.items[i].member) listed[kept++] = places[listed[i]];
        if (!bodies[i].mover) places[i] = next_gap++;
    }
    permute(bodies, places, swarm->bodies.count);
    pf_roster_close_gaps(&swarm->roster);
    pf_hash_empty(&swarm->hash);
    swarm->bodies.count = swarm->count;
    swarm->awake.count = 0;
    for (uint32_t i = 0; i < swarm->count; i++) {
        bodies[i].mover->body = &bodies[i];
        if (bodies[i].is_awake) swarm->awake.items[swarm->awake.count++] = i;
        add_to_hash(swarm, i);
    }
}

/* Neighbours that are near in memory too share cache lines and pages. */
static void sort_bodies(pf_swarm *swarm) {
    pf_hash_list(&swarm->hash, swarm->hash.found);
    renumber(swarm);
    swarm->disorder = 0;
}

bool pf_swarm_resize(pf_swarm *swarm, size_t capacity) {
    pf_memory *memory = pf_grid_memory(swarm->grid);
    bool has_room =
        PF_RESERVE(memory, swarm->roster.entries, capacity) &&
        PF_RESERVE(memory, swarm->listed, capacity) && PF_RESERVE(memory, swarm->awake, capacity) &&
        PF_RESERVE(memory, swarm->planes, capacity + PF_WALL_PLANES) &&
        PF_RESERVE(memory, swarm->contacts, capacity) &&
        PF_RESERVE(memory, swarm->nearest, capacity) && PF_RESERVE(memory, swarm->bodies, capacity);
    for (size_t i = 0; i < swarm->bodies.count; i++)
        if (swarm->bodies.items[i].mover)
            swarm->bodies.items[i].mover->body = &swarm->bodies.items[i];
    return has_room && pf_hash_resize(&swarm->hash, memory, capacity);
}

static bool make_room(pf_swarm *swarm) {
    if (swarm->bodies.count < swarm->hash.capacity) return true;
    if (!pf_swarm_resize(swarm, 2 * swarm->count + 16)) return false;
    for (uint32_t i = 0, kept = 0; i < swarm->bodies.count; i++)
        if (swarm->bodies.items[i].mover) swarm->hash.found[kept++] = i;
    renumber(swarm);
    return true;
}

/* Room must have been reserved. */
static pf_watched_grid *watch(pf_swarm *swarm, pf_grid *grid) {
    for (size_t i = 0; i < swarm->grids.count; i++)
        if (swarm->grids.items[i].grid == grid) return &swarm->grids.items[i];
    swarm->grids.items[swarm->grids.count] = (pf_watched_grid){grid, grid->journal.version, 0};
    return &swarm->grids.items[swarm->grids.count++];
}

bool pf_swarm_add(pf_swarm *swarm, pf_mover *mover) {
    PF_ASSERT(!mover->swarm);
    if (!PF_RESERVE(pf_grid_memory(swarm->grid), swarm->grids, swarm->grids.count + 1) ||
        !make_room(swarm))
        return false;
    watch(swarm, mover->walls)->users++;
    uint32_t index = (uint32_t)swarm->bodies.count++;
    swarm->listed.items[index] = index;
    swarm->disorder += SORTS_PER_TURNOVER / (double)++swarm->count;
    mover->serial = pf_roster_add(&swarm->roster, mover);
    swarm->bodies.items[index] = mover->own_body;
    mover->body = &swarm->bodies.items[index];
    mover->swarm = swarm;
    add_to_hash(swarm, index);
    pf_mover_wake(mover);
    return true;
}

void pf_swarm_remove(pf_mover *mover) {
    pf_swarm *swarm = mover->swarm;
    pf_mover_stop(mover);
    pf_announce_change(mover);
    pf_mover_shake_off_chasers(mover);
    pf_watched_grid *watched = watch(swarm, mover->walls);
    if (--watched->users == 0) *watched = swarm->grids.items[--swarm->grids.count];
    pf_roster_remove(&swarm->roster, mover->serial);
    pf_hash_remove(&swarm->hash, pf_body_index(mover));
    mover->own_body = *mover->body;
    mover->own_body.is_awake = false;
    mover->body->mover = NULL;
    mover->body = &mover->own_body;
    mover->swarm = NULL;
    mover->retreat.stops.count = 0;
    mover->berth = 0;
    mover->progress.latest_event = 0;
    mover->body->chain = 0;
    mover->last_time = swarm->last_time;
    swarm->count--;
}

size_t pf_swarm_find_near(pf_swarm *swarm, pf_vector at, double distance, const int32_t *team) {
    bool is_hashed =
        distance * distance < (double)swarm->count && fabs(at.x) + fabs(at.y) < FARTHEST_HASHED;
    size_t count = is_hashed ? pf_hash_find(&swarm->hash, at, distance) : swarm->bodies.count;
    swarm->nearest.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = is_hashed ? swarm->hash.found[i] : i;
        const pf_body *body = &swarm->bodies.items[index];
        double gap = pf_distance(body->at, at);
        if (body->mover && gap <= distance + 1e-9 && (!team || body->mover->options.team == *team))
            pf_heap_push(&swarm->nearest, (pf_heap_entry){pf_sortable_bits(gap), index, index});
    }
    return swarm->nearest.count;
}

pf_mover *pf_swarm_next_near(pf_swarm *swarm) {
    return swarm->bodies.items[pf_heap_pop(&swarm->nearest).item].mover;
}

/* ---- Updates */

static pf_status take_in_edits(pf_swarm *swarm) {
    bool is_edited = false;
    for (size_t i = 0; i < swarm->grids.count; i++) {
        pf_watched_grid *watched = &swarm->grids.items[i];
        if (pf_grid_update(watched->grid) != PF_OK) return PF_NO_MEMORY;
        is_edited |= watched->version != watched->grid->journal.version;
    }
    for (size_t i = 0; i < swarm->grids.count; i++)
        swarm->grids.items[i].version = swarm->grids.items[i].grid->journal.version;
    for (size_t i = 0; is_edited && i < swarm->bodies.count; i++)
        if (swarm->bodies.items[i].mover) pf_take_in_walls(swarm->bodies.items[i].mover);
    return PF_OK;
}

/* One that came to rest in the last update stays listed until now, for its velocity to end. */
static void begin_update(pf_swarm *swarm) {
    size_t kept = 0;
    for (size_t i = 0; i < swarm->awake.count; i++) {
        pf_body *body = &swarm->bodies.items[swarm->awake.items[i]];
        body->was = body->at;
        if (PF_RARELY(!body->mover || body->is_resting) &&
            !(body->mover && pf_must_watch(body->mover)))
            body->is_awake = false;
        else
            swarm->awake.items[kept++] = swarm->awake.items[i];
    }
    swarm->awake.count = kept;
}

static bool is_at_rest(const pf_swarm *swarm) {
    for (size_t i = 0; i < swarm->awake.count; i++)
        if (!swarm->bodies.items[swarm->awake.items[i]].is_resting) return false;
    return true;
}

PF_INLINE void prefetch_bytes(const void *first, const void *last) {
    for (const char *at = first; at < (const char *)last; at += 64) PF_PREFETCH(at);
    PF_PREFETCH(last);
}

PF_INLINE void prefetch_mover(const pf_mover *mover) {
    prefetch_bytes(mover, &mover->retreat.stops.count);
    prefetch_bytes(&mover->order, &mover->order.options.query.sight);
    PF_PREFETCH(&mover->plan.grid);
    prefetch_bytes(&mover->plan.way, &mover->plan.request.is_long);
    PF_PREFETCH(&mover->plan.obstacles.count);
}

/* What choosing a leg reads has left the cache since the last one, if the swarm is large. */
PF_INLINE void prefetch_leg(const pf_swarm *swarm, const pf_body *body) {
    const pf_terrain *terrain = &swarm->grids.items[0].grid->terrain;
    pf_cell cell = pf_cell_at(&terrain->shape, pf_cell_holding(body->end));
    prefetch_mover(body->mover);
    PF_PREFETCH(&terrain->prices[cell]);
    PF_PREFETCH(&terrain->flags[cell]);
    PF_PREFETCH(&terrain->around[cell]);
    pf_hash_prefetch(&swarm->hash, body->end);
}

/* Sorted bodies have their neighbours a little ahead in the array, or just behind. */
PF_INLINE void prefetch_neighbours(const pf_swarm *swarm, uint32_t index) {
    size_t ahead = pf_min_size(index + (size_t)NEIGHBOURS_AHEAD, swarm->bodies.count - 1);
    PF_PREFETCH(&swarm->hash.entries[ahead]);
    prefetch_bytes(&swarm->bodies.items[ahead], &swarm->bodies.items[ahead].swerve);
}

static pf_status advance_all(pf_swarm *swarm, pf_slice slice) {
    pf_status status = PF_OK;
    pf_body *bodies = swarm->bodies.items;
    bool prefetches = swarm->awake.count > MOST_CACHED,
         is_sorted = swarm->awake.count > MOST_UNSORTED;
    for (size_t i = 0; i < swarm->awake.count; i++) {
        const pf_body *soon =
            &bodies[swarm->awake.items[pf_min_size(i + PREFETCH_AHEAD, swarm->awake.count - 1)]];
        if (prefetches && soon->left <= slice.time && !soon->is_resting) prefetch_leg(swarm, soon);
        if (is_sorted) prefetch_neighbours(swarm, swarm->awake.items[i]);
        if (pf_advance_body(&bodies[swarm->awake.items[i]], slice) != PF_OK) status = PF_NO_MEMORY;
    }
    return status;
}

pf_status pf_swarm_update(pf_swarm *swarm, double time) {
    if (take_in_edits(swarm) != PF_OK) return PF_NO_MEMORY;
    pf_budget_tick(&swarm->planner->budget, &swarm->update_stamp);
    if (swarm->has_vacancy) pf_close_up_packs(swarm);
    if (swarm->disorder >= 1 && swarm->awake.count > MOST_UNSORTED) sort_bodies(swarm);
    swarm->disorder = pf_lesser(swarm->disorder + time * swarm->pace / LEGS_PER_SORT, 1);
    begin_update(swarm);
    swarm->last_time = time;

    /* A long update is cut into slices of about a leg, so that the movers take turns. */
    pf_status status = PF_OK;
    double left = time;
    do {
        double longest = swarm->pace > 0 ? 1 / swarm->pace : 0;
        pf_slice slice = {pf_greater(longest, time / MOST_SLICES), left, LEGS_PER_SLICE};
        if (slice.time * 1.01 >= left || slice.time == 0) slice.time = left;
        swarm->pace *= 0.99;
        if (advance_all(swarm, slice) != PF_OK) status = PF_NO_MEMORY;
        left -= slice.time;
    } while (left > 0 && !(is_at_rest(swarm) && left < time * (1 - 2.0 / MOST_SLICES)));
    return status;
}
