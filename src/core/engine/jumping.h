/* Expands nodes on regular ground by sweeps and rays. */
#ifndef PF_JUMPING_H
#define PF_JUMPING_H

#include "core/engine/offer.h"

enum {
    STRETCHES = 4, /* of PF_SWEEP_REACH cells, in one sweep */
    MOST_SWEEPS = 4 * STRETCHES * BATCH,
    MOST_RAYS = 2 * (PF_SWEEP_REACH + 1), /* of one stretch */
    MOST_OFFERS = MOST_SWEEPS + 4 * BATCH + MOST_RAYS,
};

/* The sweeps of a batch that have rays to cast, and the ways found so far. */
typedef struct {
    pf_sweep *sweep;
    pf_node *offer;
} cursors;

/* Keeps an offer for later, if it is `valid`. */
PF_INLINE void note(const context *c, variant v, cursors *next, pf_node node, bool valid) {
    if (v.singly) {
        __builtin_prefetch(&c->terrain->around[cell_of(c, node.xy)]);
        if (valid) offer(c, v, node);
        return;
    }
    *next->offer = node;
    next->offer += valid;
}

/* Follows a sweep for a few stretches of the boards, and leaves the rest of a longer one to a node
 * of its own, so that a goal next door costs no walk to the far side of the map. */
PF_INLINE void plan_sweep(const context *c, variant v, pf_sweep sweep, pf_opening opening,
                          cursors *next) {
    const pf_board *board = sweep.board;
    for (unsigned stretch = 1;; stretch++) {
        uint32_t position = pf_number(board->position, sweep.from.xy);
        uint32_t length = pf_sweep_length(board, position) & opening.reach;
        uint32_t to_line = pf_steps_to_line(&sweep, c->goal);
        bool goes_on = length > PF_SWEEP_REACH, hands_on = false;
        if (PF_RARELY(goes_on)) {
            length = PF_SWEEP_REACH;
            hands_on = stretch == STRETCHES;
        }
        pf_node end = pf_along_sweep(&sweep, length);
        if (!v.even || c->sweeps_stop)
            hands_on |= c->jumps->stops[cell_of(c, end.xy)] >> board->direction & opening.reach & 1;
        if (!v.even || PF_RARELY(hands_on)) note(c, v, next, end, hands_on);
        length -= hands_on; /* that node casts its own rays */

        pf_node goal;
        if (PF_RARELY(to_line <= length) && (v.plain || c->goal.x) &&
            pf_cast_at_goal(&sweep, c->jumps, c->terrain, c->goal, &goal))
            note(c, v, next, goal, true);
        sweep.live = pf_live_rays(board, position, opening, length);
        if (v.singly) {
            for (; sweep.live; sweep.live &= sweep.live - 1)
                note(c, v, next, pf_cast_ray(&sweep, pf_lowest_bit(sweep.live)), true);
        } else {
            *next->sweep = sweep;
            next->sweep += sweep.live != 0;
        }
        if (!PF_RARELY(goes_on) || hands_on) return;
        sweep.from.xy = end.xy;
        sweep.from.cost = end.cost;
        opening.first_rays = 0;
    }
}

/* Starts the loads that offering a cell, and then expanding it, will wait for. */
PF_INLINE void fetch_ahead(const context *c, variant v, pf_cell cell) {
    if (v.guided) __builtin_prefetch(&c->engine->target.estimate.guide.table[cell]);
    if (v.plain) __builtin_prefetch(&c->nodes->trails[cell], 1);
    __builtin_prefetch(&c->terrain->around[cell]);
}

/* Adds the ends of the sweeps' rays to the offers so far, and makes them all. */
PF_INLINE bool cast_rays(const context *c, variant v, const pf_sweep *first, const pf_sweep *last,
                         pf_node *offers, pf_node *offered) {
    for (; first < last; first++) {
        if (PF_RARELY(offered > offers + MOST_OFFERS - MOST_RAYS)) {
            if (!offer_apart(*c, offers, offered)) return false;
            offered = offers;
        }
        const pf_sweep sweep = *first;
        uint64_t live = sweep.live;
        do {
            pf_node end = *offered = pf_cast_ray(&sweep, pf_lowest_bit(live));
            fetch_ahead(c, v, cell_of(c, end.xy));
            offered += improves(c, v, cell_of(c, end.xy), end.cost);
        } while (live &= live - 1);
    }
    return offer_all(c, v, offers, offered);
}

PF_INLINE bool take_jumps(const context *c, variant v, const pf_node *batch, size_t count) {
    const pf_terrain *terrain = c->terrain;
    const pf_jumps *jumps = c->jumps;
    uint32_t sweep_length = terrain->lengths[jumps->sweeps == PF_DIAGONALS];
    pf_sweep sweeps[MOST_SWEEPS + 1];
    pf_node offers[MOST_OFFERS];
    cursors at = {sweeps, offers};
    if (v.singly && !reserve(c, v, 4 * STRETCHES * (MOST_RAYS + 1))) return false;
    for (const pf_node *from = batch; from < batch + count; from++) {
        pf_cell cell = cell_of(c, from->xy);
        pf_cost price = v.even ? terrain->census.usual : terrain->prices[cell];
        unsigned directions = jumps->follow[pf_trail_arrival(from->trail)][terrain->around[cell]];
        do {
            pf_opening opening = jumps->openings[directions];
            pf_sweep sweep = {{from->xy, pf_trail_from(cell, 0), from->cost},
                              &jumps->boards[opening.sweep],
                              0,
                              price * sweep_length,
                              price * terrain->lengths[0]};
            plan_sweep(c, v, sweep, opening, &at);
            directions = opening.rest;
        } while (PF_RARELY(directions));
    }
    return v.singly || cast_rays(c, v, sweeps, at.sweep, offers, at.offer);
}

#endif
