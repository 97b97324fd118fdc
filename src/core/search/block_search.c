#include "core/search/block_search.h"

#include "core/search/block_guide.h"

bool pf_block_search_start(pf_wavefront *front, pf_astar *astar, pf_graph graph) {
    pf_astar_clear(astar, graph.terrain);
    return pf_wavefront_begin(front, graph.terrain, astar->setup.backward) &&
           pf_wavefront_lower(front, astar->setup.start, 0, NULL);
}

static void look_at_target(const pf_wavefront *front, pf_astar *astar, pf_graph graph,
                           const pf_block *block, const pf_goal_bounds *target) {
    pf_rect area = pf_rect_overlap(target->area, pf_block_area(block));
    PF_EACH_POINT(at, area) {
        pf_cost cost = pf_block_cost(block, front->unit.size, pf_block_lane(block, at));
        astar->limited |= cost >= astar->bound && cost != PF_NO_COST;
        if (cost < astar->bound && pf_meets_target(&astar->setup, graph, target, at))
            pf_astar_arrive(astar, pf_cell_at(&graph.terrain->shape, at), cost);
    }
}

static void look_for_goals(const pf_wavefront *front, pf_astar *astar, pf_graph graph,
                           const pf_block *block) {
    const pf_goal_setup *setup = &astar->setup;
    if (pf_rect_empty(pf_rect_overlap(setup->bounds, pf_block_area(block)))) return;
    if (setup->test != PF_BY_SET) {
        for (unsigned i = 0; i < setup->target_count; i++)
            look_at_target(front, astar, graph, block, &setup->targets[i]);
        return;
    }
    for (pf_scan scan = pf_goals_near(graph.terrain, setup->query, pf_block_area(block));
         pf_scan_next(&scan);) {
        pf_goal_bounds target = {pf_goal_area(graph.terrain, setup->query, scan.at), scan.at};
        look_at_target(front, astar, graph, block, &target);
    }
}

pf_status pf_block_search_run(pf_wavefront *front, pf_astar *astar, pf_graph graph, size_t budget) {
    if (!pf_unit_holds(&front->unit, graph.terrain) && !pf_block_search_start(front, astar, graph))
        return PF_NO_MEMORY;
    pf_block_keying by = pf_block_keying_for(&astar->setup, graph, front);
    pf_guide guide = pf_block_guide(&by);
    while (pf_least_queued_cost(&by) < astar->bound) {
        if (!budget) return PF_UNFINISHED;
        const pf_block *block = pf_wavefront_visit(front, graph, &guide);
        if (!block) return PF_NO_MEMORY;
        look_for_goals(front, astar, graph, block);
        astar->expanded += PF_VISIT_WORK;
        budget -= pf_min_size(budget, PF_VISIT_WORK);
    }
    astar->limited |= front->queue.count > 0;
    return pf_astar_outcome(astar);
}
