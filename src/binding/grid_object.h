/* The userdata of a grid or profile, for every file that takes one as an argument. */
#ifndef PFL_GRID_OBJECT_H
#define PFL_GRID_OBJECT_H

#include "binding/cells.h"
#include "binding/object.h"
#include "core/geom/layout.h"

typedef struct {
    pfl_object object; /* a pf_grid */
    pf_layout layout;  /* this and the size are still there after release */
    pf_point size;
    bool is_profile;
} pfl_grid;

void pfl_free_grid(void *grid);

static inline pf_grid *pfl_check_grid(lua_State *L, int index) {
    return pfl_check(L, index, PFL_GRID);
}

/* For a call that takes its native pointer later, with pfl_grid_now. */
static inline pfl_grid *pfl_check_grid_object(lua_State *L, int index) {
    return pfl_check_object(L, index, PFL_GRID);
}
static inline pf_grid *pfl_grid_now(lua_State *L, int index, const pfl_grid *grid) {
    return pfl_native(L, index, PFL_GRID, &grid->object);
}

/* Reads (grid, cell, ...): `count` cells, and returns the index of the argument after them. */
int pfl_check_grid_cells(lua_State *L, pf_grid **grid, pf_point *cells, int count);

/* Raises unless the two cells share a border, on the map or off it. */
void pfl_check_border(lua_State *L, const pf_grid *grid, const pf_point cells[2]);

#endif
