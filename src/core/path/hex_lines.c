#include "core/path/hex_lines.h"

#include "core/graph/distance.h"

/* Bresenham's line between two hexagons. It makes `steps` moves, of which `minor_steps` are `minor`
 * and the rest `major`. All are axial. */
typedef struct {
    pf_point at, major, minor;
    int32_t steps, minor_steps, error;
} hex_line;

/* A line that runs along an edge between two cells takes the one or the other by `side`, 0 or 1. */
static hex_line line_between(const pf_terrain *terrain, pf_point from, pf_point to, int32_t side) {
    pf_lattice lattice = terrain->shape.lattice;
    pf_point offset = pf_axial_offset(lattice, from, to), leg = pf_first_leg(terrain, offset);
    int32_t steps = pf_hex_steps(lattice, from, to);
    return (hex_line){pf_to_axial(lattice, from),
                      {pf_sign(offset.x - leg.x), pf_sign(offset.y - leg.y)},
                      {pf_sign(leg.x), pf_sign(leg.y)},
                      steps,
                      pf_abs(leg.x),
                      steps - side};
}

/* False if the move is not legal. */
static bool advance(pf_graph graph, hex_line *line, pf_path_point *here) {
    line->error += 2 * line->minor_steps;
    bool minor = line->error >= 2 * line->steps;
    line->error -= minor ? 2 * line->steps : 0;
    pf_point move = minor ? line->minor : line->major;
    line->at = (pf_point){line->at.x + move.x, line->at.y + move.y};
    pf_point next = pf_from_axial(graph.terrain->shape.lattice, line->at);
    pf_cost cost = pf_cost_between(graph, here->at, next, false);
    *here = (pf_path_point){next, here->cost + cost, false};
    return cost != PF_NO_COST;
}

static bool find_line(pf_graph graph, pf_path_point from, pf_path_point to, hex_line *found) {
    for (int32_t side = 0; side < 2; side++) {
        hex_line line = *found = line_between(graph.terrain, from.at, to.at, side);
        pf_path_point here = from;
        while (!pf_same_point(here.at, to.at) && advance(graph, &line, &here)) continue;
        if (pf_same_point(here.at, to.at) && here.cost == to.cost) return true;
    }
    return false;
}

/* The last corner up to which the way from `first` uses only two directions. */
static const pf_path_point *end_of_bends(pf_lattice lattice, const pf_path_point *first,
                                         const pf_path_point *last) {
    const pf_path_point *end = first;
    for (int32_t steps = 0; end < last && !end[1].by_link; end++) {
        steps += pf_hex_steps(lattice, end->at, end[1].at);
        if (steps != pf_hex_steps(lattice, first->at, end[1].at)) break;
    }
    return end;
}

pf_status pf_walk_hex_lines(const pf_path_writer *writer, pf_path_buffer *out) {
    pf_graph graph = writer->graph;
    const pf_path_point *corner = writer->corners->items,
                        *last = corner + writer->corners->count - 1;
    pf_status status = pf_begin_walk(writer, out);
    while (status == PF_OK && corner < last) {
        hex_line line;
        ptrdiff_t legs = end_of_bends(graph.terrain->shape.lattice, corner, last) - corner;
        while (legs > 1 && !find_line(graph, *corner, corner[legs], &line)) legs = (legs + 1) / 2;
        if (legs <= 1) {
            status = pf_walk_to_corner(writer, *++corner, out);
            continue;
        }
        corner += legs;
        for (pf_path_point here = pf_path_end(out->path); !pf_same_point(here.at, corner->at);) {
            advance(graph, &line, &here);
            if (!pf_path_add_step(out, here)) return PF_NO_MEMORY;
        }
    }
    return status == PF_OK && !pf_path_finish(out, writer->exclusions) ? PF_NO_MEMORY : status;
}
