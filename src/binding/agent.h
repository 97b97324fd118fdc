/* Agents as Lua sees them: the one type, alone or in a crowd. */
#ifndef PFL_AGENT_H
#define PFL_AGENT_H

#include "binding/grid_object.h"
#include "binding/turn_options.h"
#include "core/agent/walker.h"

typedef struct {
    pfl_object object; /* a pf_agent */
    pf_layout layout;
    pf_walker walker;
} pfl_agent;

/* What an agent keeps alive. */
enum {
    PFL_TARGET_SLOT = PFL_GRID_SLOT + 1, /* a field, an agent or a path */
    PFL_SIGHT_SLOT,
    PFL_DEFAULT_SIGHT_SLOT,
    PFL_CROWD_SLOT,
    PFL_DATA_SLOT,
};

/* Keeps the value at `index` in a slot of the unit at `unit`; index 0 empties the slot. */
void pfl_keep(lua_State *L, int unit, int slot, int index);

/* For the `keys` of pfl_check_options. */
#define PFL_AGENT_KEYS "speed", "terrainSpeed", "smooth", "team", PFL_QUERY_KEYS, PFL_BEND_KEYS

/* Pushes a lone agent on the grid at `grid`, or returns NULL if `at` is off the map. `options` is
 * the index of a table that passed pfl_check_options, or 0. Call pfl_account when done. */
pf_agent *pfl_push_agent(lua_State *L, int grid, pf_point at, int options);

/* Takes the agent at `index` out of its crowd, if it is in one. It runs no Lua code. */
void pfl_leave_crowd(lua_State *L, int index, pf_agent *agent);

/* For a target of an agent in a crowd. */
void pfl_refuse_lone_options(lua_State *L, const pf_target *target);

/* Reads the options at `options`, nil or a table, over the defaults of the agent at `agent`, into a
 * target with no kind yet. It leaves values on the stack that the result points into. */
pf_target pfl_read_target(lua_State *L, int agent, int options, pfl_query *reading);

/* Gives the agent at `agent` a target that was just read. `kept` is the index of the object that it
 * is sent to, or 0. It runs no Lua code. */
pf_status pfl_order(lua_State *L, int agent, const pf_target *target, const pfl_query *reading,
                    int kept);

/* Returns true, or nil and the reason. */
int pfl_report(lua_State *L, pf_status status);

const char *pfl_state_name(pf_state state);

/* Returns the state, and whether it has changed. It ends in pfl_account. */
int pfl_report_state(lua_State *L, pf_state before, pf_state state);

/* Returns what `getLink` does. */
int pfl_push_link(lua_State *L, const pf_stride *stride);

/* That of the map of the grid at `grid`. */
pf_planner *pfl_planner_of(lua_State *L, int grid);

int32_t pfl_check_team(lua_State *L, int index);

/* The time that `update` is given at `index`. */
double pfl_check_dt(lua_State *L, int index);

pf_vector pfl_world_position(const pf_layout *layout, const pf_agent *agent);

#endif
