#include "core/agent/walker.h"

#include "core/graph/distance.h"

/* A chaser that is this many steps behind where it should be has lost its quarry's pace. */
static const double MOST_LAG = 0.5;

static pf_walker *walker_of(const pf_agent *agent) { return agent->driven; }
static pf_lattice lattice_of(const pf_agent *agent) {
    return pf_agent_terrain(agent)->shape.lattice;
}
static bool is_standing(const pf_agent *agent) {
    return !agent->is_off_stride && !pf_under_way(&agent->stride);
}

static pf_point cell_of(const pf_route_stop *stop) { return pf_cell_holding(stop->at); }

static bool is_in_wall(const pf_agent *agent) {
    return pf_unit_price(pf_agent_terrain(agent), agent->cell) == PF_WALL;
}

static bool walks_lines(const pf_target *target, const pf_path *path) {
    return target->kind == PF_ALONG_PATH ? path->smoothed : pf_is_smooth(target);
}

/* Can it set off at any angle from where it is? A link, and a step out of a wall, are seen through.
 */
static bool may_leave_stride(const pf_agent *agent) {
    return !pf_under_way(&agent->stride) || (!agent->stride.by_link && !is_in_wall(agent));
}

static pf_origin origin_for(const pf_agent *agent, bool along_lines) {
    const pf_stride *stride = &agent->stride;
    if (agent->is_off_stride || (along_lines && may_leave_stride(agent)))
        return pf_origin_at(agent->cell);
    if (!pf_under_way(stride) || stride->by_link) return pf_origin_at(stride->to);
    return (pf_origin){stride->to, stride->from, stride->done};
}

static pf_origin origin_of(const pf_agent *agent) {
    return origin_for(agent, walks_lines(&agent->plan.target, agent->plan.way.path));
}

/* ---- Fitting what it is doing to its plan */

static void begin_leg(pf_agent *agent, pf_vector offset, pf_point to) {
    pf_leg *leg = &walker_of(agent)->leg;
    *leg = pf_leg_make(lattice_of(agent), (pf_segment){agent->cell, offset, to});
    agent->off_stride = pf_agent_position(agent);
    agent->stride = pf_standing(agent->cell);
    agent->is_off_stride = true;
    pf_point offset_to_end = pf_axial_offset(lattice_of(agent), agent->cell, to);
    pf_point first = pf_first_leg(pf_agent_terrain(agent), offset_to_end);
    if (!first.x && !first.y) first = offset_to_end;
    if (!pf_same_point(to, agent->cell))
        agent->plan.facing = (pf_point){pf_sign(first.x), pf_sign(first.y)};
}

static pf_vector offset_from_centre(const pf_agent *agent) {
    if (agent->is_off_stride) return pf_leg_rest(&walker_of(agent)->leg).offset;
    pf_lattice lattice = lattice_of(agent);
    const pf_stride *stride = &agent->stride;
    pf_vector at = pf_lerp(pf_axial_centre(lattice, stride->from),
                           pf_axial_centre(lattice, stride->to), stride->done);
    return pf_minus(at, pf_axial_centre(lattice, agent->cell));
}

static bool fit_lines(pf_agent *agent) {
    pf_plan *plan = &agent->plan;
    pf_lines *lines = &walker_of(agent)->lines;
    bool starts_here =
        may_leave_stride(agent) && pf_same_point(pf_cursor_cell(&plan->way), agent->cell);
    pf_vector offset = offset_from_centre(agent);
    if (!pf_draw_lines(lines, plan, starts_here ? offset : (pf_vector){0, 0})) return false;
    if (starts_here && (offset.x != 0 || offset.y != 0)) {
        /* A given path is meant from the centre, but a detour over that would be a jerk. */
        const pf_route_stop *after = pf_stop_after_next(lines);
        pf_segment direct = {agent->cell, offset, after ? cell_of(after) : agent->cell};
        if (plan->target.kind == PF_ALONG_PATH && after && !after->link_price &&
            !isinf(pf_cost_along(pf_graph_of(pf_agent_terrain(agent)), direct)))
            lines->next++;
        begin_leg(agent, offset, cell_of(pf_next_stop(lines)));
    }
    return true;
}

