/* Which moves are worth making from a cell, given the step that led to it.
 *
 * A move is dropped when the cell before reaches the same place another way that is cheaper, or as
 * cheap and ends in a ray step where ours would end in a sweep step. Every cell is then still
 * reached at its least cost, by the most preferred of its cheapest last steps, whichever of several
 * equal parents each cell before it happened to keep. */
#ifndef PF_PRUNING_H
#define PF_PRUNING_H

#include "core/terrain/steps.h"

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

/* What a step costs a search. One that runs backward pays for the cell it leaves. */
PF_INLINE pf_cost pf_toll(const pf_terrain *terrain, bool backward, pf_cell from,
                          unsigned direction) {
    return pf_entry_cost(terrain, backward ? from : from + terrain->shape.offsets[direction],
                         direction);
}

PF_INLINE pf_cost pf_toll_of_two(const pf_terrain *terrain, bool backward, pf_cell from,
                                 unsigned first, unsigned second) {
    return pf_toll(terrain, backward, from, first) +
           pf_toll(terrain, backward, from + terrain->shape.offsets[first], second);
}

/* 1 if the way by two steps is legal and costs less than `limit`. */
PF_INLINE unsigned pf_beats(const pf_terrain *terrain, bool backward, pf_cell from, unsigned first,
                            unsigned second, pf_cost limit) {
    pf_cell between = from + terrain->shape.offsets[first];
    return terrain->moves[from] >> first & terrain->moves[between] >> second &
           (pf_toll_of_two(terrain, backward, from, first, second) < limit);
}

/* On any ground: the moves that survive, found by pricing the other ways. Adding 1 to a limit lets
 * a way that is preferred win a tie. */
PF_INLINE unsigned pf_surviving_moves(const pf_terrain *terrain, bool backward, pf_cell cell,
                                      unsigned arrival) {
    pf_cell before = cell - terrain->shape.offsets[arrival];
    unsigned earlier = terrain->moves[before], dropped = 1U << pf_opposite(arrival);
    bool diagonal = arrival & 1;
    for (int side = -1; side <= 1; side += 2) {
        unsigned ahead = pf_turn(arrival, side), beside = pf_turn(arrival, 2 * side);
        pf_cost cost = pf_toll_of_two(terrain, backward, before, arrival, beside);
        if (terrain->rules.diagonal == PF_NO_DIAGONALS) {
            cost += PF_DY[arrival] != 0;
            dropped |= pf_beats(terrain, backward, before, beside, arrival, cost) << beside;
            continue;
        }
        dropped |=
            (diagonal ? pf_beats(terrain, backward, before, ahead, ahead, cost + 1)
                      : earlier >> ahead & (pf_toll(terrain, backward, before, ahead) < cost))
            << beside;

        cost = pf_toll_of_two(terrain, backward, before, arrival, ahead) + !diagonal;
        dropped |= pf_beats(terrain, backward, before, ahead, arrival, cost) << ahead;

        /* A sharp turn ends one straight step from the cell before. */
        dropped |= (earlier >> (diagonal ? ahead : beside) & 1) << pf_turn(arrival, 3 * side);
    }
    return terrain->moves[cell] & ~dropped;
}

#endif
