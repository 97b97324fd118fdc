/* How much planning one update may do. It counts work, not time, so that runs are repeatable.
 *
 * Members that cannot go on without a plan draw on an allowance that each update renews. Plans
 * that can wait are paid from savings that grow slowly, which bounds their mean cost. */
#ifndef PF_CROWD_BUDGET_H
#define PF_CROWD_BUDGET_H

#include "core/crowd/member.h"

/* The unit is the work of charting one cell, some nanoseconds. */
enum {
    PF_SEARCH_WORK = 200,
    PF_NODE_WORK = 12,
    PF_ALLOWANCE = 250000,
    PF_INCOME = 12000,
    PF_MOST_SAVINGS = 100000,
    PF_STEP_ALLOWANCE = 1000, /* for each further step of a member in one long update */
};

static inline void pf_budget_renew(pf_crowd *crowd) {
    crowd->allowance = PF_ALLOWANCE;
    crowd->savings += PF_INCOME;
    if (crowd->savings > PF_MOST_SAVINGS) crowd->savings = PF_MOST_SAVINGS;
}

static inline void pf_spend(pf_crowd *crowd, size_t work) { crowd->allowance -= (int64_t)work; }
static inline bool pf_can_spend(const pf_crowd *crowd) { return crowd->allowance > 0; }

#endif
