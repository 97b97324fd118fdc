/* What a range is made of. Later edits must not change its paths, so each cell's ways back are
 * noted when it is made. */
#ifndef PF_RANGE_STATE_H
#define PF_RANGE_STATE_H

#include "core/base/sort.h"
#include "core/graph/wavefront.h"
#include "core/query/range.h"

typedef struct {
    uint8_t moves; /* as in pf_ways_back */
    bool is_member;
} pf_range_note;

struct pf_range {
    pf_grid *grid;
    pf_point start;
    pf_point_list excluded; /* the avoided cells that its paths need, and then the pass-only ones */
    size_t avoid_count;
    pf_wavefront front;
    pf_cost bound;
    pf_ranking members; /* their places are pf_xy */
    bool is_sorted;
    pf_cell_set *set;     /* of the members; NULL until needed */
    pf_range_note *notes; /* for each lane of the wavefront's blocks */
    pf_nodes links;       /* where the way back is a link, its tile and far cell as a "cost" */
};

/* All that is known of one cell that the wavefront has reached, other than the start. */
typedef struct {
    pf_point at;
    pf_ways_back ways;
    pf_tile link_tile;
    bool is_member;
} pf_range_cell;

pf_range_cell pf_range_cell_at(const pf_range *range, pf_point at);

/* Making a range: once its wavefront has all the costs, begin the notes, and note each cell. These
 * return NULL or false when memory runs out. */
pf_range *pf_range_make(pf_grid *grid);
bool pf_begin_range_notes(pf_range *range);
bool pf_note_range_cell(pf_range *range, const pf_range_cell *cell);

#endif
