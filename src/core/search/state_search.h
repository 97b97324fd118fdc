/* A* over labels, for queries with turns or bends: see graph/turns.h. It seeks the earliest way if
 * there are turns, and else the cheapest. It can stop after any label and go on in a later call. */
#ifndef PF_STATE_SEARCH_H
#define PF_STATE_SEARCH_H

#include "core/base/heap.h"
#include "core/search/goal_setup.h"
#include "core/search/labels.h"

/* Start it as all zeros but for `labels.firsts` and what the caller may set. */
typedef struct {
    pf_wavefront *front; /* the caller may lend one, which makes long searches faster */
    bool is_one_turn;    /* the caller may keep it to the first turn */

    pf_labels labels;
    pf_heap open;
    pf_cell_set *stop_on; /* the query's cells, for quick tests; or NULL */
    pf_cost move_points, first_points;
    pf_cost most, bound; /* as in pf_astar */
    enum { PF_UNGUIDED, PF_FILLING_GUIDE, PF_GUIDED } stage;
    bool limited;     /* the bound has cut something off */
    uint32_t reached; /* the label that ends the path, plus 1 */
    size_t work;      /* in nodes of a plain search, or what takes as long */
} pf_state_search;

/* Without a `setup` it has no goal, and visits every cell that it can. */
typedef struct {
    const pf_query *query;
    const pf_goal_setup *setup;
    pf_graph graph;
} pf_state_problem;

bool pf_state_search_start(pf_state_search *search, const pf_state_problem *problem);
void pf_state_search_free(pf_state_search *search);

/* As pf_astar_run. */
pf_status pf_state_search_run(pf_state_search *search, const pf_state_problem *problem,
                              size_t budget);

/* Writes the way to the label that it reached, at the costs that the search met. */
pf_status pf_state_search_write(const pf_state_search *search, const pf_path_writer *writer,
                                pf_path_buffer *out);

#endif
