#include "core/graph/ties.h"

#include "core/graph/distance.h"

/* With more ends than this, finding the nearest is not worth the time. */
enum { MOST_ENDS = 8 };

/* Straight moves come first, unless two of them cost no more than a diagonal and would replace it.
 */
unsigned pf_tie_rank(const pf_terrain *terrain, pf_point from, pf_point to) {
    pf_point offset = pf_axial_offset(terrain->shape.lattice, from, to);
    unsigned direction = pf_direction(offset.x, offset.y);
    return (direction + pf_diagonal_saves_nothing(terrain)) % 2 * 4 + direction / 2;
}

/* The nearest open end. With none, or too many to look at, it is the cell itself. */
static pf_point nearest_end(const pf_steps *steps, pf_points ends) {
    const pf_terrain *terrain = steps->graph.terrain;
    if (ends.count == 0 || ends.count > MOST_ENDS) return steps->at;
    pf_point end = ends.items[0];
    int64_t least = INT64_MAX;
    for (size_t i = 0; ends.count > 1 && i < ends.count; i++) {
        int64_t distance = pf_squared_distance(terrain->shape.lattice, steps->at, ends.items[i]);
        bool open = pf_single_price(terrain, ends.items[i]) != PF_WALL;
        if (open && distance < least) least = distance, end = ends.items[i];
    }
    return end;
}

static bool wins_tie(const pf_steps *steps, pf_points ends, const pf_step *step,
                     const pf_step *other) {
    if (step->direction == PF_BY_LINK) return false; /* links come last */
    const pf_terrain *terrain = steps->graph.terrain;
    pf_lattice lattice = terrain->shape.lattice;
    pf_point end = nearest_end(steps, ends);
    if (lattice != PF_SQUARE) {
        int64_t gain = pf_squared_distance(lattice, other->at, end) -
                       pf_squared_distance(lattice, step->at, end);
        if (gain) return gain > 0;
    }
    unsigned rank = pf_tie_rank(terrain, steps->at, step->at);
    unsigned other_rank = pf_tie_rank(terrain, steps->at, other->at);
    unsigned in_line = pf_are_in_line(lattice, steps->at, end)
                           ? pf_tie_rank(terrain, steps->at, end)
                           : PF_NO_DIRECTION;
    return rank == in_line || (other_rank != in_line && rank < other_rank);
}

pf_cost pf_cheapest_step(pf_steps steps, const pf_nodes *nodes, pf_points ends, pf_step *cheapest) {
    pf_cost least = PF_NO_COST;
    for (pf_step step; pf_next_step(&steps, &step);) {
        pf_cost rest = pf_nodes_cost(nodes, step.cell, false), total = rest + step.cost;
        if (rest == PF_NO_COST || total > least) continue;
        if (total < least || wins_tie(&steps, ends, &step, cheapest)) *cheapest = step;
        least = total;
    }
    return least;
}
