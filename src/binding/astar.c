/* pathfind.astar and pathfind.nearest. */
#include "core/query/find.h"

#include "binding/check.h"
#include "binding/exports.h"
#include "binding/grid_object.h"
#include "binding/path.h"
#include "binding/turn_options.h"

#define SEARCH_KEYS PFL_QUERY_KEYS, PFL_TURN_KEYS, PFL_BEND_KEYS

static void read_options(lua_State *L, pfl_options options, pfl_query *reading) {
    if (!options.keys) return;
    pfl_query_read(L, options, reading);
    pfl_read_turns(L, options, reading);
    pfl_read_bends(L, options, reading);
}

static int find(lua_State *L, const pfl_grid *object, pfl_query *reading, pf_found *found) {
    pf_grid *grid = pfl_grid_now(L, 1, object);
    pfl_query_finish(L, reading, grid);
    if (reading->has_facing)
        pfl_resolve_facing(L, reading, object->layout.lattice, reading->query.start);
    pfl_path_out out;
    pf_status status = pf_find_path(grid, &reading->query, pfl_path_begin(L, &out), found);
    return pfl_grid_path_return(L, &out, status, 1);
}

static int astar(lua_State *L) {
    static const char *const keys[] = {SEARCH_KEYS, NULL};
    const pfl_grid *grid = pfl_check_grid_object(L, 1);
    pfl_query reading;
    int next = pfl_query_begin_from(L, &reading);
    reading.goal = pfl_check_cell(L, &next, "the goal");
    read_options(L, pfl_check_options(L, next, keys), &reading);
    return find(L, grid, &reading, NULL);
}

static int nearest(lua_State *L) {
    static const char *const keys[] = {SEARCH_KEYS, "offsets", NULL};
    const pfl_grid *grid = pfl_check_grid_object(L, 1);
    pfl_query reading;
    int next = pfl_query_begin_from(L, &reading);
    lua_settop(L, next + 1);
    pfl_read_cells(L, next, "goals", &reading.lists, &reading.query.goals);
    pfl_options options = pfl_check_options(L, next + 1, keys);
    read_options(L, options, &reading);
    if (pfl_push_option(L, options, "offsets")) pfl_read_offsets(L, -1, &reading);
    if (reading.query.offsets && reading.query.turns.counts)
        pfl_raise(L, "offsets does not go with movePoints: an offset is a cost, not a turn");
    pf_found found;
    if (find(L, grid, &reading, &found) == 1) lua_pushinteger(L, (lua_Integer)found.goal + 1);
    return 2;
}

void pfl_open_astar(lua_State *L) {
    static const luaL_Reg functions[] = {{"astar", astar}, {"nearest", nearest}, {NULL, NULL}};
    pfl_set_functions(L, functions);
}
