#include "core/terrain/flood.h"

#include "core/terrain/steps.h"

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

static bool spread_carefully(pf_flood *flood, pf_cell cell) {
    pf_cost cost = pf_nodes_cost(flood->nodes, cell, false);
    pf_point at = pf_point_of(&flood->terrain->shape, cell);
    pf_steps steps =
        flood->outward ? pf_steps_from(flood->terrain, at) : pf_steps_into(flood->terrain, at);
    for (pf_step step; pf_next_step(&steps, &step);)
        if (!pf_flood_offer(flood, step.cell, cost + step.cost)) return false;
    return true;
}

/* Spreads from up to eight cells of the lowest bucket, none of which can lower another. Testing all
 * their neighbours first leaves few branches to mispredict, as in engine/expand.c. */
PF_INLINE bool spread_some(pf_flood *flood, bool outward, size_t *work) {
    const pf_terrain *terrain = flood->terrain;
    pf_queue *queue = flood->queue;
    pf_cell cells[8], careful[8];
    uint64_t steps = 0; /* a byte of directions for each cell */
    unsigned lowest = pf_queue_lowest(queue), count = 0, cared_for = 0;
    bool dense = !flood->nodes->keys, diagonals = pf_has_diagonal_moves(terrain);
    do {
        pf_entry entry = pf_queue_take(queue, lowest);
        pf_cell cell = cells[count] = entry.item;
        bool fresh = entry.key == pf_nodes_cost(flood->nodes, cell, dense);
        flood->farthest = entry.key;
        if (PF_RARELY(!dense || terrain->flags[cell] & (PF_NEAR_CUT | PF_LINKED) ||
                      terrain->prices[cell] == PF_WALL ||
                      entry.key + pf_entry_cost(terrain, cell, PF_SE) > flood->max_cost)) {
            if (fresh) careful[cared_for++] = cell;
            continue;
        }
        unsigned lowering =
            diagonals
                ? pf_gaining_neighbours(terrain, flood->nodes, true, outward, cell, entry.key, 1)
                : pf_gaining_neighbours(terrain, flood->nodes, true, outward, cell, entry.key, 2);
        steps |= (uint64_t)(lowering & terrain->moves[cell] & -(unsigned)fresh)
                 << count * PF_DIRECTIONS;
    } while (++count < 8 && queue->near[lowest]);
    *work -= pf_min_cost(count, *work);

    if (!pf_queue_reserve(queue, 8 * PF_DIRECTIONS)) return false;
    for (pf_cost *costs = flood->nodes->costs; steps; steps &= steps - 1) {
        unsigned d = pf_lowest_bit(steps) % PF_DIRECTIONS;
        pf_cell cell = cells[pf_lowest_bit(steps) / PF_DIRECTIONS],
                next = cell + terrain->shape.offsets[d];
        pf_cost cost = costs[cell] + pf_entry_cost(terrain, outward ? next : cell, d);
        if (cost >= costs[next]) continue;
        costs[next] = cost;
        pf_queue_push(queue, cost, next);
    }
    while (cared_for)
        if (!spread_carefully(flood, careful[--cared_for])) return false;
    return true;
}

pf_status pf_flood_run(pf_flood *flood, size_t *work) {
    while (pf_queue_ready(flood->queue)) {
        if (!*work) return PF_UNFINISHED;
        if (!(flood->outward ? spread_some(flood, true, work) : spread_some(flood, false, work)))
            return PF_NO_MEMORY;
    }
    return PF_OK;
}
