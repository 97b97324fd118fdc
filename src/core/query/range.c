#include "core/query/range_state.h"

#include "core/base/sort.h"
#include "core/geom/xy.h"
#include "core/graph/ties.h"
#include "core/path/notes.h"
#include "core/search/state_search.h"

enum { MOVES = 0xFF, PASSED = 0x100 }; /* in a cell's "parent" */

static const pf_shape *shape_of(const pf_range *range) { return &range->grid->terrain.shape; }

static pf_parent *note_of(const pf_range *range, pf_cell cell) {
    return &range->cells.parents[pf_nodes_slot(&range->cells, cell, false)];
}

/* ---- Cells */

bool pf_range_begin(pf_range *range, size_t count) {
    pf_nodes_free(&range->cells);
    for (range->cells.slots = 4; range->cells.slots < 2 * count;) range->cells.slots *= 2;
    if (!pf_nodes_reserve(&range->cells, count, false)) return false;
    pf_nodes_reach(&range->cells, pf_cell_at(shape_of(range), range->start), 0, 0, false);
    return true;
}

bool pf_range_add(pf_range *range, const pf_range_cell *cell) {
    pf_cell key = pf_cell_at(shape_of(range), cell->at);
    if (!pf_nodes_reserve(&range->cells, 1, false)) return false;
    pf_nodes_reach(&range->cells, key, cell->ways.cost,
                   cell->ways.moves | (cell->is_member ? 0 : PASSED), false);
    range->passed += !cell->is_member;
    if (cell->ways.moves) return true;
    if (!pf_nodes_reserve(&range->links, 1, false)) return false;
    pf_nodes_set(&range->links, key,
                 (pf_cost)cell->link_tile << 32 | pf_cell_at(shape_of(range), cell->ways.link),
                 false);
    return true;
}

static bool add_reached(pf_range *range, pf_graph graph, pf_point at, pf_ways_back ways) {
    pf_tile tile = ways.moves ? PF_NO_TILE : pf_map_link_tile(graph.terrain->map, ways.link, at);
    bool is_member = pf_may_stop_on(graph, pf_cell_at(shape_of(range), at));
    return pf_range_add(range, &(pf_range_cell){at, ways, tile, is_member});
}

static pf_range_cell read_cell(const pf_range *range, pf_point at) {
    pf_cell key = pf_cell_at(shape_of(range), at);
    pf_parent note = *note_of(range, key);
    pf_range_cell cell = {
        at, {.cost = pf_range_cost_at(range, at), note & MOVES}, PF_NO_TILE, !(note & PASSED)};
    if (cell.ways.moves || !cell.ways.cost) return cell;
    pf_cost link = pf_nodes_cost(&range->links, key, false);
    cell.ways.link = pf_point_of(shape_of(range), (pf_cell)link);
    cell.link_tile = (pf_tile)(link >> 32);
    return cell;
}

pf_range_cell pf_range_cell_at(const pf_range *range, size_t index) {
    return read_cell(range, pf_point_of(shape_of(range), range->cells.seen.items[index]));
}

/* ---- Exclusions */

static bool keep_those_in(pf_range *range, pf_points cells, pf_rect area) {
    for (pf_scan scan = pf_points_in(cells, area); pf_scan_next(&scan);)
        if (!PF_PUSH(pf_grid_memory(range->grid), range->excluded, scan.at)) return false;
    return true;
}

