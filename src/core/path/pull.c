#include "core/path/pull.h"

#include "core/path/rounding.h"
#include "core/path/taut.h"
#include "core/path/tie.h"

/* A path is cheapest between the centres of cells. Over this few, where in those cells the ends lie
 * can make the other way round an obstacle visibly shorter. */
enum { SHORT_PATH = 16 };

/* An end may overlap avoided cells, and must keep clear of walls even so. */
static pf_bend tie(pf_free_space space, pf_vector end, pf_point node, bool is_start) {
    pf_bend bend;
    if (pf_tie(&space, end, node, is_start, &bend) || !space.graph.overlay) return bend;
    space.graph.overlay = NULL;
    pf_tie(&space, end, node, is_start, &bend);
    return bend;
}

static void list_waypoints(const pf_free_space *space, const pf_path *path, pf_bends *bends) {
    for (uint32_t i = 0; i < path->count; i++) {
        pf_path_point point = pf_waypoint_point(path->waypoints[i]);
        pf_bend bend = pf_bend_at(pf_anchor(space, point.at));
        if (point.by_link)
            bend.link_price = (pf_price)((point.cost - path->waypoints[i - 1].cost) /
                                         pf_link_cost(space->graph.terrain, 1));
        pf_add_bend(bends, bend);
    }
}

static double route_cost(const pf_free_space *space, const pf_route *route) {
    double cost = 0;
    for (const pf_route_stop *stop = route->stops + 1; stop < route->stops + route->count; stop++)
        cost += stop->link_price ? stop->link_price
                                 : pf_ground_under(space, stop[-1].at, stop->at).cost;
    return cost;
}

/* The path may have gone round something that lies wholly aside of the straight line. */
static void straighten(const pf_free_space *space, pf_points avoided, pf_route *route) {
    pf_vector from = route->stops[0].at, to = pf_route_end(route).at;
    if (route->count <= 2 || !pf_is_clear_way(space, avoided, from, to) ||
        pf_ground_under(space, from, to).cost > route_cost(space, route))
        return;
    route->count = 1;
    pf_route_add(route, to, 0);
}

bool pf_pull(const pf_puller *puller, const pf_path *path, pf_vector from, pf_vector to,
             pf_route_buffer *out) {
    const pf_free_space *space = &puller->space;
    pf_bends *taut = &puller->lists[0], *whole = &puller->lists[1];
    if (!PF_RESERVE(puller->memory, *taut, (size_t)path->count + 2)) return false;
    taut->count = 0;
    pf_add_bend(taut, tie(*space, from, pf_waypoint_point(path->waypoints[0]).at, true));
    list_waypoints(space, path, taut);
    pf_add_bend(taut, tie(*space, to, pf_path_end(path).at, false));
    if (!pf_pull_taut(space, puller->memory, taut, whole) ||
        (pf_path_length(path) <= SHORT_PATH &&
         !pf_try_nearer_sides(space, puller->memory, taut, whole)) ||
        !PF_RESERVE(puller->memory, *whole, taut->count + 2))
        return false;

    whole->count = 0;
    pf_add_bend(whole, pf_bend_at(from));
    for (size_t i = 0; i < taut->count; i++) pf_add_bend(whole, taut->items[i]);
    pf_add_bend(whole, pf_bend_at(to));
    pf_points avoided = pf_path_exclusions(path).avoid;
    if (!pf_write_rounded(space, avoided, whole, out)) return false;
    straighten(space, avoided, out->route);
    return true;
}
