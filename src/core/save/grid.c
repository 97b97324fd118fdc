/* Grids and profiles. */
#include "core/graph/cost_stats.h"
#include "core/grid/planning.h"
#include "core/save/records.h"

/* ---- Facts */

static bool sync_world(pf_archive *archive, const pf_grid *grid) {
    pf_stream *s = &archive->stream;
    pf_saved_map *map = archive->map;
    if (map->world) return true;
    if (s->is_loading) {
        /* Each cell takes a bit at least, so a short save cannot ask for a large map. */
        size_t cells = pf_rect_area(pf_bounds(&map->shape));
        if (!pf_require(s, archive->cloned || cells / 8 <= (size_t)(s->end - s->next)))
            return false;
        pf_memory allocator = {s->memory.resize, s->memory.context, 0};
        grid = map->anchor = pf_grid_new(allocator, map->shape, PF_DEFAULT_RULES);
        if (!pf_require_memory(s, grid != NULL)) return false;
        grid->world->map.use_avx2 = archive->use_avx2;
    }
    map->world = grid->world;
    pf_sync_map(archive);
    return !s->fault;
}

static void sync_rules(pf_archive *archive, pf_rules *rules) {
    pf_stream *s = &archive->stream;
    bool is_square = archive->map->shape.lattice == PF_SQUARE;
    PF_SYNC(s, rules->diagonal, is_square ? PF_SQUEEZE : PF_NO_DIAGONALS);
    pf_sync_real(s, &rules->diagonal_cost, 1, 2);
    pf_sync_int(s, &rules->size, 1, is_square ? PF_MAX_UNIT_SIZE : 1);
    PF_SYNC(s, rules->ignore, 2 * PF_IGNORE_EDGES - 1);
}

/* A price, or PF_MAP_PRICE or PF_TILE_PRICE for none. */
static void sync_any_price(pf_stream *s, pf_price *price) {
    *price = (pf_price)pf_sync_number(s, (pf_price)(*price + 1), PF_MAX_PRICE + 1) - 1;
}

static void *define_step_table(pf_archive *archive, void *saved) {
    pf_stream *s = &archive->stream;
    pf_memory *memory = pf_map_memory(archive);
    pf_step_table *table = s->is_loading ? pf_step_table_new(memory) : saved;
    if (!pf_require_memory(s, table != NULL)) return table;
    pf_tile tiles[PF_MAX_STEP_TILES] = {0};
    pf_list_step_tiles(table, tiles);
    size_t count = pf_sync_count(s, table->last_rank, PF_MAX_STEP_TILES);
    for (size_t older = 0; !s->fault && older < count; older++) {
        pf_price loaded[2 * PF_MAX_STEP_TILES];
        pf_price *prices = s->is_loading ? memset(loaded, 0, (2 * older + 1) * sizeof *loaded)
                                         : &table->prices.items[older * older];
        PF_SYNC(s, tiles[older], archive->map->world->map.kinds.count - 1);
        for (size_t i = 0; i <= 2 * older; i++) sync_any_price(s, &prices[i]);
        if (s->is_loading && pf_require(s, !pf_step_rank(table, tiles[older])))
            pf_require_memory(s, pf_step_table_add(table, memory, tiles[older], prices));
    }
    return table;
}

static void *define_grid(pf_archive *archive, void *saved) {
    pf_stream *s = &archive->stream;
    pf_grid *grid = saved;
    if (!sync_world(archive, grid)) return grid;
    pf_rules rules = grid ? grid->terrain.rules : PF_DEFAULT_RULES;
    sync_rules(archive, &rules);
    if (s->is_loading) grid = pf_grid_profile(archive->map->anchor, rules);
    if (!pf_require_memory(s, grid != NULL)) return grid;

    pf_terrain *terrain = &grid->terrain;
    PF_SYNC_ARRAY(s, pf_grid_memory(grid), terrain->own_prices, terrain->map->kinds.count);
    for (size_t i = 0; i < terrain->own_prices.count; i++)
        sync_any_price(s, &terrain->own_prices.items[i]);
    terrain->step_table =
        pf_sync_shared(archive, PF_SHARED_STEP_TABLE, terrain->step_table, define_step_table);
    if (s->is_loading && terrain->step_table) terrain->step_table->references++;
    return grid;
}

