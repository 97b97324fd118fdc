/* Moves an agent that is in no crowd. A call that returns PF_NO_MEMORY has not moved it. */
#ifndef PF_AGENT_WALK_H
#define PF_AGENT_WALK_H

#include "core/agent/agent.h"

/* Copies the target. Any other failure than PF_NO_MEMORY leaves the agent blocked, and waiting for
 * a way to open. A field is one of the agent's own grid; a quarry is on the same map. */
pf_status pf_walk_to(pf_agent *agent, const pf_order *target);

/* It stays where it is, between two cells too. */
void pf_walk_stop(pf_agent *agent);

/* It keeps its target. */
pf_status pf_walk_teleport(pf_agent *agent, pf_point to);

pf_status pf_walk_for(pf_agent *agent, double time);

/* On to the next point of its path, whatever its speed. */
pf_status pf_walk_step(pf_agent *agent);

/* Writes the way ahead. PF_UNREACHABLE if it has none. */
pf_status pf_walk_path(pf_agent *agent, pf_path_buffer *out);

#endif
