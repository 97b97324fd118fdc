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

/* Constants, for which the rules below are specialised. */
typedef struct {
    bool backward; /* see pf_search_move_cost */
    bool tolled;   /* some move among the nine cells may have a toll */
} pf_pricing;

PF_INLINE pf_cost pf_cost_of_one(const pf_terrain *terrain, pf_pricing pricing, pf_cell from,
                                 unsigned direction) {
    pf_cell to = from + terrain->shape.offsets[direction];
    pf_cost ground = pf_untolled_move_cost(terrain, pricing.backward, from, to, direction);
    if (!pricing.tolled) return ground;
    pf_price toll = pf_tolls_at(&terrain->tolls, pricing.backward ? to : from)
                        ->prices[pricing.backward ? pf_opposite(direction) : direction];
    return toll ? pf_even_cost(terrain, toll, direction) : ground;
}

PF_INLINE pf_cost pf_cost_of_two(const pf_terrain *terrain, pf_pricing pricing, pf_cell from,
                                 unsigned first, unsigned second) {
    return pf_cost_of_one(terrain, pricing, from, first) +
           pf_cost_of_one(terrain, pricing, from + terrain->shape.offsets[first], second);
}

/* 1 if the way by two steps is legal and costs less than `limit`. */
PF_INLINE unsigned pf_beats(const pf_terrain *terrain, pf_pricing pricing, pf_cell from,
                            unsigned first, unsigned second, pf_cost limit) {
    pf_cell between = from + terrain->shape.offsets[first];
    return terrain->moves[from] >> first & terrain->moves[between] >> second &
           (pf_cost_of_two(terrain, pricing, from, first, second) < limit);
}

/* The moves that survive pruning on any ground, found by pricing the other ways.
 * Adding 1 to a limit lets the other way win a tie. */
PF_INLINE unsigned pf_surviving_moves(const pf_terrain *terrain, pf_pricing pricing, pf_cell cell,
                                      unsigned arrival) {
    pf_cell before = cell - terrain->shape.offsets[arrival];
    unsigned earlier = terrain->moves[before], dropped = 1U << pf_opposite(arrival);
    bool diagonal = arrival & 1;
    for (int side = -1; side <= 1; side += 2) {
        unsigned ahead = pf_turn(arrival, side), beside = pf_turn(arrival, 2 * side);
        pf_cost cost = pf_cost_of_two(terrain, pricing, before, arrival, beside);
        if (pf_diagonal_mode(terrain) == PF_NO_DIAGONALS) {
            cost += PF_DY[arrival] != 0;
            dropped |= pf_beats(terrain, pricing, before, beside, arrival, cost) << beside;
            continue;
        }
        dropped |=
            (diagonal ? pf_beats(terrain, pricing, before, ahead, ahead, cost + 1)
                      : earlier >> ahead & (pf_cost_of_one(terrain, pricing, before, ahead) < cost))
            << beside;

        cost = pf_cost_of_two(terrain, pricing, before, arrival, ahead) + !diagonal;
        dropped |= pf_beats(terrain, pricing, before, ahead, arrival, cost) << ahead;

        /* A sharp turn ends one straight step from the cell before. Only a toll can make that
         * dearer. */
        unsigned sharp = pf_turn(arrival, 3 * side), step = diagonal ? ahead : beside;
        bool is_cheaper =
            !pricing.tolled || pf_cost_of_one(terrain, pricing, before, step) <
                                   pf_cost_of_two(terrain, pricing, before, arrival, sharp);
        dropped |= (earlier >> step & is_cheaper) << sharp;
    }
    return terrain->moves[cell] & ~dropped;
}

#endif
