/* What Lua knows of a map and the core does not: the value of each tile, and the `costs` and
 * `stepCosts` that are to price new ones. */
#include "binding/archive.h"
#include "binding/pricing.h"
#include "binding/tiles.h"

static void sync_price(lua_State *L, pfl_archive *archive) {
    pf_stream *s = &archive->core.stream;
    uint64_t price = pf_sync_number(s, (uint64_t)lua_tonumber(L, -1), PF_MAX_PRICE);
    lua_pop(L, 1);
    if (s->is_loading) lua_pushnumber(L, (double)price);
}

/* Syncs one part of the pricing at `layer`. */
static void sync_layer(lua_State *L, pfl_archive *archive, int layer) {
    pf_stream *s = &archive->core.stream;
    if (pf_sync_truth(s, pfl_rawgeti(L, layer, PFL_LISTED) != LUA_TNIL)) {
        pfl_sync_table(L, archive, sync_price);
        if (s->is_loading) lua_rawseti(L, layer, PFL_LISTED);
    }
    lua_rawgeti(L, layer, PFL_FUNCTION);
    pfl_sync_function(L, archive, "a costs function");
    if (s->is_loading && lua_isfunction(L, -1)) {
        lua_rawseti(L, layer, PFL_FUNCTION);
        lua_newtable(L);
        lua_rawseti(L, layer, PFL_ANSWERS);
    }
    lua_settop(L, layer);
}

/* Fills the empty table on top when loading, and leaves it there. */
static void sync_pricing(lua_State *L, pfl_archive *archive) {
    pf_stream *s = &archive->core.stream;
    lua_pushvalue(L, -1);
    const int layer = lua_gettop(L);
    for (;; lua_replace(L, layer)) {
        sync_layer(L, archive, layer);
        if (!pf_sync_truth(s, pfl_rawgeti(L, layer, PFL_PARENT) != LUA_TNIL)) break;
        if (!s->is_loading) continue;
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_rawseti(L, layer, PFL_PARENT);
    }
    lua_settop(L, layer - 1);
}

static void sync_tile_values(lua_State *L, pfl_archive *archive, int grid) {
    pf_stream *s = &archive->core.stream;
    const pf_world *world = archive->core.map->world;
    pfl_push_slot(L, grid, PFL_TILE_NUMBERS);
    pfl_push_slot(L, grid, PFL_TILE_VALUES);
    const int values = lua_gettop(L), numbers = values - 1;
    size_t count =
        world ? world->map.kinds.count : pf_sync_count(s, lua_rawlen(L, values), PF_MAX_TILES);
    for (int tile = 0; !s->fault && tile < (int)count; tile++) {
        lua_rawgeti(L, values, tile + 1);
        pfl_sync_plain(L, archive);
        if (!s->is_loading || !pf_require(s, pfl_is_tile(L, -1))) continue;
        lua_pushvalue(L, -1);
        lua_rawseti(L, values, tile + 1);
        lua_pushinteger(L, tile);
        lua_rawset(L, numbers);
    }
    lua_settop(L, numbers - 1);
}

/* Pushes what the map of the grid at `grid` keeps for a native profile or step table, or nil. */
static int push_kept(lua_State *L, int grid, void *native) {
    pfl_push_slot(L, grid, PFL_PROFILE_PRICINGS);
    lua_pushlightuserdata(L, native);
    int type = pfl_rawget(L, -2);
    lua_replace(L, -2);
    return type;
}

/* Stores the value on top for push_kept. PFL_PROFILE_PRICINGS is weak, and a loaded profile may
 * have no userdata to keep that value alive, so it goes into that table's metatable too. */
static void keep(lua_State *L, int grid, void *native) {
    pfl_push_slot(L, grid, PFL_PROFILE_PRICINGS);
    lua_getmetatable(L, -1);
    for (int table = -4; table <= -3; table++) {
        lua_pushlightuserdata(L, native);
        lua_pushvalue(L, -4);
        lua_rawset(L, table);
    }
    lua_pop(L, 2);
}

static void sync_profile(lua_State *L, pfl_archive *archive, int grid, pf_grid *profile) {
    pf_stream *s = &archive->core.stream;
    if (!pf_sync_truth(s, push_kept(L, grid, profile) != LUA_TNIL)) return;
    if (s->is_loading) lua_newtable(L), keep(L, grid, profile);
    sync_pricing(L, archive);
}

/* Askers are explained in step_costs.c. */
static void sync_asker(lua_State *L, pfl_archive *archive, int grid, pf_step_table *table) {
    pf_stream *s = &archive->core.stream;
    if (push_kept(L, grid, table) != LUA_TNIL) lua_rawgeti(L, -1, 1);
    pfl_sync_function(L, archive, "a stepCosts function");
    if (!pf_has_loaded(s) || lua_isnil(L, -1)) return;
    lua_createtable(L, table->last_rank + 1, 0);
    lua_insert(L, -2);
    lua_rawseti(L, -2, 1);
    pf_tile tiles[PF_MAX_STEP_TILES] = {0};
    pf_list_step_tiles(table, tiles);
    for (int i = 0; i < table->last_rank; i++) {
        pfl_push_tile(L, grid, tiles[i]);
        lua_rawseti(L, -2, i + 2);
    }
    keep(L, grid, table);
}

static void sync_map(lua_State *L, pfl_archive *archive, int grid) {
    sync_tile_values(L, archive, grid);
    pfl_push_slot(L, grid, PFL_MAP_PRICING);
    sync_pricing(L, archive);
    lua_settop(L, grid);
}

static void sync_shared(lua_State *L, pfl_archive *archive, pf_shared shared) {
    if (shared.kind != PF_SHARED_GRID && shared.kind != PF_SHARED_STEP_TABLE) return;
    lua_rawgeti(L, PFL_MAPS, (int)shared.map + 1);
    const int grid = lua_gettop(L);
    if (shared.kind == PF_SHARED_GRID) sync_profile(L, archive, grid, shared.thing);
    if (shared.kind == PF_SHARED_STEP_TABLE) sync_asker(L, archive, grid, shared.thing);
    lua_settop(L, grid - 1);
}

/* Gives a loaded grid's userdata what was kept for its native part. */
static void fill_slots(lua_State *L, int grid) {
    pf_grid *native = ((const pfl_object *)lua_touserdata(L, grid))->native;
    if (!native) return;
    if (push_kept(L, grid, native) != LUA_TNIL) pfl_set_slot(L, grid, PFL_OWN_PRICING);
    if (push_kept(L, grid, native->terrain.step_table) != LUA_TNIL)
        pfl_set_slot(L, grid, PFL_STEP_ASKER);
}

void pfl_sync_tiles(lua_State *L, pfl_archive *archive) {
    pf_archive *core = &archive->core;
    const int top = lua_gettop(L);
    for (size_t i = 0; !core->stream.fault && i < core->maps.count; i++, lua_settop(L, top)) {
        core->map = &core->maps.items[i];
        lua_rawgeti(L, PFL_MAPS, (int)i + 1);
        sync_map(L, archive, top + 1);
    }
    for (size_t i = 0; !core->stream.fault && i < core->shared.count; i++)
        sync_shared(L, archive, core->shared.items[i]);
    for (int i = 1; pf_has_loaded(&core->stream) && i <= archive->object_count;
         i++, lua_settop(L, top)) {
        lua_rawgeti(L, PFL_OBJECTS, i);
        if (pfl_test(L, -1, PFL_GRID)) fill_slots(L, top + 1);
    }
}
