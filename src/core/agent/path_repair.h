/* Changing one end of a path by a short search, and keeping the rest. */
#ifndef PF_PATH_REPAIR_H
#define PF_PATH_REPAIR_H

#include "core/agent/planner.h"
#include "core/path/cursor.h"

/* Has a target moved only a little? */
static inline bool pf_is_near(pf_point was, pf_point is) {
    return pf_abs(was.x - is.x) <= 4 && pf_abs(was.y - is.y) <= 4;
}

/* Writes the rest of `way`, with a new end for a goal that has moved from `was` to `is`. It adds to
 * `*slack` the most by which that may be dearer than a cheapest path. PF_UNFINISHED if a whole
 * search is the better choice. */
pf_status pf_repair_end(pf_planner *planner, pf_grid *grid, pf_cursor *way, const pf_query *query,
                        pf_point was, pf_point is, pf_cost *slack, pf_path_buffer *out);

/* What the short searches onto a path need. */
typedef struct {
    pf_planner *planner;
    pf_grid *grid;
    pf_exclusions exclusions; /* that the path was found with */
} pf_joiner;

/* Makes a path that starts near `at` start there. For a unit that is `done` of the way from `back`
 * to `at`, it starts on `back` if turning round is cheaper. It goes by the neighbour `old_next` if
 * that is as cheap, so that a target that flickers does not make the unit dither. Either may be
 * `at`, for none. PF_UNFINISHED if the path is too far off to join. */
pf_status pf_fit_start(const pf_joiner *by, pf_point at, pf_point back, double done,
                       pf_point old_next, pf_path_buffer *path);

/* For a unit in mid-step, given what the rest costs from each end of the step. */
bool pf_is_turn_cheaper(pf_graph graph, pf_point at, pf_point back, double done, pf_cost from_at,
                        pf_cost from_back);

#endif
