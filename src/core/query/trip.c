#include "core/query/trip.h"

#include "core/geom/layout.h"
#include "core/path/pull.h"
#include "core/path/rounding.h"
#include "core/path/tie.h"
#include "core/query/find.h"
#include "core/search/context.h"
#include "core/search/goals.h"

static bool find_node(const pf_terrain *planning, pf_vector at, double radius, bool is_start,
                      pf_point *cell) {
    int32_t size = pf_unit_size(planning);
    *cell = pf_cell_holding(at);
    if (size == 1) return true;

    pf_free_space space = pf_free_space_of(pf_graph_of(planning), radius);
    pf_point middle = pf_node_at(&space, at);
    double least = INFINITY;
    /* The nearest node nearly always does, so the others are looked at only if it does not. */
    for (int32_t margin = 0; margin <= size && least == INFINITY; margin += size) {
        pf_rect area = pf_rect_grown(pf_rect_at(middle), margin);
        area = pf_rect_overlap(area, pf_bounds(&planning->shape));
        PF_EACH_POINT(node, area) {
            double square = pf_square(pf_minus(pf_nearest_in_play(&space, node, at), at));
            pf_bend tie;
            if (square < least && !pf_is_wall(planning, pf_cell_at(&planning->shape, node)) &&
                pf_tie(&space, at, node, is_start, &tie))
                least = square, *cell = node;
        }
    }
    return least < INFINITY;
}

bool pf_planning_cell(const pf_terrain *planning, pf_vector at, double radius, pf_point *cell) {
    return find_node(planning, at, radius, true, cell);
}

static bool find_cell(const pf_terrain *planning, pf_vector at, double radius, bool is_start,
                      pf_point *cell) {
    return pf_move_out(planning, &at, radius) && find_node(planning, at, radius, is_start, cell);
}

static pf_point cell_anywhere(pf_vector at) {
    return (pf_point){pf_clamp_coordinate(floor(at.x + 0.5)),
                      pf_clamp_coordinate(floor(at.y + 0.5))};
}

pf_status pf_trip_query(pf_grid *planning, const pf_trip *trip, pf_query *query, pf_point *goal) {
    const pf_terrain *terrain = &planning->terrain;
    if (pf_grid_update(planning) != PF_OK) return PF_NO_MEMORY;
    query->goals = pf_one_point(goal);
    query->within = -1;
    query->beyond = 0;
    query->metric = PF_EUCLIDEAN;
    if (!pf_is_position_inside(&terrain->shape, trip->from)) return PF_OUTSIDE;
    if (!find_cell(terrain, trip->from, trip->radius, true, &query->start)) return PF_UNREACHABLE;
    if (!pf_is_position_inside(&terrain->shape, trip->to)) {
        *goal = cell_anywhere(trip->to);
        return query->closest ? PF_OK : PF_OUTSIDE;
    }

    /* A search measures between the centres of cells, from the nearest that the unit covers. */
    pf_point holding = pf_rect_nearest(pf_bounds(&terrain->shape), pf_cell_holding(trip->to));
    bool has_cell = find_cell(terrain, trip->to, trip->radius, false, goal);
    double within = trip->within - pf_distance(trip->to, pf_vector_of(holding)) -
                    (pf_unit_size(terrain) - 1) * 0.7072;
    if (trip->beyond > 0) {
        query->within = within;
        pf_keep_distance(query, trip->beyond + pf_distance(trip->to, pf_vector_of(holding)));
        *goal = holding;
    } else if (within >= 0 &&
               (!has_cell || (double)pf_squared_gap(terrain, *goal, holding) <= within * within)) {
        query->within = within;
        *goal = holding;
    } else if (!has_cell) {
        *goal = holding;
        if (!query->closest) return PF_BLOCKED;
    }
    return PF_OK;
}

/* How far the circle gets from the path's last node towards the goal. */
static pf_vector find_end(const pf_free_space *space, const pf_trip *trip, const pf_path *path,
                          bool *arrives) {
    const pf_terrain *terrain = space->graph.terrain;
    pf_point node = pf_path_end(path).at;
    pf_vector goal = trip->to, anchor = pf_anchor(space, node);
    *arrives = false;
    if (trip->beyond > 0 && (pf_distance(trip->from, goal) < trip->beyond ||
                             (pf_has_links(terrain) && pf_distance(anchor, goal) <= trip->within)))
        return anchor; /* the way there may lead from the goal */
    if (path->partial || !pf_is_position_inside(&terrain->shape, goal)) {
        goal = pf_nearest_in_play(space, node, goal);
    } else if (pf_distance(anchor, goal) > trip->within) {
        pf_bend tie;
        *arrives =
            pf_move_out(terrain, &goal, trip->radius) && pf_tie(space, goal, node, false, &tie);
    }

    /* With `within`, heading on for the goal makes the line that is cut short point at it. */
    pf_hit hit;
    return *arrives || !pf_cast(terrain, anchor, goal, trip->radius, &hit) ? goal : hit.at;
}

/* A position on a wall's face is not in it. */
static bool is_in_wall(const pf_terrain *terrain, pf_vector at) {
    pf_rect cells = pf_cells_in_box(pf_box_round(at, PF_SKIN));
    PF_EACH_POINT(cell, cells) {
        if (pf_single_price(terrain, cell) != PF_WALL) return false;
    }
    return true;
}

