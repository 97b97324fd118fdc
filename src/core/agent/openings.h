/* Spares lone agents their searches when a way opens. Distance on open ground rules out few of them
 * on a winding or uneven map. So once their searches over the same edits have cost as much, the
 * true costs to and from the opened cells are flooded, and answer for all the rest. */
#ifndef PF_AGENT_OPENINGS_H
#define PF_AGENT_OPENINGS_H

#include "core/agent/review.h"

/* The agents of a grid share one record, which the last of them frees. */
bool pf_openings_retain(pf_grid *grid);
void pf_openings_release(pf_grid *grid);

/* For a route found PF_BEATABLE by the edits from the version `since` on. False if it is not. */
bool pf_openings_may_help(const pf_review *review, uint64_t since);

/* Counts the search that followed. */
void pf_openings_charge(pf_grid *grid, size_t expanded);

#endif
