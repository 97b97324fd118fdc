#include "binding/iterator.h"

#include "binding/exports.h"

typedef struct {
    pfl_next_item *next;
    uint64_t place;
} cursor;

static int advance(lua_State *L, int cursor_index, int subject) {
    cursor *self = lua_touserdata(L, cursor_index);
    return self->next(L, subject, &self->place);
}

static void push_cursor_and_subject(lua_State *L, pfl_next_item *next, int subject) {
    subject = lua_absindex(L, subject);
    *(cursor *)lua_newuserdata(L, sizeof(cursor)) = (cursor){next, 0};
    lua_pushvalue(L, subject);
}

#if LUA_VERSION_NUM == 501
/* LuaJIT compiles a loop for one C function, and a new C closure for each loop would make it four
 * times as slow. Lua functions share their compiled code. So here an iterator is a Lua function
 * that calls one shared C function. Its state is in its environment, since LuaJIT frees a closure
 * by the wrong size if memory runs out among its upvalues. */
enum { ITERATOR_MAKER = 1, ADVANCE }; /* in the metatable of loops */

static int advance_arguments(lua_State *L) { return advance(L, 1, 2); }

void pfl_open_iterators(lua_State *L) {
    static const char source[] = "return function() return advance(cursor, subject) end";
    if (luaL_loadbuffer(L, source, sizeof source - 1, "=iterator") != 0) lua_error(L);
    lua_rawseti(L, lua_upvalueindex(PFL_LOOP), ITERATOR_MAKER);
    pfl_push_function(L, advance_arguments);
    lua_rawseti(L, lua_upvalueindex(PFL_LOOP), ADVANCE);
}

int pfl_push_iterator(lua_State *L, pfl_next_item *next, int subject) {
    subject = lua_absindex(L, subject);
    lua_rawgeti(L, lua_upvalueindex(PFL_LOOP), ITERATOR_MAKER);
    lua_call(L, 0, 1);
    lua_createtable(L, 0, 3);
    push_cursor_and_subject(L, next, subject);
    lua_setfield(L, -3, "subject");
    lua_setfield(L, -2, "cursor");
    lua_rawgeti(L, lua_upvalueindex(PFL_LOOP), ADVANCE);
    lua_setfield(L, -2, "advance");
    lua_setfenv(L, -2);
    return 1;
}
#else
static int advance_upvalues(lua_State *L) {
    return advance(L, PFL_OWN_UPVALUE(1), PFL_OWN_UPVALUE(2));
}

void pfl_open_iterators(lua_State *L) { (void)L; }

int pfl_push_iterator(lua_State *L, pfl_next_item *next, int subject) {
    push_cursor_and_subject(L, next, subject);
    pfl_push_closure(L, advance_upvalues, 2);
    return 1;
}
#endif

int pfl_push_closing_loop(lua_State *L, pfl_next_item *next) {
    int subject = lua_gettop(L);
    pfl_push_iterator(L, next, subject);
    lua_pushnil(L);
    lua_pushnil(L);
    lua_pushvalue(L, subject);
    return 4;
}
