#include "core/query/range.h"

#include "core/graph/ties.h"
#include "core/search/context.h"

/* Later edits must not change the paths, so each cell's ways back are noted when it is made. */
typedef struct {
    uint8_t moves; /* as in pf_ways_back */
    bool is_member;
} cell_note;

struct pf_range {
    pf_grid *grid;
    pf_owned_query asked;
    pf_wavefront front;
    pf_cost bound;
    pf_point_list members;
    cell_note *notes; /* for each lane of the wavefront's blocks */
    pf_nodes links;   /* where the way back is a link, the cell at its far end as a "cost" */
};

static cell_note *note_of(const pf_range *range, pf_point at) {
    const pf_block *block = pf_wavefront_block(&range->front, at);
    size_t index = (size_t)(block - range->front.blocks.items);
    return &range->notes[index * PF_BLOCK_CELLS + pf_block_lane(block, at)];
}

static bool note_cell(pf_range *range, pf_graph graph, pf_point at) {
    const pf_shape *shape = &graph.terrain->shape;
    pf_ways_back ways = pf_wavefront_ways_to(&range->front, graph, at, range->asked.query.start);
    cell_note note = *note_of(range, at) =
        (cell_note){(uint8_t)ways.moves, pf_may_stop_on(graph, pf_cell_at(shape, at))};
    if (!ways.moves) {
        if (!pf_nodes_reserve(&range->links, 1, false)) return false;
        pf_nodes_set(&range->links, pf_cell_at(shape, at), pf_cell_at(shape, ways.link), false);
    }
    return !note.is_member || PF_PUSH(range->front.memory, range->members, at);
}

static bool note_cells(pf_range *range, pf_graph graph) {
    pf_memory *memory = range->front.memory;
    pf_point start = range->asked.query.start;
    range->notes =
        pf_allocate(memory, range->front.blocks.count * PF_BLOCK_CELLS * sizeof(cell_note));
    if (!range->notes || !PF_PUSH(memory, range->members, start)) return false;
    note_of(range, start)->is_member = true;
    for (pf_reached cell = {.bound = range->bound}; pf_next_reached(&range->front, &cell);)
        if (cell.cost && !note_cell(range, graph, cell.at)) return false;
    return true;
}

static bool explore(pf_range *range) {
    pf_grid *grid = range->grid;
    const pf_query *query = &range->asked.query;
    if (!pf_inside(&grid->terrain.shape, query->start)) return true;
    pf_context context;
    if (pf_context_open(&context, grid, query->exclusions) != PF_OK) return false;
    range->bound = pf_cost_within(query->max_cost, grid->terrain.one) + 1;
    bool explored = pf_wavefront_begin(&range->front, &grid->terrain, false) &&
                    pf_wavefront_lower(&range->front, query->start, 0, NULL) &&
                    pf_wavefront_run(&range->front, context.graph, range->bound) &&
                    note_cells(range, context.graph);
    pf_context_close(&context);
    return explored;
}

pf_range *pf_range_new(pf_grid *grid, const pf_query *query) {
    pf_memory *memory = &grid->world->memory;
    pf_range *range = pf_allocate_zeroed(memory, sizeof *range);
    if (!range) return NULL;
    range->grid = pf_grid_retain(grid);
    range->front.memory = memory;
    range->links = (pf_nodes){.memory = memory, .cells = grid->terrain.shape.cells};
    if (pf_query_copy(&range->asked, memory, query) && explore(range)) return range;
    pf_range_free(range);
    return NULL;
}

void pf_range_free(pf_range *range) {
    pf_grid *grid = range->grid;
    pf_query_free(&range->asked, &grid->world->memory);
    pf_wavefront_free(&range->front);
    pf_nodes_free(&range->links);
    pf_free(&grid->world->memory, range->members.items);
    pf_free(&grid->world->memory, range->notes);
    pf_free(&grid->world->memory, range);
    pf_grid_release(grid);
}

pf_grid *pf_range_grid(const pf_range *range) { return range->grid; }

size_t pf_range_count(const pf_range *range) { return range->members.count; }

pf_path_point pf_range_at(const pf_range *range, size_t index) {
    pf_point at = range->members.items[index];
    return (pf_path_point){at, pf_wavefront_cost(&range->front, at), false};
}

static pf_status look_up(const pf_range *range, pf_point at, pf_cost *cost) {
    if (!pf_inside(&range->grid->terrain.shape, at) || !pf_range_count(range)) return PF_OUTSIDE;
    *cost = pf_wavefront_cost(&range->front, at);
    if (*cost >= range->bound) return PF_UNREACHABLE;
    return note_of(range, at)->is_member ? PF_OK : PF_BLOCKED;
}

pf_cost pf_range_cost(const pf_range *range, pf_point at) {
    pf_cost cost;
    return look_up(range, at, &cost) == PF_OK ? cost : PF_NO_COST;
}

static pf_point cell_before(const pf_range *range, pf_point at, unsigned moves) {
    const pf_terrain *terrain = &range->grid->terrain;
    pf_points start = {&range->asked.query.start, 1};
    if (moves) return pf_moved(at, pf_break_tie(terrain, at, moves, start), 1);
    pf_cost far_end = pf_nodes_cost(&range->links, pf_cell_at(&terrain->shape, at), false);
    return pf_point_of(&terrain->shape, (pf_cell)far_end);
}

pf_status pf_range_path(const pf_range *range, pf_point to, pf_path_buffer *out) {
    pf_cost cost;
    pf_status status = look_up(range, to, &cost);
    if (status != PF_OK) return status;
    pf_path_writer writer = pf_grid_writer(range->grid);
    writer.exclusions = range->asked.query.exclusions;
    for (writer.corners->count = 0;; cost = pf_wavefront_cost(&range->front, to)) {
        unsigned moves = cost ? note_of(range, to)->moves : 0;
        if (!PF_PUSH(writer.memory, *writer.corners, ((pf_path_point){to, cost, cost && !moves})))
            return PF_NO_MEMORY;
        if (!cost) break;
        to = cell_before(range, to, moves);
    }
    pf_orient_corners(writer.corners, false);
    return pf_write_corners(&writer, out);
}
