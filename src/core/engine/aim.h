/* Turns a query's goals into what a search heads for, or says at once why there is no path. */
#ifndef PF_AIM_H
#define PF_AIM_H

#include "core/engine/estimate.h"
#include "core/grid/goals.h"
#include "core/grid/overlay.h"

typedef struct {
    const pf_query *query;
    bool backward; /* from the query's goal to its start, paying for each cell on leaving it */
    pf_point start;
    pf_point goal; /* the one goal cell; (0, 0) where there is none, or cells are flagged PF_GOAL */
    pf_estimate estimate;
} pf_target;

/* How far the target may stray from the textbook for speed. Each includes the one before. */
typedef enum {
    PF_BY_THE_BOOK,
    PF_MAY_DISCOUNT, /* the estimate may fall by more than a step's cost */
    PF_MAY_TURN,     /* the search may run backward */
} pf_liberty;

/* Brings the regions and landmarks up to date, and with PF_OK has laid an overlay. */
pf_status pf_set_out(pf_grid *grid, pf_exclusions exclusions, pf_overlay *overlay);

/* For a query that starts on the map. May flag goals on the overlay. With PF_UNREACHABLE the target
 * is still fit to search for. */
pf_status pf_aim(pf_target *target, const pf_query *query, pf_overlay *overlay, pf_liberty liberty);

/* For a search that ends only when it has seen every cell within the query's max_cost. */
void pf_aim_nowhere(pf_target *target, const pf_query *query, const pf_terrain *terrain);

static inline bool pf_is_goal(const pf_target *target, const pf_terrain *terrain, pf_point at) {
    const pf_query *query = target->query;
    if (!(terrain->flags[pf_cell_at(&terrain->shape, at)] & PF_GOAL))
        return pf_same_point(at, target->goal);
    return !query->sight || pf_goal_met(terrain, query, at) < query->goals.count;
}

static inline bool pf_may_stop_on(const pf_terrain *terrain, pf_cell cell) {
    return terrain->prices[cell] != PF_WALL &&
           !(terrain->flags[cell] & (PF_PASS_ONLY | PF_RULED_OUT));
}

#endif
