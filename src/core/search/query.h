/* What a search is asked. */
#ifndef PF_QUERY_H
#define PF_QUERY_H

#include <math.h>

#include "core/graph/turns.h"
#include "core/grid/grid.h"

/* For fields: the goals are threats. */
typedef struct {
    pf_price factor; /* 0 if they are not */
    bool as_walls;   /* no diagonal move passes a threat's corner either */
} pf_flee_rule;

#define PF_MAX_OFFSET 1e9

/* Any point may be off the map, within PF_MAX_COORDINATE. */
typedef struct {
    pf_point start;
    pf_points goals;       /* the cheapest of them will do */
    const double *offsets; /* NULL, or for each goal what is added to the cost of going there */
    double within;         /* negative: the goal itself */
    double beyond;         /* up to `within`: the last cell is at least this far from the goal */
    bool is_one_body; /* the goals fill a square, and `beyond` counts from the nearest of them */
    pf_metric metric;
    pf_grid *sight; /* NULL, or the grid on which the last cell must see the goal */
    bool closest;
    pf_flee_rule flee;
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

/* A copy that owns its lists and offsets, and retains its large sets and its `sight`. */
typedef struct {
    pf_query query;
    pf_point *points;
} pf_owned_query;

bool pf_query_copy(pf_owned_query *owned, pf_memory *memory, const pf_query *query);

/* Also takes one that is all zeros, and leaves it so. */
void pf_query_free(pf_owned_query *owned, pf_memory *memory);

#endif
