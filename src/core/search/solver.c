#include "core/search/solver.h"

#include "core/path/straighten.h"

enum {
    FIRST_RULE_OUT_BUDGET = 64,
    NODES_PER_AVOIDED_CELL = 200, /* before a search is suspected of being sealed off */
};

void pf_solver_init(pf_solver *solver, const pf_query *query, pf_nodes *nodes, pf_queue *queue) {
    solver->query = query;
    solver->textbook = NULL;
    solver->watched = solver->started = false;
    solver->phase = PF_SEEKING_GOALS;
    solver->rule_out_budget = FIRST_RULE_OUT_BUDGET;
    solver->stand_ins = pf_stand_ins_make(nodes->memory, nodes->cells);
    pf_astar_init(&solver->astar, nodes, queue);
}

void pf_solver_free(pf_solver *solver) {
    if (solver->stand_ins.cells.items) pf_stand_ins_free(&solver->stand_ins);
}

void pf_solver_restart(pf_solver *solver) {
    pf_solver_free(solver);
    solver->phase = PF_SEEKING_GOALS;
    solver->rule_out_budget = FIRST_RULE_OUT_BUDGET;
    solver->started = false;
}

/* Avoided cells may have sealed the goal in. That is checked before a long search tries every cell.
 */
static pf_status run_astar(pf_astar *astar, pf_context *context, size_t budget) {
    size_t avoided = context->exclusions.avoid.count,
           trial = (avoided + 8) * NODES_PER_AVOIDED_CELL;
    if (!avoided || !astar->setup.goal.x || budget <= trial)
        return pf_astar_run(astar, context, budget);
    pf_status status = pf_astar_run(astar, context, trial);
    if (status != PF_UNFINISHED) return status;
    if (!pf_context_find_pockets(context)) return PF_NO_MEMORY;
    pf_cell goal = pf_cell_at(&context->graph.terrain->shape, astar->setup.goal);
    if (!pf_may_reach(context, astar->setup.start, goal)) return PF_UNREACHABLE;
    return pf_astar_run(astar, context, budget - trial);
}

static pf_search_direction direction_of(const pf_solver *solver) {
    if (solver->started) return solver->astar.setup.backward ? PF_BACKWARD : PF_FORWARD;
    return solver->watched ? PF_FORWARD : PF_FROM_BETTER_END;
}

static bool start(pf_solver *solver, pf_graph graph) {
    if (solver->started) return true;
    pf_astar *astar = &solver->astar;
    if (solver->textbook && solver->phase != PF_VISITING_ALL)
        return solver->started = pf_textbook_start(solver->textbook, astar, graph);
    return solver->started = (solver->watched || pf_nodes_make_dense(astar->nodes)) &&
                             pf_astar_start(astar, graph);
}

/* Goals are set up again in every slice, since their flags do not outlast a call. */
static pf_status seek(pf_solver *solver, const pf_query *query, pf_context *context,
                      size_t budget) {
    pf_astar *astar = &solver->astar;
    pf_status status =
        pf_set_up_goals(&astar->setup, query, context, direction_of(solver), solver->textbook);
    /* A textbook method is there to be seen searching, even in vain. */
    if (status == PF_UNREACHABLE && solver->textbook && !query->closest) status = PF_OK;
    if (status == PF_OK && !start(solver, context->graph)) status = PF_NO_MEMORY;
    if (status == PF_OK)
        status = solver->textbook ? pf_textbook_run(solver->textbook, astar, context->graph, budget)
                                  : run_astar(astar, context, budget);
    pf_context_clear_goals(context);
    return status;
}

static pf_status run_phase(pf_solver *solver, pf_context *context, size_t budget) {
    if (solver->phase == PF_SEEKING_GOALS) return seek(solver, solver->query, context, budget);
    if (solver->phase != PF_VISITING_ALL) {
        pf_query nearby = pf_stand_in_query(&solver->stand_ins, solver->query);
        return seek(solver, &nearby, context, budget);
    }
    pf_set_up_no_goal(&solver->astar.setup, solver->query, context->graph.terrain);
    if (!start(solver, context->graph)) return PF_NO_MEMORY;
    return pf_astar_run_steps(&solver->astar, context->graph, budget);
}

/* After a phase that found no path. Guesses are cheap, so a few are tried before visiting all
 * cells. */
static bool begin_next_phase(pf_solver *solver, pf_context *context, pf_status failure) {
    pf_stand_ins *stand_ins = &solver->stand_ins;
    solver->started = false;
    if (solver->phase == PF_VISITING_ALL) {
        solver->phase = PF_SEEKING_STAND_INS;
        return pf_list_stand_ins(stand_ins, &solver->astar, context->graph);
    }
    /* An inexact method may have passed max_cost where the cheapest path does not. */
    if (failure == PF_LIMIT && solver->textbook && !pf_is_exact(solver->textbook->method)) {
        solver->textbook->method = (pf_method){PF_ASTAR, PF_TIGHTEST, 1};
        return true;
    }
    if (solver->phase != PF_SEEKING_GOALS) {
        if (failure != PF_UNREACHABLE ||
            solver->rule_out_budget >= context->graph.terrain->cost_stats.open / 4) {
            solver->phase = PF_VISITING_ALL;
            return true;
        }
        if (!pf_rule_out_stand_ins(stand_ins, context->graph, solver->rule_out_budget))
            return false;
        solver->rule_out_budget *= 8;
    }
    solver->phase = PF_SEEKING_GUESS;
    return pf_guess_stand_ins(stand_ins, solver->query, context) == PF_OK;
}

pf_status pf_solver_run(pf_solver *solver, pf_context *context, size_t budget) {
    for (;;) {
        size_t before = solver->astar.expanded;
        pf_status status = run_phase(solver, context, budget);
        if (status == PF_OK || status == PF_UNFINISHED) return status;
        if (status != PF_NO_MEMORY) {
            if (!solver->query->closest || !solver->query->goals.count) return status;
            budget -= solver->astar.expanded - before;
            if (begin_next_phase(solver, context, status)) continue;
        }
        pf_solver_restart(solver);
        return PF_NO_MEMORY;
    }
}

/* A textbook path keeps to its tree, unless a straight line is as cheap. */
pf_status pf_solver_write(const pf_solver *solver, const pf_context *context, pf_path_buffer *out) {
    const pf_astar *astar = &solver->astar;
    PF_ASSERT(astar->reached);
    pf_path_writer writer = pf_context_writer(context);
    if (!pf_trace(&writer, astar->nodes, astar->reached, astar->setup.backward))
        return PF_NO_MEMORY;
    pf_status status = solver->textbook ? pf_walk_corners(&writer, out)
                                        : pf_write_straightened(&writer, astar->stepped, out);
    if (status == PF_OK && solver->textbook) status = pf_straighten_whole(&writer, out);
    if (status == PF_OK) out->path->partial = solver->phase != PF_SEEKING_GOALS;
    return status;
}
