#include "core/swarm/way_ahead.h"

#include "core/query/planning_field.h"
#include "core/swarm/course.h"
#include "core/swarm/retreat.h"

static const double SPACING = 1.0 / 3;

/* False once there is no more room. */
static bool add_line(pf_way_ahead *way, pf_vector to) {
    while (way->count < PF_WAY_POINTS) {
        pf_vector from = way->points[way->count - 1], offset = pf_minus(to, from);
        way->points[way->count++] = pf_plus(from, pf_limited(offset, SPACING));
        if (pf_length(offset) <= SPACING) return true;
    }
    return false;
}

static void add_retreat(pf_way_ahead *way, const pf_retreat *retreat) {
    for (size_t i = retreat->stops.count; i-- > 0 && add_line(way, retreat->stops.items[i]);) {
    }
}

static void add_route(pf_way_ahead *way, const pf_mover *mover) {
    const pf_route *route = pf_route_of(mover);
    for (uint32_t i = mover->lines.next; i < route->count; i++)
        if (route->stops[i].link_price || !add_line(way, route->stops[i].at)) return;
    way->is_whole = mover->order.kind == PF_TO_CELL && !mover->is_interim;
}

static void add_field(pf_way_ahead *way, const pf_mover *mover, pf_field *planning) {
    pf_step step = {.at = pf_planning_node(mover, mover->body->at)};
    while (pf_field_next(planning, step.at, &step))
        if (step.direction == PF_BY_LINK || !add_line(way, pf_node_anchor(mover, step.at))) return;
    way->is_whole = mover->order.field;
}

pf_status pf_list_way_ahead(const pf_mover *mover, pf_way_ahead *way) {
    const pf_mover *quarry = pf_quarry_of(mover);
    pf_field *field = quarry ? quarry->chase_field : mover->order.field;
    way->points[0] = mover->body->at;
    way->count = 1;
    way->is_whole = false;
    if (pf_retreats(mover)) {
        add_retreat(way, &mover->retreat);
    } else if (mover->lines.next) {
        add_route(way, mover);
    } else if (field && pf_field_grid(field) == mover->grid) {
        pf_field *planning = pf_planning_field(field, mover->options.radius);
        if (!planning) return PF_NO_MEMORY;
        add_field(way, mover, planning);
    } else if (quarry) {
        add_line(way, quarry->body->at);
    }
    return PF_OK;
}
