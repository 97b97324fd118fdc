/* The straight lines along which a unit walks its plan's path, at any angle. */
#ifndef PF_LINES_H
#define PF_LINES_H

#include "core/agent/leg.h"
#include "core/agent/plan.h"
#include "core/path/smooth.h"

/* It starts as all zeros. */
typedef struct {
    pf_vertices vertices;
    size_t next; /* the vertex that the unit is heading for */
    pf_leg leg;  /* the line that it is on, if it is between centres */
} pf_lines;

static inline void pf_lines_clear(pf_lines *lines) { lines->vertices.count = lines->next = 0; }

/* NULL past the last. */
static inline const pf_vertex *pf_next_vertex(const pf_lines *lines) {
    return lines->next < lines->vertices.count ? &lines->vertices.items[lines->next] : NULL;
}

/* Draws the lines for a unit that is `offset` from the centre of the cell that the plan has got to.
 * A given path keeps all its points. False when memory runs out. */
bool pf_draw_lines(pf_lines *lines, pf_plan *plan, pf_vector offset);

/* Moves the plan's cursor to about where the unit is on its leg. */
void pf_track_lines(const pf_lines *lines, pf_plan *plan);

/* Does the line between two centres touch the area? */
bool pf_line_meets(pf_point from, pf_point to, pf_rect area);

/* Has an edit since that version made something worse on the lines ahead, or right beside them? */
bool pf_are_lines_touched(const pf_lines *lines, const pf_journal *journal, uint64_t since);

#endif
