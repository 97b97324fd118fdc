#include "binding/pricing.h"

#include <math.h>

#include "binding/check.h"

static pf_price to_price(lua_State *L, int index) {
    double cost = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : 0;
    return cost >= 0.001 - 1e-12 && cost <= 10000 ? pf_price_of(cost) : PFL_NO_PRICE;
}

pf_price pfl_check_price(lua_State *L, int index, const char *name) {
    pf_price price = to_price(L, index);
    if (price == PFL_NO_PRICE) pfl_raise_bad(L, index, name, "a number from 0.001 to 10000");
    return price;
}

pf_price pfl_to_tile_price(lua_State *L, int index) {
    if (lua_isboolean(L, index)) return lua_toboolean(L, index) ? PF_PRICE_ONE : PF_WALL;
    return to_price(L, index);
}

/* The cost is on top. */
static pf_price check_tile_price(lua_State *L, int tile) {
    pf_price price = pfl_to_tile_price(L, -1);
    if (price != PFL_NO_PRICE) return price;
    const char *cost = pfl_show(L, -1);
    pfl_raise(L,
              "the cost of tile %s must be a number from 0.001 to 10000, true (1) or false (a "
              "wall), got %s",
              pfl_show(L, tile), cost);
}

bool pfl_is_tile(lua_State *L, int index) {
    int type = lua_type(L, index);
    if (type == LUA_TNUMBER) return !isnan(lua_tonumber(L, index));
    return type == LUA_TSTRING || type == LUA_TBOOLEAN;
}

static void store(lua_State *L, int prices, int tile, pf_price price) {
    lua_pushvalue(L, tile);
    lua_pushnumber(L, price);
    lua_rawset(L, prices);
}

size_t pfl_push_prices(lua_State *L, int costs) {
    lua_newtable(L);
    const int prices = lua_gettop(L), tile = prices + 1;
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, costs); lua_pop(L, 1), count++) {
        if (!pfl_is_tile(L, tile))
            pfl_raise_bad(L, tile, "a tile in costs", "a number, a string or a boolean");
        store(L, prices, tile, check_tile_price(L, tile));
    }
    return count;
}

void pfl_push_default_costs(lua_State *L) {
    static const char *const characters[][2] = {{"0", "."}, {"1", "#"}};
    lua_newtable(L);
    for (int wall = 0; wall <= 1; wall++) {
        lua_pushboolean(L, !wall);
        lua_rawseti(L, -2, wall);
        for (int i = 0; i < 2; i++) {
            lua_pushboolean(L, !wall);
            lua_setfield(L, -2, characters[wall][i]);
        }
    }
}

void pfl_push_pricing(lua_State *L, int costs, int parent) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_createtable(L, PFL_PARENT, 0);
    if (lua_isfunction(L, costs)) {
        lua_pushvalue(L, costs);
        lua_rawseti(L, -2, PFL_FUNCTION);
        lua_newtable(L);
        lua_rawseti(L, -2, PFL_ANSWERS);
    } else if (lua_istable(L, costs)) {
        pfl_push_prices(L, costs);
        lua_rawseti(L, -2, PFL_LISTED);
    } else if (!lua_isnil(L, costs)) {
        pfl_raise_bad(L, costs, "costs", "a table or a function");
    }
    if (!parent) return;
    lua_createtable(L, PFL_PARENT, 0);
    for (int part = PFL_LISTED; part <= PFL_PARENT; part++) {
        lua_rawgeti(L, parent, part);
        lua_rawseti(L, -2, part);
    }
    lua_rawseti(L, -2, PFL_PARENT);
}

void pfl_add_prices(lua_State *L, int pricing, int prices) {
    if (pfl_rawgeti(L, pricing, PFL_LISTED) != LUA_TNIL) {
        const int listed = lua_gettop(L), tile = listed + 1;
        for (lua_pushnil(L); lua_next(L, listed); lua_settop(L, tile)) {
            lua_pushvalue(L, tile);
            if (pfl_rawget(L, prices) == LUA_TNIL)
                store(L, prices, tile, (pf_price)lua_tonumber(L, tile + 1));
        }
    }
    lua_pop(L, 1);
    lua_pushvalue(L, prices);
    lua_rawseti(L, pricing, PFL_LISTED);
}

static bool has_part(lua_State *L, int pricing, int part) {
    bool present = pfl_rawgeti(L, pricing, part) != LUA_TNIL;
    lua_pop(L, 1);
    return present;
}

/* PFL_UNASKED where that part has no entry for the tile. */
static pf_price recall(lua_State *L, int pricing, int part, int tile) {
    pf_price price = PFL_UNASKED;
    if (pfl_rawgeti(L, pricing, part) != LUA_TNIL) {
        lua_pushvalue(L, tile);
        if (pfl_rawget(L, -2) != LUA_TNIL) price = (pf_price)lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    return price;
}

bool pfl_is_listed(lua_State *L, int pricing, int tile) {
    return recall(L, pricing, PFL_LISTED, tile) != PFL_UNASKED;
}

bool pfl_has_function(lua_State *L, int pricing) { return has_part(L, pricing, PFL_FUNCTION); }

static pf_price ask(lua_State *L, int pricing, int tile) {
    lua_rawgeti(L, pricing, PFL_FUNCTION);
    lua_pushvalue(L, tile);
    lua_call(L, 1, 1);
    pf_price price = lua_isnil(L, -1) ? PFL_NO_PRICE : check_tile_price(L, tile);

    /* With no parent to fall back on, no answer is an error, which must leave no trace. */
    lua_rawgeti(L, pricing, PFL_ANSWERS);
    if (price != PFL_NO_PRICE || has_part(L, pricing, PFL_PARENT))
        store(L, lua_gettop(L), tile, price);
    lua_pop(L, 2);
    return price;
}

static pf_price own_price(lua_State *L, int pricing, int tile, bool may_ask) {
    pf_price price = recall(L, pricing, PFL_LISTED, tile);
    if (price != PFL_UNASKED) return price;
    if (!pfl_has_function(L, pricing)) return PFL_NO_PRICE;
    price = recall(L, pricing, PFL_ANSWERS, tile);
    return price == PFL_UNASKED && may_ask ? ask(L, pricing, tile) : price;
}

pf_price pfl_look_up_price(lua_State *L, int pricing, int tile, unsigned how) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_pushvalue(L, pricing);
    const int layer = lua_gettop(L);
    pf_price price;
    while ((price = own_price(L, layer, tile, how & PFL_ASK)) == PFL_NO_PRICE &&
           (how & PFL_INHERIT) && pfl_rawgeti(L, layer, PFL_PARENT) != LUA_TNIL)
        lua_replace(L, layer);
    lua_settop(L, layer - 1);
    return price;
}
