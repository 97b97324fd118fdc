/* Whether a step is legal and what it costs: every other file asks here. A *move* leads to a
 * neighbouring cell, and a *step* is a move or a link.
 *
 *     pf_step step;
 *     for (pf_steps steps = pf_steps_from(graph, at); pf_next_step(&steps, &step);) ...
 */
#ifndef PF_STEPS_H
#define PF_STEPS_H

#include "core/graph/overlay.h"

/* ---- Costs */

/* Any move in this direction over ground that has one price throughout. */
PF_INLINE pf_cost pf_even_cost(const pf_terrain *terrain, pf_price price, unsigned direction) {
    return (pf_cost)price * terrain->lengths[direction & 1];
}

/* False if no move between two of the nine cells round this one has a toll. */
PF_INLINE bool pf_may_pay_toll(pf_graph graph, size_t cell) {
    const pf_terrain *terrain = graph.terrain;
    return PF_RARELY(pf_has_tolls(terrain)) && terrain->flags[cell] & PF_NEAR_TOLL;
}

/* The tolls of the moves out of a cell, on a terrain that has any. Avoided cells can close the
 * cheaper way round a diagonal move; the tolls are then worked out in `spare`. */
const pf_cell_tolls *pf_tolls_near_avoided(pf_graph graph, pf_cell cell, pf_cell_tolls *spare);

PF_INLINE const pf_cell_tolls *pf_tolls_from(pf_graph graph, size_t cell, pf_cell_tolls *spare) {
    if (pf_overlay_at(graph, (pf_cell)cell) & PF_NEAR_AVOIDED)
        return pf_tolls_near_avoided(graph, (pf_cell)cell, spare);
    return pf_tolls_at(&graph.terrain->tolls, cell);
}

pf_price pf_tolled_price(pf_graph graph, pf_cell from, unsigned direction);

/* What the move from the cell `from` to its neighbour `to`, legal or not, costs for each unit of
 * its length. Full-width indexes let the compiler fold the offsets of neighbours into its
 * addresses. */
PF_INLINE pf_price pf_move_price(pf_graph graph, size_t from, size_t to, unsigned direction) {
    PF_ASSERT((pf_cell)(to - from) == graph.terrain->shape.offsets[direction]);
    if (PF_RARELY(pf_may_pay_toll(graph, from)))
        return pf_tolled_price(graph, (pf_cell)from, direction);
    return graph.terrain->prices[to];
}

PF_INLINE pf_cost pf_move_cost(pf_graph graph, size_t from, size_t to, unsigned direction) {
    return pf_even_cost(graph.terrain, pf_move_price(graph, from, to, direction), direction);
}

/* What a search pays to go from `cell` on to `next`. One that runs backward, from the goal, pays
 * for the opposite move. */
PF_INLINE pf_cost pf_search_move_cost(pf_graph graph, bool backward, size_t cell, size_t next,
                                      unsigned direction) {
    return backward ? pf_move_cost(graph, next, cell, pf_opposite(direction))
                    : pf_move_cost(graph, cell, next, direction);
}

/* The same for inner loops, which ask pf_may_pay_toll once for a cell and all its neighbours. */
PF_INLINE pf_cost pf_untolled_move_cost(const pf_terrain *terrain, bool backward, size_t cell,
                                        size_t next, unsigned direction) {
    return pf_even_cost(terrain, terrain->prices[backward ? cell : next], direction);
}

/* One legal move, or several in a row that are alike. */
PF_INLINE pf_cost pf_run_cost(pf_graph graph, pf_cell from, unsigned direction, uint32_t moves) {
    const pf_terrain *terrain = graph.terrain;
    pf_cell end = from + terrain->shape.offsets[direction] * moves;
    pf_price price = PF_RARELY(pf_may_pay_toll(graph, from))
                         ? pf_tolled_price(graph, from, direction)
                         : pf_open_price(terrain, end);
    return pf_even_cost(terrain, price, direction) * moves;
}

/* What a line at any angle pays in the open cell that a move enters. It may only clip that cell, so
 * what a toll adds is paid `once`, as for a whole move. A lower toll holds `along` the line. */
typedef struct {
    pf_price along, once;
} pf_line_prices;

static inline pf_line_prices pf_line_prices_of(pf_graph graph, pf_cell from, unsigned direction) {
    pf_cell to = from + graph.terrain->shape.offsets[direction];
    pf_price ground = graph.terrain->prices[to], price = pf_move_price(graph, from, to, direction);
    return price < ground ? (pf_line_prices){price, 0} : (pf_line_prices){ground, price - ground};
}

static inline pf_cost pf_link_cost(const pf_terrain *terrain, pf_price price) {
    return pf_even_cost(terrain, price, PF_E);
}

