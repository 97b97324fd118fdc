#include "core/agent/plan.h"

#include "core/agent/pass_only.h"
#include "core/agent/path_check.h"
#include "core/agent/path_repair.h"
#include "core/path/derive.h"
#include "core/query/reach.h"
#include "core/search/goal_setup.h"

enum {
    URGENT_STEPS = 2,        /* a closed step this near is urgent */
    CACHE_FILL_WORK = 64000, /* the most that filling the short cut cache may add to a frame */
};

void pf_plan_init(pf_plan *plan, pf_grid *grid, pf_planner *planner) {
    *plan = (pf_plan){.grid = grid,
                      .target = PF_NO_TARGET,
                      .planner = planner,
                      .version = grid->journal.version,
                      .request.serial = pf_planner_join(planner)};
}

static void forget_way(pf_plan *plan) {
    pf_cursor_reset(&plan->way, pf_plan_memory(plan), NULL);
    plan->failure = PF_OK;
    plan->verdict = PF_SOUND;
    plan->slack = 0;
    plan->revision++;
}

void pf_plan_drop_target(pf_plan *plan) {
    pf_planner_cancel(plan->planner, &plan->request, pf_plan_memory(plan));
    pf_target_free(&plan->target, pf_plan_memory(plan));
    PF_CLEAR(pf_plan_memory(plan), plan->obstacles);
    plan->keeping_pace = false;
    forget_way(plan);
}

void pf_plan_free(pf_plan *plan) {
    pf_target_free(&plan->target, pf_plan_memory(plan));
    pf_free(pf_plan_memory(plan), plan->obstacles.items);
    pf_free(pf_plan_memory(plan), plan->way.path);
    pf_planner_leave(plan->planner, plan->request.serial, pf_plan_memory(plan));
}

void pf_plan_doubt(pf_plan *plan, pf_verdict verdict) {
    if (verdict <= plan->verdict || !pf_plan_has_target(plan) || plan->target.kind == PF_ALONG_PATH)
        return;
    plan->verdict = verdict;
    plan->waiting_since = plan->planner->budget.frame;
    plan->opened_since = UINT64_MAX;
}

/* ---- Searching */

static pf_point start_for(pf_plan *plan, const pf_target *target, pf_point at) {
    return pf_search_start(&plan->exit, plan->grid, target, at);
}

static pf_query query_for(pf_plan *plan, const pf_target *target, pf_point at) {
    pf_query query = pf_target_query(target, start_for(plan, target, at));
    if (target == &plan->target || !pf_is_facing(query.bends)) query.bends.facing = plan->facing;
    if (target != &plan->target || !plan->obstacles.count) return query;
    query.exclusions.avoid = pf_points_of(plan->obstacles.items, plan->obstacles.count);
    query.closest |= plan->goal_is_taken;
    return query;
}

/* The outcome of a search, on its way to becoming the plan's. */
typedef struct {
    pf_status status;
    pf_path_buffer found;
    uint64_t version; /* of the journal, when the search began */
    pf_point goal;
    pf_cost slack;
} outcome;

static outcome no_outcome(const pf_plan *plan, const pf_target *target) {
    return (outcome){
        PF_OK, {.memory = pf_plan_memory(plan)}, plan->grid->journal.version, target->cell, 0};
}

static bool needs_search(const pf_plan *plan, const pf_target *target) {
    return !target->field || (target == &plan->target && plan->obstacles.count);
}

static void read_field(pf_plan *plan, const pf_target *target, pf_point at, outcome *result) {
    if (!pf_is_smooth(target)) return;
    result->status = pf_field_path(target->field, start_for(plan, target, at), &result->found);
    if (result->status == PF_OK)
        pf_budget_spend(&plan->planner->budget, PF_NEEDED,
                        2 * (size_t)pf_path_length(result->found.path));
}

/* Tries to get by with a new end for the path. */
static bool repairs_end(pf_plan *plan, const pf_target *target, outcome *result) {
    if (!plan->way.path || plan->limit < pf_cursor_last(&plan->way) || target->field ||
        pf_minds_bends(target))
        return false;
    pf_query query = query_for(plan, target, pf_cursor_cell(&plan->way));
    result->slack = plan->slack;
    result->status = pf_repair_end(plan->planner, plan->grid, &plan->way, &query, plan->planned_for,
                                   target->cell, &result->slack, &result->found);
    if (result->status == PF_OK || result->status == PF_NO_MEMORY) return true;
    result->slack = 0;
    return false;
}

