/* Agents that share a map and keep out of each other's way.
 *
 * crowd.c keeps the members and takes their orders, and clock.c runs an update:
 *   upkeep                      takes in the edits, within a budget;
 *   agenda                      says whose turn it is;
 *   purpose, seats, bearings    say where that member wants to go;
 *   choices, corridor, push     pick its step, and those of the members in its way;
 *   traffic                     times the strides so that they keep apart;
 *   patience, exchange, puzzle  notice and undo the tangles that are left. */
#ifndef PF_CROWD_CROWD_H
#define PF_CROWD_CROWD_H

#include "core/agent/agent.h"

typedef struct pf_crowd pf_crowd;

/* It retains the grid. NULL when memory runs out. */
pf_crowd *pf_crowd_new(pf_grid *grid);

/* Its agents are removed, and live on. */
void pf_crowd_free(pf_crowd *crowd);

pf_grid *pf_crowd_grid(const pf_crowd *crowd);
size_t pf_crowd_count(const pf_crowd *crowd);

/* NULL for a lone agent. */
pf_crowd *pf_crowd_of(const pf_agent *agent);

/* Takes in a new, idle agent of the same map, unless its cells are walls or PF_OCCUPIED. */
pf_status pf_crowd_add(pf_crowd *crowd, pf_agent *agent);

/* Leaves it idle and alone, where it is. */
void pf_crowd_remove(pf_agent *agent);

/* The agent that covers a cell, or NULL. */
pf_agent *pf_crowd_at(const pf_crowd *crowd, pf_point at);

/* The first agent that joined after the one with `*serial`, which starts as 0 and is moved on. */
pf_agent *pf_crowd_next(const pf_crowd *crowd, uint64_t *serial);

/* If memory runs out once agents are moving, these finish the update, in which those that could
 * not plan wait, and then return PF_NO_MEMORY. */
pf_status pf_crowd_update(pf_crowd *crowd, double time);
pf_status pf_crowd_step(pf_crowd *crowd);

/* For an agent of a crowd, as those of walk.h are for a lone one. */
pf_status pf_crowd_send(pf_agent *agent, const pf_order *target);
void pf_crowd_stop(pf_agent *agent);
pf_status pf_crowd_teleport(pf_agent *agent, pf_point to);
pf_status pf_crowd_path(pf_agent *agent, pf_path_buffer *out);

/* Call it after changing the agent's speed or `pinned`. */
void pf_crowd_notice(pf_agent *agent);

#endif
