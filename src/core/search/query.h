/* What a search is asked. */
#ifndef PF_QUERY_H
#define PF_QUERY_H

#include <math.h>

#include "core/graph/turns.h"
#include "core/grid/grid.h"

/* Any point may be off the map, within PF_MAX_COORDINATE. */
typedef struct {
    pf_point start;
    pf_points goals; /* the cheapest of them will do */
    double within;   /* negative: the goal itself */
    pf_metric metric;
    pf_grid *sight; /* NULL, or the grid on which the last cell must see the goal */
    bool closest;
    double max_cost;
    pf_exclusions exclusions;
    pf_bend_rule bends;
    pf_turn_rule turns; /* only for queries that are answered at once, and never copied */
} pf_query;
#define PF_DEFAULT_QUERY ((pf_query){.within = -1, .max_cost = INFINITY})

/* Does what a step costs depend on the way to it? */
static inline bool pf_has_states(const pf_query *query) {
    return query->bends.price || query->turns.counts;
}

/* A copy that owns its lists, and retains its large sets and its `sight`. */
typedef struct {
    pf_query query;
    pf_point *points;
} pf_owned_query;

bool pf_query_copy(pf_owned_query *owned, pf_memory *memory, const pf_query *query);

/* Also takes one that is all zeros, and leaves it so. */
void pf_query_free(pf_owned_query *owned, pf_memory *memory);

#endif
