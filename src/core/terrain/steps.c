#include "core/terrain/steps.h"

unsigned pf_entries_near_cut(const pf_terrain *terrain, pf_cell cell) {
    unsigned entries = 0;
    for (unsigned d = 0; d < PF_DIRECTIONS; d++)
        entries |= (terrain->moves[cell + terrain->shape.offsets[d]] >> pf_opposite(d) & 1U) << d;
    return entries & terrain->around[cell];
}

static pf_cost link_cost(const pf_terrain *terrain, pf_price price) {
    return (pf_cost)price * terrain->lengths[0];
}

bool pf_next_link(pf_steps *steps, pf_step *step) {
    const pf_terrain *terrain = steps->terrain;
    unsigned end = steps->inward ? PF_LINK_TO : PF_LINK_FROM;
    while ((steps->link = pf_links_next(&terrain->map->links, end, steps->cell, steps->link))) {
        pf_cell other = steps->link->ends[end ^ 1];
        if (terrain->prices[other] == PF_WALL) continue;
        *step = (pf_step){pf_point_of(&terrain->shape, other), other, PF_BY_LINK,
                          link_cost(terrain, steps->link->price)};
        return true;
    }
    return false;
}

pf_cost pf_step_cost(const pf_terrain *terrain, pf_point from, pf_point to, bool by_link) {
    pf_cell origin = pf_cell_at(&terrain->shape, from), cell = pf_cell_at(&terrain->shape, to);
    if (by_link) {
        pf_price price = pf_links_price(&terrain->map->links, origin, cell);
        bool usable = pf_has_links(terrain) && price != PF_WALL && terrain->prices[cell] != PF_WALL;
        return usable ? link_cost(terrain, price) : PF_NO_COST;
    }
    unsigned direction = pf_direction(to.x - from.x, to.y - from.y);
    if (direction == PF_NO_DIRECTION || !(terrain->moves[origin] >> direction & 1) ||
        !pf_same_point(pf_moved(from, direction, 1), to))
        return PF_NO_COST;
    return pf_entry_cost(terrain, cell, direction);
}

pf_cost pf_open_length(const pf_terrain *terrain, pf_point from, pf_point to) {
    pf_cost straight = terrain->lengths[0];
    if (terrain->shape.lattice != PF_SQUARE)
        return straight * (pf_cost)pf_hex_steps(terrain->shape.lattice, from, to);
    return pf_octile(from, to, straight, terrain->lengths[1] - straight);
}

/* Straight steps come first, unless two of them cost no more than a diagonal and would replace it.
 */
unsigned pf_tidy_rank(const pf_terrain *terrain, pf_point from, pf_point to) {
    pf_point offset = pf_axial_offset(terrain->shape.lattice, from, to);
    unsigned direction = pf_direction(offset.x, offset.y);
    bool diagonals_first = terrain->lengths[1] == 2 * terrain->lengths[0];
    return (direction + diagonals_first) % 2 * 4 + direction / 2;
}

/* The rank of the step that leads straight to the nearest open end, if there is such a step. Many
 * ends are not worth reading for this. */
static unsigned rank_in_line(const pf_steps *steps, pf_points ends) {
    pf_lattice lattice = steps->terrain->shape.lattice;
    if (ends.count == 0 || ends.count > 8) return PF_NO_DIRECTION;
    pf_point end = ends.items[0];
    int64_t least = INT64_MAX;
    for (size_t i = 0; ends.count > 1 && i < ends.count; i++) {
        int64_t distance = pf_squared_distance(lattice, steps->at, ends.items[i]);
        bool counts = pf_single_price(steps->terrain, ends.items[i]) != PF_WALL;
        if (counts && distance < least) least = distance, end = ends.items[i];
    }
    return pf_are_in_line(lattice, steps->at, end) ? pf_tidy_rank(steps->terrain, steps->at, end)
                                                   : PF_NO_DIRECTION;
}

static bool is_tidier(const pf_steps *steps, pf_points ends, const pf_step *step,
                      const pf_step *other) {
    if (step->direction == PF_BY_LINK) return false; /* links come last */
    unsigned rank = pf_tidy_rank(steps->terrain, steps->at, step->at);
    unsigned other_rank = pf_tidy_rank(steps->terrain, steps->at, other->at);
    unsigned in_line = rank_in_line(steps, ends);
    return rank == in_line || (other_rank != in_line && rank < other_rank);
}

pf_cost pf_cheapest_step(pf_steps steps, const pf_nodes *nodes, pf_points ends, pf_step *cheapest) {
    pf_cost least = PF_NO_COST;
    for (pf_step step; pf_next_step(&steps, &step);) {
        pf_cost rest = pf_nodes_cost(nodes, step.cell, false), total = rest + step.cost;
        if (rest == PF_NO_COST || total > least) continue;
        if (total < least || is_tidier(&steps, ends, &step, cheapest)) *cheapest = step;
        least = total;
    }
    return least;
}
