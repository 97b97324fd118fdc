#include "core/agent/walk.h"

#include "core/agent/openings.h"

/* A stride that is this close to its end is over: ten updates of 0.1 make a whole step. */
static const double ROUNDING = 1e-9;

static bool is_off_centre(const pf_stride *stride) {
    return stride->end.x != stride->to.x || stride->end.y != stride->to.y;
}

/* Where plans begin. A stride is seen through, but a wait at a link can be given up. */
static pf_point origin(const pf_agent *agent) {
    const pf_stride *stride = &agent->stride;
    return pf_under_way(stride) && stride->by_link ? stride->from : stride->to;
}

static pf_status outcome(const pf_agent *agent) {
    if (agent->target.field) return pf_field_outcome(agent->target.field, origin(agent));
    return agent->route.failure;
}

static void update_state(pf_agent *agent) {
    const pf_stride *stride = &agent->stride;
    bool standing = !pf_under_way(stride);
    agent->cell = standing || (stride->done >= 0.5 && !stride->by_link) ? stride->to : stride->from;
    if (agent->target.kind == PF_TO_NOWHERE) return;

    agent->partial = agent->route.path && agent->route.path->partial;
    bool more = agent->target.field ? pf_field_cost(agent->target.field, stride->to) > 0
                                    : pf_route_has_more(&agent->route);
    if (outcome(agent) != PF_OK)
        agent->state = PF_STATE_BLOCKED;
    else
        agent->state =
            more || !standing || is_off_centre(stride) ? PF_STATE_MOVING : PF_STATE_ARRIVED;
}

/* ---- Planning */

/* Fits the stride under way to a new plan, so that the agent neither jumps nor walks in vain. */
static void join_plan(pf_agent *agent) {
    pf_stride *stride = &agent->stride;
    agent->segment.active = false;
    if (!pf_under_way(stride)) return;
    pf_path_point next;
    bool more = pf_agent_look_ahead(agent, origin(agent), &next);
    if (stride->by_link) {
        if (more && next.by_link && pf_same_point(next.at, stride->to))
            agent->route.passed++;
        else
            pf_stride_reverse(stride);
    } else if (more && !next.by_link && pf_same_point(next.at, stride->from)) {
        pf_stride_reverse(stride);
        agent->route.passed++;
        agent->retreating = false;
    }
}

static pf_status plan(pf_agent *agent, const pf_order *target, pf_point start) {
    if (target->field) {
        if (pf_field_update(target->field) != PF_OK) return PF_NO_MEMORY;
        pf_route_clear(&agent->route, pf_agent_memory(agent));
    } else {
        size_t expanded = 0;
        pf_query query = pf_order_query(target, start);
        if (pf_route_plan(&agent->route, agent->grid, &query, target->smooth, &expanded) ==
            PF_NO_MEMORY)
            return PF_NO_MEMORY;
        agent->plans++;
        if (agent->needs_plan) pf_openings_charge(agent->grid, expanded);
    }
    agent->needs_plan = false;
    return PF_OK;
}

static void check_stride(pf_agent *agent) {
    if (agent->version == agent->grid->journal.version) return;
    agent->version = agent->grid->journal.version;
    if (agent->retreating || !pf_stride_is_closed(&agent->grid->terrain, &agent->stride)) return;
    pf_stride_reverse(&agent->stride);
    agent->retreating = agent->coasting = pf_under_way(&agent->stride);
    agent->needs_plan = agent->target.kind != PF_TO_NOWHERE;
}

static bool is_route_outdated(pf_agent *agent) {
    pf_route *route = &agent->route;
    if (!pf_route_is_planned(route) ||
        pf_route_is_reviewed(route, agent->grid, agent->target.options.query.sight))
        return false;
    pf_point start = route->path ? pf_route_point(route, route->passed).at : origin(agent);
    pf_review review = {route, agent->grid, pf_order_query(&agent->target, start),
                        route->path ? pf_route_cost_from(route, route->passed) : 0};
    uint64_t since = route->version;
    pf_verdict verdict = pf_review_edits(&review);
    return verdict == PF_BEATABLE ? pf_openings_may_help(&review, since) : verdict == PF_BROKEN;
}

/* Takes in all that has happened since the last call. */
static pf_status catch_up(pf_agent *agent) {
    if (pf_agent_use(agent) != PF_OK) return PF_NO_MEMORY;
    check_stride(agent);
    if (pf_order_track(&agent->target) || is_route_outdated(agent)) agent->needs_plan = true;
    if (!agent->needs_plan && !agent->target.field) return PF_OK;
    if (plan(agent, &agent->target, origin(agent)) != PF_OK) return PF_NO_MEMORY;
    join_plan(agent);
    return PF_OK;
}

static pf_status think(pf_agent *agent) {
    if (pf_quarry_is_gone(&agent->target)) pf_agent_forget_target(agent);
    if (catch_up(agent) != PF_OK) return PF_NO_MEMORY;
    update_state(agent);
    if (agent->state == PF_STATE_MOVING) agent->coasting = true;
    return PF_OK;
}

/* ---- Walking */

