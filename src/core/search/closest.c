#include "core/search/closest.h"

void pf_stand_ins_free(pf_stand_ins *stand_ins) {
    PF_CLEAR(stand_ins->ruled_out.memory, stand_ins->cells);
    pf_nodes_free(&stand_ins->ruled_out);
}

static bool consider(pf_stand_ins *stand_ins, pf_point at, int64_t gap) {
    if (gap > stand_ins->gap) return true;
    if (gap < stand_ins->gap) stand_ins->cells.count = 0;
    stand_ins->gap = gap;
    return PF_PUSH(stand_ins->ruled_out.memory, stand_ins->cells, at);
}

size_t pf_nearest_goal(const pf_terrain *terrain, pf_points goals, pf_point at) {
    size_t nearest = 0;
    for (size_t i = 1; i < goals.count; i++)
        if (pf_squared_gap(terrain, at, goals.items[i]) <
            pf_squared_gap(terrain, at, goals.items[nearest]))
            nearest = i;
    return nearest;
}

static bool consider_for_all(pf_stand_ins *stand_ins, const pf_terrain *terrain, pf_points goals,
                             pf_point at) {
    return consider(stand_ins, at,
                    pf_squared_gap(terrain, at, goals.items[pf_nearest_goal(terrain, goals, at)]));
}

/* A unit may always stay where it is, so its start is the first candidate. */
static bool begin_list(pf_stand_ins *stand_ins, const pf_terrain *terrain, const pf_query *query) {
    PF_ASSERT(query->goals.count > 0);
    stand_ins->gap = INT64_MAX;
    return consider_for_all(stand_ins, terrain, query->goals, query->start);
}

static bool is_ruled_out(const pf_stand_ins *stand_ins, pf_cell cell) {
    const pf_nodes *set = &stand_ins->ruled_out;
    return set->seen.count && pf_nodes_cost(set, cell, false) != PF_NO_COST;
}

pf_rect pf_vicinity(const pf_shape *shape, pf_point to, int32_t margin, int64_t *covered) {
    pf_rect bounds = pf_bounds(shape);
    pf_point edge = pf_rect_nearest(bounds, to);
    pf_rect area = pf_rect_overlap(pf_rect_grown(pf_rect_at(edge), margin), bounds);
    /* Lines of hexagons are 0.86 apart, and each is shifted by up to half a cell. */
    int64_t reach = shape->lattice == PF_SQUARE ? margin : margin * 3 / 4;
    int64_t off_map = shape->lattice == PF_SQUARE ? pf_squared_distance(PF_SQUARE, edge, to) : 0;
    *covered = pf_rect_area(area) == pf_rect_area(bounds) ? INT64_MAX : off_map + reach * reach;
    return area;
}

bool pf_list_stand_ins(pf_stand_ins *stand_ins, const pf_astar *finished, pf_graph graph) {
    const pf_terrain *terrain = graph.terrain;
    const pf_query *query = finished->setup.query;
    const pf_nodes *nodes = finished->nodes;
    if (!begin_list(stand_ins, terrain, query)) return false;
    for (size_t i = 1; i < nodes->seen.count; i++) {
        pf_cell cell = nodes->seen.items[i];
        if (pf_nodes_cost(nodes, cell, false) < finished->bound && pf_may_stop_on(graph, cell) &&
            !consider_for_all(stand_ins, terrain, query->goals, pf_point_of(&terrain->shape, cell)))
            return false;
    }
    return true;
}

/* Visits up to `budget` cells from the start. PF_UNFINISHED if it can reach more. */
static pf_status look_from_start(pf_stand_ins *stand_ins, const pf_query *query,
                                 const pf_context *context, size_t budget) {
    pf_astar astar;
    pf_astar_init(&astar, &context->scratch->nodes, &context->scratch->queue);
    pf_set_up_no_goal(&astar.setup, query, context->graph.terrain);
    if (!pf_astar_start(&astar, context->graph)) return PF_NO_MEMORY;
    pf_status status = pf_astar_run_steps(&astar, context->graph, budget);
    stand_ins->work += astar.expanded;
    if (status == PF_UNFINISHED || status == PF_NO_MEMORY) return status;
    return pf_list_stand_ins(stand_ins, &astar, context->graph) ? PF_OK : PF_NO_MEMORY;
}

