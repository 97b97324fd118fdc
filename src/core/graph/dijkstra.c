#include "core/graph/dijkstra.h"

#include "core/graph/batch.h"

bool pf_dijkstra_begin(pf_dijkstra *dijkstra) {
    PF_ASSERT(!dijkstra->outward || dijkstra->max_cost == PF_NO_COST - 1);
    /* No step stays within a bucket, so no cell is expanded twice. */
    return pf_nodes_reserve(dijkstra->nodes, 1, false) &&
           pf_queue_reset(dijkstra->queue, 0, pf_short_step(dijkstra->terrain));
}

bool pf_dijkstra_relax(pf_dijkstra *dijkstra, pf_cell cell, pf_cost cost) {
    if (cost > dijkstra->max_cost || cost >= pf_nodes_cost(dijkstra->nodes, cell, false))
        return true;
    if (!pf_nodes_reserve(dijkstra->nodes, 1, false) || !pf_queue_reserve(dijkstra->queue, 1))
        return false;
    pf_nodes_set(dijkstra->nodes, cell, cost, false);
    pf_queue_push(dijkstra->queue, cost, cell);
    return true;
}

static bool expand_one(pf_dijkstra *dijkstra, pf_cell cell) {
    pf_cost cost = pf_nodes_cost(dijkstra->nodes, cell, false);
    pf_point at = pf_point_of(&dijkstra->terrain->shape, cell);
    pf_graph graph = pf_graph_of(dijkstra->terrain);
    pf_steps steps = dijkstra->outward ? pf_steps_from(graph, at) : pf_steps_into(graph, at);
    for (pf_step step; pf_next_step(&steps, &step);)
        if (!pf_dijkstra_relax(dijkstra, step.cell, cost + step.cost)) return false;
    return true;
}

/* Expands a batch from the lowest bucket, where no cell can lower another. Cells beside a link, a
 * cut or the cost limit are left to expand_one. */
PF_INLINE bool expand_batch(pf_dijkstra *dijkstra, bool outward, size_t *work) {
    const pf_terrain *terrain = dijkstra->terrain;
    pf_queue *queue = dijkstra->queue;
    pf_cell cells[PF_BATCH_CELLS], others[PF_BATCH_CELLS];
    pf_move_batch batch = 0;
    unsigned lowest = pf_queue_lowest(queue), count = 0, other_count = 0;
    bool dense = !dijkstra->nodes->keys;
    do {
        pf_entry entry = pf_queue_take(queue, lowest);
        pf_cell cell = cells[count] = entry.item;
        bool fresh = entry.key == pf_nodes_cost(dijkstra->nodes, cell, dense);
        dijkstra->farthest = entry.key;
        if (PF_RARELY(!dense || terrain->flags[cell] & (PF_NEAR_CUT | PF_LINKED) ||
                      pf_is_wall(terrain, cell) ||
                      entry.key + pf_dearest_move_into(terrain, cell) > dijkstra->max_cost)) {
            if (fresh) others[other_count++] = cell;
            continue;
        }
        unsigned improving =
            pf_improving_directions(terrain, dijkstra->nodes, true, !outward, cell, entry.key);
        pf_batch_add(&batch, count, improving & terrain->moves[cell] & -(unsigned)fresh);
    } while (++count < PF_BATCH_CELLS && queue->near[lowest]);
    *work -= pf_min_size(count, *work);

    if (!pf_queue_reserve(queue, (size_t)PF_BATCH_CELLS * PF_DIRECTIONS)) return false;
    for (pf_cost *costs = dijkstra->nodes->costs; batch;) {
        pf_batched_move move = pf_batch_take(&batch);
        pf_cell cell = cells[move.place], next = cell + terrain->shape.offsets[move.direction];
        pf_cost cost =
            costs[cell] + pf_search_move_cost(terrain, !outward, cell, next, move.direction);
        if (cost >= costs[next]) continue;
        costs[next] = cost;
        pf_queue_push(queue, cost, next);
    }
    while (other_count)
        if (!expand_one(dijkstra, others[--other_count])) return false;
    return true;
}

pf_status pf_dijkstra_run(pf_dijkstra *dijkstra, size_t *work) {
    while (pf_queue_ready(dijkstra->queue)) {
        if (!*work) return PF_UNFINISHED;
        if (!(dijkstra->outward ? expand_batch(dijkstra, true, work)
                                : expand_batch(dijkstra, false, work)))
            return PF_NO_MEMORY;
    }
    return PF_OK;
}
