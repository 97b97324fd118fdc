/* What a stepped search is made of. */
#ifndef PF_SLICED_STATE_H
#define PF_SLICED_STATE_H

#include "core/query/sliced.h"
#include "core/search/solver.h"

struct pf_sliced {
    pf_grid *grid;
    pf_owned_query asked;
    pf_status status;
    pf_path_buffer path; /* with PF_OK */
    uint64_t version;    /* of the journal, when the pass began */
    unsigned passes;
    bool must_restart; /* the solver still holds the last pass */
    pf_solver solver;
    pf_textbook textbook;
    pf_nodes nodes;
    pf_queue queue;
};

#endif
