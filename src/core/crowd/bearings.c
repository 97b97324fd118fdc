#include "core/crowd/bearings.h"

#include "core/crowd/budget.h"
#include "core/graph/steps.h"
#include "core/search/context.h"

enum {
    USUAL_CELLS = 256,
    MARGIN = 2,
    LOOKAHEAD = 3, /* a chart is renewed this many steps before its end */
};

/* ---- Routes */

bool pf_route_meets_obstacle(const pf_member *member, pf_route *route) {
    if (!pf_may_meet_obstacles(member) || !route->path) return false;
    for (uint32_t i = route->passed + 1; i < pf_path_length(route->path); i++)
        if (pf_meets_obstacle(member, pf_route_point(route, i).at)) return true;
    return false;
}

static bool avoid_obstacles(const pf_member *member, pf_points *avoid) {
    pf_crowd *crowd = member->crowd;
    pf_memory *memory = pf_crowd_memory(crowd);
    crowd->points.count = 0;
    for (size_t i = 0; i < avoid->count; i++)
        if (!PF_PUSH(memory, crowd->points, avoid->items[i])) return false;
    for (size_t i = 0; i < crowd->roster.count; i++) {
        const pf_member *other = crowd->roster.items[i].member;
        if (!pf_is_obstacle(member, other)) continue;
        pf_rect cells = pf_cells_under(other, pf_place(other));
        PF_EACH_POINT(cell, cells) {
            if (!PF_PUSH(memory, crowd->points, cell)) return false;
        }
    }
    *avoid = (pf_points){crowd->points.items, crowd->points.count};
    pf_spend(crowd, crowd->roster.count + avoid->count * PF_SEARCH_WORK);
    return true;
}

static pf_status search(pf_member *member, pf_route *route, const pf_query *query) {
    size_t expanded = 0;
    pf_status status = pf_route_plan(route, member->agent->grid, query, false, &expanded);
    pf_spend(member->crowd, PF_SEARCH_WORK + expanded * PF_NODE_WORK);
    return status;
}

/* Most routes meet no anchored member, so the first search ignores them. */
pf_status pf_plan_route(pf_member *member, pf_route *route, pf_query query) {
    pf_memory *memory = pf_crowd_memory(member->crowd);
    pf_route fresh = {0};
    pf_status status = search(member, &fresh, &query);
    bool detoured = pf_route_meets_obstacle(member, &fresh);
    if (detoured) {
        /* Those who are sent to where one stands gather round it. */
        query.closest |= pf_meets_obstacle(member, pf_path_end(fresh.path).at);
        status = avoid_obstacles(member, &query.exclusions.avoid) ? search(member, &fresh, &query)
                                                                  : PF_NO_MEMORY;
    }
    pf_route_clear(status == PF_NO_MEMORY ? &fresh : route, memory);
    if (status == PF_NO_MEMORY) return status;
    *route = fresh;
    member->agent->plans += 1U + detoured;
    if (route == &member->agent->route) member->detoured = detoured;
    return status;
}

/* ---- Charts */

static pf_route *followed_route(pf_member *member) {
    return member->seat.taken ? &member->bearings.errand : &member->agent->route;
}

static pf_rect with_margin(const pf_member *member, pf_rect area) {
    return pf_rect_overlap(pf_rect_grown(area, MARGIN), pf_bounds(&pf_terrain_of(member)->shape));
}

/* Moves `passed` on as far as one window can hold, or to a link, and returns the window. */
static pf_rect next_window(pf_member *member, pf_route *route) {
    pf_bearings *bearings = &member->bearings;
    pf_rect held = pf_rect_union(pf_rect_at(pf_place(member)),
                                 pf_rect_at(pf_route_point(route, route->passed).at));
    uint32_t first = route->passed;
    bearings->renew_below = 0;
    bearings->leap.by_link = false;
    for (; pf_route_has_more(route); route->passed++) {
        pf_path_point next = pf_route_point(route, route->passed + 1);
        if (next.by_link) {
            bearings->leap =
                (pf_path_point){next.at, pf_route_cost_from(route, route->passed + 1), true};
            break;
        }
        pf_rect more = pf_rect_union(held, pf_rect_at(next.at));
        if (route->passed > first + LOOKAHEAD &&
            pf_rect_area(with_margin(member, more)) > USUAL_CELLS) {
            bearings->renew_below = pf_route_cost_from(route, route->passed - LOOKAHEAD) + 1;
            break;
        }
        held = more;
    }
    return with_margin(member, held);
}

