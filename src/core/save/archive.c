#include "core/save/archive.h"

#include "core/agent/target.h"

static void release(pf_shared shared, pf_world *world) {
    if (!shared.thing) return;
    switch (shared.kind) {
    case PF_SHARED_GRID: pf_grid_release(shared.thing); break;
    case PF_SHARED_STEP_TABLE: pf_step_table_release(shared.thing, &world->memory); break;
    case PF_SHARED_SET: pf_set_release(shared.thing); break;
    case PF_SHARED_FIELD: pf_field_release(shared.thing); break;
    case PF_SHARED_QUARRY: pf_quarry_release(shared.thing, &world->memory); break;
    }
}

void pf_archive_free(pf_archive *archive) {
    pf_memory *memory = &archive->stream.memory;
    for (size_t i = 0; archive->stream.is_loading && i < archive->shared.count; i++)
        release(archive->shared.items[i], archive->maps.items[archive->shared.items[i].map].world);
    for (size_t i = 0; i < archive->maps.count; i++)
        if (archive->maps.items[i].anchor) pf_grid_release(archive->maps.items[i].anchor);
    for (size_t i = 0; i < archive->loans.count; i++) pf_free(memory, archive->loans.items[i]);
    PF_CLEAR(memory, archive->loans);
    PF_CLEAR(memory, archive->numbers);
    PF_CLEAR(memory, archive->shared);
    PF_CLEAR(memory, archive->maps);
    PF_CLEAR(memory, archive->stream.written);
}

void *pf_archive_lend(pf_archive *archive, size_t count, size_t size) {
    pf_stream *s = &archive->stream;
    if (!pf_require_memory(s, count <= SIZE_MAX / size &&
                                  PF_RESERVE(&s->memory, archive->loans, archive->loans.count + 1)))
        return NULL;
    void *block = pf_allocate_zeroed(&s->memory, count * size);
    archive->loans.items[archive->loans.count++] = block;
    return pf_require_memory(s, block != NULL) ? block : NULL;
}

/* ---- Shared things are numbered from 1 as they are first mentioned */

static uint32_t *number_of(const pf_archive *archive, const void *thing) {
    uint32_t *numbers = archive->numbers.items;
    size_t slots = archive->numbers.count;
    size_t slot = pf_hash_cell((uint32_t)((uintptr_t)thing / 16), slots);
    while (numbers[slot] && archive->shared.items[numbers[slot] - 1].thing != thing)
        slot = (slot + 1) % slots;
    return &numbers[slot];
}

static bool reserve_number(pf_archive *archive) {
    size_t count = archive->shared.count, slots = 4 * count + 8;
    if (2 * (count + 1) <= archive->numbers.count) return true;
    if (!PF_RESERVE(&archive->stream.memory, archive->numbers, slots)) return false;
    archive->numbers.count = slots;
    memset(archive->numbers.items, 0, slots * sizeof(uint32_t));
    for (uint32_t i = 0; i < count; i++)
        *number_of(archive, archive->shared.items[i].thing) = i + 1;
    return true;
}

bool pf_is_left_out(const pf_archive *archive, const void *thing) {
    return archive->is_at_progress && !*number_of(archive, thing);
}

void *pf_sync_shared(pf_archive *archive, pf_shared_kind kind, void *thing,
                     void *(*define)(pf_archive *archive, void *thing)) {
    pf_stream *s = &archive->stream;
    size_t number = 0, next = archive->shared.count + 1,
           map = (size_t)(archive->map - archive->maps.items);
    if (!pf_require_memory(s, PF_RESERVE(&s->memory, archive->shared, next) &&
                                  (s->is_loading || reserve_number(archive))))
        return s->is_loading ? NULL : thing;
    if (thing && !s->is_loading) {
        if (!pf_require(s, !pf_is_left_out(archive, thing))) return thing;
        uint32_t *known = number_of(archive, thing);
        number = *known = *known ? *known : (uint32_t)next;
    }
    if (!(number = (size_t)pf_sync_number(s, number, next - archive->is_at_progress))) return NULL;
    if (number == next) {
        archive->shared.items[archive->shared.count++] =
            (pf_shared){s->is_loading ? NULL : thing, kind, map};
        thing = define(archive, thing);
        archive->shared.items[number - 1].thing = thing;
    }
    pf_shared found = archive->shared.items[number - 1];
    pf_require(s, found.thing && found.kind == kind && found.map == map);
    return s->is_loading && s->fault ? NULL : found.thing;
}

/* ---- Places */

void pf_sync_point(pf_archive *archive, pf_point *at) {
    pf_sync_int(&archive->stream, &at->x, -PF_MAX_COORDINATE, PF_MAX_COORDINATE);
    pf_sync_int(&archive->stream, &at->y, -PF_MAX_COORDINATE, PF_MAX_COORDINATE);
}

void pf_sync_place(pf_archive *archive, pf_point *at) {
    pf_sync_int(&archive->stream, &at->x, 1, archive->map->shape.width);
    pf_sync_int(&archive->stream, &at->y, 1, archive->map->shape.height);
}

void pf_sync_any_place(pf_archive *archive, pf_point *at) {
    if (pf_sync_truth(&archive->stream, at->x || at->y))
        pf_sync_place(archive, at);
    else
        *at = (pf_point){0, 0};
}

pf_cell pf_sync_cell(pf_archive *archive, pf_cell cell) {
    pf_point at = pf_point_of(&archive->map->shape, cell);
    pf_sync_place(archive, &at);
    return pf_cell_at(&archive->map->shape, at);
}

void pf_sync_places(pf_archive *archive, pf_point_list *list) {
    PF_SYNC_ARRAY(&archive->stream, pf_map_memory(archive), *list, UINT32_MAX);
    for (size_t i = 0; i < list->count; i++) pf_sync_place(archive, &list->items[i]);
}

void pf_sync_rect(pf_archive *archive, pf_rect *rect, int32_t margin) {
    pf_stream *s = &archive->stream;
    pf_rect most = pf_rect_grown(pf_bounds(&archive->map->shape), margin);
    if (pf_sync_truth(s, pf_rect_empty(*rect))) {
        if (s->is_loading) *rect = PF_EMPTY_RECT;
        return;
    }
    pf_sync_int(s, &rect->left, most.left, most.right);
    pf_sync_int(s, &rect->top, most.top, most.bottom);
    pf_sync_int(s, &rect->right, rect->left, most.right);
    pf_sync_int(s, &rect->bottom, rect->top, most.bottom);
}

void pf_sync_vector(pf_archive *archive, pf_vector *vector, double most) {
    pf_sync_real(&archive->stream, &vector->x, -most, most);
    pf_sync_real(&archive->stream, &vector->y, -most, most);
}

void pf_sync_position(pf_archive *archive, pf_vector *at) {
    pf_sync_real(&archive->stream, &at->x, 0.5, archive->map->shape.width + 0.5);
    pf_sync_real(&archive->stream, &at->y, 0.5, archive->map->shape.height + 0.5);
}

void pf_sync_offset(pf_archive *archive, pf_point *offset) {
    pf_sync_int(&archive->stream, &offset->x, -1, 1);
    pf_sync_int(&archive->stream, &offset->y, -1, 1);
}

void pf_sync_any_tile(pf_archive *archive, pf_tile *tile) {
    const pf_world *world = archive->map->world;
    uint64_t number = *tile == PF_NO_TILE ? 0 : *tile + 1U;
    number =
        pf_sync_number(&archive->stream, number, world ? world->map.kinds.count : PF_MAX_TILES);
    *tile = number ? (pf_tile)(number - 1) : PF_NO_TILE;
}
