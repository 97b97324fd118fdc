/* Expands nodes by single steps and links. */
#ifndef PF_ASTAR_STEPS_H
#define PF_ASTAR_STEPS_H

#include "core/index/jps_pruning.h"
#include "core/search/astar_batch.h"
#include "core/search/astar_relax.h"

PF_INLINE bool take_links(const loop *c, pf_node from) {
    pf_steps steps = pf_steps_from(graph_of(c), pf_xy_point(from.xy));
    for (pf_step step; pf_next_link(&steps, &step);) {
        pf_node to = {pf_xy_of(step.at), pf_parent_make(steps.cell, PF_BY_LINK),
                      from.cost + step.cost};
        if (!relax_rarely(*c, &to, &to + 1)) return false;
    }
    return true;
}

PF_INLINE pf_node successor_of(const loop *c, variant v, bool backward, pf_node from,
                               unsigned direction) {
    pf_xy to = from.xy + PF_XY_STEPS[direction];
    pf_cell cell = cell_of(c, from.xy);
    pf_cost cost = pf_search_move_cost(graph_of(c), backward, cell, cell_of(c, to), direction);
    if (is_hex(c, v)) {
        pf_point offset = pf_axial_offset(c->lattice, pf_xy_point(from.xy), pf_xy_point(to));
        direction = pf_direction(offset.x, offset.y);
    }
    return (pf_node){to, pf_parent_make(cell, direction), from.cost + cost};
}

PF_NOINLINE unsigned surviving_near_toll(const pf_terrain *terrain, bool backward, pf_cell cell,
                                         unsigned arrival) {
    return backward ? pf_surviving_moves(terrain, (pf_pricing){true, true}, cell, arrival)
                    : pf_surviving_moves(terrain, (pf_pricing){false, true}, cell, arrival);
}

/* JPS prunes by the terrain's own moves and prices, so it cannot beside an avoided cell. */
PF_INLINE unsigned moves_to_try(const loop *c, variant v, bool backward, pf_cell cell,
                                unsigned arrival) {
    if (pf_overlay_at(graph_of(c), cell) & PF_NEAR_AVOIDED)
        return pf_moves_near_avoided(graph_of(c), cell);
    if (v.jumping && arrival < PF_DIRECTIONS && c->jps->prunes_steps)
        return pf_may_pay_toll(graph_of(c), cell)
                   ? surviving_near_toll(c->terrain, backward, cell, arrival)
                   : pf_surviving_moves(c->terrain, (pf_pricing){.backward = backward}, cell,
                                        arrival);
    return c->terrain->moves[cell];
}

PF_INLINE bool take_steps(const loop *c, variant v, bool backward, const pf_node *nodes,
                          size_t count) {
    const pf_terrain *terrain = c->terrain;
    pf_move_batch batch = 0;
    for (unsigned i = 0; i < count; i++) {
        pf_cell cell = cell_of(c, nodes[i].xy);
        unsigned moves = moves_to_try(c, v, backward, cell, pf_parent_direction(nodes[i].parent));
        if (!v.dense && PF_RARELY(terrain->flags[cell] & PF_LINKED) && !take_links(c, nodes[i]))
            return false;
        if (!pf_may_pay_toll(graph_of(c), cell))
            moves &=
                pf_improving_directions(terrain, c->nodes, v.dense, backward, cell, nodes[i].cost);
        pf_batch_add(&batch, i, moves);
    }
    if (!reserve(c, v, count * PF_DIRECTIONS)) return false;
    while (batch) {
        pf_batched_move move = pf_batch_take(&batch);
        relax(c, v, successor_of(c, v, backward, nodes[move.place], move.direction));
    }
    return true;
}

PF_INLINE bool take_all_steps(const loop *c, variant v, const pf_node *batch, size_t count) {
    c->astar->stepped |= count > 0;
    bool backward = (v.landmarks || !v.simple) && c->astar->setup.backward;
    for (size_t done = 0; done < count; done += PF_BATCH_CELLS) {
        size_t some = pf_min_size(count - done, PF_BATCH_CELLS);
        if (!(backward ? take_steps(c, v, true, batch + done, some)
                       : take_steps(c, v, false, batch + done, some)))
            return false;
    }
    return true;
}

#endif
