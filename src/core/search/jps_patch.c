#include "core/search/jps_patch.h"

#include "core/search/astar_loop.h"

/* Patching the boards for one avoided cell takes about as long as this many single steps. */
enum { STEPS_PER_PATCH = 100 };

/* Makes the boards agree with `graph` wherever the context's overlay matters to them. */
static void patch(const pf_context *context, pf_graph graph) {
    pf_jps *jps = &context->indexes->jps;
    pf_points avoid = context->exclusions.avoid;
    for (size_t i = 0; i < avoid.count; i++)
        pf_jps_repair(jps, graph, pf_terrain_affected(graph.terrain, pf_rect_at(avoid.items[i])));
}

pf_status pf_jump_under_overlay(pf_astar *astar, const pf_context *context, size_t budget) {
    pf_graph graph = context->graph;

    /* A short search is over before patching would be, so single steps get that much time first. */
    size_t steps = context->exclusions.avoid.count * STEPS_PER_PATCH;
    if (steps >= budget) return pf_astar_run_steps(astar, graph, budget);
    if (astar->first_key / pf_short_step(graph.terrain) > steps / 4) steps = 0;
    pf_status status = steps ? pf_astar_run_steps(astar, graph, steps) : PF_UNFINISHED;
    if (status != PF_UNFINISHED) return status;

    patch(context, graph);
    status = pf_astar_loop(astar, graph, &context->indexes->jps, budget - steps);
    patch(context, pf_graph_of(graph.terrain));
    return status;
}
