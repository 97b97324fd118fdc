#include "core/swarm/course.h"

#include "core/geom/layout.h"
#include "core/query/find.h"
#include "core/query/planning_field.h"
#include "core/query/trip.h"

pf_point pf_planning_node(const pf_mover *mover, pf_vector at) {
    const pf_terrain *terrain = &mover->plan.grid->terrain;
    pf_point node;
    if (!pf_planning_cell(terrain, at, mover->options.radius, &node))
        node = pf_cell_holding(pf_minus(at, pf_node_anchor(mover, (pf_point){0, 0})));
    return pf_rect_nearest(pf_bounds(&terrain->shape), node);
}

static bool is_clear(const pf_mover *mover, pf_vector from, pf_vector to, double radius) {
    const pf_point_list *obstacles = &mover->plan.obstacles;
    pf_hit hit;
    return !pf_cast(&mover->walls->terrain, from, to, radius, &hit) &&
           !(obstacles->count && pf_cast_at_cells(pf_points_of(obstacles->items, obstacles->count),
                                                  from, to, radius, &hit));
}

bool pf_can_go_straight(const pf_mover *mover, pf_vector to) {
    return is_clear(mover, mover->body->at, to, mover->options.radius);
}

/* It can slide past a corner that it only grazes, unless it has tried that and stalled. */
static double grazing_radius(const pf_mover *mover) {
    double radius = mover->options.radius;
    return radius >= 0.5 && (mover->stalls || mover->is_at_wall)
               ? radius
               : pf_greater(radius - 0.2, radius / 2);
}

bool pf_can_slide_to(const pf_mover *mover, pf_vector to) {
    return is_clear(mover, mover->body->at, to, grazing_radius(mover));
}

/* Where its next route starts: a link once begun is finished. */
static pf_vector start_of(const pf_mover *mover) {
    if (!pf_under_way(&mover->link)) return mover->body->at;
    pf_vector landing = pf_node_anchor(mover, mover->link.to);
    return pf_move_out(&mover->walls->terrain, &landing, mover->options.radius) ? landing
                                                                                : mover->body->at;
}

static bool covers_obstacle(const pf_plan *plan, pf_point node) {
    return pf_any_point_in(pf_points_of(plan->obstacles.items, plan->obstacles.count),
                           pf_footprint(node, pf_unit_size(&plan->grid->terrain)));
}

pf_point pf_start_node(const pf_mover *mover) {
    const pf_terrain *terrain = &mover->plan.grid->terrain;
    pf_vector at = start_of(mover);
    pf_point node = pf_planning_node(mover, at), nearest = node;
    if (!covers_obstacle(&mover->plan, node)) return node;
    double least = INFINITY;
    for (unsigned moves = terrain->moves[pf_cell_at(&terrain->shape, node)]; moves;
         moves &= moves - 1) {
        pf_point beside = pf_moved(node, pf_lowest_bit(moves), 1);
        double distance = pf_distance(at, pf_node_anchor(mover, beside));
        if (distance < least && !covers_obstacle(&mover->plan, beside))
            least = distance, nearest = beside;
    }
    return nearest;
}

static pf_origin origin_of(const pf_mover *mover) { return pf_origin_at(pf_start_node(mover)); }

/* ---- From an order to the plan's target */

/* The plan gets `closest` with any `within`, since the rim of the closest cell may be near enough
 * where no centre is. The route then shows whether it is. */
