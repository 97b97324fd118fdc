#include "binding/object.h"

#include <string.h>

#include "binding/check.h"
#include "binding/collector.h"

static const char *const TYPE_NAMES[] = {
    [PFL_GRID] = "grid",   [PFL_PATH] = "path",   [PFL_SEARCH] = "search", [PFL_FIELD] = "field",
    [PFL_RANGE] = "range", [PFL_AGENT] = "agent", [PFL_CROWD] = "crowd",   [PFL_ROUTE] = "route",
    [PFL_MOVER] = "mover", [PFL_SWARM] = "swarm", [PFL_CELLS] = "set",     [PFL_LOOP] = "loop",
};

void pfl_push_closure(lua_State *L, lua_CFunction function, int count) {
    luaL_checkstack(L, PFL_UPVALUES + count, NULL);
    const int first = lua_gettop(L) - count + 1;
    for (int i = 1; i <= PFL_UPVALUES; i++) lua_pushvalue(L, lua_upvalueindex(i));
    for (int i = 0; i < count; i++) lua_pushvalue(L, first + i);
    lua_pushcclosure(L, function, PFL_UPVALUES + count);
    lua_insert(L, first);
    lua_settop(L, first);
}

void pfl_push_function(lua_State *L, lua_CFunction function) { pfl_push_closure(L, function, 0); }

void pfl_set_functions(lua_State *L, const luaL_Reg *functions) {
    for (; functions && functions->name; functions++) {
        pfl_push_function(L, functions->func);
        lua_setfield(L, -2, functions->name);
    }
}

void pfl_raise_unusable(lua_State *L, int index, pfl_type type) {
    const char *name = TYPE_NAMES[type];
    if (pfl_test(L, index, type)) pfl_raise(L, "this %s has been released", name);
    pfl_raise(L, "%s %s was expected, got %s%s", type == PFL_AGENT ? "an" : "a", name,
              pfl_show(L, index), index == 1 ? " (methods take a colon, functions a dot)" : "");
}

void *pfl_new_object(lua_State *L, pfl_type type, size_t size, void (*free)(void *), int maker) {
    maker = lua_absindex(L, maker);
    pfl_object *object = memset(lua_newuserdata(L, size), 0, size);
    object->free = free;
    lua_createtable(L, 1, 0);
    if (type == PFL_GRID) {
        lua_pushvalue(L, -2);
    } else {
        pfl_push_grid_of(L, maker);
    }
    lua_rawseti(L, -2, PFL_GRID_SLOT);
    lua_setuservalue(L, -2);
    lua_pushvalue(L, lua_upvalueindex((int)type));
    lua_setmetatable(L, -2);
    return object;
}

void pfl_adopt(lua_State *L, pfl_object *object, void *native) {
    if (!native) pfl_raise_no_memory(L);
    object->native = native;
    pfl_account(L);
}

void pfl_release(pfl_object *object) {
    void *native = object->native;
    object->native = NULL;
    if (native) object->free(native);
}

void pfl_release_early(lua_State *L, pfl_object *object) {
    void *native = object->native;
    object->native = NULL;
    if (native) pfl_free_with_credit(L, object->free, native);
}

void pfl_push_slot(lua_State *L, int index, int slot) {
    lua_getuservalue(L, index);
    lua_rawgeti(L, -1, slot);
    lua_replace(L, -2);
}

void pfl_set_slot(lua_State *L, int index, int slot) {
    lua_getuservalue(L, index);
    lua_insert(L, -2);
    lua_rawseti(L, -2, slot);
    lua_pop(L, 1);
}

void pfl_push_grid_of(lua_State *L, int index) { pfl_push_slot(L, index, PFL_GRID_SLOT); }

/* What every type's closures below keep as their own upvalue. */
typedef struct {
    pfl_type type;
    lua_CFunction member, describe;
    void (*before_release)(lua_State *L, int index, void *native);
} type_record;

static const type_record *own_type(lua_State *L) { return lua_touserdata(L, PFL_OWN_UPVALUE(1)); }

static void *check_self(lua_State *L) {
    void *self = pfl_test(L, 1, own_type(L)->type);
    if (!self) pfl_raise_unusable(L, 1, own_type(L)->type);
    return self;
}

static pfl_object *begin_release(lua_State *L) {
    pfl_object *self = check_self(L);
    if (self->native && own_type(L)->before_release)
        own_type(L)->before_release(L, 1, self->native);
    return self;
}

static int finalize(lua_State *L) {
    pfl_release(begin_release(L));
    return 0;
}

static int release(lua_State *L) {
    pfl_release_early(L, begin_release(L));
    return 0;
}

/* The metamethod __close is given an error, which may be a table. */
static int release_method(lua_State *L) {
    pfl_check_no_options(L, 2);
    return release(L);
}

static int to_string(lua_State *L) {
    const type_record *record = own_type(L);
    const pfl_object *self = check_self(L);
    if (!pfl_is_plain(record->type) && !self->native) {
        lua_pushliteral(L, "released");
    } else {
        record->describe(L);
    }
    lua_pushfstring(L, "pathfind.%s (%s)", TYPE_NAMES[record->type], lua_tostring(L, -1));
    return 1;
}

/* Its second own upvalue is the table of methods. */
static int look_up(lua_State *L) {
    lua_pushvalue(L, 2);
    if (pfl_rawget(L, PFL_OWN_UPVALUE(2)) != LUA_TNIL) return 1;
    return own_type(L)->member(L);
}

static void set_typed(lua_State *L, int record, int table, const char *name, lua_CFunction f) {
    lua_pushvalue(L, record);
    pfl_push_closure(L, f, 1);
    lua_setfield(L, table, name);
}

void pfl_define(lua_State *L, pfl_type type, const pfl_class *class) {
    const int record = lua_gettop(L) + 1, metatable = record + 1, methods = record + 2;
    *(type_record *)lua_newuserdata(L, sizeof(type_record)) =
        (type_record){type, class->member, class->describe, class->before_release};
    lua_pushvalue(L, lua_upvalueindex((int)type));
    lua_newtable(L);

    lua_pushfstring(L, "pathfind.%s", TYPE_NAMES[type]);
    lua_setfield(L, metatable, "__name");
    set_typed(L, record, metatable, "__tostring", to_string);
    if (!pfl_is_plain(type)) {
        set_typed(L, record, methods, "release", release_method);
        set_typed(L, record, metatable, "__close", release);
        set_typed(L, record, metatable, "__gc", finalize);
    }
    pfl_set_functions(L, class->methods);
    lua_pushvalue(L, methods);
    lua_setfield(L, metatable, "methods");
    if (class->member) {
        lua_pushvalue(L, record);
        lua_pushvalue(L, methods);
        pfl_push_closure(L, look_up, 2);
    }
    lua_setfield(L, metatable, "__index");
    lua_settop(L, metatable);
    pfl_set_functions(L, class->metamethods);
    lua_settop(L, record - 1);
}
