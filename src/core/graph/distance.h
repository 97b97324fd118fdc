/* Shortest walks over open ground, where every cell has one price. */
#ifndef PF_DISTANCE_H
#define PF_DISTANCE_H

#include "core/graph/steps.h"

/* What moves cost on such ground. */
typedef struct {
    pf_lattice lattice;
    pf_cost straight, extra; /* a diagonal move costs `extra` more than a straight one */
} pf_open_ground;

static inline pf_open_ground pf_open_ground_at(const pf_terrain *terrain, pf_price price) {
    pf_cost straight = pf_even_cost(terrain, price, PF_E);
    return (pf_open_ground){terrain->shape.lattice, straight,
                            pf_even_cost(terrain, price, PF_SE) - straight};
}

/* On squares. Without diagonals `extra` equals `straight`, which gives the Manhattan distance. */
PF_INLINE pf_cost pf_octile(pf_point from, pf_point to, pf_cost straight, pf_cost extra) {
    int32_t dx = pf_abs(to.x - from.x), dy = pf_abs(to.y - from.y);
    return (uint32_t)pf_max(dx, dy) * straight + (uint32_t)pf_min(dx, dy) * extra;
}

PF_INLINE pf_cost pf_open_cost(pf_open_ground ground, pf_point from, pf_point to) {
    if (ground.lattice != PF_SQUARE)
        return (pf_cost)pf_hex_steps(ground.lattice, from, to) * ground.straight;
    return pf_octile(from, to, ground.straight, ground.extra);
}

/* Such a walk needs at most two straight legs. This is one of them, for an offset in axial
 * coordinates: the diagonal leg where there is one. */
static inline pf_point pf_first_leg(const pf_terrain *terrain, pf_point offset) {
    bool diagonal = terrain->shape.lattice == PF_SQUARE ? !pf_is_four_way(terrain)
                                                        : (offset.x < 0) != (offset.y < 0);
    int32_t steps = pf_min(pf_abs(offset.x), pf_abs(offset.y));
    if (!diagonal) return (pf_point){offset.x, 0};
    return (pf_point){pf_sign(offset.x) * steps, pf_sign(offset.y) * steps};
}

/* Does a diagonal move cost as much as the way round it, or as little as a straight move? */
static inline bool pf_diagonal_saves_nothing(const pf_terrain *terrain) {
    return terrain->lengths[1] == 2 * terrain->lengths[0];
}
static inline bool pf_diagonal_adds_nothing(const pf_terrain *terrain) {
    return terrain->lengths[1] == terrain->lengths[0];
}

#endif
