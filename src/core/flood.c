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
    pf_point at = pf_point_of(&flood->terrain->shape, cell);
    pf_steps steps =
        flood->outward ? pf_steps_from(flood->terrain, at) : pf_steps_into(flood->terrain, at);
    for (pf_step step; pf_next_step(&steps, &step);)
        if (!pf_flood_offer(flood, step.cell, cost + step.cost)) return false;
    return true;
}

/* The common case: plain arrays, and no link, cut or limit in the way. The neighbours are tested
 * without branching, since which of them get lower cannot be predicted. */
PF_INLINE void spread_quickly(const pf_flood *flood, bool outward, pf_cell cell, pf_cost cost) {
    const pf_terrain *terrain = flood->terrain;
    const pf_cell *offsets = terrain->shape.offsets;
    pf_cost *costs = flood->nodes->costs;
    unsigned moves = terrain->moves[cell], lowered = 0;
    for (unsigned first = 0; first < 2 && (!first || moves & PF_DIAGONALS); first++)
        for (unsigned d = first; d < PF_DIRECTIONS; d += 2) {
            pf_cost step = pf_entry_cost(terrain, outward ? cell + offsets[d] : cell, d);
            lowered |= (unsigned)(cost + step < costs[cell + offsets[d]]) << d;
        }
    for (lowered &= moves; lowered; lowered &= lowered - 1) {
        unsigned d = pf_lowest_bit(lowered);
        pf_cell next = cell + offsets[d];
        costs[next] = cost + pf_entry_cost(terrain, outward ? next : cell, d);
        pf_queue_push(flood->queue, costs[next], next);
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

        if (nodes->keys || terrain->flags[cell] & (PF_NEAR_CUT | PF_LINKED) ||
            terrain->prices[cell] == PF_WALL ||
            entry.key + pf_entry_cost(terrain, cell, PF_SE) > flood->max_cost) {
            if (!spread_carefully(flood, cell, entry.key)) return PF_NO_MEMORY;
        } else if (!pf_queue_reserve(queue, PF_DIRECTIONS)) {
            return PF_NO_MEMORY;
        } else if (flood->outward) {
            spread_quickly(flood, true, cell, entry.key);
        } else {
            spread_quickly(flood, false, cell, entry.key);
        }
    }
    return PF_UNFINISHED;
}
