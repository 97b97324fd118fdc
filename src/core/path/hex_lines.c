#include "core/path/hex_lines.h"

#include "core/path/hex_walk.h"

static bool find_line(pf_graph graph, pf_path_point from, pf_path_point to, pf_hex_line *found) {
    for (int32_t side = 0; side < 2; side++) {
        *found = pf_hex_line_between(graph.terrain, from.at, to.at, side);
        if (pf_hex_line_cost(graph, *found) == to.cost - from.cost) return true;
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
        pf_hex_line line;
        ptrdiff_t legs = end_of_bends(graph.terrain->shape.lattice, corner, last) - corner;
        while (legs > 1 && !find_line(graph, *corner, corner[legs], &line)) legs = (legs + 1) / 2;
        corner += pf_max((int32_t)legs, 1);
        status =
            legs > 1 ? pf_add_hex_line(graph, line, out) : pf_walk_to_corner(writer, *corner, out);
    }
    return status == PF_OK && !pf_path_finish(out, writer->exclusions) ? PF_NO_MEMORY : status;
}
