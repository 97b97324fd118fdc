/* Agents that share a map and keep out of each other's way.
 *
 * crowd.c keeps the members, orders.c and formation.c take their orders, and clock.c runs an
 * update, in these stages:
 *
 * - upkeep takes in the edits.
 * - schedule says which member decides next.
 * - state, arrival_slots and pack say what that member is doing, and where it will rest.
 * - guidance, shared_field and obstacles say how good each of its steps is.
 * - choices, corridor and pibt pick its step, and those of the members in its way.
 * - traffic times the strides so that they keep apart.
 * - deadlock, swap, passing and their solvers notice and undo the deadlocks that are left. */
#ifndef PF_CROWD_H
#define PF_CROWD_H

#include "core/agent/agent.h"
#include "core/base/heap.h"

typedef struct pf_crowd pf_crowd;

/* It retains the grid, and borrows the planner of that map. NULL when memory runs out. */
pf_crowd *pf_crowd_new(pf_grid *grid, pf_planner *planner);

/* Its agents are removed, and live on. */
void pf_crowd_free(pf_crowd *crowd);

pf_grid *pf_crowd_grid(const pf_crowd *crowd);
size_t pf_crowd_count(const pf_crowd *crowd);

/* NULL for a lone agent. */
pf_crowd *pf_crowd_of(const pf_agent *agent);

/* Takes in a new, idle agent of the same map, unless its cells are walls or PF_OCCUPIED. */
pf_status pf_crowd_add(pf_crowd *crowd, pf_agent *agent);

/* The first half of that, for an agent that is loaded: it becomes the owner of the cells that its
 * stride ends on, unless they are PF_OCCUPIED. */
pf_status pf_crowd_admit(pf_crowd *crowd, pf_agent *agent);

/* Leaves it idle and alone, where it is. */
void pf_crowd_remove(pf_agent *agent);

/* The agent that covers a cell, or NULL. */
pf_agent *pf_crowd_at(const pf_crowd *crowd, pf_point at);

/* The first agent that joined after the one with `*serial`, which starts as 0 and is moved on. */
pf_agent *pf_crowd_next(const pf_crowd *crowd, uint64_t *serial);

/* Finds the agents within `distance` of a position in cells, of one team unless that is NULL. Then
 * pf_crowd_next_near hands them out, nearest first, until the crowd is next used. */
size_t pf_crowd_find_near(pf_crowd *crowd, pf_vector at, double distance, const int32_t *team);
pf_agent *pf_crowd_next_near(pf_crowd *crowd);

/* A place in a formation. */
typedef struct {
    pf_agent *agent;
    pf_point cell;

    /* For formation.c. */
    pf_point offset;
    bool is_off_line;
} pf_post;

/* Deals a cell round the one goal of the query to each of some members of a crowd; PF_OCCUPIED if
 * one is listed twice. It may reorder the posts. Order each to its cell, and then make it join the
 * group with the name `*group`. */
pf_status pf_deal_formation(pf_post *posts, size_t count, const pf_query *query, uint64_t *group);
void pf_join_group(pf_agent *agent, uint64_t group);

/* If memory runs out once agents are moving, these finish the update, in which those that could
 * not plan wait, and then return PF_NO_MEMORY. */
pf_status pf_crowd_update(pf_crowd *crowd, double time);
pf_status pf_crowd_step(pf_crowd *crowd);

#endif