/* From too near, no way is shorter than straight back. */
static void back_off(const pf_free_space *space, pf_points avoided, const pf_trip *trip,
                     pf_route *route) {
    pf_vector from = route->stops[0].at, offset = pf_minus(from, trip->to);
    double distance = pf_length(offset);
    if (distance == 0 || distance >= trip->beyond || route->count < 2 || !space->is_even ||
        pf_has_links(space->graph.terrain))
        return;
    pf_vector to = pf_along(trip->to, offset, trip->beyond * (1 + 0x1p-30) / distance);
    if (!pf_is_position_inside(&space->graph.terrain->shape, to) ||
        !pf_is_clear_way(space, avoided, from, to))
        return;
    route->count = 1;
    pf_route_add(route, to, 0);
}

pf_status pf_trip_route(pf_grid *planning, const pf_trip *trip, const pf_path *path,
                        pf_route_buffer *out) {
    PF_ASSERT(!path->smoothed && path->unit_size == pf_planning_size(trip->radius));
    pf_context context;
    if (pf_context_open(&context, planning, pf_path_exclusions(path)) != PF_OK) return PF_NO_MEMORY;
    const pf_puller puller = {pf_free_space_of(context.graph, trip->radius), context.scratch->bends,
                              pf_grid_memory(planning)};
    pf_vector from = trip->from;
    pf_move_out(&planning->terrain, &from, trip->radius);
    bool arrives;
    bool written = pf_pull(&puller, path, from, find_end(&puller.space, trip, path, &arrives), out);
    if (written) back_off(&puller.space, pf_path_exclusions(path).avoid, trip, out->route);
    pf_context_close(&context);
    if (!written) return PF_NO_MEMORY;

    bool near_enough =
        trip->within >= 0 && pf_route_stop_within(out->route, trip->to, trip->beyond, trip->within);
    out->route->partial =
        !near_enough && (!arrives || trip->beyond > 0 || is_in_wall(&planning->terrain, trip->to));
    return PF_OK;
}

/* Does the circle, and the square on which it plans, keep inside the path's surroundings? */
static bool stays_near(const pf_route *route, const pf_path *path) {
    pf_box inner = pf_box_of(pf_rect_grown(pf_path_surroundings(path), -(path->unit_size + 1) / 2));
    for (size_t i = 0; i < route->count; i++)
        if (!pf_box_has(inner, route->stops[i].at)) return false;
    return true;
}

static pf_status search(pf_grid *planning, const pf_trip *trip, pf_query query,
                        pf_route_buffer *out) {
    pf_path_buffer *path = &planning->world->scratch.path;
    path->memory = pf_grid_memory(planning);
    pf_point goal;
    pf_status status = pf_trip_query(planning, trip, &query, &goal);
    if (status == PF_OK) status = pf_find_path(planning, &query, path, NULL);
    if (status == PF_OK) status = pf_trip_route(planning, trip, path->path, out);
    if (status != PF_OK || !pf_is_large_set(query.exclusions.avoid) ||
        stays_near(out->route, path->path))
        return status;

    /* The route has strayed to where the path knows nothing of the avoided cells. */
    query.exclusions.avoid.set = NULL;
    return pf_path_finish(path, query.exclusions) ? pf_trip_route(planning, trip, path->path, out)
                                                  : PF_NO_MEMORY;
}

/* Most short trips need no search. A wider circle might pass where its square cannot. */
static bool is_straight_way(const pf_terrain *planning, const pf_trip *trip,
                            const pf_query *options) {
    pf_free_space space = pf_free_space_of(pf_graph_of(planning), trip->radius);
    return space.is_even && pf_unit_size(planning) == 1 && !pf_has_links(planning) &&
           trip->within < 0 && trip->beyond == 0 && !options->exclusions.avoid.count &&
           options->max_cost == INFINITY && pf_fits(planning, trip->from, trip->radius) &&
           pf_fits(planning, trip->to, trip->radius) &&
           pf_is_clear_way(&space, (pf_points){0}, trip->from, trip->to);
}

pf_status pf_find_route(pf_grid *grid, const pf_trip *trip, const pf_query *options,
                        pf_route_buffer *out) {
    pf_grid *planning = pf_planning_grid(grid, trip->radius);
    if (!planning || pf_grid_update(planning) != PF_OK) return PF_NO_MEMORY;
    if (is_straight_way(&planning->terrain, trip, options))
        return pf_write_line(out, trip->from, trip->to) ? PF_OK : PF_NO_MEMORY;
    pf_status status = search(planning, trip, *options, out);
    if (status == PF_OK && trip->beyond > 0 && out->route->partial && !options->closest)
        return PF_UNREACHABLE;
    if ((status != PF_UNREACHABLE && status != PF_BLOCKED) || trip->within < 0 || options->closest)
        return status;

    /* No cell's centre is near enough, but the rim of the closest cell may be. */
    pf_query closest = *options;
    closest.closest = true;
    pf_status retried = search(planning, trip, closest, out);
    return retried == PF_NO_MEMORY || (retried == PF_OK && !out->route->partial) ? retried : status;
}