static pf_status make_target(const pf_mover *mover, const pf_target *order, pf_target *target) {
    *target = PF_NO_TARGET;
    target->kind = order->kind;
    if (order->field) {
        target->field = pf_planning_field(order->field, mover->options.radius);
        return target->field ? PF_OK : PF_NO_MEMORY;
    }
    pf_query *query = &target->options.query;
    pf_trip trip = {start_of(mover), order->position, mover->options.radius,
                    pf_arrival_distance(mover, order), pf_kept_distance(mover, order)};
    query->closest = order->options.query.closest || trip.within >= 0;
    if (order->quarry) {
        target->quarry = order->quarry;
        target->quarry->cell = target->quarry->next =
            pf_cell_holding(order->quarry->mover->body->at);
        /* Either of the two can be half a diagonal from the centre of its cell. */
        query->within = pf_greater(trip.within - pf_planning_size(trip.radius) * 0.7072, 0);
        query->metric = PF_EUCLIDEAN;
        if (trip.beyond > 0) pf_keep_distance(query, trip.beyond + 0.7072);
    } else {
        target->cell = (pf_point){pf_clamp_coordinate(floor(trip.to.x + 0.5)),
                                  pf_clamp_coordinate(floor(trip.to.y + 0.5))};
        if (pf_trip_query(mover->plan.grid, &trip, query, &target->cell) == PF_NO_MEMORY)
            return PF_NO_MEMORY;
        query->goals = (pf_points){0};
    }
    if (query->within >= 0) query->sight = order->options.query.sight;
    return PF_OK;
}

/* A route leaves its path's cells, so the plan is told which of them is nearest. */
static void track_path(pf_mover *mover) {
    if (mover->revision == mover->plan.revision)
        pf_move_along_lines(&mover->lines, &mover->plan, start_of(mover));
}

pf_status pf_plan_course(pf_mover *mover, const pf_target *order) {
    pf_target target;
    if (pf_grid_update(mover->plan.grid) != PF_OK || make_target(mover, order, &target) != PF_OK)
        return PF_NO_MEMORY;
    track_path(mover);
    pf_status status = pf_plan_is_repeat(&mover->plan, &target)
                           ? pf_plan_confirm(&mover->plan, origin_of(mover))
                           : pf_plan_order(&mover->plan, &target, origin_of(mover));
    return status == PF_NO_MEMORY ? status : PF_OK;
}

/* ---- From the plan's path to a route */

static pf_status pull_path(const pf_mover *mover, const pf_path *path, pf_route_buffer *out) {
    const pf_target *order = &mover->order;
    pf_trip trip = {start_of(mover), order->position, mover->options.radius,
                    pf_arrival_distance(mover, order), pf_kept_distance(mover, order)};
    if (order->field || (mover->plan.target.options.query.sight && !path->partial)) {
        trip.to = pf_node_anchor(mover, pf_path_end(path).at);
        trip.within = -1;
        trip.beyond = 0;
    }
    return pf_trip_route(mover->plan.grid, &trip, path, out);
}

/* A path that starts elsewhere, as it does where the mover's square has no room, is walked to. */
static pf_status write_route(pf_mover *mover, pf_route_buffer *out, bool *is_interim) {
    pf_plan *plan = &mover->plan;
    pf_point node = pf_planning_node(mover, start_of(mover));
    pf_path_buffer ahead = {.memory = pf_plan_memory(plan)};
    pf_status status = pf_plan_write(plan, node, &ahead);
    pf_exclusions obstacles = {.avoid = pf_points_of(plan->obstacles.items, plan->obstacles.count)};
    if (!plan->obstacles.count) obstacles = pf_target_exclusions(&plan->target);
    if (status == PF_OK && !pf_path_finish(&ahead, obstacles)) status = PF_NO_MEMORY;
    if (status == PF_OK) {
        const pf_terrain *terrain = &plan->grid->terrain;
        pf_point first = pf_waypoint_point(ahead.path->waypoints[0]).at;
        bool is_in_wall = pf_is_wall(terrain, pf_cell_at(&terrain->shape, first));
        bool starts_here = pf_same_point(first, node) && !is_in_wall;
        if (is_in_wall && pf_path_length(ahead.path) > 1)
            first = pf_path_get(ahead.path, 1, &(uint32_t){0}).at;
        *is_interim = !starts_here || (plan->way.path && plan->limit < pf_cursor_last(&plan->way));
        if (starts_here)
            status = pull_path(mover, ahead.path, out);
        else if (!pf_write_line(out, start_of(mover), pf_node_anchor(mover, first)))
            status = PF_NO_MEMORY;
    }
    pf_path_buffer_free(&ahead);
    return status;
}

static bool is_off_map(const pf_mover *mover, pf_vector at) {
    return !pf_is_position_inside(&mover->grid->terrain.shape, at);
}