/* Looks within `margin` of each goal. PF_UNFINISHED if a nearer cell could lie beyond that. */
static pf_status look_round_goals(pf_stand_ins *stand_ins, const pf_query *query,
                                  const pf_context *context, int32_t margin) {
    const pf_terrain *terrain = context->graph.terrain;
    if (!begin_list(stand_ins, terrain, query)) return PF_NO_MEMORY;
    int64_t least_covered = INT64_MAX;
    for (size_t i = 0; i < query->goals.count; i++) {
        pf_point goal = query->goals.items[i];
        int64_t covered;
        pf_rect area =
            pf_positions_covering(terrain, pf_vicinity(&terrain->shape, goal, margin, &covered));
        least_covered = covered < least_covered ? covered : least_covered;
        stand_ins->work += pf_rect_area(area) / 4;
        PF_EACH_POINT(at, area) {
            pf_cell cell = pf_cell_at(&terrain->shape, at);
            if (!pf_may_stop_on(context->graph, cell)) continue;
            int64_t gap = pf_squared_gap(terrain, at, goal);
            if (gap <= stand_ins->gap && !is_ruled_out(stand_ins, cell) &&
                pf_may_reach(context, query->start, cell) && !consider(stand_ins, at, gap))
                return PF_NO_MEMORY;
        }
    }
    return stand_ins->gap <= least_covered ? PF_OK : PF_UNFINISHED;
}

/* Either a goal has a reachable cell near it, or the start can reach few cells. Trying both with
 * growing effort costs about as much as the smaller job. */
pf_status pf_guess_stand_ins(pf_stand_ins *stand_ins, const pf_query *query, pf_context *context) {
    if (!pf_context_find_pockets(context)) return PF_NO_MEMORY;
    for (int32_t margin = 2;; margin *= 2) {
        pf_status status = look_round_goals(stand_ins, query, context, margin);
        if (status == PF_UNFINISHED && margin >= 16)
            status =
                look_from_start(stand_ins, query, context, (size_t)margin * (size_t)(margin / 4));
        if (status != PF_UNFINISHED) return status;
    }
}

static bool rule_out(pf_stand_ins *stand_ins, pf_cell cell) {
    if (!pf_nodes_reserve(&stand_ins->ruled_out, 1, false)) return false;
    pf_nodes_reach(&stand_ins->ruled_out, cell, 0, 0, false);
    return true;
}

/* A breadth-first search backward, with the set's list of cells as its queue. */
bool pf_rule_out_stand_ins(pf_stand_ins *stand_ins, pf_graph graph, size_t budget) {
    const pf_shape *shape = &graph.terrain->shape;
    const pf_nodes *set = &stand_ins->ruled_out;
    size_t next = set->seen.count, end = next + budget;
    for (size_t i = 0; i < stand_ins->cells.count; i++)
        if (!rule_out(stand_ins, pf_cell_at(shape, stand_ins->cells.items[i]))) return false;
    for (pf_step step; next < set->seen.count && next < end; next++, stand_ins->work++)
        for (pf_steps steps = pf_steps_into(graph, pf_point_of(shape, set->seen.items[next]));
             pf_next_step(&steps, &step);)
            if (!rule_out(stand_ins, step.cell)) return false;
    return true;
}

pf_query pf_stand_in_query(const pf_stand_ins *stand_ins, const pf_query *query) {
    pf_query result = PF_DEFAULT_QUERY;
    result.start = query->start;
    result.goals = (pf_points){stand_ins->cells.items, stand_ins->cells.count};
    result.max_cost = query->max_cost;
    result.exclusions = query->exclusions;
    return result;
}
