#include "core/search/goal_setup.h"

#include "core/search/better_end.h"
#include "core/search/goal_cells.h"

static void begin(pf_goal_setup *setup, const pf_query *query, const pf_terrain *terrain) {
    PF_ASSERT(pf_inside(&terrain->shape, query->start));
    setup->query = query;
    setup->backward = false;
    setup->start = query->start;
    setup->goal = (pf_point){0, 0};
    setup->test = PF_BY_TARGETS;
    setup->is_round = false;
    setup->table = NULL;
    setup->most_offset = 0;
    setup->bounds = (pf_rect){0};
    setup->target_count = 0;
    pf_heuristic_begin(&setup->heuristic, terrain);
}

static void add_target(pf_goal_setup *setup, pf_goal_box box, pf_point goal) {
    pf_heuristic_add(&setup->heuristic, box);
    setup->bounds = setup->heuristic.count > 1 ? pf_rect_union(setup->bounds, box.area) : box.area;
    setup->most_offset = pf_max_cost(setup->most_offset, box.rest);
    if (setup->test <= PF_BY_VIEW)
        setup->targets[setup->target_count++] = (pf_goal_bounds){box.area, goal};
}

bool pf_is_listed_goal(const pf_goal_setup *setup, pf_graph graph, pf_point at) {
    const pf_query *query = setup->query;
    pf_cell cell = pf_cell_at(&graph.terrain->shape, at);
    bool is_listed = setup->table ? pf_offset_at(setup, cell) != PF_NO_COST
                                  : pf_goal_met(graph.terrain, query, at) < query->goals.count;
    return is_listed && (pf_may_stop_on(graph, cell) || pf_same_point(at, query->start));
}

static pf_status set_up_one_cell(pf_goal_setup *setup, const pf_context *context, pf_point goal,
                                 pf_search_direction direction) {
    const pf_shape *shape = &context->graph.terrain->shape;
    pf_point start = setup->query->start;
    if (!pf_inside(shape, goal)) return PF_OUTSIDE;
    pf_cell cell = pf_cell_at(shape, goal), origin = pf_cell_at(shape, start);
    if (!pf_may_stop_on(context->graph, cell) && cell != origin) return PF_BLOCKED;
    setup->backward = direction == PF_FROM_BETTER_END ? pf_is_better_backward(context, start, goal)
                                                      : direction == PF_BACKWARD;
    setup->start = setup->backward ? goal : start;
    setup->goal = setup->backward ? start : goal;
    add_target(setup, (pf_goal_box){pf_rect_at(setup->goal), 0}, setup->goal);
    if (setup->heuristic.alt.table)
        pf_alt_add_goals(&setup->heuristic.alt, setup->backward ? origin : cell, 1);
    return pf_may_reach(context, start, cell) ? PF_OK : PF_UNREACHABLE;
}

/* What one cell of a goal's area is worth: PF_OK if it is near enough and may be reached. */
static pf_status judge_cell(const pf_query *query, const pf_context *context, pf_point goal,
                            pf_point at) {
    pf_cell cell = pf_cell_at(&context->graph.terrain->shape, at);
    if (!(pf_may_stop_on(context->graph, cell) || pf_same_point(at, query->start)) ||
        !pf_near_goal(context->graph.terrain, query, goal, at))
        return query->within < 0 ? PF_BLOCKED : PF_UNREACHABLE;
    return pf_may_reach(context, query->start, cell) ? PF_OK : PF_UNREACHABLE;
}

/* Looks for one cell that answers a goal, beginning with the likeliest. */
static pf_status judge_goal(const pf_query *query, const pf_context *context, pf_point goal,
                            pf_rect area) {
    if (pf_rect_empty(area)) return PF_OUTSIDE;
    pf_status best = judge_cell(query, context, goal, goal);
    if (best == PF_OK) return PF_OK;
    PF_EACH_POINT(at, area) {
        pf_status status = judge_cell(query, context, goal, at);
        if (status == PF_OK && pf_sees_goal(context->graph.terrain, query, goal, at)) return PF_OK;
        if (status != PF_BLOCKED) best = PF_UNREACHABLE;
    }
    return best;
}

/* The landmarks must be read at every cell of a goal, which may take longer than the search. */
static bool do_landmarks_pay(const pf_terrain *terrain, pf_point start, pf_rect area) {
    pf_point nearest = pf_rect_nearest(area, start);
    size_t steps = (size_t)pf_max(pf_abs(nearest.x - start.x), pf_abs(nearest.y - start.y));
    return pf_rect_area(area) <= 16 + steps * (pf_jps_suits(terrain) ? 4 : 32);
}

