#include "core/path/trace.h"

#include "core/graph/steps.h"
#include "core/path/hex_walk.h"

static void reverse(pf_path_point *first, pf_path_point *last) {
    for (; first < last; first++, last--) {
        pf_path_point kept = *first;
        *first = *last;
        *last = kept;
    }
}

/* A backward search gives each corner the cost still to pay, and flags the corner that a link
 * leaves. A path wants the cost so far, and the corner that the link leads to. */
static void count_from_first(pf_path_point *first, pf_path_point *last) {
    for (; last > first; last--)
        *last = (pf_path_point){last->at, first->cost - last->cost, last[-1].by_link};
    *first = (pf_path_point){first->at, 0, false};
}

void pf_orient_corners(pf_corners *corners, bool backward) {
    (backward ? count_from_first : reverse)(corners->items, corners->items + corners->count - 1);
}

/* The way from a node's parent: it ends in `ray` steps from `bend`, unless it is one line. */
typedef struct {
    pf_point from, bend;
    int32_t ray;
} last_jump;

PF_INLINE last_jump read_jump(const pf_terrain *terrain, const pf_jump_table *table, pf_point at,
                              pf_parent parent) {
    unsigned arrival = pf_parent_direction(parent);
    const pf_jump *jump = pf_jump_to(table, terrain->shape.cells, parent);
    if (jump) {
        pf_point bend = pf_moved(at, jump->ray, -(int32_t)jump->ray_steps);
        return (last_jump){pf_moved(bend, jump->sweep, -(int32_t)jump->sweep_steps), bend,
                           jump->sweep_steps ? (int32_t)jump->ray_steps : 0};
    }
    pf_lattice lattice = terrain->shape.lattice;
    pf_point from = pf_point_of(&terrain->shape, pf_parent_cell(parent));
    if (arrival >= PF_DIRECTIONS) return (last_jump){.from = from};
    int32_t ray = pf_ray_after_sweep(terrain, from, at, arrival);
    return (last_jump){
        from, pf_from_axial(lattice, pf_moved(pf_to_axial(lattice, at), arrival, -ray)), ray};
}

bool pf_trace(const pf_path_writer *writer, const pf_nodes *nodes, const pf_jump_table *table,
              pf_cell end, bool backward) {
    const pf_terrain *terrain = writer->graph.terrain;
    pf_corners *corners = writer->corners;
    size_t count = 0;
    for (pf_point at = pf_point_of(&terrain->shape, end);;) {
        if (!PF_RESERVE(writer->memory, *corners, count + 2)) return false;
        pf_cell cell = pf_cell_at(&terrain->shape, at);
        size_t slot = pf_nodes_slot(nodes, cell, false);
        unsigned arrival = pf_parent_direction(nodes->parents[slot]);
        pf_cost cost = nodes->costs[slot];
        corners->items[count++] = (pf_path_point){at, cost, arrival == PF_BY_LINK};
        if (arrival == PF_NO_DIRECTION) break;

        last_jump jump = read_jump(terrain, table, at, nodes->parents[slot]);
        cost -= pf_even_cost(terrain, pf_open_price(terrain, cell), arrival) * (uint32_t)jump.ray;
        corners->items[count] = (pf_path_point){jump.bend, cost, false};
        count += jump.ray != 0;
        at = jump.from;
    }
    corners->count = count;
    pf_orient_corners(corners, backward);
    return true;
}

/* Looks for a move that gives a cell its cost, turning as little from `*direction` as it can. */
PF_INLINE bool find_move_back(pf_graph graph, const pf_wavefront *front, bool backward,
                              const pf_block **block, pf_path_point *here, unsigned *direction) {
    static const int turns[PF_DIRECTIONS] = {0, 1, -1, 2, -2, 3, -3, 4};
    pf_cell cell = pf_cell_at(&graph.terrain->shape, here->at);
    unsigned moves = backward ? pf_moves(graph, cell) : pf_entries(graph, cell);
    for (unsigned i = 0; i < PF_DIRECTIONS; i++) {
        unsigned d = pf_turn(*direction, turns[i]);
        if (!(moves >> d & 1)) continue;
        pf_step step = pf_step_in(graph, here->at, d, !backward);
        pf_cost rest = pf_wavefront_cost_near(front, block, step.at);
        if (rest + step.cost != here->cost || rest >= here->cost) continue;
        *here = (pf_path_point){step.at, rest, false};
        *direction = d;
        return true;
    }
    return false;
}

