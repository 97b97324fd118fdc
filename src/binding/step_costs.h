/* The option `stepCosts`. Its function is asked about a tile when that is first put on a cell.
 * Every `grid` here is the positive stack index of a grid, and both calls run Lua code. */
#ifndef PFL_STEP_COSTS_H
#define PFL_STEP_COSTS_H

#include "binding/grid_object.h"

/* For a new grid that has its native part. `option` is the index of the option's value; with nil,
 * a profile keeps its parent's function. */
void pfl_set_step_costs(lua_State *L, int grid, int option);

/* As pfl_tile_number, for a tile that is to be put on a cell. */
pf_tile pfl_ground_tile_number(lua_State *L, int grid, int value, pf_point at);

#endif
