/* Grids and profiles as Lua sees them. */
#ifndef PFL_GRID_H
#define PFL_GRID_H

#include "binding/object.h"
#include "core/layout.h"

typedef struct {
    pfl_object object; /* a pf_grid */
    pf_layout layout;  /* still there after release */
    bool is_profile;
} pfl_grid;

static inline pf_grid *pfl_check_grid(lua_State *L, int index) {
    return pfl_check(L, index, PFL_GRID);
}

/* For a call that takes its native pointer later, with pfl_grid_now. */
static inline pfl_grid *pfl_check_grid_object(lua_State *L, int index) {
    pfl_grid *grid = pfl_test(L, index, PFL_GRID);
    pfl_native(L, index, PFL_GRID, (pfl_object *)grid);
    return grid;
}
static inline pf_grid *pfl_grid_now(lua_State *L, int index, const pfl_grid *grid) {
    return pfl_native(L, index, PFL_GRID, &grid->object);
}

/* With the module's table on top. */
void pfl_open_grid(lua_State *L);

#endif
