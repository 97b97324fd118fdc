#include "core/query/range_state.h"

#include "core/base/sort.h"
#include "core/geom/xy.h"
#include "core/graph/ties.h"
#include "core/path/notes.h"
#include "core/search/state_search.h"

enum { FIRST_SLOTS = 32 }; /* of the directory: enough for the blocks of most moves */

static pf_range_note *note_of(const pf_range *range, pf_point at) {
    const pf_block *block = pf_wavefront_block(&range->front, at);
    size_t index = (size_t)(block - range->front.blocks.items);
    return &range->notes[index * PF_BLOCK_CELLS + pf_block_lane(block, at)];
}

static bool add_member(pf_range *range, pf_point at, pf_cost cost) {
    return PF_PUSH(range->front.memory, range->members, ((pf_ranked){cost, pf_xy_of(at), 0}));
}

static pf_ways_back labelled_way_back(const pf_labels *labels, const pf_shape *shape, pf_point at) {
    const pf_label *label = pf_best_label(labels, pf_cell_at(shape, at));
    pf_point from = pf_xy_point(labels->all.items[label->parent].xy);
    unsigned moves =
        label->heading == PF_NO_DIRECTION ? 0 : 1U << pf_direction(from.x - at.x, from.y - at.y);
    return (pf_ways_back){label->cost, moves, from};
}

bool pf_begin_range_notes(pf_range *range) {
    range->notes = pf_allocate(range->front.memory,
                               range->front.blocks.count * PF_BLOCK_CELLS * sizeof *range->notes);
    if (!range->notes || !add_member(range, range->start, 0)) return false;
    note_of(range, range->start)->is_member = true;
    return true;
}

bool pf_note_range_cell(pf_range *range, const pf_range_cell *cell) {
    const pf_shape *shape = &range->grid->terrain.shape;
    *note_of(range, cell->at) = (pf_range_note){(uint8_t)cell->ways.moves, cell->is_member};
    if (!cell->ways.moves) {
        if (!pf_nodes_reserve(&range->links, 1, false)) return false;
        pf_nodes_set(&range->links, pf_cell_at(shape, cell->at),
                     (pf_cost)cell->link_tile << 32 | pf_cell_at(shape, cell->ways.link), false);
    }
    return !cell->is_member || add_member(range, cell->at, cell->ways.cost);
}

/* `labels` are those that the wavefront's costs were copied from, or NULL. */
static bool note_cells(pf_range *range, pf_graph graph, const pf_labels *labels) {
    const pf_shape *shape = &graph.terrain->shape;
    if (!pf_begin_range_notes(range)) return false;
    for (pf_reached each = {.bound = range->bound}; pf_next_reached(&range->front, &each);) {
        if (!each.cost) continue;
        pf_range_cell cell = {
            each.at,
            labels ? labelled_way_back(labels, shape, each.at)
                   : pf_wavefront_ways_to(&range->front, graph, each.at, range->start),
            PF_NO_TILE, pf_may_stop_on(graph, pf_cell_at(shape, each.at))};
        if (!cell.ways.moves)
            cell.link_tile = pf_map_link_tile(graph.terrain->map, cell.ways.link, each.at);
        if (!pf_note_range_cell(range, &cell)) return false;
    }
    return true;
}

static bool keep_those_in(pf_range *range, pf_points cells, pf_rect area) {
    for (pf_scan scan = pf_points_in(cells, area); pf_scan_next(&scan);)
        if (!PF_PUSH(range->front.memory, range->excluded, scan.at)) return false;
    return true;
}

static bool keep_exclusions(pf_range *range, pf_exclusions exclusions) {
    if (!exclusions.avoid.count && !exclusions.pass_only.count) return true;
    pf_rect area = pf_rect_grown(pf_wavefront_bounds(&range->front),
                                 pf_unit_size(&range->grid->terrain) + PF_PATH_MARGIN);
    if (!keep_those_in(range, exclusions.avoid, area)) return false;
    range->avoid_count = range->excluded.count;
    return keep_those_in(range, exclusions.pass_only, area);
}

static pf_exclusions kept_exclusions(const pf_range *range) {
    const pf_point *kept = range->excluded.items;
    size_t avoided = range->avoid_count;
    if (!kept) return (pf_exclusions){0};
    return (pf_exclusions){pf_points_of(kept, avoided),
                           pf_points_of(kept + avoided, range->excluded.count - avoided)};
}

static bool spread_by_costs(pf_range *range, const pf_query *query, pf_graph graph) {
    range->bound = pf_cost_within(query->max_cost, graph.terrain->one) + 1;
    return pf_wavefront_lower(&range->front, query->start, 0, NULL) &&
           pf_wavefront_run(&range->front, graph, range->bound) && note_cells(range, graph, NULL);
}

/* The wavefront only keeps the costs. */
static bool spread_for_one_turn(pf_range *range, const pf_query *query, const pf_context *context) {
    pf_state_search search = {.is_one_turn = true, .labels.firsts = &context->scratch->nodes};
    pf_state_problem problem = {query, NULL, context->graph};
    bool done = pf_state_search_start(&search, &problem) &&
                pf_state_search_run(&search, &problem, SIZE_MAX) != PF_NO_MEMORY;
    for (size_t i = 0; done && i < search.labels.all.count; i++) {
        const pf_label *label = &search.labels.all.items[i];
        done = pf_wavefront_lower(&range->front, pf_xy_point(label->xy), label->cost, NULL);
    }
    range->bound = PF_NO_COST;
    done = done && note_cells(range, context->graph, &search.labels);
    pf_state_search_free(&search);
    return done;
}

