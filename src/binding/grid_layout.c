#include "binding/grid_layout.h"

#include <float.h>

#include "binding/cells.h"
#include "binding/check.h"
#include "binding/exports.h"
#include "binding/grid_object.h"
#include "binding/positions.h"

static const char *const HEX_NAMES[] = {"odd-r", "even-r", "odd-q", "even-q", NULL};

/* Reads entry `place`, or else `key`, of the table on top. */
static double check_part(lua_State *L, int place, const char *key, const char *name, double low,
                         const char *allowed) {
    if (pfl_rawgeti(L, -1, place) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_getfield(L, -1, key);
    }
    double part = pfl_check_number(L, -1, name, low, DBL_MAX, allowed);
    lua_pop(L, 1);
    return part;
}

static pf_vector read_cell_size(lua_State *L, pfl_options options) {
    if (!pfl_push_option(L, options, "cellSize")) return (pf_vector){1, 1};
    const char *allowed = "a finite number above 0, or {w, h} of two";
    pf_vector size;
    if (lua_istable(L, -1)) {
        size.x = check_part(L, 1, "w", "cellSize", DBL_MIN, allowed);
        size.y = check_part(L, 2, "h", "cellSize", DBL_MIN, allowed);
    } else {
        size.x = size.y = pfl_check_number(L, -1, "cellSize", DBL_MIN, DBL_MAX, allowed);
    }
    lua_pop(L, 1);
    return size;
}

static pf_vector read_origin(lua_State *L, pfl_options options) {
    pf_vector origin = {0, 0};
    if (!pfl_push_option(L, options, "origin")) return origin;
    const char *allowed = "{x, y} of two finite numbers";
    if (!lua_istable(L, -1)) pfl_raise_bad(L, -1, "origin", allowed);
    origin.x = check_part(L, 1, "x", "origin", -DBL_MAX, allowed);
    origin.y = check_part(L, 2, "y", "origin", -DBL_MAX, allowed);
    lua_pop(L, 1);
    return origin;
}

static double read_hex_side(lua_State *L, pfl_options options, const pf_layout *layout) {
    double box = pf_hex_rows(layout->lattice) ? layout->cell_size.y : layout->cell_size.x;
    double side = box / 2;
    if (!pfl_amount_option(L, options, "hexSide", &side)) return side;
    if (layout->lattice == PF_SQUARE) pfl_raise(L, "hexSide needs the option hex");
    if (side > box)
        pfl_raise(L, "hexSide must be from 0 to the cell's %s of %s, got %s",
                  pf_hex_rows(layout->lattice) ? "height" : "width", pfl_show_number(L, box),
                  pfl_show_number(L, side));
    return side;
}

pf_layout pfl_read_layout(lua_State *L, pfl_options options) {
    pf_layout layout = {.lattice = PF_SQUARE};
    pfl_push_option_or_nil(L, options, "hex");
    if (lua_toboolean(L, -1))
        layout.lattice = (pf_lattice)(PF_ODD_R + pfl_check_choice(L, -1, "hex", HEX_NAMES));
    lua_pop(L, 1);
    pfl_flag_option(L, options, "isometric", &layout.isometric);
    if (layout.isometric && layout.lattice != PF_SQUARE)
        pfl_raise(L, "a grid cannot be both hex and isometric");
    layout.cell_size = read_cell_size(L, options);
    layout.origin = read_origin(L, options);
    layout.hex_side = read_hex_side(L, options, &layout);
    return layout;
}

static const pf_layout *check_layout(lua_State *L) { return &pfl_check_grid_object(L, 1)->layout; }

static int to_cell(lua_State *L) {
    const pf_layout *layout = check_layout(L);
    if (pfl_test(L, 2, PFL_AGENT) || pfl_test(L, 2, PFL_MOVER))
        return pfl_push_cell(L, pfl_check_last_cell(L, 2, "the unit"));
    int next = 2;
    pf_vector position = pfl_check_position(L, &next, "the position");
    pfl_check_no_options(L, next);
    return pfl_push_cell(L, pf_to_cell(layout, position));
}

static int to_world(lua_State *L) {
    const pf_layout *layout = check_layout(L);
    int next = 2;
    pf_vector cell = pfl_check_vector(L, &next, "the cell");
    pfl_check_no_options(L, next);
    return pfl_push_vector(L, pf_to_world(layout, cell));
}

static void set_pair(lua_State *L, const char *key, pf_vector pair) {
    lua_createtable(L, 2, 0);
    pfl_push_number(L, pair.x);
    lua_rawseti(L, -2, 1);
    pfl_push_number(L, pair.y);
    lua_rawseti(L, -2, 2);
    lua_setfield(L, -2, key);
}

static int get_layout(lua_State *L) {
    pfl_check_no_options(L, 2);
    const pf_layout *layout = check_layout(L);
    lua_newtable(L);
    set_pair(L, "cellSize", layout->cell_size);
    set_pair(L, "origin", layout->origin);
    lua_pushboolean(L, layout->isometric);
    lua_setfield(L, -2, "isometric");
    if (layout->lattice == PF_SQUARE) return 1;
    lua_pushstring(L, HEX_NAMES[layout->lattice - PF_ODD_R]);
    lua_setfield(L, -2, "hex");
    pfl_push_number(L, layout->hex_side);
    lua_setfield(L, -2, "hexSide");
    return 1;
}

const luaL_Reg pfl_layout_methods[] = {
    {"toCell", to_cell}, {"toWorld", to_world}, {"getLayout", get_layout}, {NULL, NULL}};
