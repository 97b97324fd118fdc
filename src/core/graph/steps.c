#include "core/graph/steps.h"

#include "core/graph/borders.h"

/* Multiplying by this divides a multiple of `odd` by it. Each of Newton's steps doubles the bits
 * that are right. */
static uint32_t inverse_of(uint32_t odd) {
    uint32_t inverse = odd;
    for (unsigned bits = 3; bits < 32; bits *= 2) inverse *= 2 - odd * inverse;
    return inverse;
}

pf_cost_unit pf_cost_unit_of(const pf_terrain *terrain, uint32_t most) {
    pf_price grain = terrain->cost_stats.grain;
    uint32_t common = pf_gcd(terrain->lengths[1], terrain->lengths[0]);
    uint32_t straight = terrain->lengths[0] / common, diagonal = terrain->lengths[1] / common;
    uint32_t shift = pf_lowest_bit(grain), inverse = inverse_of(grain >> shift);
    return (pf_cost_unit){(pf_cost)grain * common,
                          grain,
                          shift,
                          {straight * inverse, diagonal * inverse},
                          (pf_price)pf_min_cost((pf_cost)(most / diagonal) * grain, INT32_MAX)};
}

void pf_divide_unit(pf_cost_unit *unit, pf_cost size) {
    PF_ASSERT(unit->size % size == 0);
    pf_cost parts = unit->size / size;
    unit->size = size;
    unit->factors[0] *= (uint32_t)parts;
    unit->factors[1] *= (uint32_t)parts;
    unit->dearest = (pf_price)(unit->dearest / parts);
}

/* The directions of the neighbours that the overlay gives PF_AVOIDED, and PF_NO_ENTRY. */
typedef struct {
    unsigned avoided, no_entry;
} closed_neighbours;

static closed_neighbours closed_round(pf_graph graph, pf_cell cell) {
    closed_neighbours closed = {0, 0};
    for (unsigned d = 0; graph.overlay && d < PF_DIRECTIONS; d++) {
        unsigned flags = pf_overlay_at(graph, cell + graph.terrain->shape.offsets[d]);
        closed.avoided |= (flags & PF_AVOIDED) / PF_AVOIDED << d;
        closed.no_entry |= (flags & PF_NO_ENTRY) / PF_NO_ENTRY << d;
    }
    return closed;
}

static unsigned open_neighbours(pf_graph graph, pf_cell cell) {
    closed_neighbours closed = closed_round(graph, cell);
    return graph.terrain->around[cell] & ~(closed.avoided | closed.no_entry);
}

unsigned pf_moves_near_avoided(pf_graph graph, pf_cell cell) {
    closed_neighbours closed = closed_round(graph, cell);
    unsigned around = graph.terrain->around[cell] & ~closed.avoided;
    return pf_moves_with(graph.terrain, cell, around) & ~closed.no_entry;
}

const pf_cell_tolls *pf_tolls_near_avoided(pf_graph graph, pf_cell cell, pf_cell_tolls *spare) {
    const pf_terrain *terrain = graph.terrain;
    if (!pf_do_tolls_vary(terrain)) return pf_tolls_at(&terrain->tolls, cell);
    unsigned around = terrain->around[cell] & ~closed_round(graph, cell).avoided;
    *spare =
        pf_read_tolls(terrain, pf_point_of(&terrain->shape, cell), terrain->moves[cell], around);
    return spare;
}

pf_price pf_tolled_price(pf_graph graph, pf_cell from, unsigned direction) {
    pf_cell_tolls spare;
    pf_price toll = pf_tolls_from(graph, from, &spare)->prices[direction];
    return toll ? toll : graph.terrain->prices[from + graph.terrain->shape.offsets[direction]];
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

const pf_link *pf_next_usable_link(const pf_terrain *terrain, unsigned end, pf_cell cell,
                                   const pf_link *previous) {
    const pf_link *link = previous;
    do link = pf_links_next(&terrain->map->links, end, cell, link);
    while (link && pf_fare_price(terrain, link->fare) == PF_WALL);
    return link;
}

bool pf_next_link(pf_steps *steps, pf_step *step) {
    const pf_terrain *terrain = steps->graph.terrain;
    unsigned end = steps->inward ? PF_LINK_TO : PF_LINK_FROM;
    while ((steps->link = pf_next_usable_link(terrain, end, steps->cell, steps->link))) {
        pf_cell other = steps->link->ends[end ^ 1];
        if (!pf_is_open(steps->graph, other)) continue;
        *step = (pf_step){pf_point_of(&terrain->shape, other), other, PF_BY_LINK,
                          pf_link_cost(terrain, pf_fare_price(terrain, steps->link->fare))};
        return true;
    }
    return false;
}

pf_cost pf_cost_between(pf_graph graph, pf_point from, pf_point to, bool by_link) {
    const pf_terrain *terrain = graph.terrain;
    pf_cell origin = pf_cell_at(&terrain->shape, from), cell = pf_cell_at(&terrain->shape, to);
    if (by_link) {
        pf_price price = pf_fare_price(terrain, pf_links_fare(&terrain->map->links, origin, cell));
        bool usable = pf_has_links(terrain) && price != PF_WALL && pf_is_open(graph, cell);
        return usable ? pf_link_cost(terrain, price) : PF_NO_COST;
    }
    unsigned direction = pf_direction(to.x - from.x, to.y - from.y);
    if (direction == PF_NO_DIRECTION || !(pf_moves(graph, origin) >> direction & 1) ||
        !pf_same_point(pf_moved(from, direction, 1), to))
        return PF_NO_COST;
    return pf_move_cost(graph, origin, cell, direction);
}
