#include "core/query/flee.h"

/* Where the factor takes the threats' cost of 0. */
static pf_mirror mirror_of(const pf_field *field) {
    const pf_field *threats = field->threats;
    pf_price factor = field->asked.query.flee.factor;
    pf_cost top = pf_scaled_cost((pf_cost)-threats->origin, factor) - (pf_cost)field->origin;
    return (pf_mirror){threats->bound, top, factor};
}

pf_cost pf_fleeing_source_cost(const pf_field *field, pf_point at) {
    pf_mirror mirror = mirror_of(field);
    pf_cost cost = pf_wavefront_cost(field->threats->front, at);
    return cost < mirror.bound ? pf_mirrored_cost(mirror, cost) : PF_NO_COST;
}

/* ---- Cells that no way may enter: the threats', and the first of those that are over max_cost */

static bool list_closed(pf_field *field) {
    const pf_terrain *terrain = field->graph.terrain;
    pf_memory *memory = pf_grid_memory(field->grid);
    const pf_field *threats = field->threats;
    pf_points goals = field->asked.query.goals;
    field->closed.count = 0;
    for (size_t i = 0; i < goals.count; i++) {
        pf_rect covering = pf_positions_covering(terrain, pf_rect_at(goals.items[i]));
        PF_EACH_POINT(at, covering) {
            if (!PF_PUSH(memory, field->closed, at)) return false;
        }
    }
    if (field->asked.query.max_cost == INFINITY) return true;
    for (pf_reached cell = {.bound = PF_NO_COST}; pf_next_reached(threats->front, &cell);)
        if (cell.cost >= threats->bound && !PF_PUSH(memory, field->closed, cell.at)) return false;
    return true;
}

static void flag_closed(pf_field *field, bool on) {
    const pf_shape *shape = &field->graph.terrain->shape;
    unsigned flag = field->asked.query.flee.as_walls ? PF_AVOIDED : PF_NO_ENTRY;
    for (size_t i = 0; i < field->closed.count; i++) {
        pf_rect cell = pf_rect_at(field->closed.items[i]);
        pf_overlay_flag(&field->overlay, shape, cell, flag, on);
        pf_overlay_flag(&field->overlay, shape,
                        pf_rect_overlap(pf_rect_grown(cell, 1), pf_bounds(shape)), PF_NEAR_AVOIDED,
                        on);
    }
}

/* Opening the old ones can clear flags of the avoided cells, so those are laid again. */
static bool close_cells(pf_field *field) {
    pf_overlay_lift(&field->overlay);
    flag_closed(field, false);
    pf_overlay_lay(&field->overlay, field->graph.terrain, field->asked.query.exclusions);
    if (!list_closed(field)) return false;
    flag_closed(field, true);
    return true;
}

/* ---- Filling */

static pf_cost dearest_cost(const pf_field *threats) {
    pf_cost dearest = 0;
    for (size_t i = 0; i < threats->front->blocks.count; i++) {
        const pf_block *block = &threats->front->blocks.items[i];
        if (block->origin.x)
            dearest = pf_max_cost(
                dearest, pf_block_span(block, threats->front->unit.size, threats->bound).most);
    }
    return dearest;
}

bool pf_fill_fleeing(pf_field *field) {
    const pf_field *threats = field->threats;
    pf_price factor = field->asked.query.flee.factor;
    if (!pf_wavefront_run(threats->front, threats->graph, threats->bound) || !close_cells(field) ||
        !pf_wavefront_begin(field->front, field->graph.terrain, true))
        return false;
    field->origin = (int64_t)pf_scaled_cost((pf_cost)-threats->origin, factor) -
                    (int64_t)pf_scaled_cost(dearest_cost(threats), factor);
    field->bound = PF_NO_COST;
    if (!pf_wavefront_mirror(field->front, threats->front, mirror_of(field))) return false;
    for (size_t i = 0; i < field->closed.count; i++)
        pf_wavefront_forget(field->front, field->closed.items[i]);
    return pf_wavefront_run(field->front, field->graph, PF_NO_COST);
}
