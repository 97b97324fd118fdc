/* A* by the wavefront's blocks, for ground where jumps do not pay. It uses the goals and results of
 * a pf_astar, with a wavefront in place of its nodes and queue. */
#ifndef PF_BLOCK_SEARCH_H
#define PF_BLOCK_SEARCH_H

#include "core/search/astar.h"

/* Jumps take single steps at every border between two prices. Landmarks keep those few, but hardly
 * narrow a search to less than a block's width. */
static inline bool pf_blocks_pay(const pf_goal_setup *setup, const pf_terrain *terrain) {
    const pf_cost_stats *stats = &terrain->cost_stats;
    bool rough =
        !pf_jps_suits(terrain) || (!setup->heuristic.alt.table && stats->uneven > stats->open / 12);
    return rough || pf_is_among_goals(setup);
}

bool pf_block_search_start(pf_wavefront *front, pf_astar *astar, pf_graph graph);

/* As pf_astar_run. A visit counts as PF_VISIT_WORK nodes, and the last may overdraw the budget. */
pf_status pf_block_search_run(pf_wavefront *front, pf_astar *astar, pf_graph graph, size_t budget);

#endif
