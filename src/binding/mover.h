/* Movers as Lua sees them: the one type, alone or in a swarm. */
#ifndef PFL_MOVER_H
#define PFL_MOVER_H

#include "binding/mover_object.h"
#include "binding/unit.h"

/* For the `keys` of pfl_check_options. */
#define PFL_MOVER_TARGET_KEYS "closest", "within", "beyond", "sight"
#define PFL_MOVER_KEYS                                                                             \
    "radius", "speed", "terrainSpeed", "acceleration", "mass", "team", "pinned",                   \
        PFL_MOVER_TARGET_KEYS

/* Pushes a lone mover on the grid at `grid`, unless it fails. Call pfl_account when done. */
pf_status pfl_push_mover(lua_State *L, int grid, pf_vector at, pfl_options options);

/* Takes the mover at `index` out of its swarm, if it is in one. It runs no Lua code. */
void pfl_leave_swarm(lua_State *L, int index, void *native);

/* Reads the options at `index`, nil or a table, over the defaults of the mover at `mover`, into
 * an order with no kind yet. */
pf_target pfl_read_mover_target(lua_State *L, int mover, int index, pfl_query *reading);

/* Gives the mover at `mover` an order that was just read. `kept` is the index of the object that it
 * is sent to, or 0. It runs no Lua code. */
pf_status pfl_set_mover_target(lua_State *L, int mover, const pf_target *order,
                               const pfl_query *reading, int kept);

#endif
