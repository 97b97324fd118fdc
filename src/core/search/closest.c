#include "core/search/closest.h"

#include "core/search/goals.h"

static bool consider(pf_stand_ins *stand_ins, pf_point at, int64_t gap) {
    if (gap > stand_ins->gap || gap == INT64_MAX) return true;
    if (gap < stand_ins->gap) stand_ins->cells.count = 0;
    stand_ins->gap = gap;
    return PF_PUSH(stand_ins->memory, stand_ins->cells, at);
}

/* INT64_MAX for a cell that is too near. */
static int64_t gap_to(const pf_terrain *terrain, const pf_query *query, pf_point at,
                      pf_point goal) {
    bool counts = query->beyond == 0 || pf_is_far_enough(terrain, query, goal, at);
    return counts ? pf_squared_gap(terrain, at, goal) : INT64_MAX;
}

size_t pf_nearest_goal(const pf_terrain *terrain, const pf_query *query, pf_point at) {
    size_t nearest = 0;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < query->goals.count; i++) {
        int64_t gap = gap_to(terrain, query, at, query->goals.items[i]);
        if (gap < least) least = gap, nearest = i;
    }
    return nearest;
}

static bool consider_for_all(pf_stand_ins *stand_ins, const pf_terrain *terrain,
                             const pf_query *query, pf_point at) {
    pf_point goal = query->goals.items[pf_nearest_goal(terrain, query, at)];
    return consider(stand_ins, at, gap_to(terrain, query, at, goal));
}

