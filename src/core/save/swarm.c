/* Swarms. The order of their bodies, in the lists and in each bucket of the hash, decides who moves
 * first. Their movers' own records come before. */
#include <math.h>

#include "core/save/records.h"
#include "core/swarm/pack.h"

/* ---- Facts */

pf_swarm *pf_sync_swarm(pf_archive *archive, pf_swarm *swarm) {
    pf_stream *s = &archive->stream;
    pf_grid *grid = pf_sync_grid(archive, swarm ? swarm->grid : NULL);
    if (!pf_require(s, archive->map->shape.lattice == PF_SQUARE) || !s->is_loading) return swarm;
    swarm = pf_swarm_new(grid, archive->map->planner);
    pf_require_memory(s, swarm != NULL);
    return swarm;
}

void pf_sync_swarm_membership(pf_archive *archive, pf_swarm *swarm, pf_mover *mover) {
    pf_stream *s = &archive->stream;
    if (s->is_loading && pf_require(s, !mover->swarm))
        pf_require_memory(s, pf_swarm_add(swarm, mover));
}

/* ---- Where the bodies are kept. All of that is read before any of it is changed */

typedef struct {
    bool is_taken, is_hashed;
    pf_vector hashed_at;
} body_place;

typedef struct {
    size_t count, capacity;
    body_place *places;
    uint32_t
        *listed; /* for each entry of the roster: the index of its body plus 1, or 0 for a gap */
    uint32_t *hashed; /* as pf_hash_list has them */
} arrangement;

static void sync_listed(pf_stream *s, const pf_swarm *swarm, arrangement *kept) {
    size_t members = 0;
    for (size_t i = 0; i < kept->count; i++) {
        if (!s->is_loading && swarm->roster.entries.items[i].member)
            kept->listed[i] = swarm->listed.items[i] + 1;
        PF_SYNC(s, kept->listed[i], kept->count);
        if (!kept->listed[i]) continue;
        body_place *place = &kept->places[kept->listed[i] - 1];
        pf_require(s, !place->is_taken);
        place->is_taken = true;
        members++;
    }
    pf_require(s, members == swarm->count);
}

static void sync_arrangement(pf_archive *archive, const pf_swarm *swarm, arrangement *kept) {
    pf_stream *s = &archive->stream;
    const pf_spatial_hash *hash = &swarm->hash;
    kept->count = pf_sync_count(s, swarm->bodies.count, INT32_MAX / 4);
    kept->capacity = (size_t)pf_sync_number(s, hash->capacity, 2 * kept->count + 16);
    kept->places = pf_archive_lend(archive, kept->count, sizeof *kept->places);
    kept->listed = pf_archive_lend(archive, kept->count, sizeof *kept->listed);
    kept->hashed = pf_archive_lend(archive, swarm->count, sizeof *kept->hashed);
    if (!pf_require(s, kept->count <= kept->capacity)) return;
    sync_listed(s, swarm, kept);
    if (s->fault || !swarm->count) return;
    if (!s->is_loading) pf_hash_list(hash, kept->hashed);
    for (uint32_t *index = kept->hashed; index < kept->hashed + swarm->count; index++) {
        PF_SYNC(s, *index, kept->count - 1);
        body_place *place = &kept->places[*index];
        pf_require(s, place->is_taken && !place->is_hashed);
        place->is_hashed = true;
        if (!s->is_loading)
            place->hashed_at = (pf_vector){hash->entries[*index].x, hash->entries[*index].y};
        pf_sync_position(archive, &place->hashed_at);
    }
}

