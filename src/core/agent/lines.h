/* Following the straight lines that stand for a plan's path: passing their stops, taking their
 * links, keeping the plan's cursor in step, and noticing edits. Smooth agents and movers both
 * follow lines through this. An agent's lines join the centres of cells, and a mover's round
 * corners. */
#ifndef PF_LINES_H
#define PF_LINES_H

#include "core/agent/plan.h"
#include "core/agent/stride.h"
#include "core/path/route.h"

/* A unit this near a position is on it. */
#define PF_EXACT 1e-7

/* Start it as {.buffer.memory = ...}. */
typedef struct {
    pf_route_buffer buffer;
    uint32_t next; /* the stop that the unit is heading for; 0 while it has no lines */
    double offset; /* from a cell to the position of a stop on it, right and down */
} pf_lines;

/* NULL without lines, and past their end. */
static inline const pf_route_stop *pf_next_stop(const pf_lines *lines) {
    const pf_route *route = lines->buffer.route;
    return lines->next && lines->next < route->count ? &route->stops[lines->next] : NULL;
}

/* The stop after the next, or NULL. */
static inline const pf_route_stop *pf_stop_after_next(const pf_lines *lines) {
    const pf_route *route = lines->buffer.route;
    return lines->next && lines->next + 1 < route->count ? &route->stops[lines->next + 1] : NULL;
}

static inline bool pf_is_at_stop(const pf_route_stop *stop, pf_vector at) {
    return pf_square(pf_minus(stop->at, at)) <= PF_EXACT * PF_EXACT;
}

/* What a unit does next. */
typedef enum { PF_WALKS_LINE, PF_TAKES_LINK, PF_IS_AT_END, PF_FINDS_LINK_CLOSED } pf_line_action;

/* Passes the stops that a unit on `at` has reached, and says what comes next: the line to
 * pf_next_stop, or a link, which it begins in `*link`. */
pf_line_action pf_follow_lines(pf_lines *lines, pf_plan *plan, pf_vector at, pf_stride *link);

/* Moves the plan's cursor to about where a unit on `at` is, and passes the stops that it has
 * reached. */
void pf_move_along_lines(pf_lines *lines, pf_plan *plan, pf_vector at);

/* Has the plan search again if an edit since that version has made something worse on the lines
 * ahead of `from`, or right beside them. */
void pf_check_lines(const pf_lines *lines, pf_plan *plan, pf_vector from, uint64_t since);

/* For a unit that cannot go on: its way ends where it is, until the plan has searched again. */
static inline void pf_abandon_way(pf_plan *plan) {
    pf_plan_doubt(plan, PF_BROKEN);
    plan->limit = plan->way.passed;
}

/* ---- Lines that round corners */

/* Makes lines of the route in their buffer, which was pulled from the plan's path ahead. */
void pf_match_lines(pf_lines *lines, const pf_plan *plan);

/* ---- Lines between the centres of cells. A stop's `distance` is the cost of the way to it. */

/* Draws them for a unit that is `offset` from the centre of the cell that the plan has got to. A
 * given path keeps all its points. False when memory runs out. */
bool pf_draw_lines(pf_lines *lines, pf_plan *plan, pf_vector offset);

/* Writes them as a path, from the last stop that was passed. */
pf_status pf_write_lines(const pf_lines *lines, const pf_plan *plan, pf_path_buffer *out);

#endif
