/* Expands nodes by single steps and links. */
#ifndef PF_STEPPING_H
#define PF_STEPPING_H

#include "core/engine/offer.h"
#include "core/index/pruning.h"

PF_INLINE bool take_links(const context *c, pf_node from) {
    pf_steps steps = pf_steps_from(c->terrain, pf_xy_point(from.xy));
    for (pf_step step; pf_next_link(&steps, &step);) {
        pf_node to = {pf_xy_of(step.at), pf_trail_from(steps.cell, PF_BY_LINK),
                      from.cost + step.cost};
        if (!offer_apart(*c, &to, &to + 1)) return false;
    }
    return true;
}

/* `step` is eight times a node's place in the batch, plus a direction. */
PF_INLINE pf_node step_from(const context *c, bool backward, const pf_node *batch, unsigned step) {
    pf_node from = batch[step / PF_DIRECTIONS];
    unsigned d = step % PF_DIRECTIONS;
    pf_xy to = from.xy + PF_XY_STEPS[d];
    pf_cost toll = pf_entry_cost(c->terrain, cell_of(c, backward ? from.xy : to), d);
    return (pf_node){to, pf_trail_from(cell_of(c, from.xy), d), from.cost + toll};
}

/* Offers the neighbours of up to eight nodes. Between jumps, it prunes them. */
PF_INLINE bool take_steps(const context *c, variant v, bool backward, const pf_node *batch,
                          size_t count) {
    const pf_terrain *terrain = c->terrain;
    bool diagonals = pf_has_diagonal_moves(terrain);
    uint64_t steps = 0; /* a byte of directions for each node */
    for (unsigned i = 0; i < count; i++) {
        pf_cell cell = cell_of(c, batch[i].xy);
        unsigned arrival = pf_trail_arrival(batch[i].trail), moves = terrain->moves[cell];
        if (v.jumping && arrival < PF_DIRECTIONS)
            moves = pf_surviving_moves(terrain, backward, cell, arrival);
        if (!v.plain && PF_RARELY(terrain->flags[cell] & PF_LINKED) && !take_links(c, batch[i]))
            return false;
        moves &= diagonals ? pf_gaining_neighbours(terrain, c->nodes, v.plain, !backward, cell,
                                                   batch[i].cost, 1)
                           : pf_gaining_neighbours(terrain, c->nodes, v.plain, !backward, cell,
                                                   batch[i].cost, 2);
        steps |= (uint64_t)moves << i * PF_DIRECTIONS;
    }
    if (!reserve(c, v, count * PF_DIRECTIONS)) return false;
    for (; steps; steps &= steps - 1)
        offer(c, v, step_from(c, backward, batch, pf_lowest_bit(steps)));
    return true;
}

PF_INLINE bool take_all_steps(const context *c, variant v, const pf_node *batch, size_t count) {
    c->engine->stepped |= count > 0;
    bool backward = (v.guided || !v.plain) && c->engine->target.backward;
    for (size_t done = 0; done < count; done += 8) {
        size_t some = pf_min_cost(count - done, 8);
        if (!(backward ? take_steps(c, v, true, batch + done, some)
                       : take_steps(c, v, false, batch + done, some)))
            return false;
    }
    return true;
}

#endif
