/* The part of terrain.h that reads the map through a unit's rules. */
#include <math.h>

#include "core/graph/borders.h"

/* 8119 / 5741 is √2 to eight places, and just under it, so a budget worked out with the true root
 * is never short. The next such fraction down is 1393 / 985. */
enum { LONGEST_STRAIGHT = 5741, SHORTER_STRAIGHT = 2000 };

/* A walk over every cell at the highest price and penalty must fit a pf_cost. */
static double longest_straight(const pf_shape *shape) {
    double dearest_walk = (double)shape->width * shape->height * (2.0 * PF_MAX_PRICE) * 2;
    return dearest_walk * LONGEST_STRAIGHT < 1.8e19 ? LONGEST_STRAIGHT : SHORTER_STRAIGHT;
}

/* Finds two whole lengths in the given ratio, by continued fractions. */
static void choose_lengths(double ratio, double longest, uint32_t lengths[2]) {
    double straight = 1, diagonal = floor(ratio), last_straight = 0, last_diagonal = 1;
    for (double rest = ratio - diagonal; rest > 1e-9;) {
        double term = floor(1 / rest + 1e-9);
        double next_straight = term * straight + last_straight;
        double next_diagonal = term * diagonal + last_diagonal;
        if (next_straight > longest) break;
        rest = 1 / rest - term;
        last_straight = straight, last_diagonal = diagonal;
        straight = next_straight, diagonal = next_diagonal;
    }
    /* Long steps leave room for the fractions of smoothed paths and landmarks. */
    while (straight * 2 <= longest) straight *= 2, diagonal *= 2;
    lengths[0] = (uint32_t)straight;
    lengths[1] = (uint32_t)diagonal;
}

void pf_terrain_init(pf_terrain *terrain, const pf_map *map, pf_rules rules) {
    PF_ASSERT(rules.size >= 1 && rules.size <= PF_MAX_UNIT_SIZE);
    PF_ASSERT(map->shape.lattice == PF_SQUARE || (rules.size == 1 && !rules.diagonal));
    *terrain = (pf_terrain){.map = map, .shape = map->shape, .rules = rules};
    /* Without diagonals, a diagonal's length is that of the way round. */
    double ratio = rules.diagonal == PF_NO_DIAGONALS ? 2 : rules.diagonal_cost;
    choose_lengths(map->shape.lattice == PF_SQUARE ? ratio : 1, longest_straight(&map->shape),
                   terrain->lengths);
    terrain->one = (pf_cost)terrain->lengths[0] * PF_PRICE_ONE;
}

pf_price pf_single_price(const pf_terrain *terrain, pf_point at) {
    if (!pf_inside(&terrain->shape, at)) return PF_WALL;
    return pf_cell_price(terrain, pf_cell_at(&terrain->shape, at));
}

pf_price pf_unit_price(const pf_terrain *terrain, pf_point at) {
    pf_rect body = pf_footprint(at, terrain->rules.size);
    pf_price price = 1;
    for (int32_t y = body.top; y <= body.bottom; y++)
        for (int32_t x = body.left; x <= body.right; x++)
            price = pf_dearer(price, pf_single_price(terrain, (pf_point){x, y}));
    return price != PF_WALL && pf_straddles_barrier(terrain, at) ? PF_WALL : price;
}