/* Adds a disc's cells to the ALT heuristic. One test of reachability serves a run of one label. */
static void add_disc(pf_goal_setup *setup, const pf_context *context, pf_point goal, pf_rect area) {
    const pf_shape *shape = &context->graph.terrain->shape;
    const uint32_t *labels = context->indexes->regions.labels;
    for (int32_t y = area.top; y <= area.bottom; y++) {
        int32_t half = setup->half_widths[pf_abs(y - goal.y)];
        pf_cell cell = pf_cell_at(shape, (pf_point){pf_max(goal.x - half, area.left), y});
        pf_cell last = pf_cell_at(shape, (pf_point){pf_min(goal.x + half, area.right), y});
        for (pf_cell end; cell <= last; cell = end) {
            for (end = cell + 1; end <= last && labels[end] && labels[end] == labels[cell];) end++;
            if (!pf_is_wall(context->graph.terrain, cell) &&
                pf_may_reach(context, setup->start, cell))
                pf_alt_add_goals(&setup->heuristic.alt, cell, end - cell);
        }
    }
}

/* `overlay` is where to flag the goal's cells, or NULL. */
static pf_status add_goal(pf_goal_setup *setup, const pf_context *context, uint8_t *overlay,
                          pf_point goal, pf_cost offset) {
    const pf_terrain *terrain = context->graph.terrain;
    const pf_query *query = setup->query;
    pf_alt *alt = &setup->heuristic.alt;
    pf_rect area = pf_goal_area(terrain, query, goal);
    if (setup->test == PF_BY_VIEW)
        area = pf_rect_overlap(area, pf_positions_covering(terrain, setup->view->bounds));
    pf_status status = judge_goal(query, context, goal, area);
    if (status != PF_OK) return status;
    add_target(setup, (pf_goal_box){area, offset}, goal);
    /* The landmarks have no costs for a start in a wall, which with offsets may be a goal cell. */
    if (!do_landmarks_pay(terrain, query->start, area) || pf_rect_has(area, query->start))
        alt->table = NULL;
    if (!overlay && !alt->table) return PF_OK;
    if (setup->is_round && !context->has_pockets) {
        add_disc(setup, context, goal, area);
        return PF_OK;
    }
    PF_EACH_POINT(at, area) {
        if (judge_cell(query, context, goal, at) != PF_OK) continue;
        if (overlay) overlay[pf_cell_at(&terrain->shape, at)] |= PF_GOAL;
        if (alt->table) pf_alt_add_goals(alt, pf_cell_at(&terrain->shape, at), 1);
    }
    return PF_OK;
}

/* If all goals fail, "unreachable" is reported before "blocked", and that before "outside". */
static pf_status better_of(pf_status a, pf_status b) {
    return a == PF_OK || b == PF_OK ? PF_OK : a > b ? a : b;
}

/* Rays enter a disc later than its bounds, which rules most of them out at a glance. */
static void measure_disc(pf_goal_setup *setup, const pf_terrain *terrain) {
    const pf_query *query = setup->query;
    setup->is_round = query->within >= 2 && query->within < sizeof setup->half_widths - 1 &&
                      setup->test <= PF_BY_VIEW && terrain->shape.lattice == PF_SQUARE &&
                      pf_unit_size(terrain) == 1;
    pf_point corner = {setup->is_round ? (int32_t)query->within : -1, 0};
    for (int32_t radius = corner.x; corner.y <= radius; corner.y++) {
        while (!pf_is_within(PF_SQUARE, query->metric, (pf_point){0, 0}, corner, query->within))
            corner.x--;
        setup->half_widths[corner.y] = (uint8_t)corner.x;
    }
}

static pf_status add_goals(pf_goal_setup *setup, pf_context *context) {
    const pf_terrain *terrain = context->graph.terrain;
    const pf_query *query = setup->query;
    pf_points goals = query->goals;
    int64_t origin = pf_least_offset(terrain, query);
    uint8_t *overlay = NULL;
    if (query->offsets) {
        setup->test = PF_BY_TABLE;
        setup->table = &context->scratch->goal_cells;
        if (!pf_list_goal_cells(&context->scratch->goal_cells, terrain, query, origin))
            return PF_NO_MEMORY;
    } else if (query->sight && goals.count == 1 && pf_inside(&terrain->shape, *goals.items)) {
        setup->test = PF_BY_VIEW;
        if (!(setup->view = pf_view_from_goal(query, *goals.items))) return PF_NO_MEMORY;
    } else if (goals.count > PF_MAX_GOAL_BOXES) {
        setup->test = PF_BY_FLAGS;
        if (!(overlay = pf_context_flag_goals(context, query))) return PF_NO_MEMORY;
    }
    measure_disc(setup, terrain);
    pf_status best = goals.count ? PF_OUTSIDE : PF_UNREACHABLE;
    for (size_t i = 0; i < goals.count; i++) {
        pf_cost offset = (pf_cost)(pf_goal_offset(terrain, query, i) - origin);
        best = better_of(best, add_goal(setup, context, overlay, goals.items[i], offset));
    }
    for (unsigned i = 0; setup->test > PF_BY_VIEW && i < setup->heuristic.count; i++)
        setup->targets[setup->target_count++].area = setup->heuristic.boxes[i].area;
    return best;
}