/* A target in a wall is moved out, and reached as a stand-in, with or without `closest`. */
static bool falls_short(const pf_mover *mover, const pf_route *route) {
    const pf_plan *plan = &mover->plan;
    if (mover->order.options.query.closest || plan->goal_is_taken || mover->is_interim)
        return false;
    return route->partial && pf_plan_is_partial(plan);
}

static pf_status fit_route(pf_mover *mover) {
    pf_plan *plan = &mover->plan;
    if (mover->revision == plan->revision) return PF_OK;
    mover->lines.next = 0;
    mover->failure = pf_plan_outcome(plan, origin_of(mover).at);
    if (plan->way.path) {
        mover->order.position = pf_target_position(mover);
        if (write_route(mover, &mover->lines.buffer, &mover->is_interim) != PF_OK)
            return PF_NO_MEMORY;
        pf_match_lines(&mover->lines, plan);
        pf_budget_spend(&plan->planner->budget, PF_NEEDED, 20 * (size_t)pf_route_of(mover)->count);
        if (falls_short(mover, pf_route_of(mover)))
            mover->failure = is_off_map(mover, mover->order.position) ? PF_OUTSIDE : PF_UNREACHABLE;
        mover->lines.next = mover->failure == PF_OK;
    }
    if (!mover->is_settled)
        mover->partial = mover->lines.next && !mover->is_interim && pf_route_of(mover)->partial;
    mover->is_displaced = mover->met_wall = false;
    mover->revision = plan->revision;
    mover->least_remaining = INFINITY;
    return PF_OK;
}

void pf_lose_route(pf_mover *mover) {
    mover->lines.next = 0;
    pf_abandon_way(&mover->plan);
}

/* For a target that has moved within its cell. */
static bool moves_last_stop(pf_mover *mover) {
    pf_route *route = mover->lines.buffer.route;
    if (!mover->lines.next || mover->is_interim || route->partial ||
        mover->order.options.query.within >= 0 || mover->order.kind != PF_TO_CELL ||
        route->count < 2 || pf_route_end(route).link_price)
        return false;
    pf_route_stop *end = &route->stops[route->count - 1];
    pf_vector from = mover->lines.next + 1 >= route->count ? start_of(mover) : end[-1].at;
    if (!pf_fits(&mover->walls->terrain, mover->order.position, mover->options.radius) ||
        pf_same_vector(end[-1].at, mover->order.position) ||
        !is_clear(mover, from, mover->order.position, grazing_radius(mover)))
        return false;
    end->at = mover->order.position;
    end->distance = end[-1].distance + pf_distance(end[-1].at, end->at);
    if (mover->lines.next == route->count) mover->lines.next--;
    return true;
}

/* If memory runs out here, the next update tries again. */
void pf_begin_course(pf_mover *mover) {
    pf_plan *plan = &mover->plan;
    if (mover->revision == plan->revision && !moves_last_stop(mover)) {
        pf_lose_route(mover);
        if (pf_plan_again(plan, origin_of(mover)) != PF_OK) return;
    }
    fit_route(mover);
}

/* ---- Keeping up */

/* An edit can also change the cell that a position near a wall stands for. */
static pf_status check_course(pf_mover *mover) {
    pf_plan *plan = &mover->plan;
    pf_target target;
    if (pf_grid_update(plan->grid) != PF_OK || make_target(mover, &mover->order, &target) != PF_OK)
        return PF_NO_MEMORY;
    track_path(mover);
    if (plan->version != plan->grid->journal.version) {
        pf_check_lines(&mover->lines, plan, mover->body->at, plan->version);
        if (!pf_plan_is_repeat(plan, &target) &&
            pf_plan_order(plan, &target, origin_of(mover)) == PF_NO_MEMORY)
            return PF_NO_MEMORY;
    }
    return pf_plan_check(plan, origin_of(mover));
}

pf_status pf_update_course(pf_mover *mover, bool at_once) {
    if (!pf_plan_is_current(&mover->plan) &&
        (check_course(mover) != PF_OK ||
         pf_plan_improve(&mover->plan, origin_of(mover), at_once) != PF_OK))
        return PF_NO_MEMORY;
    return fit_route(mover);
}