static void fit_stride(pf_agent *agent) {
    pf_plan *plan = &agent->plan;
    pf_stride *stride = &agent->stride;
    pf_path_point next;
    if (pf_under_way(stride) && pf_plan_peek(plan, stride->from, &next) && plan->way.path &&
        pf_same_point(next.at, stride->to)) {
        plan->way.passed++;
    } else if (pf_plan_turns_back(plan, origin_for(agent, false))) {
        pf_stride_reverse(stride);
        walker_of(agent)->is_retreating = false;
    }
}

static bool fit_to_plan(pf_agent *agent) {
    pf_walker *walker = walker_of(agent);
    pf_plan *plan = &agent->plan;
    if (walker->revision == plan->revision) return true;
    walker->lines.next = 0;
    if (agent->is_off_stride) begin_leg(agent, offset_from_centre(agent), agent->cell);
    bool along_lines = plan->way.path && walks_lines(&plan->target, plan->way.path);
    if (!along_lines || !may_leave_stride(agent)) fit_stride(agent);
    if (along_lines && !fit_lines(agent)) return false;
    walker->revision = plan->revision;
    return true;
}

static void take_in_edits(pf_agent *agent) {
    pf_walker *walker = walker_of(agent);
    pf_plan *plan = &agent->plan;
    const pf_journal *journal = &plan->grid->journal;
    if (walker->version == journal->version) return;
    bool is_given = plan->target.kind == PF_ALONG_PATH;
    const pf_route_stop *ahead = pf_next_stop(&walker->lines);
    if (ahead) pf_check_lines(&walker->lines, plan, ahead[-1].at, walker->version);
    walker->version = journal->version;
    if (!pf_stride_is_closed(pf_agent_terrain(agent), &agent->stride)) return;

    pf_stride_reverse(&agent->stride);
    walker->is_retreating = walker->may_move = true;
    if (!is_given) {
        pf_abandon_way(plan);
    } else if (plan->way.passed > 0 &&
               pf_same_point(pf_cursor_cell(&plan->way), agent->stride.from)) {
        plan->way.passed--;
        walker->revision--;
    }
}

static pf_status think(pf_agent *agent, bool at_once) {
    pf_plan *plan = &agent->plan;
    if (walker_of(agent)->version != plan->grid->journal.version || !plan->grid->built) {
        if (pf_grid_update(plan->grid) != PF_OK) return PF_NO_MEMORY;
        take_in_edits(agent);
    }
    if (!pf_plan_is_current(plan) || (at_once && plan->slack))
        if (pf_plan_update(plan, origin_of(agent), at_once) != PF_OK) return PF_NO_MEMORY;
    return fit_to_plan(agent) ? PF_OK : PF_NO_MEMORY;
}

/* ---- Keeping pace with a quarry: the last step is never further along than the quarry's own. */

/* The share of a step by which it should stay short of its way's end. */
static double hold_back(pf_agent *agent) {
    pf_walker *walker = walker_of(agent);
    const pf_plan *plan = &agent->plan;
    if (!plan->target.quarry || !plan->way.path) return 0;
    pf_point end = pf_path_end(plan->way.path).at;
    if (!pf_same_point(end, walker->paced_end)) {
        walker->paced_end = end;
        walker->paced_for = plan->planned_for;
    }
    bool follows_this_step =
        plan->keeping_pace && pf_same_point(walker->paced_for, plan->target.quarry->next);
    return follows_this_step ? 1 - plan->target.quarry->progress : 0;
}

static double steps_left(const pf_agent *agent) {
    const pf_lines *lines = &walker_of(agent)->lines;
    const pf_cursor *way = &agent->plan.way;
    if (!agent->is_off_stride) return pf_cursor_last(way) - way->passed + (1 - agent->stride.done);
    const pf_route_stop *next = pf_next_stop(lines);
    return (1 - walker_of(agent)->leg.done) * walker_of(agent)->leg.length +
           (pf_cursor_last(way) - (next ? next->index : way->passed));
}

