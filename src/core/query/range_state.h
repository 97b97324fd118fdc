/* What a range is made of. Later edits must not change its paths, so each cell's ways back are
 * noted when it is made. */
#ifndef PF_RANGE_STATE_H
#define PF_RANGE_STATE_H

#include "core/base/sort.h"
#include "core/graph/wavefront.h"
#include "core/query/range.h"

struct pf_range {
    pf_grid *grid;
    pf_point start;
    pf_point_list excluded; /* the avoided cells that its paths need, and then the pass-only ones */
    size_t avoid_count;

    /* The start is the first. A "parent" is the moves of pf_ways_back, and flags above those. */
    pf_nodes cells;
    size_t passed;  /* how many of them are not members */
    pf_nodes links; /* where the way back is a link, its tile and far cell as a "cost" */
    pf_price grain; /* as in pf_cost_stats, or 1 */

    pf_ranking members; /* empty until needed; their places are pf_xy */
    pf_cell_set *set;   /* of the members; NULL until needed */
};

/* All that is known of one cell other than the start. */
typedef struct {
    pf_point at;
    pf_ways_back ways;
    pf_tile link_tile;
    bool is_member;
} pf_range_cell;

/* For an index from 1 in `cells.seen`. That order breaks ties. */
pf_range_cell pf_range_cell_at(const pf_range *range, size_t index);

/* PF_NO_COST for a cell of the map that it does not have. */
static inline pf_cost pf_range_cost_at(const pf_range *range, pf_point at) {
    return pf_nodes_cost(&range->cells, pf_cell_at(&range->grid->terrain.shape, at), false);
}

/* Making a range: give it its start and room for about `count` cells, and add each of the others.
 * These return NULL or false when memory runs out. */
pf_range *pf_range_make(pf_grid *grid);
bool pf_range_begin(pf_range *range, size_t count);
bool pf_range_add(pf_range *range, const pf_range_cell *cell);

#endif
