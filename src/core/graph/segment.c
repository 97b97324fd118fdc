#include "core/graph/segment.h"

static pf_price price_at(pf_graph graph, pf_point at) {
    pf_cell cell = pf_cell_at(&graph.terrain->shape, at);
    return pf_is_open(graph, cell) ? graph.terrain->prices[cell] : PF_WALL;
}

static bool may_move(pf_graph graph, pf_point from, pf_point to) {
    unsigned moves = pf_moves(graph, pf_cell_at(&graph.terrain->shape, from));
    return moves >> pf_direction(to.x - from.x, to.y - from.y) & 1;
}

/* The rim of a map of hexagons is no obstacle: a line can run along it, but never beyond it. */
static bool may_go_round(pf_graph graph, const pf_crossing *crossing, pf_point side) {
    if (!pf_inside(&graph.terrain->shape, side)) return true;
    return may_move(graph, crossing->from, side) && may_move(graph, side, crossing->to);
}

/* Passing exactly between two cells is a diagonal move, if the unit has those. If not, it must be
 * able to go by way of either cell. */
bool pf_may_cross(pf_graph graph, const pf_crossing *crossing) {
    if (!crossing->between || pf_diagonal_mode(graph.terrain) != PF_NO_DIAGONALS)
        return may_move(graph, crossing->from, crossing->to);
    return may_go_round(graph, crossing, crossing->sides[0]) &&
           may_go_round(graph, crossing, crossing->sides[1]);
}

double pf_cost_along(pf_graph graph, pf_segment segment) {
    pf_lattice lattice = graph.terrain->shape.lattice;
    pf_line line = pf_line_from(lattice, segment.from, segment.offset, segment.to);

    /* Summing the changes of price, and not each cell's share, is exact on even ground. */
    double price = price_at(graph, segment.from), mean_price = price;
    for (pf_crossing crossing; pf_next_crossing(&line, &crossing);) {
        if (!pf_may_cross(graph, &crossing)) return INFINITY;
        double next = price_at(graph, crossing.to);
        if (price == PF_WALL) mean_price = price = next;
        if (crossing.enters > crossing.leaves) {
            double edge =
                fmax(price_at(graph, crossing.sides[0]), price_at(graph, crossing.sides[1]));
            mean_price += (edge - price) * (1 - crossing.leaves);
            price = edge;
        }
        mean_price += (next - price) * (1 - crossing.enters);
        price = next;
    }
    return mean_price / PF_PRICE_ONE * pf_segment_length(lattice, segment);
}
