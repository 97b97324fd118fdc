/* The inner loop of A*. */
#ifndef PF_ASTAR_LOOP_H
#define PF_ASTAR_LOOP_H

#include "core/search/astar.h"

/* Are all nodes reached by jumps? Few of them are then near in cost, and a coarser queue serves. */
static inline bool pf_only_jumps(const pf_terrain *terrain) {
    return !terrain->cost_stats.uneven && pf_jps_suits(terrain);
}

/* As pf_astar_run. `jps` must stop at the graph's irregular cells, or be NULL for single steps. */
pf_status pf_astar_loop(pf_astar *astar, pf_graph graph, const pf_jps *jps, size_t budget);

#endif