static void close_off_obstacles(pf_member *member) {
    const pf_crowd *crowd = member->crowd;
    pf_chart *chart = &member->bearings.chart;
    int32_t size = member->size;
    pf_rect cells = chart->window;
    cells.right += size - 1;
    cells.bottom += size - 1;
    cells = pf_rect_overlap(cells, pf_bounds(&pf_terrain_of(member)->shape));
    PF_EACH_POINT(cell, cells) {
        if (pf_is_obstacle(member, pf_spot_at(crowd, cell)->by[PF_OWNER]))
            pf_chart_close_off(chart, pf_covering(pf_rect_at(cell), size));
    }
}

/* A member inside a wall is on no chart, but the cells that it can walk out to are. */
static bool is_on_chart(const pf_member *member, pf_graph graph) {
    if (pf_cost_from(member, pf_place(member)) != PF_NO_COST) return true;
    pf_step step;
    for (pf_steps steps = pf_steps_from(graph, pf_place(member)); pf_next_step(&steps, &step);)
        if (pf_cost_from(member, step.at) != PF_NO_COST) return true;
    return false;
}

static pf_status draw(pf_member *member, pf_route *route, pf_rect window) {
    pf_bearings *bearings = &member->bearings;
    pf_agent *agent = member->agent;
    if (pf_rect_area(window) > PF_CHART_CELLS) return PF_UNREACHABLE;
    if (!pf_chart_open(&bearings->chart, pf_agent_memory(agent), window)) return PF_NO_MEMORY;
    if (pf_may_meet_obstacles(member)) close_off_obstacles(member);
    pf_context context;
    if (pf_context_open(&context, agent->grid, agent->target.options.query.exclusions) != PF_OK)
        return PF_NO_MEMORY;
    pf_chart_flood(&bearings->chart, context.graph, pf_route_point(route, route->passed).at,
                   pf_route_cost_from(route, route->passed));
    bool found = is_on_chart(member, context.graph);
    pf_context_close(&context);
    pf_spend(member->crowd, pf_rect_area(window));
    bearings->outdated = false;
    return found ? PF_OK : PF_UNREACHABLE;
}

/* Can it see all its neighbours? */
static bool is_well_inside(const pf_member *member) {
    pf_rect around = pf_rect_grown(pf_rect_at(pf_place(member)), 1);
    around = pf_rect_overlap(around, pf_bounds(&pf_terrain_of(member)->shape));
    pf_rect window = member->bearings.chart.window;
    return around.left >= window.left && around.right <= window.right && around.top >= window.top &&
           around.bottom <= window.bottom;
}

static pf_status update_chart(pf_member *member, pf_route *route) {
    pf_bearings *bearings = &member->bearings;
    pf_point at = pf_place(member);
    if (bearings->leap.by_link && pf_same_point(at, bearings->leap.at)) {
        route->passed++;
        return draw(member, route, next_window(member, route));
    }
    pf_cost cost = pf_chart_cost(&bearings->chart, at);
    if (!bearings->chart.costs.count || cost < bearings->renew_below)
        return draw(member, route, next_window(member, route));
    if (!is_well_inside(member))
        return draw(member, route,
                    pf_rect_union(bearings->chart.window, with_margin(member, pf_rect_at(at))));
    if (cost == PF_NO_COST) return draw(member, route, bearings->chart.window);
    if (!bearings->outdated) return PF_OK;
    return pf_can_spend(member->crowd) ? draw(member, route, bearings->chart.window)
                                       : PF_UNFINISHED;
}

void pf_forget_bearings(pf_member *member) {
    pf_bearings *bearings = &member->bearings;
    pf_route_clear(&bearings->errand, pf_crowd_memory(member->crowd));
    bearings->chart.costs.count = 0;
    bearings->leap.by_link = false;
}

static pf_status plan_errand(pf_member *member) {
    pf_forget_bearings(member);
    pf_query query = PF_DEFAULT_QUERY;
    query.start = pf_place(member);
    query.goals = (pf_points){&member->seat.at, 1};
    query.exclusions.avoid = member->agent->target.options.query.exclusions.avoid;
    pf_route *errand = &member->bearings.errand;
    pf_status status = pf_plan_route(member, errand, query);
    if (status == PF_NO_MEMORY) return status;
    return status == PF_OK && !errand->path->partial ? update_chart(member, errand)
                                                     : PF_UNREACHABLE;
}

pf_status pf_update_bearings(pf_member *member) {
    if (pf_follows_field(member)) {
        pf_step step;
        bool barred = member->crowd->anchors &&
                      pf_field_next(member->agent->target.field, pf_place(member), &step) &&
                      pf_meets_obstacle(member, step.at);
        return barred ? PF_UNREACHABLE : PF_OK;
    }
    pf_route *route = followed_route(member);
    pf_status status = route->path ? update_chart(member, route) : PF_UNREACHABLE;
    return status == PF_UNREACHABLE && member->seat.taken ? plan_errand(member) : status;
}