/* Fits a new path to where the unit is now, and to the step that it was about to take. */
static void fit_to_unit(pf_plan *plan, const pf_target *target, pf_origin origin, outcome *result) {
    if (result->status != PF_OK || !result->found.path || pf_is_built_over(plan->grid, origin.at))
        return;
    pf_path_point old_next = {origin.at, 0, false};
    /* A unit that minds bends has planned on from the step that it is making. */
    if (pf_minds_bends(target))
        origin.back = origin.at;
    else if (plan->way.path && pf_is_near(plan->planned_for, target->cell))
        pf_plan_peek(plan, origin.at, &old_next);
    pf_joiner joiner = {plan->planner, plan->grid, query_for(plan, target, origin.at).exclusions};
    result->status = pf_fit_start(&joiner, origin.at, origin.back, origin.done,
                                  old_next.by_link ? origin.at : old_next.at, &result->found);
}

static void adopt(pf_plan *plan, outcome *result) {
    forget_way(plan);
    if (result->status != PF_OK) pf_path_buffer_free(&result->found);
    plan->way.path = result->found.path;
    plan->failure = result->status;
    plan->slack = result->slack;
    plan->version = result->version;
    plan->planned_for = result->goal;
    if (plan->way.path) {
        plan->limit = pf_cursor_last(&plan->way);
        plan->bounds = pf_path_bounds(plan->way.path);
    }
    pf_grid *sight = plan->target.options.query.sight;
    if (sight) plan->sight_version = sight->journal.version;
    if (plan->target.field) plan->field_version = pf_field_version(plan->target.field);
    plan->may_turn = true;
}

static void avoid_stopping_on_pass_only(pf_plan *plan, outcome *result) {
    const pf_path *path = result->found.path;
    if (result->status != PF_OK || !path || pf_path_length(path) > 1) return;
    pf_point at = pf_path_end(path).at;
    pf_rect covered = pf_footprint(at, pf_unit_size(&plan->grid->terrain));
    if (!pf_same_point(at, plan->ordered_at) &&
        pf_any_point_in(pf_target_exclusions(&plan->target).pass_only, covered))
        result->status = pf_leave_pass_only(plan->planner, plan->grid,
                                            query_for(plan, &plan->target, at), &result->found);
}

static void search_now(pf_plan *plan, const pf_target *target, pf_point at, outcome *result) {
    pf_query query = query_for(plan, target, at);
    result->status =
        pf_planner_search_now(plan->planner, plan->grid, &query, SIZE_MAX, &result->found);
    plan->searches += result->status != PF_NO_MEMORY;
}

static pf_status update_sources(pf_grid *grid, const pf_target *target) {
    pf_grid *sight = target->options.query.sight;
    if (pf_grid_update(grid) != PF_OK || (sight && pf_grid_update(sight) != PF_OK))
        return PF_NO_MEMORY;
    return target->field ? pf_field_update(target->field) : PF_OK;
}

pf_status pf_plan_update_sources(const pf_plan *plan) {
    return update_sources(plan->grid, &plan->target);
}

/* ---- Orders */

bool pf_plan_is_repeat(const pf_plan *plan, const pf_target *target) {
    if (target->path)
        return plan->target.kind == PF_ALONG_PATH && pf_same_path(plan->way.path, target->path) &&
               plan->target.clearance == target->clearance;
    return pf_same_goal(&plan->target, target) && pf_same_options(&plan->target, target);
}

static void find_way(pf_plan *plan, const pf_target *target, const pf_path *given, pf_origin origin,
                     outcome *result) {
    if (given) {
        bool copied = pf_path_begin_with(&result->found, given, 0, pf_path_length(given) - 1) &&
                      pf_path_finish(&result->found, pf_path_exclusions(given));
        result->status = copied ? PF_OK : PF_NO_MEMORY;
        return;
    }
    bool has_only_moved = target->kind == PF_TO_CELL && plan->target.kind == PF_TO_CELL &&
                          plan->verdict == PF_SOUND && !plan->obstacles.count &&
                          target != &plan->target && pf_same_options(&plan->target, target);
    if (!needs_search(plan, target))
        read_field(plan, target, origin.at, result);
    else if (!has_only_moved || !repairs_end(plan, target, result))
        search_now(plan, target, origin.at, result);
    fit_to_unit(plan, target, origin, result);
    if (result->status != PF_UNFINISHED) return;
    result->slack = 0;
    search_now(plan, target, origin.at, result);
}

