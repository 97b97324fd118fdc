/* Cheapest paths, in one call. */
#ifndef PF_FIND_H
#define PF_FIND_H

#include "core/search/query.h"

typedef struct {
    size_t goal; /* the index of the goal that was reached, or approached */
    size_t work; /* in nodes, also after a failure */
} pf_found;

/* Writes a cheapest path and returns PF_OK, or says why there is none. `out` holds nothing of use
 * after a failure. `found` may be NULL. */
pf_status pf_find_path(pf_grid *grid, const pf_query *query, pf_path_buffer *out, pf_found *found);

/* Smooths a path on the grid as it is now, with the path's avoided cells as walls. */
pf_status pf_smooth_path(pf_grid *grid, const pf_path *path, double clearance, pf_path_buffer *out);

#endif
