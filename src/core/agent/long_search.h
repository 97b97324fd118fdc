/* The one search of a planner that is spread over frames. */
#ifndef PF_LONG_SEARCH_H
#define PF_LONG_SEARCH_H

#include "core/agent/planner.h"
#include "core/search/solver.h"

struct pf_long_search {
    pf_owned_query asked; /* all zeros between searches */
    uint64_t version;
    pf_point goal;
    pf_solver solver;
    pf_nodes nodes;
    pf_queue queue;
    pf_wavefront
        *spare_front; /* the last solver's: new memory for each would set off collections */
};

/* Makes the user its holder. False when memory runs out. */
bool pf_begin_long_search(pf_planner *planner, const pf_request *request, pf_grid *grid,
                          const pf_query *query);

#endif
