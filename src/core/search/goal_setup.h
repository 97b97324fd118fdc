/* Turns a query's goals into a goal test and a heuristic, or says at once why there is no path. */
#ifndef PF_GOAL_SETUP_H
#define PF_GOAL_SETUP_H

#include "core/search/context.h"
#include "core/search/goals.h"
#include "core/search/heuristic.h"

/* How a goal's cells are known. With the last three, a target may bound several goals. */
typedef enum {
    PF_BY_TARGETS, /* each goal has a target */
    PF_BY_VIEW,    /* there is one, and its cells are those in its view */
    PF_BY_FLAGS,   /* there are too many for that, so their cells are PF_GOAL */
    PF_BY_TABLE,   /* they have offsets: see goal_cells.h */
    PF_BY_SET,     /* reading them all would take longer than the search, so they are looked up */
} pf_goal_test;

/* Bounds the cells that are near enough to a goal. */
typedef struct {
    pf_rect area;
    pf_point goal;
} pf_goal_bounds;

typedef struct {
    const pf_query *query;
    bool backward; /* the search runs from the query's goal to its start */
    pf_point start;
    pf_point goal; /* the one goal cell; (0, 0) where there are more or none */
    pf_goal_test test;
    const pf_view *view;   /* with PF_BY_VIEW */
    const pf_nodes *table; /* with PF_BY_TABLE; its costs count from the least offset */
    pf_cost most_offset;   /* of those */
    pf_rect bounds;        /* of the targets */
    unsigned target_count;
    pf_goal_bounds targets[PF_MAX_GOAL_BOXES];
    pf_heuristic heuristic;

    /* Where each target is a disc: the half width of its row or column at each distance from the
     * goal. */
    bool is_round;
    uint8_t half_widths[64];
} pf_goal_setup;

/* Only a search for one cell can run backward. */
typedef enum { PF_FORWARD, PF_BACKWARD, PF_FROM_BETTER_END } pf_search_direction;

/* For a query that starts on the map. It may flag goals in the context, for the caller to clear.
 * After PF_UNREACHABLE a search can still be run. With `consistent`, the heuristic never falls by
 * more than a move costs. */
pf_status pf_set_up_goals(pf_goal_setup *setup, const pf_query *query, pf_context *context,
                          pf_search_direction direction, bool consistent);

/* Does the search start among the cells of a large set, or near them? Every ray of JPS would then
 * have to look its cells up. */
static inline bool pf_is_among_goals(const pf_goal_setup *setup) {
    pf_rect bounds = setup->bounds;
    int32_t margin = pf_max(bounds.right - bounds.left, bounds.bottom - bounds.top) / 2;
    return setup->test == PF_BY_SET && pf_rect_has(pf_rect_grown(bounds, margin), setup->start);
}

/* The whole goal test, for PF_BY_TABLE and PF_BY_SET. */
bool pf_is_listed_goal(const pf_goal_setup *setup, pf_graph graph, pf_point at);

/* What ending on a goal cell adds to a path's cost, for choosing among paths. */
static inline pf_cost pf_offset_at(const pf_goal_setup *setup, pf_cell cell) {
    return setup->table ? pf_nodes_cost(setup->table, cell, false) : 0;
}

/* For a cell of the target's area: would it be a goal, if it has the line of sight? */
static inline bool pf_is_on_target(const pf_goal_setup *setup, pf_graph graph,
                                   const pf_goal_bounds *target, pf_point at) {
    pf_cell cell = pf_cell_at(&graph.terrain->shape, at);
    if (setup->test == PF_BY_FLAGS) return graph.overlay->flags[cell] & PF_GOAL;
    if (PF_RARELY(setup->test > PF_BY_FLAGS)) return pf_is_listed_goal(setup, graph, at);
    if (setup->test == PF_BY_VIEW &&
        !pf_view_has(setup->view, pf_nearest_covered(graph.terrain, at, target->goal)))
        return false;
    return setup->goal.x || (pf_near_goal(graph.terrain, setup->query, target->goal, at) &&
                             pf_may_stop_on(graph, cell));
}

/* Does pf_is_on_target leave the line of sight untested? */
static inline bool pf_leaves_sight_open(const pf_goal_setup *setup) {
    return setup->query->sight && !setup->goal.x &&
           (setup->test == PF_BY_TARGETS || setup->test == PF_BY_FLAGS);
}

/* pf_is_on_target, and then the line of sight. */
static inline bool pf_meets_target(const pf_goal_setup *setup, pf_graph graph,
                                   const pf_goal_bounds *target, pf_point at) {
    const pf_query *query = setup->query;
    if (!pf_is_on_target(setup, graph, target, at)) return false;
    if (!pf_leaves_sight_open(setup)) return true;
    return setup->test == PF_BY_FLAGS ? pf_goal_met(graph.terrain, query, at) < query->goals.count
                                      : pf_sees_goal(graph.terrain, query, target->goal, at);
}

static inline bool pf_is_goal(const pf_goal_setup *setup, pf_graph graph, pf_point at) {
    if (!pf_rect_has(setup->bounds, at)) return false;
    for (const pf_goal_bounds *each = setup->targets; each < setup->targets + setup->target_count;
         each++)
        if (pf_rect_has(each->area, at) && pf_meets_target(setup, graph, each, at)) return true;
    return false;
}

#endif