/* As pf_links_next, over the links that this unit can pay for. */
const pf_link *pf_next_usable_link(const pf_terrain *terrain, unsigned end, pf_cell cell,
                                   const pf_link *previous);

/* A step so cheap that hardly any is cheaper: the scale for a queue's buckets. */
static inline pf_cost pf_short_step(const pf_terrain *terrain) {
    const pf_cost_stats *stats = &terrain->cost_stats;
    return pf_even_cost(terrain, stats->cheaper > 32 ? stats->cheapest : stats->usual, PF_E);
}

/* The cost of every step is a whole number of *units*. That keeps sums small enough for 32 bits. */
typedef struct {
    pf_cost size;
    pf_price grain;
    uint32_t shift, factors[2]; /* for pf_move_units */
    pf_price dearest;           /* no move into a cell of this price is over `most` units */
} pf_cost_unit;

pf_cost_unit pf_cost_unit_of(const pf_terrain *terrain, uint32_t most);

/* Makes the unit smaller, for costs that are not sums of steps. `size` divides its own. */
void pf_divide_unit(pf_cost_unit *unit, pf_cost size);

/* False once an edit has brought a price that the unit does not divide. */
static inline bool pf_unit_holds(const pf_cost_unit *unit, const pf_terrain *terrain) {
    return terrain->cost_stats.grain % unit->grain == 0;
}

/* pf_even_cost in units, for a price up to `dearest`. */
PF_INLINE uint32_t pf_move_units(const pf_cost_unit *unit, pf_price price, unsigned direction) {
    return (price >> unit->shift) * unit->factors[direction & 1];
}

/* ---- Legal moves, as sets of directions */

unsigned pf_moves_near_avoided(pf_graph graph, pf_cell cell);
unsigned pf_entries_by_neighbours(pf_graph graph, pf_cell cell);

PF_INLINE unsigned pf_moves(pf_graph graph, pf_cell cell) {
    if (pf_overlay_at(graph, cell) & PF_NEAR_AVOIDED) return pf_moves_near_avoided(graph, cell);
    return graph.terrain->moves[cell];
}

/* The directions of the open neighbours that may move into an open cell. Only barriers are one-way.
 */
PF_INLINE unsigned pf_entries(pf_graph graph, pf_cell cell) {
    if (PF_RARELY(graph.terrain->flags[cell] & PF_NEAR_BARRIER))
        return pf_entries_by_neighbours(graph, cell);
    return pf_moves(graph, cell);
}

/* What one step between two cells of the map costs, or PF_NO_COST if it is not legal. */
pf_cost pf_cost_between(pf_graph graph, pf_point from, pf_point to, bool by_link);

/* ---- Looping over the legal steps out of a cell, or into it */

typedef struct {
    pf_point at; /* the other end */
    pf_cell cell;
    unsigned direction; /* in which the other end lies, or PF_BY_LINK */
    pf_cost cost;
} pf_step;

typedef struct {
    pf_graph graph;
    pf_point at;
    pf_cell cell;
    unsigned directions;
    bool inward, linked;
    const pf_link *link;
} pf_steps;

static inline pf_steps pf_steps_from(pf_graph graph, pf_point at) {
    pf_cell cell = pf_cell_at(&graph.terrain->shape, at);
    bool linked = graph.terrain->flags[cell] & PF_LINKED;
    return (pf_steps){graph, at, cell, pf_moves(graph, cell), false, linked, NULL};
}

/* A wall has none. Steps out of walls are left out too. */
static inline pf_steps pf_steps_into(pf_graph graph, pf_point at) {
    pf_cell cell = pf_cell_at(&graph.terrain->shape, at);
    if (!pf_is_open(graph, cell)) return (pf_steps){.graph = graph};
    bool linked = graph.terrain->flags[cell] & PF_LINKED;
    return (pf_steps){graph, at, cell, pf_entries(graph, cell), true, linked, NULL};
}

/* Skips the moves. */
bool pf_next_link(pf_steps *steps, pf_step *step);

/* The move to the neighbour in one direction, or with `inward` from it. */
PF_INLINE pf_step pf_step_in(pf_graph graph, pf_point at, unsigned direction, bool inward) {
    const pf_terrain *terrain = graph.terrain;
    pf_cell cell = pf_cell_at(&terrain->shape, at),
            other = cell + terrain->shape.offsets[direction];
    return (pf_step){pf_moved(at, direction, 1), other, direction,
                     pf_search_move_cost(graph, inward, cell, other, direction)};
}

static inline bool pf_next_step(pf_steps *steps, pf_step *step) {
    if (!steps->directions) return steps->linked && pf_next_link(steps, step);
    *step = pf_step_in(steps->graph, steps->at, pf_lowest_bit(steps->directions), steps->inward);
    steps->directions &= steps->directions - 1;
    return true;
}

#endif
