/* Relaxing the moves of several cells at once. Which neighbours improve cannot be predicted, so
 * they are all tested without branches and collected as bits. One loop then visits the bits. */
#ifndef PF_ASTAR_BATCH_H
#define PF_ASTAR_BATCH_H

#include "core/base/nodes.h"
#include "core/graph/steps.h"

enum { PF_BATCH_CELLS = 8 };

/* A byte of directions for each cell of the batch. */
typedef uint64_t pf_move_batch;

typedef struct {
    unsigned place, direction;
} pf_batched_move;

PF_INLINE void pf_batch_add(pf_move_batch *batch, unsigned place, unsigned directions) {
    PF_ASSERT(place < PF_BATCH_CELLS);
    *batch |= (uint64_t)directions << place * PF_DIRECTIONS;
}

PF_INLINE pf_batched_move pf_batch_take(pf_move_batch *batch) {
    unsigned bit = pf_lowest_bit(*batch);
    *batch &= *batch - 1;
    return (pf_batched_move){bit / PF_DIRECTIONS, bit % PF_DIRECTIONS};
}

PF_INLINE unsigned pf_improving_among(const pf_terrain *terrain, const pf_nodes *nodes, bool dense,
                                      bool backward, size_t cell, pf_cost cost, unsigned stride) {
    unsigned improving = 0;
    PF_UNROLL_8
    for (unsigned d = PF_DIRECTIONS; d > 0;) {
        d -= stride;
        size_t next = cell + (size_t)(PF_DY[d] * (ptrdiff_t)terrain->shape.pitch + PF_DX[d]);
        pf_cost step = pf_untolled_move_cost(terrain, backward, cell, next, d);
        pf_cost known = dense ? nodes->costs[next] : pf_nodes_cost(nodes, (pf_cell)next, false);
        improving = (improving << stride) + (cost + step < known);
    }
    return improving;
}

/* The directions in which a move from `cell`, reached at `cost`, would lower the neighbour's cost.
 * Illegal moves may be among them. No toll is near. */
PF_INLINE unsigned pf_improving_directions(const pf_terrain *terrain, const pf_nodes *nodes,
                                           bool dense, bool backward, pf_cell cell, pf_cost cost) {
    return pf_is_four_way(terrain)
               ? pf_improving_among(terrain, nodes, dense, backward, cell, cost, 2)
               : pf_improving_among(terrain, nodes, dense, backward, cell, cost, 1);
}

#endif
