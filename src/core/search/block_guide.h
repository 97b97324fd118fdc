/* Makes A* of a wavefront, by adding a heuristic to the keys of its blocks. */
#ifndef PF_BLOCK_GUIDE_H
#define PF_BLOCK_GUIDE_H

#include "core/search/goal_setup.h"

/* The loop over a border is compiled for the two commonest heuristics, and once for any. */
typedef enum { PF_OCTILE_ALONE, PF_LANDMARKS_ALONE, PF_WHOLE_HEURISTIC } pf_heuristic_part;

/* How blocks get their keys: the context of a pf_guide. */
typedef struct {
    const pf_terrain *terrain;
    const pf_wavefront *front;
    const pf_heuristic *heuristic;
    pf_heuristic_part part;

    /* NULL, or the heuristic of a search from the other end: see bidirectional.h. */
    const pf_heuristic *opposite;

    /* Without an `opposite`, the nearer to the goal of two equal keys goes first: a key gets about
     * 1 more for each step still to go, up to this. It is less than the wavefront's unit, or 0. */
    pf_cost most_tie;
} pf_block_keying;

/* For a wavefront that has begun. */
pf_block_keying pf_block_keying_for(const pf_goal_setup *setup, pf_graph graph,
                                    const pf_wavefront *front);

/* The guide refers to `by`. */
pf_guide pf_block_guide(const pf_block_keying *by);

/* The least that a path through the queued blocks can cost. Costs are whole units, so rounding the
 * lowest key down takes its tie off. */
static inline pf_cost pf_least_queued_cost(const pf_block_keying *by) {
    pf_cost key = pf_wavefront_key(by->front);
    return by->most_tie && key != PF_NO_COST ? key - key % by->front->unit.size : key;
}

#endif
