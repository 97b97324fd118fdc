#include "core/path/trace.h"

#include "core/graph/steps.h"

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

bool pf_trace(const pf_path_writer *writer, const pf_nodes *nodes, pf_cell end, bool backward) {
    const pf_terrain *terrain = writer->graph.terrain;
    pf_corners *corners = writer->corners;
    size_t count = 0;
    pf_point at = pf_point_of(&terrain->shape, end);
    for (pf_cell cell = end;;) {
        if (!PF_RESERVE(writer->memory, *corners, count + 2)) return false;
        size_t slot = pf_nodes_slot(nodes, cell, false);
        unsigned arrival = pf_parent_direction(nodes->parents[slot]);
        pf_cost cost = nodes->costs[slot];
        corners->items[count++] = (pf_path_point){at, cost, arrival == PF_BY_LINK};
        if (arrival == PF_NO_DIRECTION) break;

        pf_cell parent = pf_parent_cell(nodes->parents[slot]);
        pf_point from = pf_point_of(&terrain->shape, parent);
        int32_t ray = arrival == PF_BY_LINK ? 0 : pf_ray_after_sweep(terrain, from, at);
        if (ray) {
            cost -= pf_even_cost(terrain, pf_open_price(terrain, cell), arrival) * (uint32_t)ray;
            corners->items[count++] = (pf_path_point){pf_moved(at, arrival, -ray), cost, false};
        }
        cell = parent;
        at = from;
    }
    corners->count = count;
    (backward ? count_from_first : reverse)(corners->items, corners->items + count - 1);
    return true;
}

pf_status pf_begin_walk(const pf_path_writer *writer, pf_path_buffer *out) {
    const pf_terrain *terrain = writer->graph.terrain;
    bool begun = pf_path_begin(out, writer->corners->count, writer->corners->items[0].at,
                               terrain->one, pf_unit_size(terrain));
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

uint32_t pf_walk_run(const pf_path_writer *writer, pf_path_point *here, pf_point to) {
    const pf_terrain *terrain = writer->graph.terrain;
    pf_point from = here->at, next = pf_step_toward(terrain->shape.lattice, from, to);
    unsigned direction = pf_direction(next.x - from.x, next.y - from.y);
    pf_cell cell = pf_cell_at(&terrain->shape, from);
    if (direction == PF_NO_DIRECTION || !(pf_moves(writer->graph, cell) >> direction & 1)) return 0;

    /* Up to the next halt on its board, every move is legal and has one price. */
    uint32_t steps = 1;
    if (writer->jps->built && !writer->exclusions.avoid.count) {
        uint32_t left = (uint32_t)pf_max(pf_abs(to.x - from.x), pf_abs(to.y - from.y));
        steps = (uint32_t)pf_min_cost(
            pf_ray_length(&writer->jps->boards[direction], pf_xy_of(from), left), left);
    }
    here->at = pf_moved(from, direction, (int32_t)steps);
    here->by_link = false;
    here->cost += pf_run_cost(terrain, cell, direction, steps);
    return steps;
}

static uint32_t walk_link(pf_graph graph, pf_path_point *here, pf_point to) {
    pf_cost cost = pf_cost_between(graph, here->at, to, true);
    *here = (pf_path_point){to, here->cost + cost, true};
    return cost != PF_NO_COST;
}

pf_status pf_walk_to_corner(const pf_path_writer *writer, pf_path_point to, pf_path_buffer *out) {
    for (pf_path_point here = pf_path_end(out->path); !pf_same_point(here.at, to.at);) {
        uint32_t steps =
            to.by_link ? walk_link(writer->graph, &here, to.at) : pf_walk_run(writer, &here, to.at);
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