static bool keep_exclusions(pf_range *range, pf_exclusions exclusions) {
    if (!exclusions.avoid.count && !exclusions.pass_only.count) return true;
    pf_rect area = PF_EMPTY_RECT;
    for (size_t i = 0; i < range->cells.seen.count; i++)
        area = pf_rect_union(area,
                             pf_rect_at(pf_point_of(shape_of(range), range->cells.seen.items[i])));
    area = pf_rect_grown(area, pf_unit_size(&range->grid->terrain) + PF_PATH_MARGIN);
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

/* ---- Spreading */

/* For a few steps, relaxing whole blocks would take longer than the rest of the call. This visits
 * cells first in, first out, and again if they get cheaper. PF_UNFINISHED if it meets a link, or
 * many cells after all. */
static pf_status spread_by_cells(pf_range *range, pf_graph graph, pf_cost bound) {
    enum { MOST_STEPS = 10, MOST_VISITS = 768 };
    const pf_terrain *terrain = graph.terrain;
    pf_cost steps = bound / pf_short_step(terrain);
    if (steps > MOST_STEPS) return PF_UNFINISHED;
    if (!pf_range_begin(range, (size_t)(4 * steps * (steps + 1)) + 9)) return PF_NO_MEMORY;
    pf_cost least_step = pf_even_cost(terrain, terrain->cost_stats.cheapest, PF_E);
    pf_point queue[MOST_VISITS + PF_DIRECTIONS];
    queue[0] = range->start;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        pf_cost here = pf_range_cost_at(range, queue[head]);
        pf_steps out = pf_steps_from(graph, queue[head]);
        if (out.linked || tail > MOST_VISITS) return PF_UNFINISHED;
        if (here + least_step >= bound) continue;
        if (!pf_nodes_reserve(&range->cells, PF_DIRECTIONS, false)) return PF_NO_MEMORY;
        for (pf_step step; pf_next_step(&out, &step);) {
            pf_cost cost = here + step.cost, known = pf_nodes_cost(&range->cells, step.cell, false);
            unsigned back = 1U << pf_opposite(step.direction);
            if (cost == known) *note_of(range, step.cell) |= back;
            if (cost >= pf_min_cost(known, bound)) continue;
            pf_nodes_reach(&range->cells, step.cell, cost, back, false);
            queue[tail++] = step.at;
        }
    }
    for (size_t i = 1; graph.overlay && i < range->cells.seen.count; i++) {
        if (pf_may_stop_on(graph, range->cells.seen.items[i])) continue;
        *note_of(range, range->cells.seen.items[i]) |= PASSED;
        range->passed++;
    }
    return PF_OK;
}

static bool spread_by_blocks(pf_range *range, const pf_context *context, pf_cost bound) {
    pf_wavefront *front = &context->scratch->front;
    pf_graph graph = context->graph;
    if (!pf_wavefront_begin(front, graph.terrain, false) ||
        !pf_wavefront_lower(front, range->start, 0, NULL) || !pf_wavefront_run(front, graph, bound))
        return false;
    size_t count = 0;
    for (pf_reached each = {.bound = bound}; pf_next_reached(front, &each);) count++;
    if (!pf_range_begin(range, count)) return false;
    for (pf_reached each = {.bound = bound}; pf_next_reached(front, &each);)
        if (each.cost && !add_reached(range, graph, each.at,
                                      pf_wavefront_ways_to(front, graph, each.at, range->start)))
            return false;
    return true;
}

static bool spread_by_costs(pf_range *range, const pf_query *query, const pf_context *context) {
    pf_cost bound = pf_cost_within(query->max_cost, context->graph.terrain->one) + 1;
    pf_status status = spread_by_cells(range, context->graph, bound);
    return status == PF_UNFINISHED ? spread_by_blocks(range, context, bound) : status == PF_OK;
}

static pf_ways_back labelled_way_back(const pf_labels *labels, const pf_shape *shape, pf_point at) {
    const pf_label *label = pf_best_label(labels, pf_cell_at(shape, at));
    pf_point from = pf_xy_point(labels->all.items[label->parent].xy);
    unsigned moves =
        label->heading == PF_NO_DIRECTION ? 0 : 1U << pf_direction(from.x - at.x, from.y - at.y);
    return (pf_ways_back){label->cost, moves, from};
}

static bool spread_for_one_turn(pf_range *range, const pf_query *query, const pf_context *context) {
    pf_state_search search = {.is_one_turn = true, .labels.firsts = &context->scratch->nodes};
    pf_state_problem problem = {query, NULL, context->graph};
    bool done = pf_state_search_start(&search, &problem) &&
                pf_state_search_run(&search, &problem, SIZE_MAX) != PF_NO_MEMORY &&
                pf_range_begin(range, search.labels.firsts->seen.count);
    for (size_t i = 1; done && i < search.labels.firsts->seen.count; i++) {
        pf_point at = pf_point_of(shape_of(range), search.labels.firsts->seen.items[i]);
        done = add_reached(range, context->graph, at,
                           labelled_way_back(&search.labels, shape_of(range), at));
    }
    pf_state_search_free(&search);
    return done;
}

static bool explore(pf_range *range, const pf_query *query) {
    pf_grid *grid = range->grid;
    if (!pf_inside(shape_of(range), query->start)) return true;
    pf_context context;
    if (pf_context_open(&context, grid, query->exclusions) != PF_OK) return false;
    range->grain = grid->terrain.cost_stats.grain;
    bool explored =
        (query->turns.counts ? spread_for_one_turn : spread_by_costs)(range, query, &context) &&
        keep_exclusions(range, query->exclusions);
    pf_context_close(&context);
    return explored;
}

