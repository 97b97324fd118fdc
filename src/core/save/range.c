/* A range is all facts: its cells, and the ways back from each as they were when it was made. */
#include "core/geom/xy.h"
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

/* The members come first, since their order breaks ties. */
static void save_cells(pf_archive *archive, const pf_range *range) {
    size_t count = 0;
    for (pf_reached each = {.bound = range->bound}; pf_next_reached(&range->front, &each);)
        count += each.cost > 0;
    pf_sync_count(&archive->stream, count, SIZE_MAX);
    for (size_t i = 1; i < range->members.count; i++) {
        pf_range_cell cell = pf_range_cell_at(range, pf_xy_point(range->members.items[i].place));
        sync_cell(archive, &cell);
    }
    for (pf_reached each = {.bound = range->bound}; pf_next_reached(&range->front, &each);) {
        pf_range_cell cell =
            each.cost ? pf_range_cell_at(range, each.at) : (pf_range_cell){.is_member = true};
        if (!cell.is_member) sync_cell(archive, &cell);
    }
}

static bool is_cheaper(const pf_range *range, pf_point at, pf_cost than) {
    return pf_inside(&range->grid->terrain.shape, at) &&
           pf_wavefront_cost(&range->front, at) < than;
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
    pf_wavefront *front = &range->front;
    size_t count = pf_sync_count(s, 0, PF_MAX_CELLS);
    pf_range_cell *cells = pf_archive_lend(archive, count, sizeof *cells);
    if (!pf_require_memory(s, cells && pf_wavefront_begin(front, &range->grid->terrain, false)))
        return;
    front->unit.size = 1; /* the map's prices may have changed since */
    range->bound = PF_NO_COST;
    pf_require_memory(s, pf_wavefront_lower(front, range->start, 0, NULL));
    for (pf_range_cell *cell = cells; !s->fault && cell < cells + count; cell++) {
        sync_cell(archive, cell);
        if (pf_require(s, cell->ways.cost > 0 && pf_wavefront_cost(front, cell->at) == PF_NO_COST))
            pf_require_memory(s, pf_wavefront_lower(front, cell->at, cell->ways.cost, NULL));
    }
    pf_require_memory(s, s->fault || pf_begin_range_notes(range));
    for (pf_range_cell *cell = cells; !s->fault && cell < cells + count; cell++)
        if (pf_require(s, leads_to_start(range, cell)))
            pf_require_memory(s, pf_note_range_cell(range, cell));
}

pf_range *pf_sync_range(pf_archive *archive, pf_range *range) {
    pf_stream *s = &archive->stream;
    pf_grid *grid = pf_sync_used_grid(archive, range ? range->grid : NULL);
    if (pf_has_loaded(s)) range = pf_range_make(grid);
    if (!range) return pf_require_memory(s, false), NULL;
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
