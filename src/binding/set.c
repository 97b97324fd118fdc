/* pathfind.cells and pathfind.view. */
#include "binding/archive.h"
#include "binding/check.h"
#include "binding/collector.h"
#include "binding/exports.h"
#include "binding/grid_object.h"
#include "binding/iterator.h"
#include "binding/query_options.h"
#include "core/query/visible.h"

typedef struct {
    pfl_object object; /* points to `held` */
    pfl_set held;
} set_object;

static void free_set(void *native) {
    const pfl_set *held = native;
    pf_set_release(held->set);
    pf_grid_release(held->grid);
}

/* It has the grid of the first argument. */
static set_object *push_set(lua_State *L) {
    return pfl_new_object(L, PFL_CELLS, sizeof(set_object), free_set, 1);
}

/* Takes over one reference to `set`, or raises if that is NULL. */
static pfl_set *hold(lua_State *L, set_object *self, pf_grid *grid, pf_cell_set *set) {
    if (!set) pfl_raise_no_memory(L);
    self->held = (pfl_set){pf_grid_retain(grid), set};
    return self->object.native = &self->held;
}

static int finish_change(lua_State *L, bool succeeded) {
    return pfl_finish_change(L, succeeded ? PF_OK : PF_NO_MEMORY);
}

/* A set that the game fills is indexed from the start, so that no search has to wait for that. */
static int add_cells(lua_State *L, pfl_set *held, pf_points cells) {
    for (size_t i = 0; !cells.set && i < cells.count; i++)
        pfl_check_inside(L, &held->grid->terrain.shape, cells.items[i]);
    return finish_change(L, pf_set_make_index(held->set) && pf_set_add(&held->set, cells));
}

static int new_set(lua_State *L) {
    const pfl_grid *maker = pfl_check_grid_object(L, 1);
    pfl_check_no_options(L, 3);
    lua_settop(L, 2);
    pfl_cell_lists lists;
    pfl_cell_lists_begin(&lists);
    pf_points cells = {0};
    if (!lua_isnil(L, 2)) pfl_read_cells(L, 2, "cells", &lists, &cells);
    set_object *self = push_set(L);
    pf_grid *grid = pfl_grid_now(L, 1, maker);
    pfl_take_sets(L, &lists, grid);
    add_cells(L, hold(L, self, grid, pf_set_new(pf_grid_memory(grid))), cells);
    return 1;
}

static int new_view(lua_State *L) {
    static const char *const keys[] = {"metric", NULL};
    const pfl_grid *maker = pfl_check_grid_object(L, 1);
    int next = 2, metric = PF_EUCLIDEAN;
    pf_point eye = pfl_check_cell(L, &next, "the cell");
    double radius = pfl_check_budget(L, next, "radius");
    pfl_choice_option(L, pfl_check_options(L, next + 1, keys), "metric", pfl_metrics, &metric);
    set_object *self = push_set(L);
    pf_grid *grid = pfl_grid_now(L, 1, maker);
    hold(L, self, grid,
         pf_visible_cells(grid, (pf_outlook){eye, radius, (pf_metric)metric, false}));
    pfl_account(L);
    return 1;
}

static pfl_set *check_set(lua_State *L) { return pfl_check(L, 1, PFL_CELLS); }

/* Reads (set, cell). */
static pfl_set *check_with_cell(lua_State *L, pf_point *at) {
    const pfl_object *object = pfl_check_object(L, 1, PFL_CELLS);
    *at = pfl_check_last_cell(L, 2, "the cell");
    return pfl_native(L, 1, PFL_CELLS, object);
}

/* Reads (set, cells). */
static pfl_set *check_with_cells(lua_State *L, pfl_cell_lists *lists, pf_points *cells) {
    check_set(L);
    pfl_check_no_options(L, 3);
    lua_settop(L, 2);
    pfl_cell_lists_begin(lists);
    pfl_read_cells(L, 2, "cells", lists, cells);
    pfl_set *held = check_set(L);
    pfl_take_sets(L, lists, held->grid);
    return held;
}

static int add(lua_State *L) {
    pf_point at;
    pfl_set *held = check_with_cell(L, &at);
    return add_cells(L, held, pf_one_point(&at));
}

static int add_all(lua_State *L) {
    pfl_cell_lists lists;
    pf_points cells;
    pfl_set *held = check_with_cells(L, &lists, &cells);
    return add_cells(L, held, cells);
}

static int remove_one(lua_State *L) {
    pf_point at;
    pfl_set *held = check_with_cell(L, &at);
    return finish_change(L, pf_set_remove(&held->set, pf_one_point(&at)));
}

static int remove_all(lua_State *L) {
    pfl_cell_lists lists;
    pf_points cells;
    pfl_set *held = check_with_cells(L, &lists, &cells);
    return finish_change(L, pf_set_remove(&held->set, cells));
}

static int clear(lua_State *L) {
    pfl_check_no_options(L, 2);
    return finish_change(L, pf_set_clear(&check_set(L)->set));
}

static int has(lua_State *L) {
    pf_point at;
    const pfl_set *held = check_with_cell(L, &at);
    lua_pushboolean(L, pf_set_has(held->set, at));
    return 1;
}

static int get(lua_State *L) {
    const pf_point_list *cells = &check_set(L)->set->cells;
    size_t index;
    if (!pfl_check_index(L, cells->count, &index)) return pfl_push_nil(L);
    return pfl_push_cell(L, cells->items[index]);
}

static int next_cell(lua_State *L, int subject, uint64_t *place) {
    set_object *snapshot = lua_touserdata(L, subject);
    if (snapshot->object.native && *place < snapshot->held.set->cells.count)
        return pfl_push_cell(L, snapshot->held.set->cells.items[(*place)++]);
    pfl_release(&snapshot->object);
    return 0;
}

/* The loop has a set of its own, which shares the cells until the original changes. */
static int cells(lua_State *L) {
    check_set(L);
    pfl_check_no_options(L, 2);
    set_object *snapshot = push_set(L);
    const pfl_set *held = check_set(L);
    hold(L, snapshot, held->grid, pf_set_retain(held->set));
    return pfl_push_closing_loop(L, next_cell);
}

static int length(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)check_set(L)->set->cells.count);
    return 1;
}

static int describe(lua_State *L) {
    return pfl_push_count(L, check_set(L)->set->cells.count, "cell");
}

void pfl_sync_set(lua_State *L, pfl_archive *archive) {
    set_object *self = pfl_synced_object(L, archive, PFL_CELLS, sizeof *self, free_set);
    pf_grid *grid = pf_sync_grid(&archive->core, self->held.grid);
    pf_cell_set *set = grid ? pf_sync_set(&archive->core, self->held.set) : NULL;
    if (pf_has_loaded(&archive->core.stream)) hold(L, self, grid, pf_set_retain(set));
}

void pfl_open_set(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"add", add},        {"remove", remove_one},    {"has", has},
        {"addAll", add_all}, {"removeAll", remove_all}, {"clear", clear},
        {"get", get},        {"cells", cells},          {NULL, NULL},
    };
    static const luaL_Reg metamethods[] = {{"__len", length}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"cells", new_set}, {"view", new_view}, {NULL, NULL}};
    pfl_define(L, PFL_CELLS, &(pfl_class){methods, metamethods, NULL, describe, NULL});
    pfl_set_functions(L, functions);
}
