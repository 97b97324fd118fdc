#include "core/agent/lines.h"

#include "core/path/smooth.h"
#include "core/search/context.h"

static pf_vector less_offset(const pf_lines *lines, pf_vector at) {
    return (pf_vector){at.x - lines->offset, at.y - lines->offset};
}

static pf_point cell_of(const pf_lines *lines, pf_vector at) {
    return pf_cell_holding(less_offset(lines, at));
}

/* ---- Following */

static const pf_route_stop *pass_stops(pf_lines *lines, pf_vector at) {
    const pf_route_stop *stop;
    while ((stop = pf_next_stop(lines)) && !stop->link_price && pf_is_at_stop(stop, at))
        lines->next++;
    return stop;
}

static void move_cursor(pf_plan *plan, uint32_t index) {
    plan->way.passed = index < plan->limit ? index : plan->limit;
}

void pf_move_along_lines(pf_lines *lines, pf_plan *plan, pf_vector at) {
    if (!lines->next || !plan->way.path) return;
    const pf_route_stop *to = pass_stops(lines, at),
                        *from = &lines->buffer.route->stops[lines->next - 1];
    double steps = to ? (to->index - from->index) * pf_share_nearest(from->at, to->at, at) : 0;
    move_cursor(plan, from->index + (uint32_t)steps);
}

pf_line_action pf_follow_lines(pf_lines *lines, pf_plan *plan, pf_vector at, pf_stride *link) {
    const pf_route_stop *stop = pass_stops(lines, at);
    if (!stop) return PF_IS_AT_END;
    if (!stop->link_price) return PF_WALKS_LINE;
    if (!pf_begin_link(&plan->grid->terrain, cell_of(lines, stop[-1].at), cell_of(lines, stop->at),
                       link))
        return PF_FINDS_LINK_CLOSED;
    move_cursor(plan, stop->index);
    lines->next++;
    return PF_TAKES_LINK;
}

/* ---- Edits */

/* The separating axis test: by x and y, and then by the line's normal. */
static bool line_meets(pf_point from, pf_point to, pf_rect area) {
    if (pf_rect_empty(pf_rect_overlap(pf_rect_union(pf_rect_at(from), pf_rect_at(to)), area)))
        return false;
    int64_t dx = to.x - from.x, dy = to.y - from.y;
    int64_t middle =
        dx * (area.top + area.bottom - 2 * from.y) - dy * (area.left + area.right - 2 * from.x);
    int64_t reach = (int64_t)pf_abs(to.x - from.x) * (area.bottom - area.top + 1) +
                    (int64_t)pf_abs(to.y - from.y) * (area.right - area.left + 1);
    return middle >= -reach && middle <= reach;
}

static bool are_touched(const pf_lines *lines, pf_vector from, const pf_journal *journal,
                        uint64_t since) {
    if (!pf_next_stop(lines)) return false;
    if (!pf_journal_reaches(journal, since)) return true;
    const pf_route *route = lines->buffer.route;
    for (; since < journal->version; since++) {
        pf_change change = pf_journal_at(journal, since);
        pf_point start = cell_of(lines, from);
        for (uint32_t i = lines->next; change.worse && i < route->count; i++) {
            pf_point end = cell_of(lines, route->stops[i].at);
            if (line_meets(start, end, change.area)) return true;
            start = end;
        }
    }
    return false;
}

void pf_check_lines(const pf_lines *lines, pf_plan *plan, pf_vector from, uint64_t since) {
    if (are_touched(lines, from, &plan->grid->journal, since)) pf_plan_doubt(plan, PF_BROKEN);
}

/* ---- Lines that round corners */

/* The point from `first` to `last` of a path that is nearest to a position. `*run` is a waypoint
 * that is not past `first`, and is moved on. */