pf_status pf_plan_order(pf_plan *plan, const pf_target *given, pf_origin origin) {
    pf_memory *memory = pf_plan_memory(plan);
    pf_target target;
    if (pf_plan_check(plan, origin) != PF_OK || update_sources(plan->grid, given) != PF_OK ||
        !pf_target_copy(&target, memory, given))
        return PF_NO_MEMORY;
    outcome result = no_outcome(plan, &target);
    find_way(plan, &target, given->path, origin, &result);
    if (result.status == PF_NO_MEMORY) {
        pf_path_buffer_free(&result.found);
        pf_target_free(&target, memory);
        return PF_NO_MEMORY;
    }
    pf_plan_drop_target(plan);
    plan->target = target;
    plan->ordered_at = origin.at;
    if (pf_is_facing(target.options.query.bends)) plan->facing = target.options.query.bends.facing;
    adopt(plan, &result);
    return pf_plan_outcome(plan, origin.at);
}

static pf_status conclude(pf_plan *plan, outcome *result) {
    avoid_stopping_on_pass_only(plan, result);
    if (result->status == PF_NO_MEMORY || result->status == PF_UNFINISHED) {
        pf_path_buffer_free(&result->found);
        return result->status == PF_NO_MEMORY ? PF_NO_MEMORY : PF_OK;
    }
    pf_planner_cancel(plan->planner, &plan->request, pf_plan_memory(plan));
    adopt(plan, result);
    return PF_OK;
}

pf_status pf_plan_again(pf_plan *plan, pf_origin origin) {
    PF_ASSERT(plan->target.kind != PF_ALONG_PATH);
    if (!pf_plan_has_target(plan)) return PF_OK;
    if (update_sources(plan->grid, &plan->target) != PF_OK) return PF_NO_MEMORY;
    outcome result = no_outcome(plan, &plan->target);
    find_way(plan, &plan->target, NULL, origin, &result);
    return conclude(plan, &result);
}

pf_status pf_plan_confirm(pf_plan *plan, pf_origin origin) {
    if (!pf_plan_is_current(plan) && pf_plan_check(plan, origin) != PF_OK) return PF_NO_MEMORY;
    if (plan->verdict == PF_BROKEN) {
        pf_query query = query_for(plan, &plan->target, origin.at);
        bool in_doubt = plan->failure != PF_OK || pf_is_refused(plan->grid, &query);
        if (in_doubt && pf_plan_again(plan, origin) != PF_OK) return PF_NO_MEMORY;
    }
    return pf_plan_outcome(plan, origin.at);
}

/* ---- Keeping up */

static void check_quarry(pf_plan *plan) {
    const pf_quarry *quarry = plan->target.quarry;
    if (quarry->gone) {
        pf_plan_drop_target(plan);
        return;
    }
    plan->target.cell = plan->keeping_pace ? quarry->next : quarry->cell;
    if (!pf_same_point(plan->target.cell, plan->planned_for)) pf_plan_doubt(plan, PF_BROKEN);
}

static bool is_cheapest_on(const pf_field *field, pf_cursor *way) {
    pf_point end = pf_path_end(way->path).at;
    return pf_field_ends_at(field, end) &&
           pf_field_cost(field, pf_cursor_cell(way)) ==
               pf_cursor_cost_from(way, way->passed) + pf_field_cost(field, end);
}

static void check_field(pf_plan *plan, pf_point at) {
    pf_field *field = plan->target.field;
    if (plan->field_version == pf_field_version(field)) return;
    plan->field_version = pf_field_version(field);
    if (!pf_plan_follows_field(plan)) {
        /* The path was read off the field, and holds if it still costs what the field says. */
        pf_cursor *way = &plan->way;
        bool flees = pf_field_query(field)->flee.factor;
        if (flees || !way->path || plan->obstacles.count || !is_cheapest_on(field, way))
            pf_plan_doubt(plan, PF_BROKEN);
        if (!flees) return;
        /* A threat may have moved onto the path, and off the cells that it lists to go round. */
        plan->obstacles.count = 0;
        plan->limit = way->passed;
        return;
    }
    /* Goals that move a little do not turn a unit round, or two in turn could hold it for ever. */
    pf_cost cost = pf_field_cost(field, at), little = 3 * pf_short_step(&plan->grid->terrain);
    plan->may_turn =
        pf_max_cost(cost, plan->field_cost) - pf_min_cost(cost, plan->field_cost) > little;
    plan->field_cost = cost;
    plan->revision++;
}

