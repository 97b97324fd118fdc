/* A block search from both ends at once, with Ikeda and others' average potential. A cell's key is
 * its cost, plus half the bound on the way onward, less half the bound on the way back. The halves
 * cancel between the two wavefronts, so no path costs less than the sum of their lowest keys.
 *
 * Landmarks err mostly near a path's two ends. One search pays for the error at the goal all the
 * way there, by spreading sideways; two searches each pay for theirs on the spot. */
#ifndef PF_BIDIRECTIONAL_H
#define PF_BIDIRECTIONAL_H

#include "core/search/astar.h"

/* For a search where pf_blocks_pay. */
bool pf_both_ends_pay(const pf_goal_setup *setup, const pf_context *context);

/* As pf_astar_run, but whole and in the context's scratch memory. `reached` is where the halves of
 * the path meet. */
pf_status pf_search_from_both_ends(pf_astar *astar, const pf_context *context);

/* Lists the corners of that path for the context's writer. */
pf_status pf_trace_both_halves(const pf_astar *astar, const pf_context *context);

#endif
