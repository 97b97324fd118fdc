/* A loop over the cells that can be reached from one, or over the goals that can, cheapest first.
 * It works only as far ahead as it has already come. */
#ifndef PF_NEARBY_H
#define PF_NEARBY_H

#include "core/search/query.h"

typedef struct pf_nearby pf_nearby;

typedef struct {
    pf_point at; /* with goals, the goal itself */
    pf_cost cost;
    size_t goal;
} pf_nearby_item;

/* Without `has_goals`, the query's `within`, `beyond` and `sight` are taken from its start. The
 * loop retains its grid. NULL when memory runs out. */
pf_nearby *pf_nearby_new(pf_grid *grid, const pf_query *query, bool has_goals);
void pf_nearby_free(pf_nearby *nearby);

pf_grid *pf_nearby_grid(const pf_nearby *nearby);
bool pf_nearby_has_goals(const pf_nearby *nearby);

/* The cheapest, on the grid as it is now, of those that it has not given yet. PF_UNREACHABLE when
 * there are no more. */
pf_status pf_nearby_next(pf_nearby *nearby, pf_nearby_item *item);

#endif
