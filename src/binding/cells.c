#include "binding/cells.h"

#include <math.h>

#include "binding/check.h"
#include "binding/object.h"
#include "core/swarm/mover.h"

/* What errors call a cell: "goal", or "avoid[3]" for an entry of a list. */
typedef struct {
    const char *name;
    int entry;
} label;

static const char *show_label(lua_State *L, label of) {
    return of.entry ? lua_pushfstring(L, "%s[%d]", of.name, of.entry) : of.name;
}

static _Noreturn void raise_coordinate(lua_State *L, int index, label of, char axis, bool whole) {
    bool fraction = lua_type(L, index) == LUA_TNUMBER && isfinite(lua_tonumber(L, index));
    const char *value = pfl_show(L, index);
    pfl_raise(L, "%c of %s must be a %s number, got %s%s", axis, show_label(L, of),
              whole ? "whole" : "finite", value,
              fraction ? " (for pixels use grid:toCell, for an agent agent:getCell)" : "");
}

static double check_coordinate(lua_State *L, int index, label of, char axis, bool whole) {
    double number = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : (double)NAN;
    if (!isfinite(number) || (whole && number != floor(number)))
        raise_coordinate(L, index, of, axis, whole);
    return number;
}

/* A table, an agent or a mover. A table may inherit x and y, as a game's objects often do. */
static pf_vector check_single(lua_State *L, int index, label of, bool whole) {
    if (!lua_istable(L, index)) {
        const pfl_object *agent = pfl_test(L, index, PFL_AGENT);
        if (agent)
            return pf_vector_of(((const pf_agent *)pfl_native(L, index, PFL_AGENT, agent))->cell);
        if (pfl_test(L, index, PFL_MOVER)) {
            const pf_mover *mover = pfl_check(L, index, PFL_MOVER);
            return pf_vector_of(pf_cell_holding(mover->body->at));
        }
        const char *value = pfl_show(L, index);
        pfl_raise(L, "%s must be %s, got %s", show_label(L, of),
                  of.entry ? "a cell, as in {{1, 2}, {x = 3, y = 4}, agent}"
                           : "two numbers, a table {x, y} or an agent",
                  value);
    }
    if (pfl_rawgeti(L, index, 1) == LUA_TNUMBER) {
        lua_rawgeti(L, index, 2);
    } else {
        lua_getfield(L, index, "x");
        if (!lua_isnil(L, -1))
            lua_replace(L, -2);
        else
            lua_pop(L, 1);
        lua_getfield(L, index, "y");
    }
    double x = check_coordinate(L, -2, of, 'x', whole), y = check_coordinate(L, -1, of, 'y', whole);
    lua_pop(L, 2);
    return (pf_vector){x, y};
}

static pf_vector check_pair(lua_State *L, int *index, const char *name, bool whole) {
    const label of = {name, 0};
    int at = *index, type = lua_type(L, at);
    if (type != LUA_TNUMBER && type != LUA_TSTRING) return check_single(L, (*index)++, of, whole);
    *index += 2;
    double x = check_coordinate(L, at, of, 'x', whole);
    return (pf_vector){x, check_coordinate(L, at + 1, of, 'y', whole)};
}

static pf_point to_point(pf_vector whole) {
    return (pf_point){pf_clamp_coordinate(whole.x), pf_clamp_coordinate(whole.y)};
}

PF_INLINE bool is_plain_coordinate(lua_State *L, int index, int32_t *coordinate) {
    if (lua_type(L, index) != LUA_TNUMBER) return false;
    double number = lua_tonumber(L, index);
    return fabs(number) <= PF_MAX_COORDINATE && (*coordinate = (int32_t)number) == number;
}

pf_point pfl_check_cell(lua_State *L, int *index, const char *name) {
    pf_point at;
    if (is_plain_coordinate(L, *index, &at.x) && is_plain_coordinate(L, *index + 1, &at.y)) {
        *index += 2;
        return at;
    }
    return to_point(check_pair(L, index, name, true));
}

pf_point pfl_check_last_cell(lua_State *L, int index, const char *name) {
    pf_point at = pfl_check_cell(L, &index, name);
    pfl_check_no_options(L, index);
    return at;
}

pf_vector pfl_check_vector(lua_State *L, int *index, const char *name) {
    return check_pair(L, index, name, false);
}

void pfl_check_inside(lua_State *L, const pf_shape *shape, pf_point at) {
    if (!pf_inside(shape, at))
        pfl_raise(L, "cell (%d, %d) is outside the map, which runs from (1, 1) to (%d, %d)", at.x,
                  at.y, shape->width, shape->height);
}

pf_point pfl_check_entry(lua_State *L, int index, const char *list, int entry) {
    return to_point(check_single(L, index, (label){list, entry}, true));
}

void pfl_push_array(lua_State *L, int into, size_t length) {
    if (lua_isnoneornil(L, into)) {
        lua_createtable(L, (int)length, 0);
        return;
    }
    if (!lua_istable(L, into)) pfl_raise_bad(L, into, "into", "a table");
    lua_pushvalue(L, into);
    for (size_t i = lua_rawlen(L, -1); i > length; i--) {
        lua_pushnil(L);
        lua_rawseti(L, -2, (int)i);
    }
}
