/* Answers a whole query, in one call or in slices: it searches for the goals, and with `closest`
 * goes on to their stand-ins. */
#ifndef PF_SOLVER_H
#define PF_SOLVER_H

#include "core/search/closest.h"
#include "core/search/state_search.h"
#include "core/search/textbook.h"

typedef enum {
    PF_SEEKING_GOALS,
    PF_SEEKING_GUESS,     /* stand-ins that the regions suggest */
    PF_VISITING_ALL,      /* the guess failed */
    PF_SEEKING_STAND_INS, /* those that visiting every cell has found */
} pf_solver_phase;

typedef struct {
    const pf_query *query;
    pf_textbook *textbook; /* NULL for the fastest method */
    bool watched; /* its nodes are shown: it runs forward, and takes memory only as needed */
    pf_astar astar;
    pf_solver_phase phase;
    bool started;            /* the phase's search */
    bool by_blocks;          /* it is a block search */
    bool from_both_ends;     /* and a bidirectional one */
    pf_state_search *states; /* NULL until a query with turns or bends needs it */
    pf_stand_ins stand_ins;
    pf_wavefront *lent_front; /* NULL; or the scratch one, for a solver that is run in one call */
    pf_wavefront *own_front;  /* NULL until needed */
} pf_solver;

/* The caller may then set `watched`, `textbook` and `lent_front`. */
void pf_solver_init(pf_solver *solver, const pf_query *query, pf_nodes *nodes, pf_queue *queue);
void pf_solver_free(pf_solver *solver);

/* These give the solver a wavefront, and `states`, if it lacks them. False when memory runs out. */
bool pf_solver_provide_front(pf_solver *solver);
bool pf_solver_provide_states(pf_solver *solver);

/* The next run begins afresh. */
void pf_solver_restart(pf_solver *solver);

/* Expands up to `budget` nodes, or works about as long, in a context from pf_query_begin. PF_OK
 * when it has a path; else PF_UNFINISHED, or why there is none. */
pf_status pf_solver_run(pf_solver *solver, pf_context *context, size_t budget);

/* Writes the path that it found. If the grid was edited during the search, the path may be wrong or
 * the status PF_BLOCKED: see pf_path_reprice. */
pf_status pf_solver_write(const pf_solver *solver, const pf_context *context, pf_path_buffer *out);

/* In nodes, or what takes as long. */
static inline size_t pf_solver_work(const pf_solver *solver) {
    return solver->astar.expanded + solver->stand_ins.work;
}

#endif
