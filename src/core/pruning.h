/* Which moves are worth making from a cell, given the step that led to it.
 *
 * A move is dropped when the cell before reaches the same place another way that is cheaper, or as
 * cheap and ends in a ray step where ours would end in a sweep step. Every cell is then still
 * reached at its least cost, by the most preferred of its cheapest last steps, whichever of several
 * equal parents each cell before it happened to keep. */
#ifndef PF_PRUNING_H
#define PF_PRUNING_H

#include "core/terrain.h"

/* On even ground: the moves, beyond going on and a sweep's two rays, that walls leave no other way
 * to. They may include moves that are not legal. */
static inline unsigned pf_forced_moves(pf_diagonal rule, unsigned arrival, unsigned around) {
    bool diagonal = arrival & 1;
    unsigned forced = 0;
    for (int side = -1; side <= 1; side += 2) {
        unsigned ahead = 1U << pf_turn(arrival, side), beside = 1U << pf_turn(arrival, 2 * side);
        bool wall_beside = !(around & beside),
             wall_behind = !(around >> pf_turn(arrival, 3 * side) & 1);
        if (rule == PF_NO_DIAGONALS)
            forced |= PF_DY[arrival] && wall_behind ? beside : 0;
        else if (rule == PF_BOTH_WAYS_ROUND)
            forced |= !diagonal && wall_behind ? beside | ahead : 0;
        else if (diagonal)
            forced |= wall_behind ? beside : 0;
        else
            forced |= wall_beside ? ahead : 0;
    }
    return forced;
}

/* Is the way from `before` by steps `first` and `second` legal, and cheaper than `limit`? */
PF_INLINE bool pf_beaten_by(const pf_terrain *terrain, pf_cell before, unsigned first,
                            unsigned second, pf_cost price_there, pf_cost limit) {
    pf_cell between = before + terrain->shape.offsets[first];
    pf_cost cost = (pf_cost)terrain->prices[between] * terrain->lengths[first & 1] +
                   price_there * terrain->lengths[second & 1];
    return (terrain->moves[before] >> first & terrain->moves[between] >> second & 1) &
           (cost < limit);
}

/* On any ground: the moves that survive, found by pricing the other ways. */
PF_INLINE unsigned pf_surviving_moves(const pf_terrain *terrain, pf_cell cell, unsigned arrival) {
    const pf_cell *offsets = terrain->shape.offsets;
    const uint32_t *lengths = terrain->lengths;
    pf_cell before = cell - offsets[arrival];
    unsigned earlier = terrain->moves[before], dropped = 1U << pf_opposite(arrival);
    pf_cost paid = (pf_cost)terrain->prices[cell] * lengths[arrival & 1];
    bool diagonal = arrival & 1;

    for (int side = -1; side <= 1; side += 2) {
        unsigned ahead = pf_turn(arrival, side), beside = pf_turn(arrival, 2 * side);
        pf_cost price = terrain->prices[cell + offsets[beside]];
        pf_cost cost = paid + price * lengths[beside & 1];
        if (terrain->rules.diagonal == PF_NO_DIAGONALS) {
            cost += PF_DY[arrival] != 0;
            dropped |= (unsigned)pf_beaten_by(terrain, before, beside, arrival, price, cost)
                       << beside;
            continue;
        }
        bool beaten = diagonal ? pf_beaten_by(terrain, before, ahead, ahead, price, cost + 1)
                               : (earlier >> ahead & 1) & (price * lengths[1] < cost);
        beaten |= pf_beaten_by(terrain, before, beside, arrival, price, cost);
        dropped |= (unsigned)beaten << beside;

        price = terrain->prices[cell + offsets[ahead]];
        cost = paid + price * lengths[ahead & 1] + !diagonal;
        dropped |= (unsigned)pf_beaten_by(terrain, before, ahead, arrival, price, cost) << ahead;

        /* A sharp turn ends one straight step from the cell before. */
        dropped |= (earlier >> (diagonal ? ahead : beside) & 1) << pf_turn(arrival, 3 * side);
    }
    return terrain->moves[cell] & ~dropped;
}

#endif
