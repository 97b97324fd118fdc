/* Cells, from Lua and back. Coordinates are kept within PF_MAX_COORDINATE. */
#ifndef PFL_CELLS_H
#define PFL_CELLS_H

#include "binding/compat.h"
#include "core/geom/layout.h"

/* Reads `x, y`, a table or an agent at `*index`, and moves that past it. */
pf_point pfl_check_cell(lua_State *L, int *index, const char *name);

/* The same for the last argument of a call that takes no options. */
pf_point pfl_check_last_cell(lua_State *L, int index, const char *name);

/* As pfl_check_cell, but for any finite numbers. */
pf_vector pfl_check_vector(lua_State *L, int *index, const char *name);

/* Raises unless the cell is on the map. */
void pfl_check_inside(lua_State *L, const pf_shape *shape, pf_point at);

/* A table or an agent that errors call "list[entry]". */
pf_point pfl_check_entry(lua_State *L, int index, const char *list, int entry);

static inline int pfl_push_nil(lua_State *L) {
    lua_pushnil(L);
    return 1;
}

/* Pushes x and y, and returns 2. */
static inline int pfl_push_cell(lua_State *L, pf_point at) {
    lua_pushinteger(L, at.x);
    lua_pushinteger(L, at.y);
    return 2;
}

/* Pushes a cost or a position: as an integer if it is whole, so that it prints alike everywhere. */
static inline void pfl_push_number(lua_State *L, double number) {
#if LUA_VERSION_NUM >= 503
    if (number > -1e15 && number < 1e15 && number == (double)(lua_Integer)number) {
        lua_pushinteger(L, (lua_Integer)number);
        return;
    }
#endif
    lua_pushnumber(L, number + 0.0); /* the sum turns -0 into 0 */
}

/* Pushes a cost as users count it, or nil for PF_NO_COST, and returns 1. */
static inline int pfl_push_cost(lua_State *L, pf_cost cost, pf_cost one) {
    if (cost == PF_NO_COST) return pfl_push_nil(L);
    pfl_push_number(L, pf_cost_value(cost, one));
    return 1;
}

/* Pushes the table at `into`, or a new one if that is nil or none, to take `length` values. A
 * given table loses its entries past those. */
void pfl_push_array(lua_State *L, int into, size_t length);

#endif
