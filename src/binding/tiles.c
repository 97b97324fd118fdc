#include "binding/tiles.h"

#include <math.h>
#include <stdlib.h>

#include "binding/cells.h"
#include "binding/check.h"
#include "binding/pricing.h"
#include "core/agent/planner.h"
#include "core/grid/edit.h"

static int push_slot(lua_State *L, int grid, int slot) {
    pfl_push_slot(L, grid, slot);
    return lua_gettop(L);
}

void pfl_start_tiles(lua_State *L, int grid, int costs) {
    for (int slot = PFL_TILE_NUMBERS; slot <= PFL_OWN_PRICING; slot++) {
        if (slot == PFL_MAP_PRICING) {
            pfl_push_pricing(L, costs, 0);
        } else if (slot == PFL_PLANNER) {
            *(pf_planner *)lua_newuserdata(L, sizeof(pf_planner)) = pf_planner_make();
        } else {
            lua_newtable(L);
        }
        pfl_set_slot(L, grid, slot);
    }
    pfl_push_slot(L, grid, PFL_PROFILE_PRICINGS);
    lua_createtable(L, 0, 1);
    lua_pushliteral(L, "v");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
}

static size_t tile_count(lua_State *L, int grid) {
    return pfl_check_grid(L, grid)->world->map.kinds.count;
}

void pfl_push_tile(lua_State *L, int grid, pf_tile tile) {
    pfl_push_slot(L, grid, PFL_TILE_VALUES);
    lua_rawgeti(L, -1, tile + 1);
    lua_replace(L, -2);
}

static pf_price own_price(lua_State *L, int profile, size_t tile, unsigned how) {
    int pricing = push_slot(L, profile, PFL_OWN_PRICING);
    pfl_push_tile(L, profile, (pf_tile)tile);
    pf_price price = pfl_look_up_price(L, pricing, pricing + 1, how);
    lua_pop(L, 2);
    return price;
}

void pfl_inherit_tiles(lua_State *L, int profile, int parent, int costs) {
    for (int slot = PFL_TILE_NUMBERS; slot < PFL_OWN_PRICING; slot++) {
        pfl_push_slot(L, parent, slot);
        pfl_set_slot(L, profile, slot);
    }
    pfl_push_slot(L, parent, PFL_STEP_ASKER);
    pfl_set_slot(L, profile, PFL_STEP_ASKER);
    pfl_push_pricing(L, costs, push_slot(L, parent, PFL_OWN_PRICING));
    pfl_set_slot(L, profile, PFL_OWN_PRICING);
    lua_pop(L, 1);
    if (!lua_isfunction(L, costs)) return;
    for (size_t tile = 0; tile < tile_count(L, parent); tile++)
        own_price(L, profile, tile, PFL_ASK);
}

void pfl_price_profile(lua_State *L, int profile) {
    pf_grid *native = pfl_check_grid(L, profile);
    pfl_push_slot(L, profile, PFL_PROFILE_PRICINGS);
    lua_pushlightuserdata(L, native);
    pfl_push_slot(L, profile, PFL_OWN_PRICING);
    lua_rawset(L, -3);
    lua_pop(L, 1);

    size_t count = tile_count(L, profile);
    pfl_check_status(L, pf_reserve_own_prices(native, count));
    for (size_t tile = 0; tile < count; tile++) {
        pf_price price = own_price(L, profile, tile, 0);
        if (price != PFL_NO_PRICE) pf_set_own_price(native, (pf_tile)tile, price);
    }
}

/* -1 for a tile that has no number yet. */
static int find_tile(lua_State *L, int grid, int value) {
    lua_getuservalue(L, grid);
    lua_rawgeti(L, -1, PFL_TILE_NUMBERS);
    lua_pushvalue(L, value);
    int tile = pfl_rawget(L, -2) == LUA_TNUMBER ? (int)lua_tointeger(L, -1) : -1;
    lua_pop(L, 3);
    return tile;
}

static pf_price profile_price(lua_State *L, int grid, pf_grid *profile, int value, unsigned how) {
    if (profile->hidden) return PFL_NO_PRICE;
    int pricings = push_slot(L, grid, PFL_PROFILE_PRICINGS);
    lua_pushlightuserdata(L, profile);
    pf_price price = PFL_NO_PRICE;
    if (pfl_rawget(L, pricings) != LUA_TNIL)
        price = pfl_look_up_price(L, pricings + 1, value, how | PFL_INHERIT);
    lua_pop(L, 2);
    return price;
}

static pf_price map_price(lua_State *L, int grid, int value, unsigned how) {
    pf_price price = pfl_look_up_price(L, push_slot(L, grid, PFL_MAP_PRICING), value, how);
    lua_pop(L, 1);
    return price;
}

/* Catches costs written for 1 where the map has "1", and the other way round. */
static bool prices_twin(lua_State *L, int grid, int value) {
    if (!lua_isnumber(L, value)) return false;
    int pricing = push_slot(L, grid, PFL_MAP_PRICING);
    if (lua_type(L, value) == LUA_TSTRING) {
        lua_pushnumber(L, lua_tonumber(L, value));
    } else {
        pfl_show(L, value);
    }
    return pfl_is_listed(L, pricing, pricing + 1);
}

