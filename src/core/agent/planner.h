/* What the plans of one map share: the budget, the one search that is spread over frames, and the
 * short cut cache.
 *
 * A unit's work is only ever done in its own update. So a unit that the game has dropped changes
 * nothing for the others, whenever it happens to be collected. */
#ifndef PF_PLANNER_H
#define PF_PLANNER_H

#include "core/agent/budget.h"
#include "core/agent/shortcut_cache.h"
#include "core/path/path.h"

typedef struct pf_long_search pf_long_search;

/* It lasts as long as its map, and holds memory only while it has users. */
typedef struct {
    pf_budget budget;
    size_t users;
    uint64_t serials;
    pf_long_search *search;
    uint64_t holder; /* the serial of the user whose search that is, or 0 */
    pf_ticket holder_ticket;
    uint64_t held_in; /* the last frame in which the holder went on with it */
    pf_shortcut_cache shortcuts;
} pf_planner;

static inline pf_planner pf_planner_make(void) { return (pf_planner){.budget = pf_budget_make()}; }

/* Returns a serial number for the new user. */
uint64_t pf_planner_join(pf_planner *planner);
void pf_planner_leave(pf_planner *planner, uint64_t serial, pf_memory *memory);

/* One user's request for a path. */
typedef struct {
    uint64_t serial;
    pf_ticket ticket;
    bool is_long; /* a short search was not enough */

    /* With the answer: what it was found for, which may be some frames ago. */
    uint64_t version;
    pf_point goal;
} pf_request;

/* Searches as far as the budget goes. PF_UNFINISHED if that is not to the end: then ask again in a
 * later frame. A search under way keeps the query and the `goal` that it began with. */
pf_status pf_planner_search(pf_planner *planner, pf_request *request, pf_grid *grid,
                            const pf_query *query, pf_path_buffer *out);

/* Gives up the user's search, if one is under way. */
void pf_planner_cancel(pf_planner *planner, pf_request *request, pf_memory *memory);

/* A search outside the queue, for what cannot wait or is sure to be short. Its work still counts.
 * PF_UNFINISHED if it needs more than `most`, which may be SIZE_MAX. */
pf_status pf_planner_search_now(pf_planner *planner, pf_grid *grid, const pf_query *query,
                                size_t most, pf_path_buffer *out);

enum { PF_SHORT_SEARCH = 2000 };

#endif
