#include "core/search/solver.h"

#include "core/path/straighten.h"
#include "core/search/bidirectional.h"
#include "core/search/block_search.h"

enum { NODES_PER_AVOIDED_CELL = 200 }; /* before a search is suspected of being sealed off */

void pf_solver_init(pf_solver *solver, const pf_query *query, pf_nodes *nodes, pf_queue *queue) {
    solver->query = query;
    solver->textbook = NULL;
    solver->states = NULL;
    solver->watched = solver->started = solver->from_both_ends = false;
    solver->phase = PF_SEEKING_GOALS;
    solver->stand_ins = (pf_stand_ins){.memory = nodes->memory};
    solver->lent_front = solver->own_front = NULL;
    pf_astar_init(&solver->astar, nodes, queue);
}

void pf_solver_free(pf_solver *solver) {
    pf_memory *memory = solver->stand_ins.memory;
    if (solver->stand_ins.cells.items) PF_CLEAR(memory, solver->stand_ins.cells);
    if (solver->states) {
        pf_state_search_free(solver->states);
        pf_free(memory, solver->states);
        solver->states = NULL;
    }
    if (!solver->own_front) return;
    pf_wavefront_free(solver->own_front);
    pf_free(memory, solver->own_front);
    solver->own_front = NULL;
}

void pf_solver_restart(pf_solver *solver) {
    solver->phase = PF_SEEKING_GOALS;
    solver->started = false;
}

static pf_wavefront *front_of(const pf_solver *solver) {
    return solver->lent_front ? solver->lent_front : solver->own_front;
}

bool pf_solver_provide_front(pf_solver *solver) {
    if (front_of(solver)) return true;
    pf_memory *memory = solver->stand_ins.memory;
    if (!(solver->own_front = pf_allocate(memory, sizeof(pf_wavefront)))) return false;
    *solver->own_front = (pf_wavefront){.memory = memory};
    return true;
}

static pf_status run_exactly(pf_solver *solver, pf_context *context, size_t budget) {
    return solver->by_blocks
               ? pf_block_search_run(front_of(solver), &solver->astar, context->graph, budget)
               : pf_astar_run(&solver->astar, context, budget);
}

/* Avoided cells may have sealed the goal in, so a long search stops once to check for that. */
static pf_status run_unless_sealed(pf_solver *solver, pf_context *context, size_t budget) {
    const pf_goal_setup *setup = &solver->astar.setup;
    size_t avoided = context->exclusions.avoid.count,
           trial = (avoided + 8) * NODES_PER_AVOIDED_CELL;
    if (!avoided || !setup->goal.x || budget <= trial) return run_exactly(solver, context, budget);
    pf_status status = run_exactly(solver, context, trial);
    if (status != PF_UNFINISHED) return status;
    if (!pf_context_find_pockets(context)) return PF_NO_MEMORY;
    pf_cell goal = pf_cell_at(&context->graph.terrain->shape, setup->goal);
    if (!pf_may_reach(context, setup->start, goal)) return PF_UNREACHABLE;
    return run_exactly(solver, context, budget - trial);
}

static pf_search_direction direction_of(const pf_solver *solver) {
    if (solver->started) return solver->astar.setup.backward ? PF_BACKWARD : PF_FORWARD;
    return solver->watched ? PF_FORWARD : PF_FROM_BETTER_END;
}

static bool start(pf_solver *solver, pf_graph graph) {
    pf_astar *astar = &solver->astar;
    if (solver->textbook) return pf_textbook_start(solver->textbook, astar, graph);
    if (solver->by_blocks)
        return pf_solver_provide_front(solver) &&
               pf_block_search_start(front_of(solver), astar, graph);
    return (solver->watched || pf_nodes_make_dense(astar->nodes)) && pf_astar_start(astar, graph);
}

static pf_status run_search(pf_solver *solver, pf_context *context, size_t budget) {
    pf_astar *astar = &solver->astar;
    if (!solver->started)
        solver->by_blocks = !solver->watched && !solver->textbook &&
                            pf_blocks_pay(&astar->setup, context->graph.terrain);
    solver->from_both_ends =
        solver->by_blocks && solver->lent_front && pf_both_ends_pay(&astar->setup, context);
    if (solver->from_both_ends) return pf_search_from_both_ends(astar, context);
    if (!solver->started && !(solver->started = start(solver, context->graph))) return PF_NO_MEMORY;
    return solver->textbook ? pf_textbook_run(solver->textbook, astar, context->graph, budget)
                            : run_unless_sealed(solver, context, budget);
}

bool pf_solver_provide_states(pf_solver *solver) {
    if (solver->states) return true;
    if (!pf_solver_provide_front(solver) ||
        !(solver->states = pf_allocate(solver->stand_ins.memory, sizeof *solver->states)))
        return false;
    *solver->states = (pf_state_search){front_of(solver), .labels.firsts = solver->astar.nodes};
    return true;
}

static pf_status run_states(pf_solver *solver, pf_state_problem problem, size_t budget) {
    if (!pf_solver_provide_states(solver)) return PF_NO_MEMORY;
    pf_state_search *states = solver->states;
    if (!solver->started && !(solver->started = pf_state_search_start(states, &problem)))
        return PF_NO_MEMORY;
    states->work = 0;
    pf_status status = pf_state_search_run(states, &problem, budget);
    solver->astar.expanded += states->work;
    solver->astar.reached = states->reached != 0;
    return status;
}

