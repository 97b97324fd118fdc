/* Whether edits matter to a planned path, decided without a search. Each call looks at the journal
 * from the version `since` on, of a grid that is up to date. */
#ifndef PF_PATH_CHECK_H
#define PF_PATH_CHECK_H

#include "core/path/cursor.h"
#include "core/search/query.h"

typedef struct {
    pf_grid *grid;
    const pf_query *query; /* the search that would replace the path */
    pf_cursor *way;        /* without a path if the last search failed */
    pf_rect bounds;        /* of the path */
    uint32_t limit;        /* the last point that can be walked to */
} pf_path_check;

/* PF_BLOCKED if a step ahead has closed or got dearer, or the goal cells have changed. It lowers
 * `limit` to the first step that is closed. */
pf_status pf_check_closings(pf_path_check *check, uint64_t since);

/* Might the steps that have opened or got cheaper give a better outcome? */
bool pf_may_gain(const pf_path_check *check, uint64_t since);

/* Is it known without a search that the query has no path? */
bool pf_is_refused(pf_grid *grid, const pf_query *query);

#endif
