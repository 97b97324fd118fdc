/* A search may always end where it starts, but a unit that is only crossing a `passOnly` cell may
 * not stop there. */
#ifndef PF_PASS_ONLY_H
#define PF_PASS_ONLY_H

#include "core/agent/planner.h"

/* Answers the query as if it could not end on its start. */
pf_status pf_leave_pass_only(pf_planner *planner, pf_grid *grid, pf_query query,
                             pf_path_buffer *out);

#endif
