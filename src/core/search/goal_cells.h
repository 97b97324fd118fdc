/* A table of all the cells that answer a query's goals, open or not. Each has the least offset of
 * the goals that it answers, and the index of the first goal with that offset. */
#ifndef PF_GOAL_CELLS_H
#define PF_GOAL_CELLS_H

#include "core/search/goals.h"

/* Sight is symmetric, so the view from a goal on the map has the cells near enough that see it. It
 * is in the map's scratch memory. NULL when memory runs out. */
const pf_view *pf_view_from_goal(const pf_query *query, pf_point goal);

/* Fills a store that has parents. Its costs are the offsets less `origin`, which none is below.
 * False when memory runs out. */
bool pf_list_goal_cells(pf_nodes *cells, const pf_terrain *terrain, const pf_query *query,
                        int64_t origin);

/* For a cell that is in the table. */
static inline size_t pf_goal_index_at(const pf_nodes *cells, pf_cell cell) {
    return cells->parents[pf_nodes_slot(cells, cell, false)];
}

#endif
