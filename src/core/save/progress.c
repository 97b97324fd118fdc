/* The progress of planners, and of all that is shared. */
#include "core/save/records.h"

typedef void thing_sync(pf_archive *archive, void *thing);

static void for_each(pf_archive *archive, pf_shared_kind kind, thing_sync *sync) {
    for (size_t i = 0; !archive->stream.fault && i < archive->shared.count; i++) {
        pf_shared shared = archive->shared.items[i];
        archive->map = &archive->maps.items[shared.map];
        if (shared.kind == kind) sync(archive, shared.thing);
    }
}

static void sync_grid(pf_archive *archive, void *grid) { pf_sync_grid_progress(archive, grid); }
static void sync_set(pf_archive *archive, void *set) { pf_sync_set_progress(archive, set); }
static void sync_field(pf_archive *archive, void *field) { pf_sync_field_progress(archive, field); }
static void sync_quarry(pf_archive *archive, void *quarry) {
    pf_sync_quarry_progress(archive, quarry);
}

void pf_begin_progress(pf_archive *archive) {
    archive->is_at_progress = true;
    for (size_t i = 0; i < archive->maps.count; i++) {
        archive->map = &archive->maps.items[i];
        pf_sync_planner(archive);
    }
    for_each(archive, PF_SHARED_GRID, sync_grid);
    for_each(archive, PF_SHARED_SET, sync_set);
    for_each(archive, PF_SHARED_FIELD, sync_field);
    for_each(archive, PF_SHARED_QUARRY, sync_quarry);
}

/* Loading the rest has used the grids, which builds them and clears their debts. */
static void sync_upkeep(pf_stream *s, pf_grid *grid) {
    bool is_built = pf_sync_truth(s, grid->built);
    PF_SYNC(s, grid->repair_debt, UINT32_MAX / 2);
    if (!s->is_loading || !pf_require(s, grid->built || !is_built) || is_built) return;
    grid->built = false;
    pf_indexes_discard(&grid->indexes);
}

static void sync_all_upkeep(pf_archive *archive, void *thing) {
    pf_grid *grid = thing;
    sync_upkeep(&archive->stream, grid);
    for (size_t i = 0; i < PF_MAX_UNIT_SIZE; i++)
        if (grid->planning[i]) sync_upkeep(&archive->stream, grid->planning[i]);
}

void pf_end_progress(pf_archive *archive) { for_each(archive, PF_SHARED_GRID, sync_all_upkeep); }
