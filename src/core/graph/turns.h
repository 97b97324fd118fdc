/* What a step costs by what came before it: the *bend* from the last step's direction, and the
 * points that are left of a game's *turn*. */
#ifndef PF_TURNS_H
#define PF_TURNS_H

#include "core/graph/steps.h"

/* ---- Bends */

typedef struct {
    pf_price price;  /* of the smallest change of direction; 0 if bends are free */
    pf_point facing; /* the axial offset of the neighbour faced at the start, or (0, 0) */
} pf_bend_rule;

static inline bool pf_is_facing(pf_bend_rule bends) { return bends.facing.x || bends.facing.y; }

/* A *heading* is a direction in axial coordinates. There is none at first, or after a link. */
static inline unsigned pf_heading_of(pf_point axial_offset) {
    return pf_direction(axial_offset.x, axial_offset.y);
}

static inline unsigned pf_heading_between(pf_lattice lattice, pf_point from, pf_point to,
                                          bool by_link) {
    return by_link ? PF_NO_DIRECTION : pf_heading_of(pf_axial_offset(lattice, from, to));
}

PF_INLINE pf_cost pf_bend_cost(const pf_terrain *terrain, pf_price price, unsigned from,
                               unsigned to) {
    static const uint8_t round_hexagon[PF_DIRECTIONS] = {0, 0, 1, 2, 3, 0, 4, 5};
    if (from == PF_NO_DIRECTION || to == PF_NO_DIRECTION) return 0;
    bool is_square = terrain->shape.lattice == PF_SQUARE;
    int32_t apart = is_square ? pf_abs((int32_t)from - (int32_t)to)
                              : pf_abs(round_hexagon[from] - round_hexagon[to]);
    pf_cost angle = (pf_cost)pf_min(apart, (is_square ? PF_DIRECTIONS : 6) - apart);
    return angle * pf_even_cost(terrain, price, PF_E) >> pf_is_four_way(terrain);
}

/* ---- Turns */

typedef struct {
    bool counts;                      /* there are turns at all */
    double move_points, first_points; /* of every turn but the first, and of that */
    bool overspend;                   /* any points that are left pay for one more step */
    pf_points stop_on;                /* entering one of these spends all that is left */
} pf_turn_rule;

/* When a unit gets somewhere. The first turn is 0. */
typedef struct {
    uint32_t turn;
    pf_cost left;
} pf_moment;

/* Pays for a step within the turn. False if the points do not reach. */
PF_INLINE bool pf_spend(pf_moment *moment, pf_cost cost, bool overspend) {
    if (overspend ? !moment->left : cost > moment->left) return false;
    moment->left -= pf_min_cost(cost, moment->left);
    return true;
}

#endif
