/* The methods that ask a grid one thing. */
#include "binding/check.h"
#include "binding/collector.h"
#include "binding/exports.h"
#include "binding/query_options.h"
#include "binding/tiles.h"
#include "core/graph/sight.h"
#include "core/query/reach.h"
#include "core/query/would_block.h"
#include "core/search/goals.h"

static int push_flag(lua_State *L, bool flag) {
    lua_pushboolean(L, flag);
    return 1;
}

static int push_price(lua_State *L, pf_price price) {
    return pfl_push_cost(L, price, PF_PRICE_ONE);
}

static int get_dimensions(lua_State *L) {
    pfl_check_no_options(L, 2);
    const pf_shape *shape = &pfl_check_grid(L, 1)->terrain.shape;
    return pfl_push_cell(L, (pf_point){shape->width, shape->height});
}

static int get_memory(lua_State *L) {
    pfl_check_no_options(L, 2);
    pfl_push_number(L, (double)pfl_check_grid(L, 1)->world->memory.bytes);
    return 1;
}

/* Reads (grid, cell). The cell is 0 off the map. */
static pf_cell check_map_cell(lua_State *L, const pf_map **map) {
    pf_grid *grid;
    pf_point at;
    pfl_check_no_options(L, pfl_check_grid_cells(L, &grid, &at, 1));
    *map = &grid->world->map;
    return pf_inside(&(*map)->shape, at) ? pf_cell_at(&(*map)->shape, at) : 0;
}

static int get(lua_State *L) {
    const pf_map *map;
    pf_cell cell = check_map_cell(L, &map);
    if (!cell) return pfl_push_nil(L);
    pfl_push_tile(L, 1, map->tiles[cell]);
    return 1;
}

static int get_edge(lua_State *L) {
    pf_grid *grid;
    pf_point ends[2];
    pfl_check_no_options(L, pfl_check_grid_cells(L, &grid, ends, 2));
    pfl_check_border(L, grid, ends);
    const pf_map *map = &grid->world->map;
    unsigned direction = pf_direction(ends[1].x - ends[0].x, ends[1].y - ends[0].y);
    pfl_push_tile(
        L, 1, pf_inside(&map->shape, ends[0]) ? pf_map_edge(map, ends[0], direction) : PF_NO_TILE);
    return 1;
}

static int is_blocked(lua_State *L) {
    const pf_map *map;
    pf_cell cell = check_map_cell(L, &map);
    return push_flag(L, cell && (map->flags[cell] & PF_OBSTACLE));
}

static int get_penalty(lua_State *L) {
    const pf_map *map;
    pf_cell cell = check_map_cell(L, &map);
    return push_price(L, cell && map->penalties ? map->penalties[cell] : 0);
}

static pf_price check_unit_price(lua_State *L) {
    pf_grid *grid;
    pf_point at;
    pfl_check_no_options(L, pfl_check_grid_cells(L, &grid, &at, 1));
    return pf_unit_price(&grid->terrain, at);
}

static int get_cost(lua_State *L) {
    pf_price price = check_unit_price(L);
    return price == PF_WALL ? push_flag(L, false) : push_price(L, price);
}

static int is_walkable(lua_State *L) { return push_flag(L, check_unit_price(L) != PF_WALL); }

static int line_of_sight(lua_State *L) {
    pf_grid *grid;
    pf_point ends[2];
    pfl_check_no_options(L, pfl_check_grid_cells(L, &grid, ends, 2));
    return push_flag(L, pf_line_of_sight(&grid->terrain, ends[0], ends[1]));
}

static int is_reachable(lua_State *L) {
    static const char *const keys[] = {PFL_REACH_KEYS, NULL};
    pf_grid *grid;
    pf_point ends[2];
    int options = pfl_check_grid_cells(L, &grid, ends, 2);
    bool reachable;
    if (lua_isnoneornil(L, options)) {
        pfl_check_status(L, pf_is_reachable(grid, ends[0], ends[1], &reachable));
    } else {
        pfl_query reading;
        pfl_query_begin(&reading);
        reading.query.start = ends[0];
        reading.goal = ends[1];
        pfl_query_read(L, pfl_check_options(L, options, keys), &reading);
        grid = pfl_check_grid(L, 1);
        pfl_query_finish(L, &reading, grid);
        pfl_check_status(L, pf_is_answerable(grid, &reading.query, &reachable));
    }
    pfl_account(L);
    return push_flag(L, reachable);
}

static int distance(lua_State *L) {
    pf_grid *grid;
    pf_point ends[2];
    int next = pfl_check_grid_cells(L, &grid, ends, 2);
    pfl_check_no_options(L, next);
    pfl_check_no_options(L, next + 1);
    int metric =
        lua_isnoneornil(L, next) ? PF_EUCLIDEAN : pfl_check_choice(L, next, "metric", pfl_metrics);
    const pf_terrain *terrain = &grid->terrain;
    pfl_push_number(L, pf_cell_distance(terrain->shape.lattice, (pf_metric)metric,
                                        pf_nearest_covered(terrain, ends[0], ends[1]), ends[1]));
    return 1;
}

static int would_block(lua_State *L) {
    pfl_check_no_options(L, 5);
    const pfl_grid *object = pfl_check_grid_object(L, 1);
    lua_settop(L, 4);
    pfl_cell_lists lists;
    pfl_cell_lists_begin(&lists);
    pf_points cells, from, to;
    pfl_read_cells(L, 2, "cells", &lists, &cells);
    pfl_read_cells(L, 3, "from", &lists, &from);
    pfl_read_cells(L, 4, "to", &lists, &to);
    pf_grid *grid = pfl_grid_now(L, 1, object);
    pfl_take_sets(L, &lists, grid);
    bool blocks;
    pfl_check_status(L, pf_would_block(grid, cells, from, to, &blocks));
    pfl_account(L);
    return push_flag(L, blocks);
}

static int nearest_walkable(lua_State *L) {
    pf_grid *grid;
    pf_point to, nearest;
    pfl_check_no_options(L, pfl_check_grid_cells(L, &grid, &to, 1));
    pf_status status = pf_nearest_walkable(grid, to, &nearest);
    pfl_account(L);
    return status == PF_OK ? pfl_push_cell(L, nearest) : pfl_push_failure(L, status);
}

const luaL_Reg pfl_question_methods[] = {
    {"getDimensions", get_dimensions},
    {"getMemory", get_memory},
    {"get", get},
    {"getEdge", get_edge},
    {"isBlocked", is_blocked},
    {"getPenalty", get_penalty},
    {"getCost", get_cost},
    {"isWalkable", is_walkable},
    {"lineOfSight", line_of_sight},
    {"isReachable", is_reachable},
    {"distance", distance},
    {"wouldBlock", would_block},
    {"nearestWalkable", nearest_walkable},
    {NULL, NULL},
};
