/* A pricing is a Lua table that holds what `costs` options said, for tiles that are yet to appear.
 * Once a tile has a number, its price lives in the core. All stack indices here are positive. */
#ifndef PFL_PRICING_H
#define PFL_PRICING_H

#include "binding/compat.h"
#include "core/graph/terrain.h"

/* A pricing's entries. PFL_LISTED is the `costs` table, and PFL_ANSWERS remembers what the `costs`
 * function returned. No price in either is ever changed, so a profile can share its parent's. */
enum { PFL_LISTED = 1, PFL_FUNCTION, PFL_ANSWERS, PFL_PARENT };

/* What a lookup gives besides a price: nothing is said of the tile, or a function must be asked. */
#define PFL_NO_PRICE PF_MAP_PRICE
#define PFL_UNASKED (PF_MAP_PRICE - 1)

/* A number from 0.001 to 10,000. */
pf_price pfl_check_price(lua_State *L, int index, const char *name);

/* Such a number, `true` or `false`; PFL_NO_PRICE for anything else. */
pf_price pfl_to_tile_price(lua_State *L, int index);

/* A string, a boolean, or a number other than NaN. */
bool pfl_is_tile(lua_State *L, int index);

/* Pushes a checked copy of a `costs` table, from tile to price, and returns its size. */
size_t pfl_push_prices(lua_State *L, int costs);

/* Pushes a pricing for a `costs` table or function, or nil. What that leaves out is priced as
 * `parent`, unless 0, prices it now. */
void pfl_push_pricing(lua_State *L, int costs, int parent);
void pfl_push_default_costs(lua_State *L);

/* Adds a table of prices, which it takes over. It changes nothing if it raises, and runs no Lua
 * code. */
void pfl_add_prices(lua_State *L, int pricing, int prices);

/* Does a table, as against a function, price this tile? */
bool pfl_is_listed(lua_State *L, int pricing, int tile);
bool pfl_has_function(lua_State *L, int pricing);

/* Looks a tile up in a pricing alone, or in its parents too. Only with PFL_ASK does it run Lua
 * code; without, it may give PFL_UNASKED. */
enum { PFL_ASK = 1, PFL_INHERIT = 2 };
pf_price pfl_look_up_price(lua_State *L, int pricing, int tile, unsigned how);

#endif
