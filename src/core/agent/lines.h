/* A unit's place on the straight lines that stand for its plan's path. Smooth agents and movers
 * both follow these: an agent from centre to centre (leg.h), and a mover round corners (swarm/). */
#ifndef PF_LINES_H
#define PF_LINES_H

#include "core/agent/plan.h"
#include "core/path/route.h"

/* Start it as {.buffer.memory = ...}. */
typedef struct {
    pf_route_buffer buffer;
    uint32_t next; /* the stop that the unit is heading for; 0 while it has no lines */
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

/* Moves the plan's cursor to about where a unit is that has `done` that share of its line. */
void pf_track_lines(const pf_lines *lines, pf_plan *plan, double done);

/* Has an edit since that version made something worse on the lines ahead of `from`, or right beside
 * them? Positions are `offset` further right and down than the centre of the cell that they stand
 * for. */
bool pf_are_lines_touched(const pf_lines *lines, pf_vector from, double offset,
                          const pf_journal *journal, uint64_t since);

/* Sets the `index` of each stop of a route that was pulled from the plan's path ahead. */
void pf_match_lines(pf_lines *lines, const pf_plan *plan, double offset);

/* ---- Lines between the centres of cells. A stop's `distance` is the cost of the way to it. */

/* Draws them for a unit that is `offset` from the centre of the cell that the plan has got to. A
 * given path keeps all its points. False when memory runs out. */
bool pf_draw_lines(pf_lines *lines, pf_plan *plan, pf_vector offset);

/* Writes them as a path, from the last stop that was passed. */
pf_status pf_write_lines(const pf_lines *lines, const pf_plan *plan, pf_path_buffer *out);

#endif
