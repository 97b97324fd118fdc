/* JPS's pruning rules: which moves are worth making from a cell, given the move that led to it.
 *
 * A move is pruned if the previous cell reaches the same place more cheaply by another way. Between
 * equal ways, the one that ends in a ray's move beats the one that ends in a sweep's. So every cell
 * is still reached at its least cost, whichever of its equal parents each cell has kept. */
#ifndef PF_JPS_PRUNING_H
#define PF_JPS_PRUNING_H

#include "core/graph/steps.h"

/* The forced neighbours on even ground: those that a wall leaves no other cheapest way to. The
 * result may include moves that are not legal. */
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

PF_INLINE pf_cost pf_cost_of_one(const pf_terrain *terrain, bool backward, pf_cell from,
                                 unsigned direction) {
    return pf_untolled_move_cost(terrain, backward, from, from + terrain->shape.offsets[direction],
                                 direction);
}

PF_INLINE pf_cost pf_cost_of_two(const pf_terrain *terrain, bool backward, pf_cell from,
                                 unsigned first, unsigned second) {
    return pf_cost_of_one(terrain, backward, from, first) +
           pf_cost_of_one(terrain, backward, from + terrain->shape.offsets[first], second);
}

/* 1 if the way by two steps is legal and costs less than `limit`. */
PF_INLINE unsigned pf_beats(const pf_terrain *terrain, bool backward, pf_cell from, unsigned first,
                            unsigned second, pf_cost limit) {
    pf_cell between = from + terrain->shape.offsets[first];
    return terrain->moves[from] >> first & terrain->moves[between] >> second &
           (pf_cost_of_two(terrain, backward, from, first, second) < limit);
}

/* The moves that survive pruning on any ground without tolls, found by pricing the other ways.
 * Adding 1 to a limit lets the other way win a tie. */
PF_INLINE unsigned pf_surviving_moves(const pf_terrain *terrain, bool backward, pf_cell cell,
                                      unsigned arrival) {
    pf_cell before = cell - terrain->shape.offsets[arrival];
    unsigned earlier = terrain->moves[before], dropped = 1U << pf_opposite(arrival);
    bool diagonal = arrival & 1;
    for (int side = -1; side <= 1; side += 2) {
        unsigned ahead = pf_turn(arrival, side), beside = pf_turn(arrival, 2 * side);
        pf_cost cost = pf_cost_of_two(terrain, backward, before, arrival, beside);
        if (pf_diagonal_mode(terrain) == PF_NO_DIAGONALS) {
            cost += PF_DY[arrival] != 0;
            dropped |= pf_beats(terrain, backward, before, beside, arrival, cost) << beside;
            continue;
        }
        dropped |= (diagonal ? pf_beats(terrain, backward, before, ahead, ahead, cost + 1)
                             : earlier >> ahead &
                                   (pf_cost_of_one(terrain, backward, before, ahead) < cost))
                   << beside;

        cost = pf_cost_of_two(terrain, backward, before, arrival, ahead) + !diagonal;
        dropped |= pf_beats(terrain, backward, before, ahead, arrival, cost) << ahead;

        /* A sharp turn ends one straight step from the cell before. */
        dropped |= (earlier >> (diagonal ? ahead : beside) & 1) << pf_turn(arrival, 3 * side);
    }
    return terrain->moves[cell] & ~dropped;
}

#endif
