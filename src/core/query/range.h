/* A snapshot of where a unit can end its move. */
#ifndef PF_RANGE_H
#define PF_RANGE_H

#include "core/search/query.h"

typedef struct pf_range pf_range;

/* Uses the query's start, max_cost and exclusions; empty if the start is off the map. The range
 * retains its grid. NULL when memory runs out. */
pf_range *pf_range_new(pf_grid *grid, const pf_query *query);
void pf_range_free(pf_range *range);

pf_grid *pf_range_grid(const pf_range *range);

size_t pf_range_count(const pf_range *range);

/* Puts the cells in order, cheapest first, for pf_range_at. False when memory runs out. */
bool pf_range_sort(pf_range *range);
pf_path_point pf_range_at(const pf_range *range, size_t index);

/* The cells in that order, as a set that the range holds; NULL when memory runs out. */
pf_cell_set *pf_range_set(pf_range *range);

/* PF_NO_COST outside the range. */
pf_cost pf_range_cost(const pf_range *range, pf_point at);

/* PF_OUTSIDE off the map, PF_BLOCKED on a cell that is only passed, else PF_UNREACHABLE. */
pf_status pf_range_path(const pf_range *range, pf_point to, pf_path_buffer *out);

#endif