/* ---- Walking */

static void begin_stride(pf_agent *agent, pf_point to, bool by_link) {
    agent->stride =
        pf_stride_make(pf_agent_terrain(agent), agent->cell, to, by_link, agent->terrain_speed);
    agent->plan.facing =
        by_link ? (pf_point){0, 0} : pf_axial_offset(lattice_of(agent), agent->cell, to);
}

/* These three return false if it has nowhere to go, for now. */
static bool set_off_along_lines(pf_agent *agent) {
    pf_lines *lines = &walker_of(agent)->lines;
    pf_line_action action =
        pf_follow_lines(lines, &agent->plan, pf_vector_of(agent->cell), &agent->stride);
    if (action == PF_WALKS_LINE) begin_leg(agent, (pf_vector){0, 0}, cell_of(pf_next_stop(lines)));
    if (action == PF_TAKES_LINK) agent->plan.facing = (pf_point){0, 0};
    return action == PF_WALKS_LINE || action == PF_TAKES_LINK;
}

static bool set_off_by_steps(pf_agent *agent) {
    pf_plan *plan = &agent->plan;
    pf_path_point next = {0};
    if (pf_plan_peek(plan, agent->cell, &next)) {
        if (pf_cost_between(pf_graph_of(pf_agent_terrain(agent)), agent->cell, next.at,
                            next.by_link) == PF_NO_COST)
            return false;
        plan->way.passed += plan->way.path != NULL;
    } else if (agent->pinned || !pf_plan_escape(plan, agent->cell, &next.at)) {
        return false;
    }
    begin_stride(agent, next.at, next.by_link);
    return true;
}

static bool set_off(pf_agent *agent) {
    pf_walker *walker = walker_of(agent);
    const pf_route_stop *ahead = pf_next_stop(&walker->lines);
    bool is_on_lines = ahead && pf_same_point(cell_of(ahead - 1), agent->cell);
    bool sets_off = is_on_lines ? set_off_along_lines(agent) : set_off_by_steps(agent);
    if (sets_off)
        walker->is_retreating = false;
    else
        walker->is_held_up = agent->plan.way.path && !pf_plan_ends_at(&agent->plan, agent->cell);
    return sets_off;
}

/* These two return whether the agent has got to a centre. */
static bool go_on_with_stride(pf_agent *agent, double short_by, double *effort) {
    pf_stride *stride = &agent->stride;
    bool is_last = short_by > 0 && pf_same_point(stride->to, walker_of(agent)->paced_end);
    pf_spend_effort(&stride->done, stride->effort, is_last ? 1 - short_by : 1, effort);
    agent->cell = !pf_under_way(stride) || (stride->done >= 0.5 && !stride->by_link) ? stride->to
                                                                                     : stride->from;
    return !pf_under_way(stride);
}

static bool go_on_with_leg(pf_agent *agent, double short_by, double *effort) {
    pf_walker *walker = walker_of(agent);
    pf_lines *lines = &walker->lines;
    pf_leg *leg = &walker->leg;
    bool is_last = short_by > 0 && pf_same_point(leg->segment.to, walker->paced_end);
    walker->is_held_up = !pf_leg_walk(leg, pf_agent_terrain(agent), agent->terrain_speed,
                                      is_last ? fmax(1 - short_by / leg->length, 0) : 1, effort);
    agent->cell = leg->cell;
    agent->stride = pf_standing(leg->cell);
    agent->off_stride = pf_axial_to_cells(lattice_of(agent), pf_leg_position(leg));
    const pf_route_stop *ahead = pf_next_stop(lines);
    if (ahead && pf_same_point(cell_of(ahead), leg->segment.to))
        pf_move_along_lines(lines, &agent->plan, pf_lerp(ahead[-1].at, ahead->at, leg->done));
    agent->is_off_stride = leg->done < 1;
    return !agent->is_off_stride;
}