static _Noreturn void raise_unpriced(lua_State *L, int grid, int value, pf_point at) {
    const char *hint = prices_twin(L, grid, value) ? " (a string and a number are two tiles)" : "";
    pfl_raise(L, "tile %s at (%d, %d) has no cost: add it to the option costs%s",
              pfl_show(L, value), at.x, at.y, hint);
}

/* Asks one `costs` function that has not seen the tile, if there is any. The function may add and
 * free profiles, so no walk of their list outlasts a call. */
static bool ask_next(lua_State *L, int grid, int value, pf_point at) {
    pf_price price = map_price(L, grid, value, 0);
    if (price == PFL_UNASKED || price == PFL_NO_PRICE) {
        if (map_price(L, grid, value, PFL_ASK) == PFL_NO_PRICE) raise_unpriced(L, grid, value, at);
        return true;
    }
    for (pf_grid *other = pfl_check_grid(L, grid)->world->grids; other; other = other->next) {
        if (profile_price(L, grid, other, value, 0) != PFL_UNASKED) continue;
        profile_price(L, grid, other, value, PFL_ASK);
        return true;
    }
    return false;
}

static void set_number(lua_State *L, int grid, int value, int tile) {
    pfl_push_slot(L, grid, PFL_TILE_NUMBERS);
    lua_pushvalue(L, value);
    lua_pushinteger(L, tile);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

/* Every price is known by now. All that can fail comes before the tile is given its number. */
static int add_tile(lua_State *L, int grid, int value) {
    pf_world *world = pfl_check_grid(L, grid)->world;
    int tile = (int)world->map.kinds.count;
    pfl_push_slot(L, grid, PFL_TILE_VALUES);
    lua_pushvalue(L, value);
    lua_rawseti(L, -2, tile + 1);
    lua_pop(L, 1);
    set_number(L, grid, value, -1);
    for (pf_grid *other = world->grids; other; other = other->next)
        if (profile_price(L, grid, other, value, 0) != PFL_NO_PRICE)
            pfl_check_status(L, pf_reserve_own_prices(other, (size_t)tile + 1));
    if (!pf_map_add_tile(&world->map, &world->memory, map_price(L, grid, value, 0)))
        pfl_raise_no_memory(L);

    for (pf_grid *other = world->grids; other; other = other->next) {
        pf_price price = profile_price(L, grid, other, value, 0);
        if (price != PFL_NO_PRICE) pf_set_own_price(other, (pf_tile)tile, price);
    }
    set_number(L, grid, value, tile);
    return tile;
}

static int number_new_tile(lua_State *L, int grid, int value, pf_point at) {
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    if (!pfl_is_tile(L, value))
        pfl_raise(L, "the tile at (%d, %d) must be a number, a string or a boolean, got %s", at.x,
                  at.y, pfl_show(L, value));
    /* 1.0 is the tile 1, and is kept as that. */
    if (lua_type(L, value) == LUA_TNUMBER && fabs(lua_tonumber(L, value)) < 1e15) {
        pfl_push_number(L, lua_tonumber(L, value));
        lua_replace(L, value);
    }
    int tile;
    while ((tile = find_tile(L, grid, value)) < 0) {
        if (tile_count(L, grid) == PF_MAX_TILES)
            pfl_raise(L, "tile %s at (%d, %d) is past the limit of 65535 distinct tiles",
                      pfl_show(L, value), at.x, at.y);
        if (!ask_next(L, grid, value, at)) return add_tile(L, grid, value);
    }
    return tile;
}

pf_tile pfl_tile_number(lua_State *L, int grid, int value, pf_point at) {
    int tile = find_tile(L, grid, value);
    return (pf_tile)(tile >= 0 ? tile : number_new_tile(L, grid, value, at));
}

typedef struct {
    int tile;
    pf_price price;
} price_change;

static int by_tile(const void *a, const void *b) {
    return ((const price_change *)a)->tile - ((const price_change *)b)->tile;
}

int pfl_set_costs(lua_State *L) {
    pfl_check_no_options(L, 3);
    enum { GRID = 1, COSTS, PRICES, CHANGES, TILE, PRICE };
    const pfl_grid *object = pfl_check_grid_object(L, GRID);
    if (!lua_istable(L, COSTS)) pfl_raise_bad(L, COSTS, "costs", "a table from tile to cost");
    lua_settop(L, COSTS);
    size_t listed = pfl_push_prices(L, COSTS), known = 0;
    price_change *changes = lua_newuserdata(L, listed * sizeof *changes);

    pf_grid *grid = pfl_grid_now(L, GRID, object);
    for (lua_pushnil(L); lua_next(L, PRICES); lua_pop(L, 1)) {
        int tile = find_tile(L, GRID, TILE);
        if (tile >= 0) changes[known++] = (price_change){tile, (pf_price)lua_tonumber(L, PRICE)};
    }
    if (object->is_profile) pfl_check_status(L, pf_reserve_own_prices(grid, tile_count(L, GRID)));
    int pricing = push_slot(L, GRID, object->is_profile ? PFL_OWN_PRICING : PFL_MAP_PRICING);
    if (known < listed) pfl_add_prices(L, pricing, PRICES);

    /* The order of a table's keys differs from run to run, and must not reach the core. */
    qsort(changes, known, sizeof *changes, by_tile);
    for (size_t i = 0; i < known; i++)
        (object->is_profile ? pf_set_own_price : pf_set_tile_price)(grid, (pf_tile)changes[i].tile,
                                                                    changes[i].price);
    return 0;
}
