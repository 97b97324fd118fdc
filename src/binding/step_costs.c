#include "binding/step_costs.h"

#include "binding/check.h"
#include "binding/pricing.h"
#include "binding/tiles.h"

/* An *asker* is the Lua table that stands beside a pf_step_table. It holds the function, and after
 * that the value of each tile, by rank. */
enum { FUNCTION = 1 };

static pf_world *world_of(lua_State *L, int grid) { return pfl_check_grid(L, grid)->world; }

/* Pushes the asker of some table that lacks the tile, and returns the table; or returns NULL. With
 * an index for `wanted`, only that asker will do. */
static pf_step_table *find_lacking(lua_State *L, int grid, pf_tile tile, int wanted) {
    for (pf_grid *each = world_of(L, grid)->grids; each; each = each->next) {
        pf_step_table *table = each->terrain.step_table;
        if (!table || pf_step_rank(table, tile)) continue;
        pfl_push_slot(L, grid, PFL_PROFILE_PRICINGS);
        lua_pushlightuserdata(L, table);
        lua_rawget(L, -2);
        lua_replace(L, -2);
        if (wanted ? lua_rawequal(L, -1, wanted) : !lua_isnil(L, -1)) return table;
        lua_pop(L, 1);
    }
    return NULL;
}

static pf_price ask(lua_State *L, int asker, int from, int to) {
    lua_rawgeti(L, asker, FUNCTION);
    lua_pushvalue(L, from);
    lua_pushvalue(L, to);
    lua_call(L, 2, 1);
    pf_price price = lua_isnil(L, -1) ? PF_TILE_PRICE : pfl_to_tile_price(L, -1);
    if (price == PFL_NO_PRICE && !lua_isnil(L, -1)) {
        const char *answer = pfl_show(L, -1);
        pfl_raise(
            L,
            "stepCosts from tile %s to tile %s must give a number from 0.001 to 10000, true (1), "
            "false or nil, got %s",
            pfl_show(L, from), pfl_show(L, to), answer);
    }
    lua_pop(L, 1);
    return price;
}

/* For the asker on top, which it pops. The function may add other tiles, and free the table. */
static void add_to_table(lua_State *L, int grid, pf_tile tile) {
    const int asker = lua_gettop(L), value = asker + 1, other = asker + 2;
    pf_price prices[2 * PF_MAX_STEP_TILES];
    pfl_push_tile(L, grid, tile);
    prices[0] = ask(L, asker, value, value);
    int rank = 1;
    for (; pfl_rawgeti(L, asker, FUNCTION + rank) != LUA_TNIL; rank++, lua_pop(L, 1)) {
        if (rank == PF_MAX_STEP_TILES)
            pfl_raise(L, "tile %s is past the limit of 2048 distinct tiles for stepCosts",
                      pfl_show(L, value));
        prices[2 * rank - 1] = ask(L, asker, value, other);
        prices[2 * rank] = ask(L, asker, other, value);
    }
    pf_step_table *table = find_lacking(L, grid, tile, asker);
    if (table) {
        lua_pushvalue(L, value);
        lua_rawseti(L, asker, FUNCTION + rank);
        if (!pf_step_table_add(table, &world_of(L, grid)->memory, tile, prices)) {
            lua_pushnil(L);
            lua_rawseti(L, asker, FUNCTION + rank);
            pfl_raise_no_memory(L);
        }
    }
    lua_settop(L, asker - 1);
}

static void add_to_all_tables(lua_State *L, int grid, pf_tile tile) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    while (find_lacking(L, grid, tile, 0)) add_to_table(L, grid, tile);
}

pf_tile pfl_ground_tile_number(lua_State *L, int grid, int value, pf_point at) {
    pf_tile tile = pfl_tile_number(L, grid, value, at);
    if (world_of(L, grid)->map.kinds.items[tile].is_ground) return tile;
    add_to_all_tables(L, grid, tile);
    world_of(L, grid)->map.kinds.items[tile].is_ground = true;
    return tile;
}

void pfl_set_step_costs(lua_State *L, int grid, int option) {
    if (lua_isnil(L, option)) return;
    bool has_function = lua_isfunction(L, option);
    if (!has_function && lua_toboolean(L, option))
        pfl_raise_bad(L, option, "stepCosts", "a function or false");
    lua_createtable(L, FUNCTION, 0);
    lua_pushvalue(L, option);
    lua_rawseti(L, -2, FUNCTION);
    pfl_set_slot(L, grid, PFL_STEP_ASKER);
    pf_grid *native = pfl_check_grid(L, grid);
    if (!pf_grid_replace_step_table(native, has_function)) pfl_raise_no_memory(L);
    if (!has_function) return;

    pfl_push_slot(L, grid, PFL_PROFILE_PRICINGS);
    lua_pushlightuserdata(L, native->terrain.step_table);
    pfl_push_slot(L, grid, PFL_STEP_ASKER);
    lua_rawset(L, -3);
    lua_pop(L, 1);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    pfl_push_slot(L, grid, PFL_STEP_ASKER);
    const int asker = lua_gettop(L);
    for (size_t tile = 0; tile < world_of(L, grid)->map.kinds.count; tile++)
        if (world_of(L, grid)->map.kinds.items[tile].is_ground &&
            find_lacking(L, grid, (pf_tile)tile, asker))
            add_to_table(L, grid, (pf_tile)tile);
    lua_pop(L, 1);
}
