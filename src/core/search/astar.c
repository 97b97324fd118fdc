#include "core/search/astar.h"

#include "core/search/astar_loop.h"
#include "core/search/heuristic_value.h"
#include "core/search/jps_patch.h"

enum { NODES_PER_TABLE_WORK = 2 }; /* searches take a third longer while they fill the table */

void pf_astar_clear(pf_astar *astar, const pf_terrain *terrain) {
    astar->most = pf_cost_within(astar->setup.query->max_cost, terrain->one);
    astar->bound = pf_saturated_sum(astar->most + 1, astar->setup.most_offset);
    astar->reached = 0;
    astar->limited = astar->stepped = false;
    if (astar->nodes->seen.count) pf_nodes_clear(astar->nodes);
}

bool pf_astar_start(pf_astar *astar, pf_graph graph) {
    const pf_terrain *terrain = graph.terrain;
    pf_point start = astar->setup.start;
    pf_cell cell = pf_cell_at(&terrain->shape, start);
    pf_astar_clear(astar, terrain);

    /* The landmarks have no costs for walls. */
    const pf_heuristic *heuristic = &astar->setup.heuristic;
    pf_cost first = pf_is_open(graph, cell) ? pf_heuristic_at(heuristic, start, cell, false)
                                            : pf_open_bound(heuristic, start);
    pf_cost bucket_width = pf_short_step(terrain) / (pf_only_jumps(terrain) ? 4 : 16);
    if (!pf_nodes_reserve(astar->nodes, 1, false) ||
        !pf_queue_reset(astar->queue, first, bucket_width))
        return false;
    pf_nodes_reach(astar->nodes, cell, 0, pf_parent_make(cell, PF_NO_DIRECTION), false);
    astar->first_key = first;
    pf_queue_push(astar->queue, first, pf_xy_of(start));
    return true;
}

pf_status pf_astar_run_steps(pf_astar *astar, pf_graph graph, size_t budget) {
    return pf_astar_loop(astar, graph, NULL, budget);
}

pf_status pf_astar_run(pf_astar *astar, const pf_context *context, size_t budget) {
    if (!pf_jps_suits(context->graph.terrain))
        return pf_astar_run_steps(astar, context->graph, budget);
    pf_indexes *indexes = context->indexes;
    if (!pf_jps_update(&indexes->jps, context->source)) return PF_NO_MEMORY;
    if (context->exclusions.avoid.count) return pf_jump_under_overlay(astar, context, budget);

    /* Only nodes that are gone before the next edit may refer to the table. */
    pf_jump_table *table = &indexes->jump_table;
    if (table->stage == PF_TABLE_READY && astar->nodes == &context->scratch->nodes)
        astar->table = table;
    size_t before = astar->expanded;
    pf_status status = pf_astar_loop(astar, context->graph, &indexes->jps, budget);
    if (table->stage < PF_TABLE_READY)
        pf_jump_table_build(table, &indexes->jps, context->source,
                            (astar->expanded - before) / NODES_PER_TABLE_WORK, true);
    return status;
}
