#include "core/path/route.h"

bool pf_route_begin(pf_route_buffer *out, size_t count) {
    size_t bytes = pf_route_bytes(count);
    if (bytes > out->capacity && !pf_grow(out->memory, &out->route, &out->capacity, bytes, 1))
        return false;
    *out->route = (pf_route){0};
    return true;
}

void pf_route_buffer_free(pf_route_buffer *buffer) {
    pf_free(buffer->memory, buffer->route);
    *buffer = (pf_route_buffer){.memory = buffer->memory};
}

void pf_route_add(pf_route *route, pf_vector at, pf_price link_price) {
    double distance = 0;
    if (route->count) {
        pf_route_stop last = pf_route_end(route);
        if (pf_same_vector(last.at, at)) return;
        distance = last.distance + (link_price ? 0 : pf_distance(last.at, at));
    }
    route->stops[route->count++] = (pf_route_stop){at, distance, link_price, 0};
}

bool pf_write_line(pf_route_buffer *out, pf_vector from, pf_vector to) {
    if (!pf_route_begin(out, 2)) return false;
    pf_route_add(out->route, from, 0);
    pf_route_add(out->route, to, 0);
    return true;
}

pf_vector pf_route_position(const pf_route *route, double distance) {
    if (distance >= pf_route_end(route).distance) return pf_route_end(route).at;
    if (distance <= 0) return route->stops[0].at;
    uint32_t passed = 0, ahead = route->count - 1;
    while (ahead - passed > 1) {
        uint32_t middle = (passed + ahead) / 2;
        if (route->stops[middle].distance <= distance)
            passed = middle;
        else
            ahead = middle;
    }
    pf_route_stop from = route->stops[passed], to = route->stops[ahead];
    return pf_along(from.at, pf_unit(pf_minus(to.at, from.at)), distance - from.distance);
}

bool pf_route_stop_within(pf_route *route, pf_vector goal, double least, double most) {
    for (uint32_t i = 0; i < route->count; i++) {
        pf_route_stop from = route->stops[i];
        double distance = pf_distance(from.at, goal);
        if (distance >= least && distance <= most) {
            route->count = i + 1;
            return true;
        }
        if (i + 1 == route->count || route->stops[i + 1].link_price) continue;

        /* Aiming a hair past the circle keeps the end on the right side of it after rounding. */
        bool inward = distance > most;
        double reach = inward ? most * (1 - 0x1p-36) : least * (1 + 0x1p-36);
        pf_vector way = pf_minus(route->stops[i + 1].at, from.at), heading = pf_unit(way);
        pf_vector offset = pf_minus(goal, from.at);
        double aside = pf_cross(heading, offset), half_chord = reach * reach - aside * aside;
        if (half_chord <= 0) continue;
        double crosses = pf_dot(heading, offset) + (inward ? -1 : 1) * sqrt(half_chord);
        if (crosses < 0 || crosses >= pf_length(way)) continue;
        route->count = i + 1;
        pf_route_add(route, pf_along(from.at, heading, crosses), 0);
        return true;
    }
    return false;
}
