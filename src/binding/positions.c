#include "binding/positions.h"

#include "binding/check.h"
#include "binding/mover_object.h"
#include "core/graph/circle.h"

pf_vector pfl_check_offset(lua_State *L, int *index, const char *name) {
    int type = lua_type(L, *index);
    if (type == LUA_TNUMBER && lua_type(L, *index + 1) == LUA_TNUMBER) {
        pf_vector position = {lua_tonumber(L, *index), lua_tonumber(L, *index + 1)};
        if (isfinite(position.x) && isfinite(position.y)) return *index += 2, position;
    }
    /* An agent would pass for its cell, which is in other units. */
    if (type != LUA_TNUMBER && type != LUA_TTABLE)
        pfl_raise_bad(L, *index, name, "two numbers or a table {x, y}");
    return pfl_check_vector(L, index, name);
}

pf_vector pfl_check_position(lua_State *L, int *index, const char *name) {
    if (!pfl_test(L, *index, PFL_MOVER)) return pfl_check_offset(L, index, name);
    return pfl_mover_position(pfl_check_object(L, (*index)++, PFL_MOVER));
}

double pfl_check_radius(lua_State *L, int index, const pf_layout *layout) {
    double scale = pf_world_scale(layout), radius = pfl_check_amount(L, index, "radius") / scale;
    if (radius > PF_MAX_RADIUS + PF_SLOP) {
        const char *given = pfl_show(L, index);
        pfl_raise(L, "radius must be at most 8 cells, which is %s, got %s",
                  pfl_show_number(L, PF_MAX_RADIUS * scale), given);
    }
    return pf_lesser(radius, PF_MAX_RADIUS);
}

void pfl_check_squares(lua_State *L, const pf_layout *layout, const char *call) {
    if (layout->lattice != PF_SQUARE)
        pfl_raise(L, "%s needs square or isometric cells, got a hex grid", call);
}