static uint32_t nearest_point(const pf_path *path, uint32_t *run, uint32_t first, uint32_t last,
                              pf_vector at) {
    const pf_waypoint *waypoints = path->waypoints;
    while (*run + 1 < path->count && pf_waypoint_index(waypoints[*run + 1]) <= first) ++*run;
    double least = INFINITY;
    uint32_t nearest = first;
    for (uint32_t i = *run; i + 1 < path->count && pf_waypoint_index(waypoints[i]) < last; i++) {
        pf_path_point end = pf_waypoint_point(waypoints[i + 1]);
        pf_vector from = pf_vector_of(pf_waypoint_point(waypoints[i]).at),
                  to = pf_vector_of(end.at);
        double share = pf_share_nearest(from, to, at);
        if (end.by_link) share = floor(share + 0.5);
        double square = pf_square(pf_minus(pf_lerp(from, to, share), at));
        if (square >= least) continue;
        uint32_t start = pf_waypoint_index(waypoints[i]);
        least = square;
        nearest = start + (uint32_t)(share * (pf_waypoint_index(waypoints[i + 1]) - start) + 0.5);
    }
    return nearest < first ? first : nearest > last ? last : nearest;
}

void pf_match_lines(pf_lines *lines, const pf_plan *plan) {
    pf_route *route = lines->buffer.route;
    uint32_t run = 0;
    route->stops[0].index = plan->way.passed;
    for (pf_route_stop *stop = route->stops + 1; stop < route->stops + route->count; stop++) {
        /* A line stands for hardly more steps than it is long. */
        uint32_t first = stop[-1].index,
                 last = first + (uint32_t)(2 * (stop->distance - stop[-1].distance)) + 4;
        stop->index =
            nearest_point(plan->way.path, &run, first, last < plan->limit ? last : plan->limit,
                          less_offset(lines, stop->at));
    }
    lines->next = 1;
}

/* ---- Lines between the centres of cells */

static bool take_vertices(pf_lines *lines, const pf_vertices *vertices) {
    if (!pf_route_begin(&lines->buffer, vertices->count)) return false;
    pf_route *route = lines->buffer.route;
    double cost = 0;
    for (const pf_vertex *vertex = vertices->items; route->count < vertices->count; vertex++)
        route->stops[route->count++] = (pf_route_stop){
            pf_vector_of(vertex->at), cost += vertex->cost, vertex->by_link, vertex->index};
    return true;
}

bool pf_draw_lines(pf_lines *lines, pf_plan *plan, pf_vector offset) {
    pf_memory *memory = pf_plan_memory(plan);
    pf_context context;
    lines->next = 0;
    if (pf_context_open(&context, plan->grid, pf_target_exclusions(&plan->target)) != PF_OK)
        return false;
    pf_stretch ahead = {plan->way.path, plan->way.passed, plan->limit, offset};
    pf_vertices vertices = {0};
    bool drawn = pf_list_vertices(context.graph, memory, ahead, &vertices) &&
                 (!pf_is_smooth(&plan->target) ||
                  pf_drop_vertices(context.graph, memory, plan->target.clearance, &vertices)) &&
                 take_vertices(lines, &vertices);
    pf_free(memory, vertices.items);
    pf_context_close(&context);
    pf_budget_spend(&plan->planner->budget, PF_NEEDED, 4 * (size_t)(ahead.last - ahead.first));
    lines->next = drawn;
    return drawn;
}

pf_status pf_write_lines(const pf_lines *lines, const pf_plan *plan, pf_path_buffer *out) {
    const pf_route_stop *stops = &lines->buffer.route->stops[lines->next - 1];
    size_t count = lines->buffer.route->count - lines->next + 1;
    pf_vertex *vertices = pf_allocate(pf_plan_memory(plan), count * sizeof *vertices);
    if (!vertices) return PF_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        vertices[i] = (pf_vertex){.at = pf_cell_holding(stops[i].at),
                                  .by_link = stops[i].link_price,
                                  .cost = i ? stops[i].distance - stops[i - 1].distance : 0};
    pf_status status = pf_write_vertices(plan->way.path, vertices, count, out);
    pf_free(pf_plan_memory(plan), vertices);
    return status;
}
