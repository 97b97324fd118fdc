#include "core/graph/steps.h"

static unsigned open_neighbours(pf_graph graph, pf_cell cell) {
    unsigned avoided = 0;
    for (unsigned d = 0; graph.overlay && d < PF_DIRECTIONS; d++)
        avoided |= (graph.overlay[cell + graph.terrain->shape.offsets[d]] & (unsigned)PF_AVOIDED)
                   << d;
    return graph.terrain->around[cell] & ~avoided;
}

unsigned pf_moves_near_avoided(pf_graph graph, pf_cell cell) {
    return pf_moves_with(graph.terrain, cell, open_neighbours(graph, cell));
}

unsigned pf_entries_by_neighbours(pf_graph graph, pf_cell cell) {
    unsigned entries = 0;
    for (unsigned open = open_neighbours(graph, cell); open; open &= open - 1) {
        unsigned d = pf_lowest_bit(open);
        entries |= (pf_moves(graph, cell + graph.terrain->shape.offsets[d]) >> pf_opposite(d) & 1)
                   << d;
    }
    return entries;
}

bool pf_next_link(pf_steps *steps, pf_step *step) {
    const pf_terrain *terrain = steps->graph.terrain;
    unsigned end = steps->inward ? PF_LINK_TO : PF_LINK_FROM;
    while ((steps->link = pf_links_next(&terrain->map->links, end, steps->cell, steps->link))) {
        pf_cell other = steps->link->ends[end ^ 1];
        if (!pf_is_open(steps->graph, other)) continue;
        *step = (pf_step){pf_point_of(&terrain->shape, other), other, PF_BY_LINK,
                          pf_link_cost(terrain, steps->link->price)};
        return true;
    }
    return false;
}

pf_cost pf_cost_between(pf_graph graph, pf_point from, pf_point to, bool by_link) {
    const pf_terrain *terrain = graph.terrain;
    pf_cell origin = pf_cell_at(&terrain->shape, from), cell = pf_cell_at(&terrain->shape, to);
    if (by_link) {
        pf_price price = pf_links_price(&terrain->map->links, origin, cell);
        bool usable = pf_has_links(terrain) && price != PF_WALL && pf_is_open(graph, cell);
        return usable ? pf_link_cost(terrain, price) : PF_NO_COST;
    }
    unsigned direction = pf_direction(to.x - from.x, to.y - from.y);
    if (direction == PF_NO_DIRECTION || !(pf_moves(graph, origin) >> direction & 1) ||
        !pf_same_point(pf_moved(from, direction, 1), to))
        return PF_NO_COST;
    return pf_move_cost(terrain, origin, cell, direction);
}