static bool explore(pf_range *range, const pf_query *query) {
    pf_grid *grid = range->grid;
    if (!pf_inside(&grid->terrain.shape, query->start)) return true;
    pf_context context;
    if (pf_context_open(&context, grid, query->exclusions) != PF_OK) return false;
    bool explored = pf_wavefront_begin(&range->front, &grid->terrain, false) &&
                    (query->turns.counts ? spread_for_one_turn(range, query, &context)
                                         : spread_by_costs(range, query, context.graph)) &&
                    keep_exclusions(range, query->exclusions);
    pf_context_close(&context);
    return explored;
}

pf_range *pf_range_make(pf_grid *grid) {
    pf_memory *memory = &grid->world->memory;
    pf_range *range = pf_allocate_zeroed(memory, sizeof *range);
    if (!range) return NULL;
    range->grid = pf_grid_retain(grid);
    range->front.memory = memory;
    range->front.directory.slots = FIRST_SLOTS;
    range->links = (pf_nodes){.memory = memory, .cells = grid->terrain.shape.cells};
    return range;
}

pf_range *pf_range_new(pf_grid *grid, const pf_query *query) {
    pf_range *range = pf_range_make(grid);
    if (!range) return NULL;
    range->start = query->start;
    if (explore(range, query)) return range;
    pf_range_free(range);
    return NULL;
}

void pf_range_free(pf_range *range) {
    pf_grid *grid = range->grid;
    pf_set_release(range->set);
    pf_free(&grid->world->memory, range->excluded.items);
    pf_wavefront_free(&range->front);
    pf_nodes_free(&range->links);
    pf_free(&grid->world->memory, range->members.items);
    pf_free(&grid->world->memory, range->notes);
    pf_free(&grid->world->memory, range);
    pf_grid_release(grid);
}

pf_grid *pf_range_grid(const pf_range *range) { return range->grid; }

size_t pf_range_count(const pf_range *range) { return range->members.count; }

bool pf_range_sort(pf_range *range) {
    return range->is_sorted || (range->is_sorted = pf_sort_by_cost(
                                    range->front.memory, &range->members, range->front.unit.size));
}

pf_path_point pf_range_at(const pf_range *range, size_t index) {
    PF_ASSERT(range->is_sorted);
    pf_ranked member = range->members.items[index];
    return (pf_path_point){pf_xy_point(member.place), member.cost, false};
}

pf_cell_set *pf_range_set(pf_range *range) {
    if (range->set) return range->set;
    pf_cell_set *set = pf_range_sort(range) ? pf_set_new(range->front.memory) : NULL;
    for (size_t i = 0; set && i < pf_range_count(range); i++) {
        pf_point at = pf_range_at(range, i).at;
        if (pf_set_add(&set, pf_one_point(&at))) continue;
        pf_set_release(set);
        return NULL;
    }
    return range->set = set;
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

static pf_cost link_into(const pf_range *range, pf_point at) {
    return pf_nodes_cost(&range->links, pf_cell_at(&range->grid->terrain.shape, at), false);
}

pf_range_cell pf_range_cell_at(const pf_range *range, pf_point at) {
    pf_range_note note = *note_of(range, at);
    pf_range_cell cell = {
        at, {.cost = pf_wavefront_cost(&range->front, at), note.moves}, PF_NO_TILE, note.is_member};
    if (note.moves) return cell;
    cell.ways.link = pf_point_of(&range->grid->terrain.shape, (pf_cell)link_into(range, at));
    cell.link_tile = (pf_tile)(link_into(range, at) >> 32);
    return cell;
}

static pf_point cell_before(const pf_range *range, pf_point at, unsigned moves) {
    const pf_terrain *terrain = &range->grid->terrain;
    pf_points start = pf_one_point(&range->start);
    if (moves) return pf_moved(at, pf_break_tie(terrain, at, moves, start), 1);
    return pf_point_of(&terrain->shape, (pf_cell)link_into(range, at));
}

pf_status pf_range_path(const pf_range *range, pf_point to, pf_path_buffer *out) {
    pf_cost cost;
    pf_status status = look_up(range, to, &cost);
    if (status != PF_OK) return status;
    pf_path_writer writer = pf_grid_writer(range->grid);
    writer.exclusions = kept_exclusions(range);
    for (writer.corners->count = 0;; cost = pf_wavefront_cost(&range->front, to)) {
        unsigned moves = cost ? note_of(range, to)->moves : 0;
        if (!PF_PUSH(writer.memory, *writer.corners, ((pf_path_point){to, cost, cost && !moves})))
            return PF_NO_MEMORY;
        if (!cost) break;
        to = cell_before(range, to, moves);
    }
    pf_orient_corners(writer.corners, false);
    status = pf_write_corners(&writer, out);
    for (uint32_t run = 1; status == PF_OK && run < out->path->count; run++) {
        pf_path_point point = pf_waypoint_point(out->path->waypoints[run]);
        if (point.by_link &&
            !pf_path_note_tile(out, run, (pf_tile)(link_into(range, point.at) >> 32)))
            return PF_NO_MEMORY;
    }
    return status;
}
