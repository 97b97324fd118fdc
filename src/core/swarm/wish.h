/* Where a mover wants to go next, and what the files that work that out have in common. */
#ifndef PF_WISH_H
#define PF_WISH_H

#include "core/swarm/mover.h"

typedef struct {
    pf_vector way;    /* of length 1; (0, 0) to stand */
    pf_vector course; /* the same over the next few cells, where a bend makes that differ */
    double reach;     /* how far it may go that way */
    double remaining; /* to its target */
    double receding;  /* how fast a quarry is adding to both */
    double open_side; /* of the corner ahead: 1 for its right, -1 for its left, 0 for no corner */
    bool is_pending;  /* it is waiting for a search */
} pf_wish;

static inline void pf_head_for(pf_wish *wish, pf_vector offset, double short_by, double beyond) {
    double distance = pf_length(offset);
    if (distance > 0) wish->way = pf_times(offset, 1 / distance);
    wish->reach = distance - short_by;
    wish->remaining = wish->reach + beyond;
}

/* In a throng, not all can get to the very start of a link. */
static inline double pf_link_leeway(const pf_mover *mover) {
    return mover->is_displaced ? pf_greater(mover->options.radius, 0.25) : PF_EXACT;
}

/* Has it got no nearer for a while? A target that moves makes legs futile, but not wasted. */
static inline bool pf_goes_to_and_fro(const pf_mover *mover) {
    enum { A_WHILE = 12 };
    return mover->futile_legs > A_WHILE &&
           (mover->order.kind == PF_TO_CELL || mover->progress.wasted_legs > A_WHILE);
}

/* Is any clear line as cheap as it is short? */
static inline bool pf_is_ground_even(const pf_mover *mover) {
    return !mover->plan.grid->terrain.cost_stats.unusual && !mover->plan.obstacles.count;
}

#endif