/* With `overspend` the heuristic counts steps, and may take no discount. */
static pf_status seek_by_states(pf_solver *solver, const pf_query *query, pf_context *context,
                                size_t budget) {
    pf_goal_setup *setup = &solver->astar.setup;
    pf_status status = pf_set_up_goals(setup, query, context, PF_FORWARD, query->turns.overspend);
    if (status == PF_OK)
        status = run_states(solver, (pf_state_problem){query, setup, context->graph}, budget);
    pf_context_clear_goals(context);
    return status;
}

static pf_status visit_all_states(pf_solver *solver, pf_graph graph, size_t budget) {
    pf_status status = run_states(solver, (pf_state_problem){solver->query, NULL, graph}, budget);
    if (status == PF_UNFINISHED || status == PF_NO_MEMORY) return status;
    solver->started = false;
    solver->phase = PF_SEEKING_STAND_INS;
    return pf_list_labelled(&solver->stand_ins, &solver->states->labels, solver->query,
                            graph.terrain)
               ? PF_OK
               : PF_NO_MEMORY;
}

/* Goals are set up again in every slice, since their flags do not outlast a call. */
static pf_status seek(pf_solver *solver, const pf_query *query, pf_context *context,
                      size_t budget) {
    if (PF_RARELY(pf_has_states(query))) return seek_by_states(solver, query, context, budget);
    pf_astar *astar = &solver->astar;
    pf_status status =
        pf_set_up_goals(&astar->setup, query, context, direction_of(solver), solver->textbook);
    /* A textbook method is there to be seen searching, even in vain. */
    if (status == PF_UNREACHABLE && solver->textbook && !query->closest) status = PF_OK;
    if (status == PF_OK) status = run_search(solver, context, budget);
    pf_context_clear_goals(context);
    return status;
}

static pf_status visit_all(pf_solver *solver, pf_graph graph, size_t budget) {
    if (pf_has_states(solver->query)) return visit_all_states(solver, graph, budget);
    if (!solver->started && !(pf_solver_provide_front(solver) &&
                              pf_begin_visiting(front_of(solver), solver->query, graph)))
        return PF_NO_MEMORY;
    pf_status status =
        pf_visit_for_stand_ins(&solver->stand_ins, front_of(solver), solver->query, graph, budget);
    solver->started = status == PF_UNFINISHED;
    if (status == PF_OK) solver->phase = PF_SEEKING_STAND_INS;
    return status;
}

static pf_status run_phase(pf_solver *solver, pf_context *context, size_t budget) {
    if (solver->phase == PF_SEEKING_GOALS) return seek(solver, solver->query, context, budget);
    pf_status status =
        solver->phase == PF_VISITING_ALL ? visit_all(solver, context->graph, budget) : PF_OK;
    pf_query nearby = pf_stand_in_query(&solver->stand_ins, solver->query);
    return status == PF_OK ? seek(solver, &nearby, context, budget) : status;
}

/* An inexact method may have passed max_cost where the cheapest path does not. */
static bool may_have_overshot(const pf_solver *solver, pf_status failure) {
    return failure == PF_LIMIT && solver->textbook && !pf_is_exact(solver->textbook->method);
}

/* After a phase that found no path. */
static bool begin_next_phase(pf_solver *solver, pf_context *context, pf_status failure) {
    solver->started = false;
    if (may_have_overshot(solver, failure)) {
        solver->textbook->method = (pf_method){PF_ASTAR, PF_TIGHTEST, 1};
        return true;
    }
    solver->phase = solver->phase == PF_SEEKING_GOALS ? PF_SEEKING_GUESS : PF_VISITING_ALL;
    return solver->phase == PF_VISITING_ALL ||
           pf_guess_stand_ins(&solver->stand_ins, solver->query, context) == PF_OK;
}

pf_status pf_solver_run(pf_solver *solver, pf_context *context, size_t budget) {
    /* Stand-ins from an earlier slice may have been cut off by an edit since. Those from a visit
     * that began in this call can be reached, so visiting again would only repeat itself. */
    for (bool began_visit = false;;) {
        began_visit |= solver->phase == PF_VISITING_ALL && !solver->started;
        size_t before = solver->astar.expanded;
        pf_status status = run_phase(solver, context, budget);
        if (status == PF_OK || status == PF_UNFINISHED) return status;
        if (status != PF_NO_MEMORY) {
            if (!solver->query->closest || !solver->query->goals.count) return status;
            if (began_visit && !may_have_overshot(solver, status)) return status;
            budget -= pf_min_size(budget, solver->astar.expanded - before);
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
    if (PF_RARELY(solver->states)) {
        pf_status status = pf_state_search_write(solver->states, &writer, out);
        if (status == PF_OK) out->path->partial = solver->phase != PF_SEEKING_GOALS;
        return status;
    }
    pf_status status = PF_NO_MEMORY;
    if (solver->from_both_ends) {
        status = pf_trace_both_halves(astar, context);
    } else if (solver->by_blocks) {
        pf_point end = pf_point_of(&context->graph.terrain->shape, astar->reached);
        status = pf_trace_wavefront(&writer, front_of(solver), end, astar->setup.start);
    } else if (pf_trace(&writer, astar->nodes, astar->table, astar->reached,
                        astar->setup.backward)) {
        status = PF_OK;
    }
    if (status != PF_OK) return status;
    status = solver->textbook
                 ? pf_walk_corners(&writer, out)
                 : pf_write_straightened(&writer, astar->stepped || solver->by_blocks, out);
    if (status == PF_OK && solver->textbook) status = pf_straighten_whole(&writer, out);
    if (status == PF_OK) out->path->partial = solver->phase != PF_SEEKING_GOALS;
    return status;
}
