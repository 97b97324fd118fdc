#include "binding/collector.h"
#include "binding/exports.h"
#include "binding/path.h"
#include "pathfind.h"

static const char VERSION[] = "2.0.0";

/* A call that has moved an agent or stepped a search must not then fail for want of memory to say
 * so. Lua allocates nothing to push a short string that it already holds. */
static void intern_results(lua_State *L) {
    static const char *const answers[] = {
        "idle",        "moving", "waiting",  "arrived",   "blocked", "outside",
        "unreachable", "limit",  "occupied", "searching", "found",   "failed",
    };
    lua_newtable(L);
    for (size_t i = 0; i < sizeof answers / sizeof *answers; i++) {
        lua_pushboolean(L, true);
        lua_setfield(L, -2, answers[i]);
    }
    lua_setfield(L, lua_upvalueindex(PFL_GRID), "answers");
}

/* Runs with the upvalues that it hands on to every other function. */
static int build_module(lua_State *L) {
    intern_results(L);
    lua_newtable(L);
    lua_pushstring(L, VERSION);
    lua_setfield(L, -2, "version");
    pfl_open_iterators(L);
    pfl_open_grid(L);
    pfl_open_path(L);
    pfl_open_route(L);
    pfl_open_astar(L);
    pfl_open_search(L);
    pfl_open_field(L);
    pfl_open_range(L);
    pfl_open_set(L);
    pfl_open_nearby(L);
    pfl_open_agent(L);
    pfl_open_crowd(L);
    pfl_open_mover(L);
    pfl_open_swarm(L);
    pfl_open_save(L);
    return 1;
}

int luaopen_pathfind(lua_State *L) {
    luaL_checkversion(L);

    /* Loading again gives the same table, so that old objects stay usable. The address keeps two
     * copies of the library apart. */
    const char *key = lua_pushfstring(L, "pathfind %p", (const void *)VERSION);
    lua_getfield(L, LUA_REGISTRYINDEX, key);
    if (lua_istable(L, -1)) return 1;

    for (int type = PFL_GRID; type <= PFL_CROWD; type++) lua_newtable(L);
    pfl_push_collector(L);
    lua_pushcfunction(L, pfl_new_block);
    lua_pushboolean(L, pf_has_avx2());
    lua_pushcclosure(L, build_module, PFL_UPVALUES);
    lua_call(L, 0, 1);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, key);
    return 1;
}
