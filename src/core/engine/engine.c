#include "core/engine/engine.h"

#include "core/engine/expand.h"

enum {
    STEPS_PER_PATCH = 100, /* cost about as much as taking one overlay mark into the jumps */
};

pf_status pf_engine_walk(pf_engine *engine, size_t budget) {
    return pf_expand(engine, false, budget);
}

void pf_engine_clear(pf_engine *engine) {
    engine->bound = pf_cost_within(engine->target.query->max_cost, engine->grid->terrain.one) + 1;
    engine->reached = 0;
    engine->limited = engine->stepped = false;
    pf_nodes_clear(engine->nodes);
}

bool pf_engine_start(pf_engine *engine) {
    const pf_terrain *terrain = &engine->grid->terrain;
    pf_point start = engine->target.start;
    pf_cell cell = pf_cell_at(&terrain->shape, start);
    pf_engine_clear(engine);

    /* The landmarks know nothing of the inside of a wall. */
    const pf_estimate *estimate = &engine->target.estimate;
    pf_cost first = pf_open_bound(estimate, start);
    if (estimate->guide.table && terrain->prices[cell] != PF_WALL)
        first = pf_max_cost(first, pf_guide_bound(&estimate->guide, cell));
    if (!pf_nodes_reserve(engine->nodes, 1, false) ||
        !pf_queue_reset(engine->queue, first,
                        pf_short_step(terrain) / (pf_only_leaps(terrain) ? 4 : 16)))
        return false;
    pf_nodes_trace(engine->nodes, cell, 0, pf_trail_from(cell, PF_NO_DIRECTION), false);
    engine->first_key = first;
    pf_queue_push(engine->queue, first, pf_xy_of(start));
    return true;
}

pf_status pf_engine_run(pf_engine *engine, pf_overlay *overlay, size_t budget) {
    if (!pf_jumps_suit(&engine->grid->terrain)) return pf_engine_walk(engine, budget);

    /* Walking first, for as long as patching the jumps would take, keeps short searches short. */
    size_t patience = pf_overlay_backlog(overlay) * STEPS_PER_PATCH;
    if (patience >= budget) return pf_engine_walk(engine, budget);
    pf_cost steps_to_go = engine->first_key / pf_short_step(&engine->grid->terrain);
    if (steps_to_go > patience / 4) patience = 0;
    pf_status status = patience ? pf_engine_walk(engine, patience) : PF_UNFINISHED;
    if (status != PF_UNFINISHED) return status;
    status = pf_overlay_reach_jumps(overlay);
    return status == PF_OK ? pf_expand(engine, true, budget - patience) : status;
}

/* Avoided cells may have sealed the goal in. Before a long search goes on to try every cell, the
 * regions are asked. */
static pf_status run_to_end(pf_engine *engine, pf_overlay *overlay) {
    const pf_target *target = &engine->target;
    pf_grid *grid = engine->grid;
    size_t avoided = overlay->exclusions.avoid.count;
    if (avoided && target->goal.x) {
        pf_status status = pf_engine_run(engine, overlay, (avoided + 8) * 2 * STEPS_PER_PATCH);
        if (status != PF_UNFINISHED) return status;
        if (pf_overlay_reach_regions(overlay) != PF_OK) return PF_NO_MEMORY;
        if (!pf_may_reach(&grid->regions, &grid->terrain, target->start,
                          pf_cell_at(&grid->terrain.shape, target->goal)))
            return PF_UNREACHABLE;
    }
    return pf_engine_run(engine, overlay, SIZE_MAX);
}

pf_status pf_engine_seek(pf_engine *engine, const pf_query *query, pf_overlay *overlay) {
    pf_status status = pf_aim(&engine->target, query, overlay, PF_MAY_TURN);
    if (status == PF_OK)
        status = pf_nodes_make_dense(engine->nodes) && pf_engine_start(engine)
                     ? run_to_end(engine, overlay)
                     : PF_NO_MEMORY;
    if (overlay->goals) pf_overlay_lift_goals(overlay);
    return status;
}
