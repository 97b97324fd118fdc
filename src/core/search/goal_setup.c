#include "core/search/goal_setup.h"

static void begin(pf_goal_setup *setup, const pf_query *query, const pf_terrain *terrain) {
    PF_ASSERT(pf_inside(&terrain->shape, query->start));
    setup->query = query;
    setup->backward = false;
    setup->start = query->start;
    setup->goal = (pf_point){0, 0};
    pf_heuristic_begin(&setup->heuristic, terrain);
}

void pf_set_up_no_goal(pf_goal_setup *setup, const pf_query *query, const pf_terrain *terrain) {
    begin(setup, query, terrain);
    pf_heuristic_add(&setup->heuristic, (pf_goal_box){pf_bounds(&terrain->shape), 0});
}

static bool is_better_backward(const pf_context *context, pf_cell start, pf_cell goal) {
    const pf_landmarks *landmarks = &context->indexes->landmarks;
    return landmarks->usable && pf_is_open(context->graph, start) &&
           pf_is_two_way(context->graph.terrain) &&
           pf_alt_prefers_backward(landmarks, context->graph.terrain, start, goal);
}

static pf_status set_up_one_cell(pf_goal_setup *setup, const pf_context *context, pf_point goal,
                                 pf_search_direction direction) {
    const pf_shape *shape = &context->graph.terrain->shape;
    pf_point start = setup->query->start;
    if (!pf_inside(shape, goal)) return PF_OUTSIDE;
    pf_cell cell = pf_cell_at(shape, goal), origin = pf_cell_at(shape, start);
    if (!pf_may_stop_on(context->graph, cell) && cell != origin) return PF_BLOCKED;
    setup->backward = direction == PF_FROM_BETTER_END ? is_better_backward(context, origin, cell)
                                                      : direction == PF_BACKWARD;
    setup->start = setup->backward ? goal : start;
    setup->goal = setup->backward ? start : goal;
    pf_heuristic_add(&setup->heuristic, (pf_goal_box){pf_rect_at(setup->goal), 0});
    pf_alt_add_goal(&setup->heuristic.alt, setup->backward ? origin : cell);
    return pf_may_reach(context, start, cell) ? PF_OK : PF_UNREACHABLE;
}

/* Flags the cells that may answer one goal. Sight is dear, so it is tested here only until some
 * cell has it, and otherwise when the search arrives. */
static pf_status flag_goal(pf_goal_setup *setup, const pf_context *context, uint8_t *overlay,
                           pf_point goal) {
    const pf_terrain *terrain = context->graph.terrain;
    const pf_query *query = setup->query;
    pf_rect area = pf_goal_area(terrain, query, goal), flagged = PF_EMPTY_RECT;
    if (pf_rect_empty(area)) return PF_OUTSIDE;
    pf_status status = query->within < 0 ? PF_BLOCKED : PF_UNREACHABLE;
    PF_EACH_POINT(at, area) {
        pf_cell cell = pf_cell_at(&terrain->shape, at);
        if (!pf_may_stop_on(context->graph, cell) || !pf_near_goal(terrain, query, goal, at))
            continue;
        if (status == PF_BLOCKED) status = PF_UNREACHABLE;
        if (!pf_may_reach(context, query->start, cell)) continue;
        if (status != PF_OK && pf_sees_goal(terrain, query, goal, at)) status = PF_OK;
        overlay[cell] |= PF_GOAL;
        flagged = pf_rect_union(flagged, pf_rect_at(at));
        pf_alt_add_goal(&setup->heuristic.alt, cell);
    }
    if (status == PF_OK) pf_heuristic_add(&setup->heuristic, (pf_goal_box){flagged, 0});
    return status;
}

/* If all goals fail, "unreachable" is reported before "blocked", and that before "outside". */
static pf_status flag_goals(pf_goal_setup *setup, pf_context *context) {
    pf_points goals = setup->query->goals;
    uint8_t *overlay = pf_context_flag_goals(context, setup->query);
    if (!overlay) return PF_NO_MEMORY;
    pf_status best = goals.count ? PF_OUTSIDE : PF_UNREACHABLE;
    for (size_t i = 0; i < goals.count; i++) {
        pf_status status = flag_goal(setup, context, overlay, goals.items[i]);
        if (best != PF_OK && (status == PF_OK || status > best)) best = status;
    }
    return best;
}

pf_status pf_set_up_goals(pf_goal_setup *setup, const pf_query *query, pf_context *context,
                          pf_search_direction direction, bool consistent) {
    const pf_terrain *terrain = context->graph.terrain;
    const pf_landmarks *landmarks = &context->indexes->landmarks;
    begin(setup, query, terrain);
    pf_alt_begin(&setup->heuristic.alt, landmarks);

    pf_status status;
    if (pf_has_one_goal_cell(terrain, query))
        status = set_up_one_cell(setup, context, query->goals.items[0], direction);
    else if (pf_goal_met(terrain, query, query->start) < query->goals.count)
        status = set_up_one_cell(setup, context, query->start, PF_FORWARD);
    else
        status = flag_goals(setup, context);

    if (!setup->heuristic.count) {
        pf_set_up_no_goal(setup, query, terrain);
        return status;
    }
    pf_alt_finish(&setup->heuristic.alt, landmarks, terrain, setup->backward);
    pf_heuristic_finish(&setup->heuristic, terrain, setup->start, consistent);
    return status;
}