static void stride_toward(pf_agent *agent, pf_point to, pf_vector end) {
    agent->stride =
        pf_stride_toward(&agent->grid->terrain, &agent->stride, to, end, agent->terrain_speed);
}

/* A segment is walked cell by cell, each stride ending halfway through the line's next cell. */
static void stride_along_segment(pf_agent *agent, pf_point end) {
    pf_segment *segment = &agent->segment;
    pf_crossing crossing = segment->next;
    segment->active = pf_next_crossing(&segment->line, &segment->next);
    if (segment->active) {
        pf_point start = pf_route_point(&agent->route, agent->route.passed).at;
        double fraction = (crossing.enters + segment->next.leaves) / 2;
        stride_toward(agent, crossing.to, pf_between(segment->line.lattice, start, end, fraction));
    } else {
        agent->route.passed++;
        stride_toward(agent, end, pf_centre(end));
    }
}

/* False if the agent has to go to its cell's centre first. Two squares side by side are convex, so
 * there it can cut straight over to the line. */
static bool begin_segment(pf_agent *agent, pf_point end) {
    pf_segment *segment = &agent->segment;
    pf_lattice lattice = agent->grid->terrain.shape.lattice;
    segment->line = pf_line_between(lattice, agent->stride.to, end);
    segment->active =
        pf_next_crossing(&segment->line, &segment->next) &&
        (!is_off_centre(&agent->stride) || (lattice == PF_SQUARE && !segment->next.between));
    return segment->active;
}

static bool begin_stride(pf_agent *agent) {
    pf_point at = agent->stride.to;
    pf_path_point next;
    bool more = pf_agent_look_ahead(agent, at, &next);
    if (more && agent->target.smooth && !next.by_link &&
        (agent->segment.active || begin_segment(agent, next.at))) {
        stride_along_segment(agent, next.at);
    } else if (is_off_centre(&agent->stride)) {
        stride_toward(agent, at, pf_centre(at));
    } else if (more) {
        agent->stride =
            pf_stride_step(&agent->grid->terrain, at, next.at, next.by_link, agent->terrain_speed);
        agent->route.passed++;
    }
    agent->retreating = false;
    return pf_under_way(&agent->stride);
}

/* Is there a stride to get on with? */
static bool has_stride(pf_agent *agent) {
    if (pf_under_way(&agent->stride)) return agent->coasting;
    return agent->coasting && begin_stride(agent);
}

pf_status pf_walk_for(pf_agent *agent, double time) {
    if (think(agent) != PF_OK) return PF_NO_MEMORY;
    pf_stride *stride = &agent->stride;
    double effort = agent->speed * time, negligible = fmin(effort, 1) * ROUNDING;
    while (effort > negligible && has_stride(agent)) {
        double needed = (1 - stride->done) * stride->effort;
        bool over = effort >= needed - ROUNDING * stride->effort;
        stride->done = over ? 1 : stride->done + effort / stride->effort;
        effort -= needed;
    }
    update_state(agent);
    return PF_OK;
}

pf_status pf_walk_step(pf_agent *agent) {
    if (think(agent) != PF_OK) return PF_NO_MEMORY;
    while (has_stride(agent)) {
        agent->stride.done = 1;
        if (!is_off_centre(&agent->stride) && !agent->segment.active) break;
    }
    update_state(agent);
    return PF_OK;
}

/* ---- Orders */

pf_status pf_walk_to(pf_agent *agent, const pf_order *target) {
    pf_memory *memory = pf_agent_memory(agent);
    pf_order kept;
    if (pf_grid_update(agent->grid) != PF_OK) return PF_NO_MEMORY;
    check_stride(agent);
    if (!pf_order_keep(&kept, memory, target)) return PF_NO_MEMORY;
    if (plan(agent, &kept, origin(agent)) != PF_OK) {
        pf_order_drop(&kept, memory);
        return PF_NO_MEMORY;
    }
    pf_order_drop(&agent->target, memory);
    agent->target = kept;
    join_plan(agent);
    update_state(agent);
    agent->coasting = agent->state == PF_STATE_MOVING || agent->retreating;
    return outcome(agent);
}

void pf_walk_stop(pf_agent *agent) {
    pf_agent_forget_target(agent);
    if (pf_under_way(&agent->stride) && agent->stride.by_link) pf_stride_reverse(&agent->stride);
    agent->coasting = agent->retreating;
}

pf_status pf_walk_teleport(pf_agent *agent, pf_point to) {
    pf_status status = pf_check_footing(agent->grid, to);
    if (status != PF_OK) return status;
    if (agent->target.kind != PF_TO_NOWHERE && plan(agent, &agent->target, to) != PF_OK)
        return PF_NO_MEMORY;
    pf_agent_place(agent, to);
    update_state(agent);
    return PF_OK;
}

pf_status pf_walk_path(pf_agent *agent, pf_path_buffer *out) {
    /* The state is left to the next update, which has to report its change. */
    if (catch_up(agent) != PF_OK) return PF_NO_MEMORY;
    if (agent->target.field) return pf_field_path(agent->target.field, agent->stride.to, out);
    return agent->route.path ? pf_route_rest(&agent->route, out) : PF_UNREACHABLE;
}