static pf_status check_edits(pf_plan *plan, pf_point at) {
    pf_query query = query_for(plan, &plan->target, at);
    pf_path_check check = {plan->grid, &query, &plan->way, plan->bounds, plan->limit};
    if (query.sight && !plan->target.field) {
        if (pf_may_change_sight(&plan->grid->terrain, &query, plan->sight_version))
            pf_plan_doubt(plan, PF_BROKEN);
        plan->sight_version = query.sight->journal.version;
    }
    if (plan->version == plan->grid->journal.version) return PF_OK;

    pf_status status = pf_check_closings(&check, plan->version);
    if (status == PF_NO_MEMORY) return status;
    plan->limit = check.limit;
    bool has_left_wall =
        plan->way.path && plan->way.passed == 0 && pf_is_built_over(plan->grid, at);
    if (status != PF_OK || has_left_wall) pf_plan_doubt(plan, PF_BROKEN);
    if (plan->verdict == PF_SOUND && needs_search(plan, &plan->target) &&
        pf_may_gain(&check, plan->version)) {
        pf_plan_doubt(plan, plan->way.path ? PF_BEATABLE : PF_BROKEN);
        plan->opened_since = plan->version;
    }
    return PF_OK;
}

pf_status pf_plan_check(pf_plan *plan, pf_origin origin) {
    if (plan->target.quarry) check_quarry(plan);
    if (update_sources(plan->grid, &plan->target) != PF_OK) return PF_NO_MEMORY;
    if (plan->target.field) check_field(plan, origin.at);
    if (plan->exit.version && !pf_is_built_over(plan->grid, origin.at)) {
        /* It may have got out on another side than its search set out from. */
        plan->exit.version = 0;
        bool starts_elsewhere =
            plan->way.path && !pf_same_point(pf_cursor_cell(&plan->way), origin.at);
        if (plan->failure != PF_OK || starts_elsewhere) pf_plan_doubt(plan, PF_BROKEN);
    }
    bool is_searched = pf_plan_has_target(plan) && plan->target.kind != PF_ALONG_PATH &&
                       !pf_plan_follows_field(plan);
    if (is_searched && check_edits(plan, origin.at) != PF_OK) return PF_NO_MEMORY;
    plan->version = plan->grid->journal.version;
    return PF_OK;
}

static pf_ticket ticket_of(const pf_plan *plan) {
    bool must_stop = !plan->way.path || plan->limit <= plan->way.passed + URGENT_STEPS;
    pf_urgency urgency = plan->verdict == PF_BEATABLE ? PF_IMPROVEMENT
                         : must_stop                  ? PF_URGENT
                                                      : PF_NEEDED;
    return pf_ticket_make(urgency, plan->waiting_since);
}

bool pf_plan_is_next(const pf_plan *plan) {
    return plan->planner->holder == plan->request.serial ||
           pf_budget_offer(&plan->planner->budget, ticket_of(plan));
}

static bool is_shortcut_ruled_out(pf_plan *plan, bool at_once) {
    if (plan->verdict != PF_BEATABLE || plan->opened_since == UINT64_MAX ||
        pf_plan_is_partial(plan) || plan->request.is_long)
        return false;
    pf_query query = pf_target_query(&plan->target, pf_cursor_cell(&plan->way));
    size_t work = at_once ? SIZE_MAX : CACHE_FILL_WORK;
    bool may =
        pf_may_have_shortcut(&plan->planner->shortcuts, plan->grid, &query, plan->opened_since,
                             pf_cursor_cost_from(&plan->way, plan->way.passed), &work);
    pf_budget_spend(&plan->planner->budget, PF_IMPROVEMENT, work);
    return !may;
}

static pf_status search_in_turn(pf_plan *plan, pf_origin origin) {
    outcome result = no_outcome(plan, &plan->target);
    pf_query query = query_for(plan, &plan->target, origin.at);
    plan->request.version = result.version;
    plan->request.goal = result.goal;
    result.status =
        pf_planner_search(plan->planner, &plan->request, plan->grid, &query, &result.found);
    result.version = plan->request.version;
    result.goal = plan->request.goal;
    plan->searches += result.status != PF_UNFINISHED && result.status != PF_NO_MEMORY;
    fit_to_unit(plan, &plan->target, origin, &result);
    return conclude(plan, &result);
}

