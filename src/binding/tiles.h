/* The core knows tiles by number. This keeps the Lua value of each, and prices new ones. Every
 * `grid` here is the positive stack index of a grid. */
#ifndef PFL_TILES_H
#define PFL_TILES_H

#include "binding/grid_object.h"

/* In a grid's user value. A map's grids share all but the last two. */
enum {
    PFL_TILE_NUMBERS = PFL_GRID_SLOT + 1, /* by value */
    PFL_TILE_VALUES,                      /* by number plus 1 */
    PFL_MAP_PRICING,
    PFL_PROFILE_PRICINGS, /* by the address of each pf_grid and pf_step_table, held weakly */
    PFL_PLANNER,          /* a userdata that is the map's pf_planner */
    PFL_OWN_PRICING,
    PFL_STEP_ASKER, /* see step_costs.c */
};

/* Sets up a new grid with the `costs` option at that index. */
void pfl_start_tiles(lua_State *L, int grid, int costs);

/* The same for a new profile. Its `costs` function is asked about every tile that the map has now.
 */
void pfl_inherit_tiles(lua_State *L, int profile, int parent, int costs);

/* Hands the core the prices of a profile that now has its native part. It runs no Lua code. */
void pfl_price_profile(lua_State *L, int profile);

/* The number of the tile at `value`. For a new one it runs Lua code; `at` is for errors. */
pf_tile pfl_tile_number(lua_State *L, int grid, int value, pf_point at);

/* Pushes nil for PF_NO_TILE. */
void pfl_push_tile(lua_State *L, int grid, pf_tile tile);

/* grid:setCosts(costs) */
int pfl_set_costs(lua_State *L);

#endif
