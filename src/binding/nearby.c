/* pathfind.nearby. */
#include "core/query/nearby.h"

#include "binding/check.h"
#include "binding/collector.h"
#include "binding/exports.h"
#include "binding/grid_object.h"
#include "binding/iterator.h"
#include "binding/query_options.h"

static void free_loop(void *nearby) { pf_nearby_free(nearby); }

static int next_item(lua_State *L, int subject, uint64_t *unused) {
    (void)unused;
    pfl_object *loop = lua_touserdata(L, subject);
    if (!loop->native) return 0;
    pf_nearby_item item;
    if (pfl_check_status(L, pf_nearby_next(loop->native, &item)) != PF_OK) {
        pfl_release_early(L, loop);
        return 0;
    }
    bool has_goals = pf_nearby_has_goals(loop->native);
    pfl_push_cell(L, item.at);
    pfl_push_cost(L, item.cost, pf_nearby_grid(loop->native)->terrain.one);
    if (has_goals) lua_pushinteger(L, (lua_Integer)item.goal + 1);
    pfl_account(L);
    return 3 + has_goals;
}

static int nearby(lua_State *L) {
    static const char *const keys[] = {"goals", PFL_REACH_KEYS, "maxCost",
                                       "avoid", "passOnly",     NULL};
    const pfl_grid *maker = pfl_check_grid_object(L, 1);
    pfl_query reading;
    int next = pfl_query_begin_from(L, &reading);
    lua_settop(L, next);
    pfl_options options = pfl_check_options(L, next, keys);
    reading.query.goals.count = 0;
    bool has_goals = pfl_push_option(L, options, "goals");
    if (has_goals) pfl_read_cells(L, -1, "goals", &reading.lists, &reading.query.goals);
    pfl_query_read(L, options, &reading);
    pfl_object *loop = pfl_new_object(L, PFL_LOOP, sizeof *loop, free_loop, 1);
    pfl_keep_sight(L, &reading);
    pf_grid *grid = pfl_grid_now(L, 1, maker);
    pfl_query_finish(L, &reading, grid);
    pfl_adopt(L, loop, pf_nearby_new(grid, &reading.query, has_goals));
    return pfl_push_closing_loop(L, next_item);
}

static int describe(lua_State *L) {
    lua_pushliteral(L, "nearby");
    return 1;
}

void pfl_open_nearby(lua_State *L) {
    pfl_define(L, PFL_LOOP, &(pfl_class){.describe = describe});
    pfl_push_function(L, nearby);
    lua_setfield(L, -2, "nearby");
}
