#include "core/search/context.h"

#include "core/graph/steps.h"
#include "core/search/goals.h"

static bool has_exclusions(const pf_context *context) {
    return context->exclusions.avoid.count || context->exclusions.pass_only.count;
}

static bool use_overlay(pf_context *context) {
    pf_overlay *overlay = &context->scratch->overlay;
    if (!pf_overlay_provide(overlay, context->source.memory, &context->graph.terrain->shape))
        return false;
    context->graph.overlay = overlay;
    return true;
}

PF_INLINE pf_status open_context(pf_context *context, pf_grid *grid, pf_exclusions exclusions) {
    if (pf_grid_update(grid) != PF_OK) return PF_NO_MEMORY;
    *context = (pf_context){.graph = pf_graph_of(&grid->terrain),
                            .exclusions = exclusions,
                            .indexes = &grid->indexes,
                            .source = pf_grid_source(grid),
                            .scratch = &grid->world->scratch};
    if (!has_exclusions(context)) return PF_OK;
    if (!use_overlay(context)) return PF_NO_MEMORY;
    pf_overlay_lay(context->graph.overlay, &grid->terrain, exclusions);
    return PF_OK;
}

pf_status pf_context_open(pf_context *context, pf_grid *grid, pf_exclusions exclusions) {
    return open_context(context, grid, exclusions);
}

void pf_context_close(pf_context *context) {
    PF_ASSERT(!context->flagged);
    if (!has_exclusions(context)) return;
    pf_overlay_lift(&context->scratch->overlay);
    pf_pockets_clear(&context->scratch->pockets);
}

pf_status pf_query_begin(pf_context *context, pf_grid *grid, pf_exclusions exclusions) {
    if (open_context(context, grid, exclusions) != PF_OK) return PF_NO_MEMORY;
    pf_landmarks_update(&context->indexes->landmarks, context->source);
    if (pf_regions_update(&context->indexes->regions, context->source)) return PF_OK;
    pf_context_close(context);
    return PF_NO_MEMORY;
}

uint8_t *pf_context_flag_goals(pf_context *context, const pf_query *query) {
    PF_ASSERT(!context->flagged);
    if (use_overlay(context)) context->flagged = query;
    return context->scratch->overlay.flags;
}

void pf_context_clear_goals(pf_context *context) {
    const pf_query *query = context->flagged;
    if (!query) return;
    const pf_terrain *terrain = context->graph.terrain;
    for (size_t i = 0; i < query->goals.count; i++)
        pf_overlay_flag(&context->scratch->overlay, &terrain->shape,
                        pf_goal_area(terrain, query, query->goals.items[i]), PF_GOAL, false);
    context->flagged = NULL;
    if (!has_exclusions(context)) context->graph.overlay = NULL;
}

/* ---- Reachability */

static bool seed(pf_context *context, pf_cell cell) {
    if (!pf_is_open(context->graph, cell)) return true;
    uint32_t region = pf_region_of(&context->indexes->regions, context->graph.terrain, cell);
    return !region || pf_pockets_seed(&context->scratch->pockets, cell, region);
}

/* The cells round an avoided one may have lost a move, and those linked to it have lost a link. */
static bool seed_around(pf_context *context, pf_point avoided) {
    const pf_terrain *terrain = context->graph.terrain;
    pf_rect around = pf_terrain_affected(terrain, pf_rect_at(avoided));
    PF_EACH_POINT(at, around) {
        pf_cell cell = pf_cell_at(&terrain->shape, at);
        if (!seed(context, cell)) return false;
        if (!(terrain->flags[cell] & PF_LINKED) || pf_is_open(context->graph, cell)) continue;
        for (unsigned end = PF_LINK_FROM; end <= PF_LINK_TO; end++)
            for (const pf_link *link = NULL;
                 (link = pf_next_usable_link(terrain, end, cell, link));)
                if (!seed(context, link->ends[end ^ 1])) return false;
    }
    return true;
}

static bool expand_either_way(void *data, pf_pockets *pockets, pf_cell cell) {
    pf_graph graph = *(const pf_graph *)data;
    const pf_terrain *terrain = graph.terrain;
    unsigned joins = pf_moves(graph, cell) | pf_entries(graph, cell);
    for (joins &= pf_essential_directions(terrain); joins; joins &= joins - 1)
        if (!pf_pockets_reach(pockets, cell + terrain->shape.offsets[pf_lowest_bit(joins)]))
            return false;
    for (unsigned end = PF_LINK_FROM; terrain->flags[cell] & PF_LINKED && end <= PF_LINK_TO; end++)
        for (const pf_link *link = NULL; (link = pf_next_usable_link(terrain, end, cell, link));)
            if (pf_is_open(graph, link->ends[end ^ 1]) &&
                !pf_pockets_reach(pockets, link->ends[end ^ 1]))
                return false;
    return true;
}

bool pf_context_find_pockets(pf_context *context) {
    pf_points avoid = context->exclusions.avoid;
    if (context->has_pockets || !avoid.count) return true;
    pf_pockets *pockets = &context->scratch->pockets;
    pf_pockets_clear(pockets);
    for (size_t i = 0; i < avoid.count; i++)
        if (!seed_around(context, avoid.items[i])) return false;
    return context->has_pockets = pf_pockets_find(pockets, expand_either_way, &context->graph);
}

static bool are_joined(const pf_context *context, pf_cell a, pf_cell b) {
    pf_pockets *pockets = &context->scratch->pockets;
    return pf_regions_lead(&context->indexes->regions, context->graph.terrain, a, b) &&
           (!context->has_pockets || (pf_is_open(context->graph, b) &&
                                      pf_pocket_of(pockets, a) == pf_pocket_of(pockets, b)));
}

bool pf_may_reach(const pf_context *context, pf_point from, pf_cell to) {
    pf_cell start = pf_cell_at(&context->graph.terrain->shape, from);
    if (start == to) return true;
    if (pf_is_open(context->graph, start)) return are_joined(context, start, to);
    pf_step step;
    for (pf_steps steps = pf_steps_from(context->graph, from); pf_next_step(&steps, &step);)
        if (are_joined(context, step.cell, to)) return true;
    return false;
}
