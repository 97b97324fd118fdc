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
static bool is_one_move(pf_graph graph, const pf_crossing *crossing) {
    return !crossing->between || pf_diagonal_mode(graph.terrain) != PF_NO_DIAGONALS;
}

bool pf_may_cross(pf_graph graph, const pf_crossing *crossing) {
    if (is_one_move(graph, crossing)) return may_move(graph, crossing->from, crossing->to);
    return may_go_round(graph, crossing, crossing->sides[0]) &&
           may_go_round(graph, crossing, crossing->sides[1]);
}

static pf_line_prices prices_of_move(pf_graph graph, pf_point from, pf_point to) {
    return pf_line_prices_of(graph, pf_cell_at(&graph.terrain->shape, from),
                             pf_direction(to.x - from.x, to.y - from.y));
}

/* For a crossing that is legal. `once` is for a length of 1. One that is no move pays the tolls of
 * its dearer way round. */
static double price_crossing(pf_graph graph, const pf_crossing *crossing, double *once) {
    if (!pf_has_tolls(graph.terrain)) return price_at(graph, crossing->to);
    if (is_one_move(graph, crossing)) {
        pf_line_prices prices = prices_of_move(graph, crossing->from, crossing->to);
        *once += prices.once * (crossing->between ? sqrt(2) : 1);
        return prices.along;
    }
    double most = 0, along = 0;
    for (const pf_point *side = crossing->sides; side < crossing->sides + 2; side++) {
        if (!pf_inside(&graph.terrain->shape, *side)) continue;
        pf_line_prices second = prices_of_move(graph, *side, crossing->to);
        most = fmax(most, (double)prices_of_move(graph, crossing->from, *side).once + second.once);
        along = fmax(along, second.along);
    }
    *once += most;
    return along;
}

double pf_cost_along(pf_graph graph, pf_segment segment) {
    pf_lattice lattice = graph.terrain->shape.lattice;
    pf_line line = pf_line_from(lattice, segment.from, segment.offset, segment.to);

    /* Summing the changes of price, and not each cell's share, is exact on even ground. */
    double price = price_at(graph, segment.from), mean_price = price, tolls = 0;
    for (pf_crossing crossing; pf_next_crossing(&line, &crossing);) {
        if (!pf_may_cross(graph, &crossing)) return INFINITY;
        double next = price_crossing(graph, &crossing, &tolls);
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
    return mean_price / PF_PRICE_ONE * pf_segment_length(lattice, segment) + tolls / PF_PRICE_ONE;
}
