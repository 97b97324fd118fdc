/* Expands nodes on regular ground by sweeps and rays. */
#ifndef PF_ASTAR_JUMPS_H
#define PF_ASTAR_JUMPS_H

#include "core/search/astar_targets.h"

enum {
    STRETCHES = 4, /* of PF_SWEEP_REACH cells, in one sweep */
    MOST_SWEEPS = 4 * STRETCHES * BATCH,
    MOST_RAYS = 2 * (PF_SWEEP_REACH + 1), /* of one stretch */
    MOST_SUCCESSORS = MOST_SWEEPS + 4 * BATCH + MOST_RAYS,
};

/* The sweeps of a batch that have rays to cast, and the successors found so far. */
typedef struct {
    pf_sweep *sweep;
    pf_node *successor;
} cursors;

/* Lists a successor, if it is `valid`. */
PF_INLINE void list_successor(const loop *c, variant v, cursors *next, pf_node node, bool valid) {
    if (v.singly) {
        PF_PREFETCH(&c->terrain->around[cell_of(c, node.xy)]);
        if (valid) relax(c, v, node);
        return;
    }
    *next->successor = node;
    next->successor += valid;
}

/* If the end of a ray is known so cheaply that the way back along the ray beats the sweep, then the
 * rest of the sweep is beaten too, as in constrained JPS. */
PF_INLINE bool is_beaten(const loop *c, variant v, const pf_sweep *sweep, unsigned bit,
                         pf_node end) {
    pf_cost origin = pf_along_sweep(sweep, bit / 2).cost, back = end.cost - origin;
    return v.even && !v.landmarks &&
           c->nodes->costs[cell_of(c, end.xy)] < origin - pf_min_cost(back, origin);
}

/* False if the rest of the sweep is beaten. */
PF_INLINE bool cast_rays_singly(const loop *c, variant v, const pf_sweep *sweep) {
    for (uint64_t live = sweep->live; live; live &= live - 1) {
        pf_node end = pf_cast_ray(sweep, pf_lowest_bit(live));
        if (improves(c, v, cell_of(c, end.xy), end.cost))
            list_successor(c, v, NULL, end, true);
        else if (is_beaten(c, v, sweep, pf_lowest_bit(live), end))
            return false;
    }
    return true;
}

/* Follows a sweep for a few loads of its board. A longer one goes on from a node of its own, so
 * that a search for a nearby goal does not sweep to the far side of the map. */
PF_INLINE bool follow_sweep(const loop *c, variant v, pf_sweep sweep, pf_sweep_plan plan,
                            cursors *next) {
    const pf_board *board = sweep.board;
    for (unsigned stretch = 1;; stretch++) {
        uint32_t position = pf_number(board->position, sweep.from.xy);
        uint32_t length = pf_sweep_length(board, position) & plan.reach;
        uint32_t to_line = pf_steps_to_line(&sweep, c->goal);
        bool goes_on = length > PF_SWEEP_REACH, ends_in_node = false;
        if (PF_RARELY(goes_on)) {
            length = PF_SWEEP_REACH;
            ends_in_node = stretch == STRETCHES;
        }
        pf_node last = pf_along_sweep(&sweep, length), end = on_map(c, v, last);
        if (!v.even || c->sweeps_stop)
            ends_in_node |= c->jps->stops[cell_of(c, end.xy)] >> board->direction & plan.reach & 1;
        if (!v.even || PF_RARELY(ends_in_node)) list_successor(c, v, next, end, ends_in_node);
        length -= ends_in_node; /* that node casts its own rays */

        pf_node goal;
        if (v.simple && PF_RARELY(to_line <= length) &&
            pf_cast_at_goal(&sweep, c->jps, c->terrain, c->goal, &goal))
            list_successor(c, v, next, goal, true);
        if (!v.simple && !cast_at_targets(c, v, &sweep, length, plan.first_rays)) return false;
        if (v.singly && !v.simple && !reserve(c, v, MOST_RAYS + 2)) return false;
        sweep.live = pf_live_rays(board, position, plan, length);
        if (v.singly) {
            if (!cast_rays_singly(c, v, &sweep)) return true;
        } else {
            *next->sweep = sweep;
            next->sweep += sweep.live != 0;
        }
        if (!PF_RARELY(goes_on) || ends_in_node) return true;
        sweep.from.xy = last.xy;
        sweep.from.cost = end.cost;
        plan.first_rays = 0;
    }
}

/* Starts the loads that relaxing a cell, and then expanding it, will wait for. */
PF_INLINE void fetch_ahead(const loop *c, variant v, pf_cell cell) {
    if (v.landmarks) PF_PREFETCH(&c->astar->setup.heuristic.alt.table[cell]);
    if (v.dense) PF_PREFETCH_FOR_WRITE(&c->nodes->parents[cell]);
    PF_PREFETCH(&c->terrain->around[cell]);
}

/* Adds the ends of the sweeps' rays to the successors so far, and relaxes them all. */
PF_INLINE bool cast_rays(const loop *c, variant v, const pf_sweep *first, const pf_sweep *last,
                         pf_node *successors, pf_node *listed) {
    for (; first < last; first++) {
        if (PF_RARELY(listed > successors + MOST_SUCCESSORS - MOST_RAYS)) {
            if (!relax_rarely(*c, successors, listed)) return false;
            listed = successors;
        }
        const pf_sweep sweep = *first;
        uint64_t live = sweep.live;
        unsigned bit;
        pf_node end;
        do {
            bit = pf_lowest_bit(live);
            end = *listed = on_map(c, v, pf_cast_ray(&sweep, bit));
            fetch_ahead(c, v, cell_of(c, end.xy));
            listed += improves(c, v, cell_of(c, end.xy), end.cost);
        } while ((live &= live - 1) && !PF_RARELY(is_beaten(c, v, &sweep, bit, end)));
    }
    return relax_all(c, v, successors, listed);
}

PF_INLINE bool take_jumps(const loop *c, variant v, const pf_node *batch, size_t count) {
    const pf_terrain *terrain = c->terrain;
    const pf_jps *jps = c->jps;
    unsigned sweep_direction = jps->sweeps == PF_DIAGONALS ? PF_SE : PF_E;
    pf_sweep sweeps[MOST_SWEEPS + 1];
    pf_node successors[MOST_SUCCESSORS];
    cursors at = {sweeps, successors};
    if (v.singly && !reserve(c, v, 4 * STRETCHES * (MOST_RAYS + 1))) return false;
    for (const pf_node *from = batch; from < batch + count; from++) {
        pf_cell cell = cell_of(c, from->xy);
        pf_price price = v.even ? terrain->cost_stats.usual : terrain->prices[cell];
        unsigned around = terrain->around[cell];
        if (is_hex(c, v))
            around = pf_jps_directions(jps, c->lattice, pf_xy_point(from->xy), around);
        unsigned directions = jps->follow[pf_parent_direction(from->parent)][around];
        do {
            pf_sweep_plan plan = jps->plans[directions];
            pf_sweep sweep = {{on_boards(c, v, from->xy), pf_parent_make(cell, 0), from->cost},
                              &jps->boards[plan.sweep],
                              0,
                              pf_even_cost(terrain, price, sweep_direction),
                              pf_even_cost(terrain, price, PF_E)};
            if (!follow_sweep(c, v, sweep, plan, &at)) return false;
            directions = plan.rest;
        } while (PF_RARELY(directions));
    }
    return v.singly || cast_rays(c, v, sweeps, at.sweep, successors, at.successor);
}

#endif