/* For a link, the step out of a wall, and costs that edits have left behind. */
PF_NOINLINE bool find_any_way_back(pf_graph graph, const pf_wavefront *front, pf_point source,
                                   pf_path_point *here, bool *by_link) {
    pf_ways_back ways = pf_wavefront_ways_to(front, graph, here->at, source);
    if (ways.cost == PF_NO_COST) return false;
    *by_link = !ways.moves;
    pf_point next = ways.moves ? pf_moved(here->at, pf_lowest_bit(ways.moves), 1) : ways.link;
    pf_cost before = here->cost;
    *here = (pf_path_point){next, pf_wavefront_cost(front, next), false};
    return here->cost < before;
}

pf_status pf_trace_wavefront(const pf_path_writer *writer, const pf_wavefront *front, pf_point end,
                             pf_point source) {
    const pf_graph graph = writer->graph;
    pf_corners *corners = writer->corners;
    pf_path_point here = {end, pf_wavefront_cost(front, end), false};
    const pf_block *block = NULL;
    unsigned direction = PF_E;
    pf_cost run_step = 0; /* what each move of the run so far costs; 0 if there is no run */
    for (corners->count = 0; here.cost;) {
        if (!PF_RESERVE(writer->memory, *corners, corners->count + 1)) return PF_NO_MEMORY;
        pf_path_point *corner = &corners->items[corners->count];
        corner->at = here.at, corner->cost = here.cost, corner->by_link = false;
        unsigned before = direction;
        bool moved = front->backward
                         ? find_move_back(graph, front, true, &block, &here, &direction)
                         : find_move_back(graph, front, false, &block, &here, &direction);
        if (!moved) {
            pf_path_point next = here; /* so that `here` can stay in registers */
            if (!find_any_way_back(graph, front, source, &next, &corner->by_link))
                return PF_BLOCKED;
            here = next;
        }
        pf_cost step = corner->cost - here.cost;
        corners->count += !(moved & (direction == before) & (step == run_step));
        run_step = moved && graph.terrain->shape.lattice == PF_SQUARE ? step : 0;
    }
    if (!pf_same_point(here.at, source)) return PF_BLOCKED;
    if (!PF_PUSH(writer->memory, *corners, here)) return PF_NO_MEMORY;
    pf_orient_corners(corners, front->backward);
    return PF_OK;
}

pf_status pf_begin_walk(const pf_path_writer *writer, pf_path_buffer *out) {
    const pf_terrain *terrain = writer->graph.terrain;
    bool begun = pf_path_begin(out, terrain, writer->corners->count, writer->corners->items[0].at);
    return begun ? PF_OK : PF_NO_MEMORY;
}

pf_status pf_write_corners(const pf_path_writer *writer, pf_path_buffer *out) {
    if (pf_begin_walk(writer, out) != PF_OK) return PF_NO_MEMORY;
    const pf_corners *corners = writer->corners;
    uint32_t index = 0;
    for (size_t i = 1; i < corners->count; i++) {
        pf_point from = corners->items[i - 1].at;
        pf_path_point to = corners->items[i];
        index +=
            to.by_link ? 1 : (uint32_t)pf_max(pf_abs(to.at.x - from.x), pf_abs(to.at.y - from.y));
        out->path->waypoints[i] = pf_waypoint_make(to, index);
    }
    out->path->count = (uint32_t)corners->count;
    return pf_path_finish(out, writer->exclusions) ? PF_OK : PF_NO_MEMORY;
}

/* How many of up to `left` moves in one direction are legal and alike; 0 if the first is not legal.
 * Up to the next halt on a board, all are. `board` may be NULL. */