/* The roster has no gaps yet. Each body waits in its mover until its place is clear. */
static void arrange(pf_swarm *swarm, const arrangement *kept) {
    pf_body *bodies = swarm->bodies.items;
    pf_roster_entry *entries = swarm->roster.entries.items;
    for (size_t i = 0; i < swarm->count; i++) bodies[i].mover->own_body = bodies[i];
    for (size_t i = 0; i < kept->count; i++) bodies[i] = (pf_body){.mover = NULL};
    for (size_t i = kept->count, next = swarm->count; i-- > 0;) {
        pf_mover *mover = kept->listed[i] ? entries[--next].member : NULL;
        entries[i] = (pf_roster_entry){i + 1, mover};
        swarm->listed.items[i] = mover ? kept->listed[i] - 1 : 0;
        if (!mover) continue;
        mover->own_body.is_awake = false;
        mover->body = &bodies[swarm->listed.items[i]];
        *mover->body = mover->own_body;
    }
    swarm->bodies.count = swarm->roster.entries.count = kept->count;
    swarm->awake.count = 0;
    for (size_t i = swarm->count; i-- > 0;) {
        uint32_t index = kept->hashed[i];
        pf_hash_add(&swarm->hash, index, kept->places[index].hashed_at,
                    pf_body_extent(&bodies[index]));
    }
}

/* Movers that have left may have been larger than any that remain. */
static void sync_extents(pf_stream *s, pf_spatial_hash *hash) {
    for (unsigned level = 0; level < PF_HASH_LEVELS; level++) {
        pf_sync_real(s, &hash->extents[level], hash->extents[level], PF_MAX_UNIT_SIZE);
        if (hash->extents[level] > 0) hash->levels |= 1U << level;
    }
}

static void sync_awake(pf_stream *s, pf_swarm *swarm) {
    size_t count = pf_sync_count(s, swarm->awake.count, swarm->bodies.count);
    for (size_t i = 0; i < count; i++) {
        uint32_t index = (uint32_t)pf_sync_number(s, s->is_loading ? 0 : swarm->awake.items[i],
                                                  swarm->bodies.count - 1);
        if (!s->is_loading || !pf_require(s, !swarm->bodies.items[index].is_awake)) continue;
        swarm->bodies.items[index].is_awake = true;
        swarm->awake.items[swarm->awake.count++] = index;
    }
}

/* ---- The rest of the progress */

static void sync_member(pf_archive *archive, pf_swarm *swarm, pf_mover *mover) {
    pf_watched_grid *watched = swarm->grids.items;
    while (watched->grid != mover->walls) watched++;
    pf_sync_version(archive, &watched->version, watched->grid);
    if (mover->order.kind == PF_TO_NOWHERE) return;

    pf_stream *s = &archive->stream;
    pf_pack_count *pack = pf_pack_count_of(mover);
    pack->members += s->is_loading;
    if (s->is_loading && mover->is_settled) pf_count_settled(mover, 1);
    PF_SYNC(s, pack->dealt_area, INT64_MAX / 2);
    pf_sync_flag(s, &pack->is_vacated);
}

void pf_sync_swarm_progress(pf_archive *archive, pf_swarm *swarm) {
    pf_stream *s = &archive->stream;
    arrangement kept;
    sync_arrangement(archive, swarm, &kept);
    if (pf_has_loaded(s) && kept.capacity &&
        pf_require_memory(s, pf_swarm_resize(swarm, kept.capacity)))
        arrange(swarm, &kept);
    pf_sync_serials(s, &swarm->roster, true);
    for (size_t i = 0; i < swarm->bodies.count; i++) {
        pf_mover *mover = swarm->roster.entries.items[i].member;
        if (!mover) continue;
        mover->serial = swarm->roster.entries.items[i].serial;
        sync_member(archive, swarm, mover);
    }
    sync_extents(s, &swarm->hash);
    sync_awake(s, swarm);
    pf_sync_flag(s, &swarm->has_vacancy);
    PF_SYNC_COUNTER(s, swarm->groups);
    PF_SYNC_COUNTER(s, swarm->visits);
    PF_SYNC_COUNTER(s, swarm->progress_events);
    PF_SYNC_COUNTER(s, swarm->update_stamp);
    pf_sync_amount(s, &swarm->last_time);
    pf_sync_real(s, &swarm->pace, 0, INFINITY);
    pf_sync_amount(s, &swarm->disorder);
}