/* ---- Lifetime */

pf_range *pf_range_make(pf_grid *grid) {
    pf_memory *memory = pf_grid_memory(grid);
    pf_range *range = pf_allocate_zeroed(memory, sizeof *range);
    if (!range) return NULL;
    range->grid = pf_grid_retain(grid);
    range->cells = range->links = (pf_nodes){.memory = memory, .cells = grid->terrain.shape.cells};
    range->cells.has_parents = true;
    range->grain = 1;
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
    pf_nodes_free(&range->cells);
    pf_nodes_free(&range->links);
    pf_free(&grid->world->memory, range->members.items);
    pf_free(&grid->world->memory, range);
    pf_grid_release(grid);
}

pf_grid *pf_range_grid(const pf_range *range) { return range->grid; }

/* ---- Questions */

size_t pf_range_count(const pf_range *range) { return range->cells.seen.count - range->passed; }

bool pf_range_sort(pf_range *range) {
    pf_ranking *members = &range->members;
    pf_memory *memory = pf_grid_memory(range->grid);
    if (members->count) return true;
    if (!PF_RESERVE(memory, *members, 2 * pf_range_count(range))) return false;
    for (size_t i = 0; i < range->cells.seen.count; i++) {
        pf_cell cell = range->cells.seen.items[i];
        size_t slot = pf_nodes_slot(&range->cells, cell, false);
        if (!(range->cells.parents[slot] & PASSED))
            members->items[members->count++] = (pf_ranked){
                range->cells.costs[slot], pf_xy_of(pf_point_of(shape_of(range), cell)), 0};
    }
    const uint32_t *lengths = range->grid->terrain.lengths;
    /* It needs no more memory than it has been given. */
    return pf_sort_by_cost(memory, members, (pf_cost)range->grain * pf_gcd(lengths[1], lengths[0]));
}

pf_path_point pf_range_at(const pf_range *range, size_t index) {
    PF_ASSERT(index < range->members.count);
    pf_ranked member = range->members.items[index];
    return (pf_path_point){pf_xy_point(member.place), member.cost, false};
}

pf_cell_set *pf_range_set(pf_range *range) {
    if (range->set) return range->set;
    pf_cell_set *set = pf_range_sort(range) ? pf_set_new(pf_grid_memory(range->grid)) : NULL;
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
    size_t slot = pf_nodes_slot(&range->cells, pf_cell_at(shape_of(range), at), false);
    if ((*cost = range->cells.costs[slot]) == PF_NO_COST) return PF_UNREACHABLE;
    return range->cells.parents[slot] & PASSED ? PF_BLOCKED : PF_OK;
}

pf_cost pf_range_cost(const pf_range *range, pf_point at) {
    pf_cost cost;
    return look_up(range, at, &cost) == PF_OK ? cost : PF_NO_COST;
}

static pf_point cell_before(const pf_range *range, const pf_range_cell *cell) {
    if (!cell->ways.moves) return cell->ways.link;
    pf_points start = pf_one_point(&range->start);
    return pf_moved(cell->at,
                    pf_break_tie(&range->grid->terrain, cell->at, cell->ways.moves, start), 1);
}

pf_status pf_range_path(const pf_range *range, pf_point to, pf_path_buffer *out) {
    pf_cost cost;
    pf_status status = look_up(range, to, &cost);
    if (status != PF_OK) return status;
    pf_path_writer writer = pf_grid_writer(range->grid);
    writer.exclusions = kept_exclusions(range);
    for (writer.corners->count = 0;;) {
        pf_range_cell cell = read_cell(range, to);
        pf_path_point point = {to, cell.ways.cost, cell.ways.cost && !cell.ways.moves};
        if (!PF_PUSH(writer.memory, *writer.corners, point)) return PF_NO_MEMORY;
        if (!point.cost) break;
        to = cell_before(range, &cell);
    }
    pf_orient_corners(writer.corners, false);
    status = pf_write_corners(&writer, out);
    for (uint32_t run = 1; status == PF_OK && run < out->path->count; run++) {
        pf_path_point point = pf_waypoint_point(out->path->waypoints[run]);
        if (point.by_link && !pf_path_note_tile(out, run, read_cell(range, point.at).link_tile))
            return PF_NO_MEMORY;
    }
    return status;
}
