#include "core/agent/planner.h"

#include "core/agent/long_search.h"
#include "core/query/find.h"

enum {
    SEARCH_OVERHEAD = 20, /* setting up and writing the path, in nodes */
    HOLD_FRAMES = 8,      /* for which a holder that is not updated keeps its search */
};

static void end_search(pf_planner *planner, pf_memory *memory) {
    pf_long_search *search = planner->search;
    if (!search || !search->asked.points) return;
    search->spare_front = search->solver.own_front;
    search->solver.own_front = NULL;
    pf_solver_free(&search->solver);
    pf_query_free(&search->asked, memory);
}

uint64_t pf_planner_join(pf_planner *planner) {
    planner->users++;
    return ++planner->serials;
}

/* A holder that leaves keeps its place for HOLD_FRAMES, as one that was never collected
 * would. */
void pf_planner_leave(pf_planner *planner, uint64_t serial, pf_memory *memory) {
    if (planner->holder == serial) end_search(planner, memory);
    if (--planner->users > 0) return;
    pf_shortcut_cache_free(&planner->shortcuts);
    if (!planner->search) return;
    pf_nodes_free(&planner->search->nodes);
    pf_queue_free(&planner->search->queue);
    if (planner->search->spare_front) pf_wavefront_free(planner->search->spare_front);
    pf_free(memory, planner->search->spare_front);
    pf_free(memory, planner->search);
    planner->search = NULL;
}

void pf_planner_cancel(pf_planner *planner, pf_request *request, pf_memory *memory) {
    request->is_long = false;
    if (planner->holder != request->serial) return;
    end_search(planner, memory);
    planner->holder = 0;
}

/* Runs a solver for up to `*work`, and leaves there what that took. */
static pf_status run(pf_solver *solver, pf_grid *grid, size_t *work, pf_path_buffer *out) {
    pf_context context;
    if (pf_query_begin(&context, grid, solver->query->exclusions) != PF_OK) return PF_NO_MEMORY;
    size_t before = pf_solver_work(solver);
    pf_status status = pf_solver_run(solver, &context, *work);
    if (status == PF_OK) status = pf_solver_write(solver, &context, out);
    pf_context_close(&context);
    pf_points avoid = solver->query->exclusions.avoid;
    *work = pf_solver_work(solver) - before + SEARCH_OVERHEAD +
            (pf_is_large_set(avoid) ? 0 : avoid.count * 4);
    return status;
}

static pf_status search_once(pf_grid *grid, const pf_query *query, size_t *work,
                             pf_path_buffer *out) {
    if (*work == SIZE_MAX) {
        pf_found found;
        pf_status status = pf_find_path(grid, query, out, &found);
        *work = found.work + SEARCH_OVERHEAD;
        return status;
    }
    pf_solver solver;
    pf_solver_init(&solver, query, &grid->world->scratch.nodes, &grid->world->scratch.queue);
    pf_status status = run(&solver, grid, work, out);
    pf_solver_free(&solver);
    return status;
}

pf_status pf_planner_search_now(pf_planner *planner, pf_grid *grid, const pf_query *query,
                                size_t most, pf_path_buffer *out) {
    pf_status status = search_once(grid, query, &most, out);
    if (status == PF_NO_MEMORY) return status;
    pf_budget_spend(&planner->budget, PF_NEEDED, most);
    pf_shortcut_cache_charge(&planner->shortcuts, most);
    return status;
}

static bool may_take_over(const pf_planner *planner, pf_ticket ticket) {
    if (!planner->holder || planner->budget.frame > planner->held_in + HOLD_FRAMES)
        return ticket <= planner->budget.first_waiting;
    return pf_ticket_urgency(planner->holder_ticket) == PF_IMPROVEMENT &&
           pf_ticket_urgency(ticket) != PF_IMPROVEMENT;
}

bool pf_begin_long_search(pf_planner *planner, const pf_request *request, pf_grid *grid,
                          const pf_query *query) {
    pf_memory *memory = pf_grid_memory(grid);
    if (!planner->search) {
        if (!(planner->search = pf_allocate_zeroed(memory, sizeof *planner->search))) return false;
        planner->search->queue.memory = memory;
        planner->search->nodes =
            (pf_nodes){.memory = memory, .cells = grid->terrain.shape.cells, .has_parents = true};
    }
    pf_long_search *search = planner->search;
    end_search(planner, memory);
    planner->holder = 0;
    if (!pf_query_copy(&search->asked, memory, query)) return false;
    pf_solver_init(&search->solver, &search->asked.query, &search->nodes, &search->queue);
    search->solver.own_front = search->spare_front;
    search->spare_front = NULL;
    search->version = request->version;
    search->goal = request->goal;
    planner->holder = request->serial;
    return true;
}

static pf_status continue_long_search(pf_planner *planner, pf_request *request, pf_grid *grid,
                                      size_t *work, pf_path_buffer *out) {
    pf_long_search *search = planner->search;
    pf_status status = run(&search->solver, grid, work, out);
    request->version = search->version;
    request->goal = search->goal;
    if (status == PF_UNFINISHED) return status;
    /* If an edit has closed the path under the search, it starts over. */
    bool is_closed = status == PF_BLOCKED && search->version != grid->journal.version;
    pf_planner_cancel(planner, request, pf_grid_memory(grid));
    return is_closed ? PF_UNFINISHED : status;
}

/* Most searches are short, and need no memory of their own. So each first tries to be one. */
static pf_status search_within(pf_planner *planner, pf_request *request, pf_grid *grid,
                               const pf_query *query, size_t *work, pf_path_buffer *out) {
    if (!request->is_long) {
        *work = PF_SHORT_SEARCH;
        pf_status status = search_once(grid, query, work, out);
        request->is_long = status == PF_UNFINISHED;
        return status;
    }
    if (planner->holder != request->serial) {
        if (!may_take_over(planner, request->ticket)) return *work = 0, PF_UNFINISHED;
        if (!pf_begin_long_search(planner, request, grid, query)) return PF_NO_MEMORY;
    }
    planner->held_in = planner->budget.frame;
    planner->holder_ticket = request->ticket;
    return continue_long_search(planner, request, grid, work, out);
}

pf_status pf_planner_search(pf_planner *planner, pf_request *request, pf_grid *grid,
                            const pf_query *query, pf_path_buffer *out) {
    pf_budget *budget = &planner->budget;
    pf_urgency urgency = pf_ticket_urgency(request->ticket);
    pf_status status = PF_UNFINISHED;
    for (int tries = 0; tries < 2 && status == PF_UNFINISHED; tries++) {
        /* Others may be waiting for the long search, so its holder goes to the front. */
        bool holds = planner->holder == request->serial;
        size_t work = pf_budget_offer(budget, holds ? pf_ticket_make(urgency, 0) : request->ticket);
        if (!work) break;
        status = search_within(planner, request, grid, query, &work, out);
        if (status == PF_NO_MEMORY) return status;
        pf_budget_spend(budget, urgency, work);
        pf_shortcut_cache_charge(&planner->shortcuts, work);
    }
    if (status == PF_UNFINISHED) pf_budget_wait(budget, request->ticket);
    return status;
}
