/* Turns a query's goals into a goal test and a heuristic, or says at once why there is no path. */
#ifndef PF_GOAL_SETUP_H
#define PF_GOAL_SETUP_H

#include "core/search/context.h"
#include "core/search/goals.h"
#include "core/search/heuristic.h"

typedef struct {
    const pf_query *query;
    bool backward; /* the search runs from the query's goal to its start */
    pf_point start;
    pf_point goal; /* the one goal cell; (0, 0) where there is none, or cells are flagged PF_GOAL */
    pf_heuristic heuristic;
} pf_goal_setup;

/* Only a search for one cell can run backward. */
typedef enum { PF_FORWARD, PF_BACKWARD, PF_FROM_BETTER_END } pf_search_direction;

/* For a query that starts on the map. It may flag goals in the context, for the caller to clear.
 * After PF_UNREACHABLE a search can still be run. With `consistent`, the heuristic never falls by
 * more than a move costs. */
pf_status pf_set_up_goals(pf_goal_setup *setup, const pf_query *query, pf_context *context,
                          pf_search_direction direction, bool consistent);

/* For a search that ends only when it has seen every cell within the query's max_cost. */
void pf_set_up_no_goal(pf_goal_setup *setup, const pf_query *query, const pf_terrain *terrain);

static inline bool pf_is_goal(const pf_goal_setup *setup, pf_graph graph, pf_point at) {
    const pf_query *query = setup->query;
    if (!(pf_overlay_at(graph, pf_cell_at(&graph.terrain->shape, at)) & PF_GOAL))
        return pf_same_point(at, setup->goal);
    return !query->sight || pf_goal_met(graph.terrain, query, at) < query->goals.count;
}

#endif