/* A search that knows only a set's bounds covers about the area of those bounds over the number of
 * goals. That is set against reading every goal first. */
static bool does_looking_up_pay(const pf_query *query) {
    enum { CELLS_PER_GOAL_READ = 25 };
    pf_points goals = query->goals;
    return pf_is_large_set(goals) && !query->offsets &&
           pf_rect_area(goals.set->bounds) / goals.count < CELLS_PER_GOAL_READ * goals.count;
}

static pf_status add_set(pf_goal_setup *setup, const pf_context *context) {
    const pf_terrain *terrain = context->graph.terrain;
    const pf_query *query = setup->query;
    pf_status best = PF_OUTSIDE;
    for (size_t i = 0; best != PF_OK && i < query->goals.count; i++) {
        pf_point goal = query->goals.items[i];
        best =
            better_of(best, judge_goal(query, context, goal, pf_goal_area(terrain, query, goal)));
    }
    pf_rect area = pf_area_round_goals(terrain, query, query->goals.set->bounds);
    add_target(setup, (pf_goal_box){area, 0}, (pf_point){0, 0});
    setup->test = PF_BY_SET;
    setup->heuristic.alt.table = NULL;
    return best;
}

/* The corners of a disc's bounds are far outside it. The way to its centre, less the way from there
 * to its farthest cell, is the better bound from most directions. */
static void aim_at_centre(pf_goal_setup *setup) {
    pf_heuristic *heuristic = &setup->heuristic;
    pf_point centre = setup->targets[0].goal;
    pf_cost radius = 0;
    for (pf_point rim = {0, 0}; rim.y <= (int32_t)setup->query->within; rim.y++) {
        rim.x = setup->half_widths[rim.y];
        radius = pf_max_cost(radius, pf_open_cost(heuristic->ground, (pf_point){0, 0}, rim));
    }
    /* A view may have narrowed the bounds. */
    if (pf_open_cost(heuristic->ground, setup->start, centre) + radius / 8 <
        pf_open_bound(heuristic, setup->start) + radius)
        return;
    heuristic->boxes[0].area = pf_rect_at(centre);
    heuristic->discount = radius;
}

static bool finish_heuristic(pf_goal_setup *setup, const pf_context *context, bool consistent) {
    const pf_terrain *terrain = context->graph.terrain;
    pf_cheap_areas *cheap = &context->indexes->cheap_areas;
    if (consistent || !pf_wants_cheap_areas(&setup->heuristic, terrain, setup->start))
        pf_heuristic_finish(&setup->heuristic, terrain, setup->start, consistent);
    else if (pf_cheap_areas_update(cheap, context->source))
        pf_heuristic_finish_with(&setup->heuristic, terrain, setup->start, cheap);
    else
        return false;
    if (!consistent && setup->is_round && setup->query->metric != PF_CHEBYSHEV &&
        setup->heuristic.count == 1 && !terrain->cost_stats.cheaper)
        aim_at_centre(setup);
    return true;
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
    else if (!pf_index_goals(query))
        status = PF_NO_MEMORY;
    else if (!query->offsets && pf_goal_met(terrain, query, query->start) < query->goals.count)
        status = set_up_one_cell(setup, context, query->start, PF_FORWARD);
    else if (does_looking_up_pay(query))
        status = add_set(setup, context);
    else
        status = add_goals(setup, context);

    if (!setup->heuristic.count) {
        setup->heuristic.alt.table = NULL;
        pf_heuristic_add(&setup->heuristic, (pf_goal_box){pf_bounds(&terrain->shape), 0});
        return status;
    }
    if (setup->heuristic.alt.table)
        pf_alt_finish(&setup->heuristic.alt, landmarks, terrain, setup->backward);
    return finish_heuristic(setup, context, consistent) ? status : PF_NO_MEMORY;
}
