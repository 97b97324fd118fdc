/* The legal steps out of a cell and into it, links included, on a built terrain.
 *
 *     pf_step step;
 *     for (pf_steps steps = pf_steps_from(terrain, at); pf_next_step(&steps, &step);) ...
 */
#ifndef PF_STEPS_H
#define PF_STEPS_H

#include "core/base/nodes.h"
#include "core/terrain/terrain.h"

typedef struct {
    pf_point at; /* the other end */
    pf_cell cell;
    unsigned direction; /* in which the other end lies, or PF_BY_LINK */
    pf_cost cost;
} pf_step;

typedef struct {
    const pf_terrain *terrain;
    pf_point at;
    pf_cell cell;
    unsigned directions;
    bool inward, linked;
    const pf_link *link;
} pf_steps;

unsigned pf_entries_near_cut(const pf_terrain *terrain, pf_cell cell);
bool pf_next_link(pf_steps *steps, pf_step *step);

/* The directions of the open neighbours that may step into an open cell. */
static inline unsigned pf_entries(const pf_terrain *terrain, pf_cell cell) {
    if (PF_RARELY(terrain->flags[cell] & PF_NEAR_CUT)) return pf_entries_near_cut(terrain, cell);
    return terrain->moves[cell];
}

static inline pf_cost pf_entry_cost(const pf_terrain *terrain, pf_cell cell, unsigned direction) {
    return (pf_cost)terrain->prices[cell] * terrain->lengths[direction & 1];
}

static inline pf_steps pf_steps_from(const pf_terrain *terrain, pf_point at) {
    pf_cell cell = pf_cell_at(&terrain->shape, at);
    bool linked = terrain->flags[cell] & PF_LINKED;
    return (pf_steps){terrain, at, cell, terrain->moves[cell], false, linked, NULL};
}

/* From open cells only. */
static inline pf_steps pf_steps_into(const pf_terrain *terrain, pf_point at) {
    pf_cell cell = pf_cell_at(&terrain->shape, at);
    if (terrain->prices[cell] == PF_WALL) return (pf_steps){.terrain = terrain};
    bool linked = terrain->flags[cell] & PF_LINKED;
    return (pf_steps){terrain, at, cell, pf_entries(terrain, cell), true, linked, NULL};
}

static inline bool pf_next_step(pf_steps *steps, pf_step *step) {
    if (!steps->directions) return steps->linked && pf_next_link(steps, step);
    unsigned direction = pf_lowest_bit(steps->directions);
    steps->directions &= steps->directions - 1;
    pf_cell other = steps->cell + steps->terrain->shape.offsets[direction];
    pf_cost cost = pf_entry_cost(steps->terrain, steps->inward ? steps->cell : other, direction);
    *step = (pf_step){pf_moved(steps->at, direction, 1), other, direction, cost};
    return true;
}

/* What one step between two cells of the map costs now, or PF_NO_COST if it is not legal. */
pf_cost pf_step_cost(const pf_terrain *terrain, pf_point from, pf_point to, bool by_link);

/* The set of every `stride`th direction in which a neighbour would gain by a step from `cell` at
 * `cost`, paying its `own_price` or else that of `cell`. Legal or not, all are tested, without
 * branching: which of them gain cannot be predicted. */
PF_INLINE unsigned pf_gaining_neighbours(const pf_terrain *terrain, const pf_nodes *nodes,
                                         bool dense, bool own_price, size_t cell, pf_cost cost,
                                         unsigned stride) {
    unsigned gaining = 0;
#pragma GCC unroll 8
    for (unsigned d = PF_DIRECTIONS; d > 0;) {
        d -= stride;
        size_t next = cell + (size_t)(PF_DY[d] * (ptrdiff_t)terrain->shape.pitch + PF_DX[d]);
        pf_cost step = (pf_cost)terrain->prices[own_price ? next : cell] * terrain->lengths[d & 1];
        pf_cost known = dense ? nodes->costs[next] : pf_nodes_cost(nodes, (pf_cell)next, false);
        gaining = (gaining << stride) + (cost + step < known);
    }
    return gaining;
}

/* The *tidy order* chooses between steps that are as cheap. It is fixed, so following it from cell
 * to cell never zigzags. This is a step's place in it, below 8. */
unsigned pf_tidy_rank(const pf_terrain *terrain, pf_point from, pf_point to);

/* Finds the step whose cost, added to that of its other end in `nodes`, is least. Returns that sum,
 * or PF_NO_COST. Ties go to a step in line with the nearest of `ends`, then by the tidy order. */
pf_cost pf_cheapest_step(pf_steps steps, const pf_nodes *nodes, pf_points ends, pf_step *cheapest);

/* A walk of straight and diagonal steps, where a diagonal one costs `extra` more. */
static inline pf_cost pf_octile(pf_point from, pf_point to, pf_cost straight, pf_cost extra) {
    int32_t dx = pf_abs(to.x - from.x), dy = pf_abs(to.y - from.y);
    return (uint32_t)pf_max(dx, dy) * straight + (uint32_t)pf_min(dx, dy) * extra;
}

/* The length of the shortest walk on open ground, in the units of `lengths`. */
pf_cost pf_open_length(const pf_terrain *terrain, pf_point from, pf_point to);

#endif