PF_INLINE uint32_t run_length(pf_graph graph, const pf_board *board, pf_point from,
                              unsigned direction, uint32_t left) {
    if (!(pf_moves(graph, pf_cell_at(&graph.terrain->shape, from)) >> direction & 1)) return 0;
    return board ? (uint32_t)pf_min_cost(pf_ray_length(board, pf_xy_of(from), left), left) : 1;
}

PF_INLINE const pf_board *board_for(const pf_path_writer *writer, unsigned direction) {
    bool usable = pf_has_board(writer->jps, writer->graph.terrain, direction) &&
                  !writer->exclusions.avoid.count;
    return usable ? &writer->jps->boards[direction] : NULL;
}

/* Moves `here` along the straight line of squares that ends at `to`, by steps that are all alike,
 * and adds their cost. Returns how many it made: 0 if the first is not legal. */
static uint32_t walk_run(const pf_path_writer *writer, pf_path_point *here, pf_point to) {
    const pf_terrain *terrain = writer->graph.terrain;
    pf_point from = here->at;
    unsigned direction = pf_direction(to.x - from.x, to.y - from.y);
    if (direction == PF_NO_DIRECTION) return 0;
    uint32_t left = (uint32_t)pf_max(pf_abs(to.x - from.x), pf_abs(to.y - from.y));
    uint32_t steps = run_length(writer->graph, board_for(writer, direction), from, direction, left);
    *here =
        (pf_path_point){pf_moved(from, direction, (int32_t)steps),
                        here->cost + pf_run_cost(writer->graph, pf_cell_at(&terrain->shape, from),
                                                 direction, steps),
                        false};
    return steps;
}

pf_cost pf_line_cost(const pf_path_writer *writer, pf_point from, pf_point to) {
    const pf_terrain *terrain = writer->graph.terrain;
    if (terrain->shape.lattice != PF_SQUARE)
        return pf_hex_line_cost(writer->graph, pf_hex_line_between(terrain, from, to, 0));
    pf_cost cost = 0;
    unsigned direction = pf_direction(to.x - from.x, to.y - from.y);
    const pf_board *board = board_for(writer, direction);
    uint32_t left = (uint32_t)pf_max(pf_abs(to.x - from.x), pf_abs(to.y - from.y));
    for (uint32_t steps; left; left -= steps, from = pf_moved(from, direction, (int32_t)steps)) {
        if (!(steps = run_length(writer->graph, board, from, direction, left))) return PF_NO_COST;
        cost += pf_run_cost(writer->graph, pf_cell_at(&terrain->shape, from), direction, steps);
    }
    return cost;
}

static uint32_t walk_link(pf_graph graph, pf_path_point *here, pf_point to) {
    pf_cost cost = pf_cost_between(graph, here->at, to, true);
    *here = (pf_path_point){to, here->cost + cost, true};
    return cost != PF_NO_COST;
}

pf_status pf_walk_to_corner(const pf_path_writer *writer, pf_path_point to, pf_path_buffer *out) {
    const pf_terrain *terrain = writer->graph.terrain;
    if (terrain->shape.lattice != PF_SQUARE && !to.by_link)
        return pf_add_hex_line(
            writer->graph, pf_hex_line_between(terrain, pf_path_end(out->path).at, to.at, 0), out);
    for (pf_path_point here = pf_path_end(out->path); !pf_same_point(here.at, to.at);) {
        uint32_t steps =
            to.by_link ? walk_link(writer->graph, &here, to.at) : walk_run(writer, &here, to.at);
        if (!steps) return PF_BLOCKED;
        if (!pf_path_add_steps(out, here, steps)) return PF_NO_MEMORY;
    }
    return PF_OK;
}

pf_status pf_walk_corners(const pf_path_writer *writer, pf_path_buffer *out) {
    pf_status status = pf_begin_walk(writer, out);
    for (size_t i = 1; status == PF_OK && i < writer->corners->count; i++)
        status = pf_walk_to_corner(writer, writer->corners->items[i], out);
    return status == PF_OK && !pf_path_finish(out, writer->exclusions) ? PF_NO_MEMORY : status;
}