pf_grid *pf_sync_any_grid(pf_archive *archive, pf_grid *grid) {
    PF_ASSERT(!grid || !grid->hidden);
    return pf_sync_shared(archive, PF_SHARED_GRID, grid, define_grid);
}

pf_grid *pf_sync_grid(pf_archive *archive, pf_grid *grid) {
    grid = pf_sync_any_grid(archive, grid);
    return pf_require(&archive->stream, grid != NULL) ? grid : NULL;
}

pf_grid *pf_sync_used_grid(pf_archive *archive, pf_grid *grid) {
    pf_stream *s = &archive->stream;
    grid = pf_sync_grid(archive, grid);
    if (pf_has_loaded(s) && !grid->terrain.prices)
        pf_require_memory(s, pf_grid_update(grid) == PF_OK);
    return s->fault ? NULL : grid;
}

/* ---- Progress */

/* Edits can only lower the cheapest price and the grain, so those depend on the edits so far. */
static void sync_cost_stats(pf_stream *s, pf_terrain *terrain) {
    pf_cost_stats stats = terrain->cost_stats;
    PF_SYNC(s, stats.usual, 2 * PF_MAX_PRICE);
    PF_SYNC(s, stats.cheapest, stats.usual);
    PF_SYNC(s, stats.grain, stats.usual);
    if (!pf_require(s, stats.cheapest && stats.grain) || !s->is_loading) return;
    pf_cost_stats *now = &terrain->cost_stats;
    if (now->usual != stats.usual) *now = pf_count_costs_with(terrain, stats.usual);
    if (!pf_require(s, stats.cheapest <= now->cheapest && now->grain % stats.grain == 0)) return;
    now->cheapest = stats.cheapest;
    now->grain = stats.grain;
}

static void sync_journal(pf_archive *archive, pf_journal *journal, bool is_built) {
    pf_stream *s = &archive->stream;
    PF_SYNC_COUNTER(s, journal->oldest);
    journal->version =
        journal->oldest + pf_sync_count(s, (size_t)(journal->version - journal->oldest),
                                        is_built ? journal->capacity : 0);
    for (uint64_t version = journal->oldest; version < journal->version; version++) {
        pf_change *change = &journal->ring[version % journal->capacity];
        if (s->is_loading) *change = (pf_change){.better = false};
        pf_sync_rect(archive, &change->area, 0);
        pf_sync_flag(s, &change->better);
        pf_sync_flag(s, &change->worse);
    }
}

static void sync_own_progress(pf_archive *archive, pf_grid *grid) {
    pf_stream *s = &archive->stream;
    bool is_built = pf_sync_truth(s, grid->built);
    if (s->is_loading && is_built) pf_require_memory(s, pf_grid_update(grid) == PF_OK);
    if (s->fault) return;
    if (is_built) sync_cost_stats(s, &grid->terrain);
    PF_SYNC(s, grid->terrain.checksum, UINT64_MAX);
    pf_sync_flag(s, &grid->terrain.keeps_checksum);
    sync_journal(archive, &grid->journal, is_built);
    pf_sync_preparation(archive, grid);
    pf_sync_shortcut_cache(archive, grid);
}

void pf_sync_version(pf_archive *archive, uint64_t *version, const pf_grid *grid) {
    uint64_t latest = grid->journal.version;
    *version = latest - pf_sync_number(&archive->stream, latest - *version, latest);
}

void pf_sync_grid_progress(pf_archive *archive, pf_grid *grid) {
    pf_stream *s = &archive->stream;
    sync_own_progress(archive, grid);
    for (int32_t size = 1; size <= PF_MAX_UNIT_SIZE; size++) {
        pf_grid *hidden = grid->planning[size - 1];
        if (!pf_sync_truth(s, hidden)) continue;
        if (!hidden && pf_require(s, archive->map->shape.lattice == PF_SQUARE))
            hidden = pf_planning_grid(grid, size / 2.0);
        if (pf_require_memory(s, hidden != NULL) && pf_require(s, hidden != grid))
            sync_own_progress(archive, hidden);
    }
}
