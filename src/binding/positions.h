/* The arguments and results of free movement, which are in world units. */
#ifndef PFL_POSITIONS_H
#define PFL_POSITIONS_H

#include "binding/cells.h"
#include "core/geom/frame.h"

/* Reads `dx, dy` or a table at `*index`, and moves that past it. It stays in world units. */
pf_vector pfl_check_offset(lua_State *L, int *index, const char *name);

/* The same for `px, py`, a table or a mover. */
pf_vector pfl_check_position(lua_State *L, int *index, const char *name);

/* Returns it in cells. */
double pfl_check_radius(lua_State *L, int index, const pf_layout *layout);

static inline double pfl_optional_radius(lua_State *L, int index, const pf_layout *layout) {
    return lua_isnoneornil(L, index) ? 0 : pfl_check_radius(L, index, layout);
}

/* Raises on a hex grid. `call` is the name of what was called. */
void pfl_check_squares(lua_State *L, const pf_layout *layout, const char *call);

/* Pushes x and y, and returns 2. */
static inline int pfl_push_vector(lua_State *L, pf_vector vector) {
    pfl_push_number(L, vector.x);
    pfl_push_number(L, vector.y);
    return 2;
}

#endif
