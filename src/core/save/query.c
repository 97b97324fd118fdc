/* Sets, queries and fields. */
#include <math.h>

#include "core/grid/planning.h"
#include "core/query/field_state.h"
#include "core/save/records.h"

/* ---- Sets */

static void *define_set(pf_archive *archive, void *saved) {
    pf_stream *s = &archive->stream;
    pf_cell_set *set = s->is_loading ? pf_set_new(pf_map_memory(archive)) : saved;
    if (!pf_require_memory(s, set != NULL)) return set;
    size_t count = pf_sync_count(s, set->cells.count, PF_MAX_CELLS);
    for (size_t i = 0; !s->fault && i < count; i++) {
        pf_point at = s->is_loading ? (pf_point){1, 1} : set->cells.items[i];
        pf_sync_place(archive, &at);
        if (s->is_loading) pf_require_memory(s, pf_set_add(&set, pf_one_point(&at)));
    }
    return set;
}

pf_cell_set *pf_sync_set(pf_archive *archive, pf_cell_set *set) {
    set = pf_sync_shared(archive, PF_SHARED_SET, set, define_set);
    return pf_require(&archive->stream, set != NULL) ? set : NULL;
}

void pf_sync_set_progress(pf_archive *archive, pf_cell_set *set) {
    pf_rect bounds = set->bounds;
    pf_sync_rect(archive, &bounds, 0);
    if (set->cells.count) set->bounds = pf_rect_union(set->bounds, bounds);
}

/* ---- Queries */

static void sync_cells(pf_archive *archive, pf_points *cells) {
    pf_stream *s = &archive->stream;
    if (pf_sync_truth(s, cells->set && !pf_is_left_out(archive, cells->set))) {
        pf_cell_set *set = pf_sync_set(archive, cells->set);
        if (set) *cells = pf_set_points(set);
        return;
    }
    size_t count = pf_sync_count(s, cells->count, INT32_MAX);
    pf_point *loaded =
        s->is_loading && count ? pf_archive_lend(archive, count, sizeof *loaded) : NULL;
    for (size_t i = 0; loaded && !s->fault && i < count; i++) pf_sync_point(archive, &loaded[i]);
    for (size_t i = 0; !s->is_loading && cells->items && i < cells->count; i++)
        pf_sync_point(archive, &(pf_point){cells->items[i].x, cells->items[i].y});
    if (loaded) *cells = pf_points_of(loaded, count);
}

void pf_sync_options(pf_archive *archive, pf_query *query) {
    pf_stream *s = &archive->stream;
    pf_sync_real(s, &query->within, -1, 1e100);
    pf_sync_real(s, &query->beyond, 0, fmax(query->within, 0));
    PF_SYNC(s, query->metric, PF_CHEBYSHEV);
    query->sight = pf_sync_any_grid(archive, query->sight);
    pf_require(s, !query->sight || query->within >= 0);
    pf_sync_flag(s, &query->closest);
    pf_sync_real(s, &query->max_cost, 0, INFINITY);
    sync_cells(archive, &query->exclusions.avoid);
    sync_cells(archive, &query->exclusions.pass_only);
    PF_SYNC(s, query->bends.price, PF_MAX_PRICE);
    pf_sync_offset(archive, &query->bends.facing);
}

static void sync_goals(pf_archive *archive, pf_query *query) {
    pf_stream *s = &archive->stream;
    sync_cells(archive, &query->goals);
    if (!pf_sync_truth(s, query->offsets) || !pf_require(s, query->goals.count > 0)) return;
    size_t count = pf_sync_count(s, query->goals.count, query->goals.count);
    double *loaded = s->is_loading ? pf_archive_lend(archive, count, sizeof *loaded) : NULL;
    if (!pf_require(s, count == query->goals.count && (loaded || query->offsets))) return;
    for (size_t i = 0; i < count; i++)
        pf_sync_real(s, loaded ? &loaded[i] : &(double){query->offsets[i]}, -PF_MAX_OFFSET,
                     PF_MAX_OFFSET);
    if (loaded) query->offsets = loaded;
}

void pf_sync_query(pf_archive *archive, pf_query *query) {
    pf_sync_point(archive, &query->start);
    sync_goals(archive, query);
    pf_sync_options(archive, query);
}

/* ---- Fields */

static pf_field *sync_field_on(pf_archive *archive, pf_grid *grid, pf_field *field) {
    pf_stream *s = &archive->stream;
    pf_query query = field ? *pf_field_query(field) : PF_DEFAULT_QUERY;
    sync_goals(archive, &query);
    pf_sync_options(archive, &query);
    PF_SYNC(s, query.flee.factor, PF_MAX_PRICE);
    pf_require(s, (!query.flee.factor || query.flee.factor > PF_PRICE_ONE) && !query.closest &&
                      !query.exclusions.pass_only.count && !query.bends.price);
    if (archive->is_at_progress) pf_sync_flag(s, &query.flee.as_walls);
    if (!pf_has_loaded(s)) return field;
    field = pf_field_new(grid, &query);
    pf_require_memory(s, field != NULL);
    return field;
}

static void *define_field(pf_archive *archive, void *field) {
    pf_grid *grid = pf_sync_grid(archive, field ? pf_field_grid(field) : NULL);
    return grid ? sync_field_on(archive, grid, field) : field;
}

pf_field *pf_sync_field(pf_archive *archive, pf_field *field) {
    field = pf_sync_shared(archive, PF_SHARED_FIELD, field, define_field);
    return pf_require(&archive->stream, field != NULL) ? field : NULL;
}

/* Its answers depend only on the map, so it is filled afresh. But units look at its version. */
static void sync_version(pf_stream *s, pf_field *field) {
    bool is_current = pf_sync_truth(s, pf_field_is_current(field));
    if (pf_has_loaded(s)) {
        field->filled = false;
        if (field->threats) field->threats->filled = false;
        pf_require_memory(s, pf_field_update(field) == PF_OK);
        field->filled &= is_current;
    }
    PF_SYNC_COUNTER(s, field->version);
}

void pf_sync_field_progress(pf_archive *archive, pf_field *field) {
    pf_stream *s = &archive->stream;
    sync_version(s, field);
    PF_SYNC(s, field->caches.has_goals, UINT16_MAX);
    for (int32_t size = 1; size <= PF_MAX_UNIT_SIZE; size++) {
        pf_field **hidden = &field->caches.planning[size - 1];
        if (!pf_sync_truth(s, *hidden) || !pf_require(s, archive->map->shape.lattice == PF_SQUARE))
            continue;
        pf_grid *grid = pf_planning_grid(field->grid, size / 2.0);
        if (pf_require_memory(s, grid != NULL)) *hidden = sync_field_on(archive, grid, *hidden);
        if (*hidden && !s->fault) sync_version(s, *hidden);
    }
}

pf_field *pf_sync_own_field(pf_archive *archive, pf_field *field) {
    field = define_field(archive, field);
    if (!archive->stream.fault) pf_sync_field_progress(archive, field);
    return field;
}
