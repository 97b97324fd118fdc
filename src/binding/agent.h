/* Agents as Lua sees them: the one type, alone or in a crowd. */
#ifndef PFL_AGENT_H
#define PFL_AGENT_H

#include "binding/turn_options.h"
#include "binding/unit.h"
#include "core/agent/walker.h"

typedef struct {
    pfl_object object; /* a pf_agent */
    pf_layout layout;
    pf_walker walker;
} pfl_agent;

/* For the `keys` of pfl_check_options. */
#define PFL_AGENT_KEYS "speed", "terrainSpeed", "smooth", "team", PFL_QUERY_KEYS, PFL_BEND_KEYS

/* Pushes a lone agent on the grid at `grid`, or returns NULL if `at` is off the map. Call
 * pfl_account when done. */
pf_agent *pfl_push_agent(lua_State *L, int grid, pf_point at, pfl_options options);

/* Takes the agent at `index` out of its crowd, if it is in one. It runs no Lua code. */
void pfl_leave_crowd(lua_State *L, int index, void *native);

/* Raises if the target has an option that an agent in a crowd cannot have. */
void pfl_refuse_lone_options(lua_State *L, const pf_target *target);

/* Reads the options at `index`, nil or a table, over the defaults of the agent at `agent`, into a
 * target with no kind yet. It leaves values on the stack that the result points into. */
pf_target pfl_read_agent_target(lua_State *L, int agent, int index, pfl_query *reading);

/* Gives the agent at `agent` a target that was just read. `kept` is the index of the object that it
 * is sent to, or 0. It runs no Lua code. */
pf_status pfl_set_agent_target(lua_State *L, int agent, const pf_target *target,
                               const pfl_query *reading, int kept);

pf_vector pfl_world_position(const pf_layout *layout, const pf_agent *agent);

#endif