pf_status pf_confirm_course(pf_mover *mover) {
    if (check_course(mover) != PF_OK ||
        pf_plan_confirm(&mover->plan, origin_of(mover)) == PF_NO_MEMORY ||
        fit_route(mover) != PF_OK)
        return PF_NO_MEMORY;
    return mover->failure;
}

void pf_rejoin_route(pf_mover *mover) {
    const pf_route *route = pf_route_of(mover);
    pf_vector at = mover->body->at;
    double least = 1;
    uint32_t nearest = 0;
    for (uint32_t i = mover->lines.next; mover->lines.next && i < route->count; i++) {
        pf_vector from = route->stops[i - 1].at, to = route->stops[i].at;
        double gap = pf_distance(at, pf_lerp(from, to, pf_share_nearest(from, to, at)));
        if (gap < least && !route->stops[i].link_price) least = gap, nearest = i;
    }
    mover->lines.next = nearest;
    mover->met_wall = true;
    if (!nearest) pf_lose_route(mover);
}

/* ---- Showing the way. That leaves the mover as it is, or a debug overlay would change the game.
 */

static bool has_missed_nothing(const pf_mover *mover) {
    const pf_plan *plan = &mover->plan;
    return !mover->order.field && plan->grid->built &&
           plan->version == plan->grid->journal.version && mover->revision == plan->revision &&
           (mover->lines.next || plan->verdict == PF_SOUND);
}

/* What it would plan now. The copy borrows all that the mover holds, and frees none of it. */
static pf_status write_fresh_route(pf_mover copy, pf_route_buffer *out) {
    pf_plan *plan = &copy.plan;
    *plan = (pf_plan){.grid = plan->grid};
    copy.order.position = pf_target_position(&copy);
    if (pf_grid_update(plan->grid) != PF_OK ||
        make_target(&copy, &copy.order, &plan->target) != PF_OK)
        return PF_NO_MEMORY;
    if (plan->target.field) return write_route(&copy, out, &copy.is_interim);

    pf_point start = pf_search_start(&plan->exit, plan->grid, &plan->target, origin_of(&copy).at);
    if (plan->target.quarry) plan->target.cell = plan->target.quarry->cell;
    pf_query query = pf_target_query(&plan->target, start);
    pf_path_buffer found = {.memory = pf_plan_memory(plan)};
    pf_status status = pf_find_path(plan->grid, &query, &found, NULL);
    if (status == PF_OK) {
        plan->way.path = found.path;
        plan->limit = pf_cursor_last(&plan->way);
        status = write_route(&copy, out, &copy.is_interim);
    }
    if (status == PF_OK && falls_short(&copy, out->route)) status = PF_UNREACHABLE;
    pf_path_buffer_free(&found);
    return status;
}

pf_status pf_write_course(const pf_mover *mover, pf_route_buffer *out) {
    if (mover->order.kind == PF_TO_NOWHERE || (mover->order.quarry && !pf_quarry_of(mover)))
        return PF_UNREACHABLE;
    if (pf_grid_update(mover->walls) != PF_OK) return PF_NO_MEMORY;
    pf_vector at = start_of(mover);
    if (!pf_move_out(&mover->walls->terrain, &at, mover->options.radius)) return PF_UNREACHABLE;
    if (mover->is_settled) return pf_write_line(out, at, at) ? PF_OK : PF_NO_MEMORY;
    if (!has_missed_nothing(mover)) return write_fresh_route(*mover, out);
    if (!mover->lines.next) return PF_UNREACHABLE;
    const pf_route *route = pf_route_of(mover);
    if (!pf_route_begin(out, (size_t)route->count + 1)) return PF_NO_MEMORY;
    pf_route_add(out->route, at, 0);
    for (uint32_t i = mover->lines.next; i < route->count; i++)
        pf_route_add(out->route, route->stops[i].at, route->stops[i].link_price);
    out->route->partial = route->partial;
    return PF_OK;
}
