#include "core/search/astar.h"

#include "core/search/astar_loop.h"
#include "core/search/jps_patch.h"

void pf_astar_clear(pf_astar *astar, const pf_terrain *terrain) {
    astar->bound = pf_cost_within(astar->setup.query->max_cost, terrain->one) + 1;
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
    pf_cost first = pf_is_open(graph, cell) ? pf_estimate(heuristic, start, cell, false)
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
    if (!pf_jps_update(&context->indexes->jps, context->source)) return PF_NO_MEMORY;
    return context->exclusions.avoid.count
               ? pf_jump_under_overlay(astar, context, budget)
               : pf_astar_loop(astar, context->graph, &context->indexes->jps, budget);
}