static void walk(pf_agent *agent, double effort, bool one_point) {
    pf_walker *walker = walker_of(agent);
    double short_by = hold_back(agent);
    walker->is_held_up = false;
    do {
        if (is_standing(agent) && (effort == 0 || !set_off(agent))) return;
        if (!(agent->is_off_stride ? go_on_with_leg : go_on_with_stride)(agent, short_by, &effort))
            return;
    } while (!one_point);
}

static pf_state state_of(pf_agent *agent) {
    pf_plan *plan = &agent->plan;
    if (!pf_plan_has_target(plan)) return PF_STATE_IDLE;
    if (walker_of(agent)->is_held_up && plan->target.kind == PF_ALONG_PATH) return PF_STATE_BLOCKED;
    if (pf_plan_outcome(plan, agent->stride.to) != PF_OK) return PF_STATE_BLOCKED;
    if (is_standing(agent) && pf_plan_ends_at(plan, agent->cell)) return PF_STATE_ARRIVED;
    bool keeps_pace = plan->keeping_pace && steps_left(agent) - hold_back(agent) <= MOST_LAG;
    return keeps_pace ? PF_STATE_ARRIVED : PF_STATE_MOVING;
}

static void report(pf_agent *agent) {
    pf_walker *walker = walker_of(agent);
    pf_plan *plan = &agent->plan;
    agent->state = state_of(agent);
    agent->partial = pf_plan_is_partial(plan);
    plan->keeping_pace = plan->target.quarry && agent->state == PF_STATE_ARRIVED;
    if (!agent->as_quarry) return;
    if (!walker->may_move || agent->speed == 0 || agent->stride.by_link)
        pf_agent_publish(agent, agent->cell, 1);
    else
        pf_agent_publish(agent, agent->stride.to,
                         agent->is_off_stride ? pf_leg_progress_in_cell(&walker->leg)
                                              : agent->stride.done);
}

static pf_status advance(pf_agent *agent, double effort, bool one_point) {
    pf_walker *walker = walker_of(agent);
    pf_plan *plan = &agent->plan;
    pf_budget_tick(&plan->planner->budget, &walker->update_stamp);
    /* A whole step or more in one update is a turn, and a turn must not be lost to waiting. */
    if (think(agent, effort >= 1) != PF_OK) return PF_NO_MEMORY;
    if (!walker->may_move)
        walker->may_move =
            is_in_wall(agent) || (pf_plan_has_target(plan) && state_of(agent) != PF_STATE_BLOCKED);
    if (walker->may_move) walk(agent, effort, one_point);
    if (walker->is_held_up && plan->target.kind != PF_ALONG_PATH) pf_abandon_way(plan);
    report(agent);
    return PF_OK;
}

pf_status pf_walk_for(pf_agent *agent, double time) {
    return advance(agent, agent->speed * time, false);
}
pf_status pf_walk_step(pf_agent *agent) { return advance(agent, INFINITY, true); }

/* ---- The driver */

static void halt(pf_agent *agent) {
    pf_walker *walker = walker_of(agent);
    walker->may_move =
        pf_under_way(&agent->stride) && (walker->is_retreating || agent->stride.by_link);
}

static pf_status order(pf_agent *agent, const pf_target *target) {
    pf_walker *walker = walker_of(agent);
    pf_plan *plan = &agent->plan;
    if (pf_grid_update(plan->grid) != PF_OK) return PF_NO_MEMORY;
    take_in_edits(agent);
    pf_origin origin = origin_for(agent, walks_lines(target, target->path));
    bool is_repeat = pf_plan_is_repeat(plan, target);
    uint32_t revision = plan->revision;
    pf_status status =
        is_repeat ? pf_plan_confirm(plan, origin) : pf_plan_order(plan, target, origin);
    bool changes_nothing =
        is_repeat && (target->field ? pf_state_agrees(agent, status) : revision == plan->revision);
    if (status == PF_NO_MEMORY || changes_nothing) return status;
    fit_to_plan(agent); /* if memory runs out, the next update tries again */
    walker->is_held_up = false;
    walker->may_move = true;
    if (status != PF_OK && !is_repeat) halt(agent);
    report(agent);
    return status;
}

