#include "core/path/pull.h"

#include "core/path/rounding.h"
#include "core/path/taut.h"

/* There is room. A bend where the last one is would add nothing. */
static void add(pf_bends *bends, pf_bend bend) {
    pf_bend *next = &bends->items[bends->count];
    if (bends->count && pf_same_vector(next[-1].at, bend.at)) {
        next[-1].link_price |= bend.link_price;
    } else {
        *next = bend;
        bends->count++;
    }
}

/* A circle fits nearer to a corner than the square round it does. An end that is not in free space
 * is tied to the nearest position in its node's play, and rounding lets it go again. */
static pf_bend tie(const pf_free_space *space, pf_vector end, pf_point node, bool is_start) {
    pf_vector near = pf_nearest_in_play(space, node, end);
    pf_nook met;
    if (pf_same_vector(near, end) ||
        (pf_is_free(space, end) && pf_is_free_line(space, is_start ? end : pf_anchor(space, node),
                                                   is_start ? pf_anchor(space, node) : end, &met)))
        return pf_bend_at(end);
    if (near.x == end.x || near.y == end.y) return pf_bend_at(near);
    return (pf_bend){near, 0,
                     (uint8_t)pf_direction(end.x < near.x ? -1 : 1, end.y < near.y ? -1 : 1)};
}

/* Lists the waypoints last to first, between the tied ends. */
static void list_slack(const pf_free_space *space, const pf_path *path, pf_vector from,
                       pf_vector to, pf_bends *slack) {
    slack->count = 0;
    add(slack, tie(space, to, pf_path_end(path).at, false));
    for (uint32_t i = path->count; i-- > 0;) {
        pf_path_point point = pf_waypoint_point(path->waypoints[i]);
        pf_bend bend = pf_bend_at(pf_anchor(space, point.at));
        if (point.by_link)
            bend.link_price = (pf_price)((point.cost - path->waypoints[i - 1].cost) /
                                         pf_link_cost(space->graph.terrain, 1));
        add(slack, bend);
    }
    add(slack, tie(space, from, pf_waypoint_point(path->waypoints[0]).at, true));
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
    pf_bends *bends = &puller->lists[0], *taut = &puller->lists[1];
    if (!PF_RESERVE(puller->memory, *bends, (size_t)path->count + 2)) return false;
    list_slack(&puller->space, path, from, to, bends);
    if (!pf_pull_taut(&puller->space, puller->memory, bends, taut) ||
        !PF_RESERVE(puller->memory, *bends, taut->count + 2))
        return false;
    add(bends, pf_bend_at(from));
    for (size_t i = 0; i < taut->count; i++) add(bends, taut->items[i]);
    add(bends, pf_bend_at(to));
    pf_points avoided = pf_path_exclusions(path).avoid;
    if (!pf_write_rounded(&puller->space, avoided, bends, out)) return false;
    straighten(&puller->space, avoided, out->route);
    return true;
}
