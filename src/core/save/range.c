/* A range is all facts: its cells, and the ways back from each as they were when it was made. */
#include "core/query/range_state.h"
#include "core/save/records.h"

static void sync_cell(pf_archive *archive, pf_range_cell *cell) {
    pf_stream *s = &archive->stream;
    pf_sync_place(archive, &cell->at);
    PF_SYNC_COUNTER(s, cell->ways.cost);
    pf_sync_flag(s, &cell->is_member);
    PF_SYNC(s, cell->ways.moves, UINT8_MAX);
    if (cell->ways.moves) return;
    pf_sync_place(archive, &cell->ways.link);
    pf_sync_any_tile(archive, &cell->link_tile);
}

static void save_cells(pf_archive *archive, const pf_range *range) {
    pf_sync_count(&archive->stream, range->cells.seen.count - 1, SIZE_MAX);
    for (size_t i = 1; i < range->cells.seen.count; i++) {
        pf_range_cell cell = pf_range_cell_at(range, i);
        sync_cell(archive, &cell);
    }
}

static bool is_cheaper(const pf_range *range, pf_point at, pf_cost than) {
    return pf_inside(&range->grid->terrain.shape, at) && pf_range_cost_at(range, at) < than;
}

static bool leads_to_start(const pf_range *range, const pf_range_cell *cell) {
    for (unsigned d = 0; d < PF_DIRECTIONS; d++)
        if (cell->ways.moves >> d & 1 &&
            !is_cheaper(range, pf_moved(cell->at, d, 1), cell->ways.cost))
            return false;
    return cell->ways.moves || is_cheaper(range, cell->ways.link, cell->ways.cost);
}

static void load_cells(pf_archive *archive, pf_range *range) {
    pf_stream *s = &archive->stream;
    size_t count = pf_sync_count(s, 0, PF_MAX_CELLS);
    if (s->fault || !pf_require_memory(s, pf_range_begin(range, count + 1))) return;
    for (size_t i = 0; !s->fault && i < count; i++) {
        pf_range_cell cell = {0};
        sync_cell(archive, &cell);
        if (!s->fault && pf_require(s, cell.ways.cost > 0 && cell.ways.cost != PF_NO_COST &&
                                           pf_range_cost_at(range, cell.at) == PF_NO_COST))
            pf_require_memory(s, pf_range_add(range, &cell));
    }
    for (size_t i = 1; !s->fault && i <= count; i++) {
        pf_range_cell cell = pf_range_cell_at(range, i);
        pf_require(s, leads_to_start(range, &cell));
    }
}

pf_range *pf_sync_range(pf_archive *archive, pf_range *range) {
    pf_stream *s = &archive->stream;
    pf_grid *grid = pf_sync_used_grid(archive, range ? range->grid : NULL);
    if (pf_has_loaded(s)) range = pf_range_make(grid);
    pf_require_memory(s, range != NULL);
    if (!range) return NULL;
    pf_sync_place(archive, &range->start);
    if (s->is_loading)
        load_cells(archive, range);
    else
        save_cells(archive, range);
    PF_SYNC_ARRAY(s, pf_grid_memory(range->grid), range->excluded, INT32_MAX);
    for (size_t i = 0; i < range->excluded.count; i++)
        pf_sync_point(archive, &range->excluded.items[i]);
    PF_SYNC(s, range->avoid_count, range->excluded.count);
    return range;
}
