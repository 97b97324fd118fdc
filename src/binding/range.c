/* pathfind.range. */
#include "core/query/range.h"

#include "binding/archive.h"
#include "binding/check.h"
#include "binding/exports.h"
#include "binding/grid_object.h"
#include "binding/iterator.h"
#include "binding/path.h"
#include "binding/turn_options.h"

static void free_range(void *range) { pf_range_free(range); }

static int new_range(lua_State *L) {
    static const char *const keys[] = {"avoid", "passOnly", "overspend", "stopOn", NULL};
    const pfl_grid *maker = pfl_check_grid_object(L, 1);
    pfl_query reading;
    int next = pfl_query_begin_from(L, &reading);
    reading.goal = reading.query.start;
    reading.query.max_cost = pfl_check_budget(L, next, "budget");
    pfl_options options = pfl_check_options(L, next + 1, keys);
    pfl_query_read(L, options, &reading);
    pfl_read_one_turn(L, options, &reading);
    pfl_object *range = pfl_new_object(L, PFL_RANGE, sizeof *range, free_range, 1);
    pf_grid *grid = pfl_grid_now(L, 1, maker);
    pfl_query_finish(L, &reading, grid);
    if (!pf_inside(&grid->terrain.shape, reading.query.start))
        return pfl_push_failure(L, PF_OUTSIDE);
    pfl_adopt(L, range, pf_range_new(grid, &reading.query));
    return 1;
}

static const pf_range *check_range(lua_State *L) { return pfl_check(L, 1, PFL_RANGE); }

/* Reads (range, cell). */
static const pf_range *check_question(lua_State *L, pf_point *at) {
    const pfl_object *object = pfl_check_object(L, 1, PFL_RANGE);
    *at = pfl_check_last_cell(L, 2, "the cell");
    return pfl_native(L, 1, PFL_RANGE, object);
}

static int push_cost(lua_State *L, const pf_range *range, pf_cost cost) {
    return pfl_push_cost(L, cost, pf_range_grid(range)->terrain.one);
}

static int get_cost(lua_State *L) {
    pf_point at;
    const pf_range *range = check_question(L, &at);
    return push_cost(L, range, pf_range_cost(range, at));
}

static int has(lua_State *L) {
    pf_point at;
    const pf_range *range = check_question(L, &at);
    lua_pushboolean(L, pf_range_cost(range, at) != PF_NO_COST);
    return 1;
}

static int get_path(lua_State *L) {
    pf_point at;
    const pf_range *range = check_question(L, &at);
    pfl_path_out out;
    return pfl_path_return(L, &out, pf_range_path(range, at, pfl_path_begin(L, &out)), 1);
}

static int next_cell(lua_State *L, int subject, uint64_t *place) {
    const pf_range *range = pfl_subject(L, subject, PFL_RANGE);
    if (*place >= pf_range_count(range)) return 0;
    pf_path_point cell = pf_range_at(range, (size_t)(*place)++);
    pfl_push_cell(L, cell.at);
    return 2 + push_cost(L, range, cell.cost);
}

static int cells(lua_State *L) {
    pfl_check_no_options(L, 2);
    if (!pf_range_sort(pfl_check(L, 1, PFL_RANGE))) pfl_raise_no_memory(L);
    return pfl_push_iterator(L, next_cell, 1);
}

static int length(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)pf_range_count(check_range(L)));
    return 1;
}

static int describe(lua_State *L) {
    return pfl_push_count(L, pf_range_count(check_range(L)), "cell");
}

void pfl_sync_range(lua_State *L, pfl_archive *archive) {
    pfl_object *self = pfl_synced_object(L, archive, PFL_RANGE, sizeof *self, free_range);
    self->native = pf_sync_range(&archive->core, self->native);
}

void pfl_open_range(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"has", has}, {"getCost", get_cost}, {"getPath", get_path}, {"cells", cells}, {NULL, NULL}};
    static const luaL_Reg metamethods[] = {{"__len", length}, {NULL, NULL}};
    pfl_define(L, PFL_RANGE, &(pfl_class){methods, metamethods, NULL, describe, NULL});
    pfl_push_function(L, new_range);
    lua_setfield(L, -2, "range");
}
