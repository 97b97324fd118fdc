/* The module's userdata types and their lifetimes.
 *
 * Any Lua allocation, and any read of a caller's table, can run Lua code that edits or releases
 * anything. So a call reads its arguments and creates its result object first, takes its native
 * pointers last, and is done with them by the time it allocates again. */
#ifndef PFL_OBJECT_H
#define PFL_OBJECT_H

#include "binding/upvalues.h"
#include "core/grid/grid.h"

/* How every userdata but a path begins. Its user value is a table of the Lua values it keeps alive:
 * entry PFL_GRID_SLOT is its grid, and the others are the type's own. */
typedef struct {
    void *native; /* NULL until made, and once released */
    void (*free)(void *native);
} pfl_object;
enum { PFL_GRID_SLOT = 1 };

/* Paths and routes are plain data, with nothing to release. */
static inline bool pfl_is_plain(pfl_type type) { return type == PFL_PATH || type == PFL_ROUTE; }

/* Only `describe` is required. All types but paths and routes get `release`, `__close` and `__gc`.
 */
typedef struct {
    const luaL_Reg *methods, *metamethods;
    lua_CFunction member;   /* (object, key), for keys that are not methods; may return nothing */
    lua_CFunction describe; /* (object): the details for tostring, unless released */
    void (*before_release)(lua_State *L, int index, void *native);
} pfl_class;

void pfl_define(lua_State *L, pfl_type type, const pfl_class *class);

/* These give functions the module's upvalues. The second sets them in the table on top. */
void pfl_push_function(lua_State *L, lua_CFunction function);
void pfl_set_functions(lua_State *L, const luaL_Reg *functions);

/* Pushes a function that also has the top `count` values, popped, as PFL_OWN_UPVALUE(1) and on. */
void pfl_push_closure(lua_State *L, lua_CFunction function, int count);
#define PFL_OWN_UPVALUE(n) lua_upvalueindex(PFL_UPVALUES + (n))

/* Pushes an object of `size` bytes, all zeros, with the grid of the object at `maker`. A grid is
 * its own grid, and ignores `maker`. */
void *pfl_new_object(lua_State *L, pfl_type type, size_t size, void (*free)(void *), int maker);

/* Gives the object what the core made for it, or raises if that is NULL. Ends in pfl_account. */
void pfl_adopt(lua_State *L, pfl_object *object, void *native);

/* Frees what the object holds, if anything. */
void pfl_release(pfl_object *object);

/* The same, where the game has spared the collector that work. */
void pfl_release_early(lua_State *L, pfl_object *object);

/* An entry of the object's user value. Setting pops the value. Neither runs Lua code. */
void pfl_push_slot(lua_State *L, int index, int slot);
void pfl_set_slot(lua_State *L, int index, int slot);

/* Pushes the grid of the object or path at `index`. */
void pfl_push_grid_of(lua_State *L, int index);

/* The userdata at `index`, released or not; NULL if it is not of that type. */
static inline void *pfl_test(lua_State *L, int index, pfl_type type) {
    void *block = lua_touserdata(L, index);
    if (!block || !lua_getmetatable(L, index)) return NULL;
    bool same = lua_rawequal(L, -1, lua_upvalueindex((int)type));
    lua_pop(L, 1);
    return same ? block : NULL;
}

_Noreturn void pfl_raise_unusable(lua_State *L, int index, pfl_type type);

/* The native part of an object. Raises on another type, and on a released object. */
static inline void *pfl_native(lua_State *L, int index, pfl_type type, const pfl_object *object) {
    if (PF_RARELY(!object || !object->native)) pfl_raise_unusable(L, index, type);
    return object->native;
}
static inline void *pfl_check(lua_State *L, int index, pfl_type type) {
    return pfl_native(L, index, type, pfl_test(L, index, type));
}

/* The userdata itself, for a call that takes the native part later, with pfl_native. */
static inline void *pfl_check_object(lua_State *L, int index, pfl_type type) {
    pfl_object *object = pfl_test(L, index, type);
    pfl_native(L, index, type, object);
    return object;
}

#endif
