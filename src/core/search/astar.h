/* The exact search behind every path: A* over jumps where they pay, and over single steps
 * elsewhere. It can stop after any node and go on in a later call. */
#ifndef PF_ASTAR_H
#define PF_ASTAR_H

#include "core/search/goal_setup.h"

typedef struct {
    pf_nodes *nodes; /* with parents */
    pf_queue *queue;
    const pf_jump_table *table; /* NULL, or the table whose jumps may be among the parents */
    pf_goal_setup setup;
    pf_cost first_key;
    pf_cost most;       /* that a path may cost */
    pf_cost bound;      /* only paths that cost less, with their goal's offset, are of interest */
    pf_cost best_offer; /* the least cost at which this call has queued a goal */
    pf_cell reached;    /* the end of the cheapest path so far, or 0 */
    bool limited;       /* the query's max_cost has cut something off */
    bool stepped;       /* some node was expanded by single steps */
    size_t expanded;
    size_t held; /* of those, the nodes that never entered the queue */
} pf_astar;

static inline void pf_astar_init(pf_astar *astar, pf_nodes *nodes, pf_queue *queue) {
    astar->nodes = nodes;
    astar->queue = queue;
    astar->table = NULL;
    astar->expanded = astar->held = 0;
}

/* Both need `setup`. Starting clears, and queues the start. */
void pf_astar_clear(pf_astar *astar, const pf_terrain *terrain);
bool pf_astar_start(pf_astar *astar, pf_graph graph);

/* These expand up to `budget` nodes. PF_OK once `reached` is certain; else PF_UNFINISHED, or why
 * there is no path. After PF_NO_MEMORY the search has to start again. */
pf_status pf_astar_run(pf_astar *astar, const pf_context *context, size_t budget);

/* By single steps only, so that every cell on the way gets a node. */
pf_status pf_astar_run_steps(pf_astar *astar, pf_graph graph, size_t budget);

/* Takes note of a path to a goal cell. Returns whether no better one can lead on from there. */
static inline bool pf_astar_arrive(pf_astar *astar, pf_cell cell, pf_cost cost) {
    pf_cost offset = pf_offset_at(&astar->setup, cell);
    astar->limited |= cost > astar->most;
    if (cost <= astar->most && cost + offset < astar->bound) {
        astar->reached = cell;
        astar->bound = cost + offset;
    }
    return !offset;
}

/* Once nothing is left to expand. */
static inline pf_status pf_astar_outcome(const pf_astar *astar) {
    return astar->reached ? PF_OK : astar->limited ? PF_LIMIT : PF_UNREACHABLE;
}

#endif
