#include "core/flood.h"

#include "core/steps.h"

bool pf_flood_begin(pf_flood *flood) {
    /* No step stays within a bucket, so no cell spreads twice. */
    return pf_nodes_reserve(flood->nodes, 1, false) &&
           pf_queue_reset(flood->queue, 0, pf_short_step(flood->terrain));
}

bool pf_flood_offer(pf_flood *flood, pf_cell cell, pf_cost cost) {
    if (cost > flood->max_cost || cost >= pf_nodes_cost(flood->nodes, cell, false)) return true;
    if (!pf_nodes_reserve(flood->nodes, 1, false) || !pf_queue_reserve(flood->queue, 1))
        return false;
    pf_nodes_set(flood->nodes, cell, cost, false);
    pf_queue_push(flood->queue, cost, cell);
    return true;
}

static bool spread_carefully(pf_flood *flood, pf_cell cell, pf_cost cost) {
    pf_steps steps = pf_steps_into(flood->terrain, pf_point_of(&flood->terrain->shape, cell));
    for (pf_step step; pf_next_step(&steps, &step);)
        if (!pf_flood_offer(flood, step.cell, cost + step.cost)) return false;
    return true;
}

/* The common case: plain arrays, and no link, cut or limit in the way. */
PF_INLINE void spread_quickly(const pf_terrain *terrain, pf_cost *costs, pf_queue *queue,
                              pf_cell cell, const pf_cost onward[2]) {
    const pf_cell *offsets = terrain->shape.offsets;
    unsigned moves = terrain->moves[cell], lowered = 0;
    for (unsigned d = 0; d < PF_DIRECTIONS; d += 2)
        lowered |= (unsigned)(onward[0] < costs[cell + offsets[d]]) << d;
    for (unsigned d = 1; moves & PF_DIAGONALS && d < PF_DIRECTIONS; d += 2)
        lowered |= (unsigned)(onward[1] < costs[cell + offsets[d]]) << d;
    for (lowered &= moves; lowered; lowered &= lowered - 1) {
        unsigned d = pf_lowest_bit(lowered);
        costs[cell + offsets[d]] = onward[d & 1];
        pf_queue_push(queue, onward[d & 1], cell + offsets[d]);
    }
}

pf_status pf_flood_run(pf_flood *flood, size_t *work) {
    const pf_terrain *terrain = flood->terrain;
    pf_nodes *nodes = flood->nodes;
    pf_queue *queue = flood->queue;
    for (pf_entry entry; *work; --*work) {
        if (!pf_queue_pop(queue, &entry)) return PF_OK;
        pf_cell cell = entry.item;
        if (entry.key != pf_nodes_cost(nodes, cell, false)) continue;
        flood->farthest = entry.key;

        pf_cost onward[2] = {entry.key + pf_entry_cost(terrain, cell, PF_E),
                             entry.key + pf_entry_cost(terrain, cell, PF_SE)};
        if (nodes->keys || terrain->flags[cell] & (PF_NEAR_CUT | PF_LINKED) ||
            onward[1] > flood->max_cost || terrain->prices[cell] == PF_WALL) {
            if (!spread_carefully(flood, cell, entry.key)) return PF_NO_MEMORY;
        } else {
            if (!pf_queue_reserve(queue, PF_DIRECTIONS)) return PF_NO_MEMORY;
            spread_quickly(terrain, nodes->costs, queue, cell, onward);
        }
    }
    return PF_UNFINISHED;
}
