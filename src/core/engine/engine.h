/* The exact search behind every path: A* over jumps where they pay, and over single steps
 * elsewhere. It can stop after any node and go on later. */
#ifndef PF_ENGINE_H
#define PF_ENGINE_H

#include "core/engine/aim.h"

typedef struct {
    pf_grid *grid;
    pf_nodes *nodes; /* traced */
    pf_queue *queue;
    pf_target target;
    pf_cost first_key;
    pf_cost bound;   /* only paths that cost less are of interest */
    pf_cell reached; /* the end of the cheapest path so far, or 0 */
    bool limited;    /* the query's max_cost has cut something off */
    bool stepped;    /* some node was expanded by single steps */
    size_t expanded;
} pf_engine;

/* Sets an engine up on the world's nodes and queue, for a search that ends within the call. */
static inline void pf_engine_borrow_scratch(pf_engine *engine, pf_grid *grid) {
    engine->grid = grid;
    engine->nodes = &grid->world->nodes;
    engine->queue = &grid->world->queue;
    engine->expanded = 0;
}

/* Aims, starts and runs to the end, and leaves no goals on the overlay. */
pf_status pf_engine_seek(pf_engine *engine, const pf_query *query, pf_overlay *overlay);

/* Both need the first four members. Starting clears, and puts the query's start in the queue. */
void pf_engine_clear(pf_engine *engine);
bool pf_engine_start(pf_engine *engine);

/* These expand up to `budget` nodes. PF_OK once `reached` is certain; else PF_UNFINISHED, or why
 * there is no path. After PF_NO_MEMORY the engine has to start again. */
pf_status pf_engine_run(pf_engine *engine, pf_overlay *overlay, size_t budget);

/* By single steps only, so that every cell on the way gets a node. */
pf_status pf_engine_walk(pf_engine *engine, size_t budget);

/* Once nothing is left to expand. */
static inline pf_status pf_engine_outcome(const pf_engine *engine) {
    return engine->reached ? PF_OK : engine->limited ? PF_LIMIT : PF_UNREACHABLE;
}

#endif
