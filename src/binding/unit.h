/* What agents and movers have in common. */
#ifndef PFL_UNIT_H
#define PFL_UNIT_H

#include "binding/grid_object.h"
#include "binding/query_options.h"
#include "core/agent/agent.h"

/* What a unit keeps alive. */
enum {
    PFL_TARGET_SLOT = PFL_GRID_SLOT + 1, /* a field, another unit or a path */
    PFL_SIGHT_SLOT,
    PFL_DEFAULT_SIGHT_SLOT,
    PFL_GROUP_SLOT, /* its crowd or swarm */
    PFL_DATA_SLOT,
};

/* Keeps the value at `index` in a slot of the unit at `unit`; index 0 empties the slot. */
void pfl_set_unit_slot(lua_State *L, int unit, int slot, int index);

/* Fills the slots of the new unit on top of the stack, whose default options have been read. */
void pfl_begin_unit(lua_State *L, const pfl_query *defaults);

/* The planner that the units of a map share. */
pf_planner *pfl_planner_of(lua_State *L, int grid);

int32_t pfl_check_team(lua_State *L, int index);

/* The time that `update` is given at `index`. */
double pfl_check_dt(lua_State *L, int index);

/* ---- Orders. `noun` is "agent" or "mover" */

/* The field at index 2, which must be one of `grid`. */
pf_field *pfl_check_own_field(lua_State *L, const pf_grid *grid, const char *noun);

/* Raises unless the unit with the first plan may chase the one with the second. */
void pfl_check_quarry(lua_State *L, const pf_plan *chaser, const pf_plan *quarry, const char *noun);

/* After an order to the unit at `unit`: keeps alive its `sight`, and the object at `kept` that it
 * is sent to, unless that is 0. It raises for PF_NO_MEMORY, and otherwise runs no Lua code. */
pf_status pfl_finish_order(lua_State *L, int unit, pf_status status, const pfl_query *reading,
                           int kept);

/* Returns true, or nil and the reason. */
int pfl_push_outcome(lua_State *L, pf_status status);

/* ---- Questions to the unit at index 1 */

const char *pfl_state_name(pf_state state);

/* Returns the state, and whether it has changed. It ends in pfl_account. */
int pfl_push_state(lua_State *L, pf_state before, pf_state state);

/* Returns what `getLink` does. */
int pfl_push_link(lua_State *L, const pf_stride *stride);

/* Returns what `getTarget` does for any target but a place. */
int pfl_push_kept_target(lua_State *L, const pf_target *target);

/* The members that both kinds of unit have, beside `data`. */
typedef struct {
    double speed;
    int32_t team;
    bool pinned, partial;
    pf_state state;
    size_t plans;
} pfl_unit_members;

/* Returns the one that is named at index 2, or nil. */
int pfl_push_unit_member(lua_State *L, pfl_unit_members members);

/* Sets that one to the value at index 3, and returns whether `members` has changed. `move` is the
 * method that an error recommends. */
bool pfl_set_unit_member(lua_State *L, pfl_unit_members *members, const char *noun,
                         const char *move);

#endif
