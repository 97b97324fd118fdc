/* The methods that edit a grid. */
#include "core/grid/edit.h"

#include "binding/cells.h"
#include "binding/check.h"
#include "binding/collector.h"
#include "binding/exports.h"
#include "binding/options.h"
#include "binding/pricing.h"
#include "binding/step_costs.h"
#include "binding/tiles.h"

/* As pfl_check_grid_cells, for cells that must be on the map. */
static int check_edit(lua_State *L, pf_grid **grid, pf_point *cells, int count) {
    int next = pfl_check_grid_cells(L, grid, cells, count);
    for (int i = 0; i < count; i++) pfl_check_inside(L, &(*grid)->terrain.shape, cells[i]);
    return next;
}

static int fill_area(lua_State *L, pf_rect area, int value) {
    pfl_check_no_options(L, value + 1);
    lua_settop(L, value);
    pf_tile tile = pfl_ground_tile_number(L, 1, value, (pf_point){area.left, area.top});
    pf_grid *grid = pfl_grid_now(L, 1, lua_touserdata(L, 1));
    if (!pf_rect_empty(area)) pf_fill(grid, area, tile);
    return pfl_finish_change(L, PF_OK);
}

static int set(lua_State *L) {
    pf_grid *grid;
    pf_point at;
    int value = check_edit(L, &grid, &at, 1);
    return fill_area(L, pf_rect_at(at), value);
}

static int fill(lua_State *L) {
    pf_grid *grid;
    pf_point at;
    int next = check_edit(L, &grid, &at, 1);
    int32_t width = pfl_check_whole(L, next, "width", 0, PF_MAX_SIDE);
    int32_t height = pfl_check_whole(L, next + 1, "height", 0, PF_MAX_SIDE);
    pf_rect area = {at.x, at.y, at.x + width - 1, at.y + height - 1};
    if (!pf_rect_empty(area))
        pfl_check_inside(L, &grid->terrain.shape, (pf_point){area.right, area.bottom});
    return fill_area(L, area, next + 2);
}

static int set_blocked(lua_State *L) {
    pf_grid *grid;
    pf_point at;
    int next = check_edit(L, &grid, &at, 1);
    bool blocked = pfl_check_flag(L, next, "blocked");
    pfl_check_no_options(L, next + 1);
    pf_set_obstacle(grid, at, blocked);
    return pfl_finish_change(L, PF_OK);
}

static int set_penalty(lua_State *L) {
    pf_grid *grid;
    pf_point at;
    int next = check_edit(L, &grid, &at, 1);
    double extra = pfl_check_number(L, next, "the penalty", 0, 10000, "a number from 0 to 10000");
    pfl_check_no_options(L, next + 1);
    return pfl_finish_change(L, pf_set_penalty(grid, at, pf_price_of(extra)));
}

static pf_fare read_fare(lua_State *L, pfl_options options, pf_point from) {
    bool has_cost = pfl_push_option(L, options, "cost");
    pf_fare fare = has_cost ? pfl_check_price(L, -1, "cost") : PF_PRICE_ONE;
    bool has_length = pfl_push_option(L, options, "length");
    int32_t length = has_length ? pfl_check_whole(L, -1, "length", 1, PF_MAX_LINK_LENGTH) : 1;
    if (!pfl_push_option(L, options, "tile")) {
        if (has_length) pfl_raise(L, "length needs the option tile");
        return fare;
    }
    if (has_cost) pfl_raise(L, "a link takes a cost or a tile, got both");
    return pf_tile_fare(pfl_tile_number(L, 1, lua_gettop(L), from), (uint32_t)length);
}

static int add_link(lua_State *L) {
    static const char *const keys[] = {"cost", "tile", "length", "oneWay", NULL};
    pf_grid *grid;
    pf_point ends[2];
    int next = check_edit(L, &grid, ends, 2);
    if (pf_same_point(ends[0], ends[1]))
        pfl_raise(L, "a link must join two different cells, got (%d, %d) twice", ends[0].x,
                  ends[0].y);
    pfl_options options = pfl_check_options(L, next, keys);
    bool one_way = false;
    pfl_flag_option(L, options, "oneWay", &one_way);
    pf_fare fare = read_fare(L, options, ends[0]);
    return pfl_finish_change(L, pf_add_link(pfl_check_grid(L, 1), ends[0], ends[1], fare, one_way));
}

static int add_cut(lua_State *L) {
    static const char *const keys[] = {"oneWay", NULL};
    pf_grid *grid;
    pf_point ends[2];
    int next = check_edit(L, &grid, ends, 2);
    if (!pf_are_neighbours(grid->terrain.shape.lattice, ends[0], ends[1]))
        pfl_raise(L, "a cut must lie between neighbours, got (%d, %d) and (%d, %d)", ends[0].x,
                  ends[0].y, ends[1].x, ends[1].y);
    bool one_way = false;
    pfl_flag_option(L, pfl_check_options(L, next, keys), "oneWay", &one_way);
    return pfl_finish_change(L, pf_add_cut(pfl_check_grid(L, 1), ends[0], ends[1], one_way));
}

static int set_edge(lua_State *L) {
    pf_grid *grid;
    pf_point ends[2];
    int value = check_edit(L, &grid, ends, 2);
    pfl_check_border(L, grid, ends);
    pfl_check_no_options(L, value + 1);
    lua_settop(L, value);
    pf_tile tile = lua_isnil(L, value) ? PF_NO_TILE : pfl_tile_number(L, 1, value, ends[0]);
    return pfl_finish_change(L, pf_set_edge(pfl_check_grid(L, 1), ends[0], ends[1], tile));
}

static int restore(lua_State *L) {
    pf_grid *grid;
    pf_point ends[2];
    pfl_check_no_options(L, check_edit(L, &grid, ends, 2));
    pf_restore(grid, ends[0], ends[1]);
    return pfl_finish_change(L, PF_OK);
}

const luaL_Reg pfl_edit_methods[] = {
    {"set", set},       {"fill", fill},   {"setBlocked", set_blocked}, {"setPenalty", set_penalty},
    {"link", add_link}, {"cut", add_cut}, {"restore", restore},        {"setEdge", set_edge},
    {NULL, NULL},
};