static void stop(pf_agent *agent) {
    pf_plan_drop_target(&agent->plan);
    halt(agent);
    report(agent);
}

/* On a given path it goes on from that cell, or is blocked if the path does not lead over it. */
static void find_place_on_path(pf_plan *plan, pf_point at) {
    for (uint32_t i = 0; i <= plan->limit; i++)
        if (pf_same_point(pf_cursor_point(&plan->way, i).at, at)) plan->way.passed = i;
    plan->revision++;
}

static pf_status teleport(pf_agent *agent, pf_point to) {
    pf_plan *plan = &agent->plan;
    if (plan->target.kind == PF_ALONG_PATH)
        find_place_on_path(plan, to);
    else if (pf_plan_again(plan, pf_origin_at(to)) != PF_OK)
        return PF_NO_MEMORY;
    pf_agent_place(agent, to);
    plan->keeping_pace = walker_of(agent)->is_held_up = false;
    fit_to_plan(agent);
    report(agent);
    return PF_OK;
}

/* The state is left to the next update, which has to report its change. */
static pf_status write_path(pf_agent *agent, pf_path_buffer *out) {
    pf_walker *walker = walker_of(agent);
    const pf_lines *lines = &walker->lines;
    pf_budget_tick(&agent->plan.planner->budget, &walker->path_stamp);
    if (think(agent, false) != PF_OK) return PF_NO_MEMORY;
    if (!pf_plan_has_target(&agent->plan)) return PF_UNREACHABLE;
    if (!lines->next) return pf_plan_write(&agent->plan, agent->stride.to, out);
    return pf_write_lines(lines, &agent->plan, out);
}

static pf_vector heading(pf_agent *agent) {
    const pf_walker *walker = walker_of(agent);
    pf_vector at = pf_agent_position(agent);
    pf_path_point next = {agent->stride.to, 0, agent->stride.by_link};
    const pf_route_stop *ahead = pf_next_stop(&walker->lines);
    if (agent->is_off_stride)
        next = (pf_path_point){walker->leg.segment.to, 0, false};
    else if (is_standing(agent) && ahead)
        next = (pf_path_point){cell_of(ahead), 0, ahead->link_price};
    else if (is_standing(agent) && agent->state == PF_STATE_MOVING &&
             pf_plan_update_sources(&agent->plan) == PF_OK)
        pf_plan_peek(&agent->plan, agent->cell, &next);
    if (!walker->may_move || walker->is_held_up || next.by_link) return (pf_vector){0, 0};
    if (pf_under_way(&agent->stride)) at = pf_vector_of(agent->stride.from);
    return (pf_vector){next.at.x - at.x, next.at.y - at.y};
}

static void notice(pf_agent *agent) { (void)agent; }

static void detach(pf_agent *agent) { pf_route_buffer_free(&walker_of(agent)->lines.buffer); }

static const pf_driver WALKER = {order, stop, teleport, write_path, heading, notice, detach};

void pf_walker_attach(pf_walker *walker, pf_agent *agent) {
    PF_ASSERT(!pf_plan_has_target(&agent->plan));
    *walker = (pf_walker){.revision = agent->plan.revision,
                          .lines.buffer.memory = pf_agent_memory(agent),
                          .is_retreating =
                              pf_check_footing(agent->plan.grid, agent->stride.from) != PF_OK};
    agent->driver = &WALKER;
    agent->driven = walker;
    agent->state = PF_STATE_IDLE;
    agent->partial = false;
    halt(agent);
}

bool pf_is_alone(const pf_agent *agent) { return agent->driver == &WALKER; }

bool pf_may_start_path(const pf_agent *agent, pf_point start) {
    return pf_same_point(start, agent->cell) || pf_same_point(start, agent->stride.to);
}