pf_status pf_plan_improve(pf_plan *plan, pf_origin origin, bool at_once) {
    if (at_once && plan->slack) pf_plan_doubt(plan, PF_BEATABLE);
    if (plan->verdict == PF_SOUND) return PF_OK;
    pf_budget *budget = &plan->planner->budget;
    pf_ticket ticket = plan->request.ticket = ticket_of(plan);
    if (!at_once && !pf_plan_is_next(plan)) {
        pf_budget_wait(budget, ticket);
        return PF_OK;
    }
    if (is_shortcut_ruled_out(plan, at_once) && !plan->slack) {
        plan->verdict = PF_SOUND;
        return PF_OK;
    }
    if (at_once || !needs_search(plan, &plan->target)) return pf_plan_again(plan, origin);

    outcome result = no_outcome(plan, &plan->target);
    bool has_moved = !pf_same_point(plan->target.cell, plan->planned_for) && !plan->request.is_long;
    if (has_moved && repairs_end(plan, &plan->target, &result)) {
        fit_to_unit(plan, &plan->target, origin, &result);
        if (result.status != PF_UNFINISHED) return conclude(plan, &result);
    }
    pf_path_buffer_free(&result.found);
    if (search_in_turn(plan, origin) != PF_OK) return PF_NO_MEMORY;

    /* A search that took several frames has missed what happened meanwhile. */
    return pf_plan_check(plan, origin);
}

/* ---- Following the way */

pf_status pf_plan_outcome(pf_plan *plan, pf_point at) {
    if (!pf_plan_follows_field(plan)) return plan->failure;
    return pf_field_cost(plan->target.field, start_for(plan, &plan->target, at)) == PF_NO_COST
               ? PF_UNREACHABLE
               : PF_OK;
}

bool pf_plan_ends_at(pf_plan *plan, pf_point at) {
    if (pf_plan_follows_field(plan)) return pf_field_ends_at(plan->target.field, at);
    return plan->way.path && plan->verdict != PF_BROKEN &&
           pf_same_point(pf_path_end(plan->way.path).at, at);
}

bool pf_plan_turns_back(pf_plan *plan, pf_origin origin) {
    if (pf_same_point(origin.at, origin.back)) return false;
    if (!pf_plan_follows_field(plan))
        return plan->way.path && pf_same_point(pf_cursor_cell(&plan->way), origin.back);
    pf_graph graph = pf_graph_of(&plan->grid->terrain);
    pf_field *field = plan->target.field;
    bool may_turn = plan->may_turn;
    plan->may_turn = false;
    plan->field_cost = pf_field_cost(field, origin.at);
    return may_turn && pf_is_turn_cheaper(graph, origin.at, origin.back, origin.done,
                                          plan->field_cost, pf_field_cost(field, origin.back));
}

bool pf_plan_escape(pf_plan *plan, pf_point at, pf_point *next) {
    return pf_is_built_over(plan->grid, at) && !pf_plan_peek(plan, at, &(pf_path_point){0}) &&
           pf_step_to_exit(&plan->exit, plan->grid, at, next);
}

bool pf_plan_peek(pf_plan *plan, pf_point at, pf_path_point *next) {
    if (pf_plan_follows_field(plan)) {
        pf_step step;
        if (!pf_field_next(plan->target.field, at, &step)) return false;
        plan->field_cost = pf_field_cost(plan->target.field, step.at);
        *next = (pf_path_point){step.at, step.cost, step.direction == PF_BY_LINK};
        return true;
    }
    pf_cursor *way = &plan->way;
    if (!way->path || way->passed >= plan->limit || !pf_same_point(pf_cursor_cell(way), at))
        return false;
    *next = pf_cursor_point(way, way->passed + 1);
    return true;
}

pf_status pf_plan_write(pf_plan *plan, pf_point at, pf_path_buffer *out) {
    if (pf_plan_follows_field(plan))
        return pf_field_path(plan->target.field, start_for(plan, &plan->target, at), out);
    const pf_path *path = plan->way.path;
    if (!path) return PF_UNREACHABLE;
    if (!pf_path_begin_with(out, path, plan->way.passed, plan->limit)) return PF_NO_MEMORY;
    out->path->partial |= plan->limit < pf_cursor_last(&plan->way);
    return pf_path_finish(out, pf_target_exclusions(&plan->target)) ? PF_OK : PF_NO_MEMORY;
}