/* A unit may always stay where it is, so its start is the first candidate. */
static bool begin_list(pf_stand_ins *stand_ins, const pf_terrain *terrain, const pf_query *query) {
    PF_ASSERT(query->goals.count > 0);
    stand_ins->gap = INT64_MAX;
    stand_ins->cells.count = 0;
    return PF_PUSH(stand_ins->memory, stand_ins->cells, query->start) &&
           consider_for_all(stand_ins, terrain, query, query->start);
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

/* ---- From the start */

bool pf_begin_visiting(pf_wavefront *front, const pf_query *query, pf_graph graph) {
    return pf_wavefront_begin(front, graph.terrain, false) &&
           pf_wavefront_lower(front, query->start, 0, NULL);
}

static pf_rect bounds_of(pf_points points) {
    pf_rect bounds = PF_EMPTY_RECT;
    for (size_t i = 0; i < points.count; i++)
        bounds = pf_rect_union(bounds, pf_rect_at(points.items[i]));
    return bounds;
}

static bool list_reached(pf_stand_ins *stand_ins, const pf_wavefront *front, const pf_query *query,
                         pf_graph graph, pf_cost bound) {
    const pf_terrain *terrain = graph.terrain;
    if (!begin_list(stand_ins, terrain, query)) return false;
    pf_rect goals = bounds_of(query->goals);
    for (pf_reached cell = {.bound = bound}; pf_next_reached(front, &cell);) {
        bool too_far =
            terrain->shape.lattice == PF_SQUARE &&
            pf_squared_gap(terrain, cell.at, pf_rect_nearest(goals, cell.at)) > stand_ins->gap;
        if (!too_far && cell.cost && pf_may_stop_on(graph, pf_cell_at(&terrain->shape, cell.at)) &&
            !consider_for_all(stand_ins, terrain, query, cell.at))
            return false;
    }
    return true;
}

pf_status pf_visit_for_stand_ins(pf_stand_ins *stand_ins, pf_wavefront *front,
                                 const pf_query *query, pf_graph graph, size_t budget) {
    if (!pf_unit_holds(&front->unit, graph.terrain) && !pf_begin_visiting(front, query, graph))
        return PF_NO_MEMORY;
    pf_cost bound = pf_cost_within(query->max_cost, graph.terrain->one) + 1;
    for (; pf_wavefront_key(front) < bound; stand_ins->work += PF_VISIT_WORK) {
        if (!budget) return PF_UNFINISHED;
        if (!pf_wavefront_visit(front, graph, NULL)) return PF_NO_MEMORY;
        budget -= pf_min_size(budget, PF_VISIT_WORK);
    }
    return list_reached(stand_ins, front, query, graph, bound) ? PF_OK : PF_NO_MEMORY;
}

bool pf_list_labelled(pf_stand_ins *stand_ins, const pf_labels *labels, const pf_query *query,
                      const pf_terrain *terrain) {
    pf_cost most = pf_cost_within(query->max_cost, terrain->one);
    if (!begin_list(stand_ins, terrain, query)) return false;
    for (size_t i = 1; i < labels->all.count; i++) {
        const pf_label *label = &labels->all.items[i];
        if (label->may_wait && !label->is_dominated && label->cost <= most &&
            !consider_for_all(stand_ins, terrain, query, pf_xy_point(label->xy)))
            return false;
    }
    return true;
}

/* ---- From the goals */

/* The columns of one row on which the unit may end, from left to right. */
typedef struct {
    int32_t y;
    int32_t *columns; /* with room for the whole row */
    size_t count;
} candidate_row;

/* The last column, up to `right`, of the run of cells from `x` that share a label. */
static int32_t end_of_run(const uint32_t *labels, int32_t x, int32_t right) {
    enum { STRIDE = 32 };
    if (!labels[x]) return x;
    while (x + STRIDE <= right && memcmp(&labels[x], &labels[x + 1], STRIDE * sizeof *labels) == 0)
        x += STRIDE;
    while (x < right && labels[x + 1] == labels[x]) x++;
    return x;
}

/* One test serves a whole run, unless the query excludes cells. */
static void list_candidates(candidate_row *row, const pf_query *query, const pf_context *context,
                            int32_t left, int32_t right) {
    pf_cell first = pf_cell_at(&context->graph.terrain->shape, (pf_point){0, row->y});
    const uint32_t *labels = &context->indexes->regions.labels[first];
    size_t count = 0;
    for (int32_t x = left, last; x <= right; x = last + 1) {
        pf_cell cell = first + (uint32_t)x;
        last = context->graph.overlay ? x : end_of_run(labels, x, right);
        if (!pf_may_stop_on(context->graph, cell) || !pf_may_reach(context, query->start, cell))
            continue;
        for (int32_t column = x; column <= last; column++) row->columns[count++] = column;
    }
    row->count = count;
}

/* Goes along the row each way from the goal's column, until the cells are too far. Columns of
 * hexagons are staggered, so there a farther column can have a nearer cell. */
static bool consider_row(pf_stand_ins *stand_ins, const pf_terrain *terrain, const pf_query *query,
                         const candidate_row *row, pf_point goal) {
    const int32_t *columns = row->columns;
    int64_t stagger =
        terrain->shape.lattice == PF_SQUARE ? 0 : 2 * (int64_t)pf_abs(row->y - goal.y) + 2;
    pf_point nearest = {pf_min(pf_max(goal.x, columns[0]), columns[row->count - 1]), row->y};
    if (pf_squared_gap(terrain, nearest, goal) - stagger > stand_ins->gap) return true;

    size_t middle = 0;
    for (size_t end = row->count; middle < end;) {
        size_t half = (middle + end) / 2;
        if (columns[half] < goal.x)
            middle = half + 1;
        else
            end = half;
    }
    for (int way = -1; way <= 1; way += 2)
        for (size_t i = middle - (way < 0); i < row->count; i += (size_t)way) {
            pf_point at = {columns[i], row->y};
            if (pf_squared_gap(terrain, at, goal) - stagger > stand_ins->gap) break;
            if (!consider(stand_ins, at, gap_to(terrain, query, at, goal))) return false;
        }
    return true;
}

static bool look_in(pf_stand_ins *stand_ins, const pf_query *query, const pf_context *context,
                    candidate_row *row, pf_rect area, pf_points goals) {
    stand_ins->work += pf_rect_area(area) / 16;
    for (row->y = area.top; row->y <= area.bottom; row->y++) {
        list_candidates(row, query, context, area.left, area.right);
        for (size_t i = 0; row->count && i < goals.count; i++, stand_ins->work++)
            if (!consider_row(stand_ins, context->graph.terrain, query, row, goals.items[i]))
                return false;
    }
    return true;
}

/* Looks within `margin` of each goal. PF_UNFINISHED if a nearer cell could lie beyond that. */
static pf_status look_round_goals(pf_stand_ins *stand_ins, const pf_query *query,
                                  const pf_context *context, candidate_row *row, int32_t margin) {
    const pf_terrain *terrain = context->graph.terrain;
    if (!begin_list(stand_ins, terrain, query)) return PF_NO_MEMORY;
    int64_t least_covered = INT64_MAX, covered;
    pf_rect all = PF_EMPTY_RECT;
    size_t cells = 0;
    for (size_t i = 0; i < query->goals.count; i++) {
        pf_rect area = pf_vicinity(&terrain->shape, query->goals.items[i], margin, &covered);
        least_covered = covered < least_covered ? covered : least_covered;
        all = pf_rect_union(all, area);
        cells += pf_rect_area(area);
    }
    /* Where the vicinities overlap, their rows are read once for all the goals. */
    size_t group = cells > pf_rect_area(all) ? query->goals.count : 1;
    for (size_t i = 0; i < query->goals.count; i += group) {
        pf_points goals = pf_points_of(&query->goals.items[i], group);
        pf_rect area =
            group > 1 ? all : pf_vicinity(&terrain->shape, *goals.items, margin, &covered);
        if (!look_in(stand_ins, query, context, row, pf_positions_covering(terrain, area), goals))
            return PF_NO_MEMORY;
    }
    return stand_ins->gap <= least_covered ? PF_OK : PF_UNFINISHED;
}

/* Either a goal has a reachable cell near it, or the start can reach few cells. Trying both with
 * growing effort costs about as much as the smaller job. */
pf_status pf_guess_stand_ins(pf_stand_ins *stand_ins, const pf_query *query, pf_context *context) {
    enum { FIRST_VISITING_MARGIN = 16 };
    if (!pf_is_large_set(query->exclusions.avoid) && !pf_context_find_pockets(context))
        return PF_NO_MEMORY;
    pf_wavefront *front = &context->scratch->front;
    size_t width = (size_t)context->graph.terrain->shape.width;
    candidate_row row = {.columns = pf_allocate(stand_ins->memory, width * sizeof(int32_t))};
    if (!row.columns) return PF_NO_MEMORY;
    pf_status status = PF_UNFINISHED;
    for (int32_t margin = 2; status == PF_UNFINISHED; margin *= 2) {
        status = look_round_goals(stand_ins, query, context, &row, margin);
        if (status != PF_UNFINISHED || margin < FIRST_VISITING_MARGIN) continue;
        size_t budget = (size_t)margin * (size_t)(margin / 4);
        status = margin > FIRST_VISITING_MARGIN || pf_begin_visiting(front, query, context->graph)
                     ? pf_visit_for_stand_ins(stand_ins, front, query, context->graph, budget)
                     : PF_NO_MEMORY;
    }
    pf_free(stand_ins->memory, row.columns);
    return status;
}

pf_query pf_stand_in_query(const pf_stand_ins *stand_ins, const pf_query *query) {
    pf_query result = PF_DEFAULT_QUERY;
    result.start = query->start;
    result.goals = pf_points_of(stand_ins->cells.items, stand_ins->cells.count);
    result.max_cost = query->max_cost;
    result.exclusions = query->exclusions;
    result.bends = query->bends;
    result.turns = query->turns;
    return result;
}
