/* require "spec.support.sandbox" gives run(script, argument). It runs a script in a Lua state of
 * its own, closes that, and returns the script's error or false, and the bytes left allocated.
 *
 * The script gets a table `heap` and the argument, a string:
 *     heap.fail(n, lasting)  has the nth allocation from now fail; if `lasting`, all later ones too
 *     heap.mend()            ends that, and tells whether any did fail
 *     heap.peak()            the most bytes held at once since it was last asked
 */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include <lauxlib.h>
#include <lualib.h>

typedef struct {
    size_t bytes, peak;
    lua_Integer countdown; /* 0 when no failure is due */
    bool lasting, failed;
} heap;

static bool must_fail(heap *memory) {
    if (memory->countdown == 0) return false;
    if (memory->countdown > 1) {
        memory->countdown--;
        return false;
    }
    memory->countdown = memory->lasting ? 1 : 0;
    memory->failed = true;
    return true;
}

/* Blocks always move, and are scribbled on when new and when freed, so that a stale pointer or an
 * unset byte shows without a sanitizer. The pointer is volatile, or the compiler drops the last. */
static void *(*volatile const scribble)(void *, int, size_t) = memset;

static void *resize(void *context, void *block, size_t old_size, size_t size) {
    heap *memory = context;
    if (!block) old_size = 0;
    if (size > old_size && must_fail(memory)) return NULL;
    void *moved = NULL;
    if (size > 0) {
        moved = malloc(size);
        if (!moved) return NULL;
        scribble(moved, 0xA5, size);
        if (block) memcpy(moved, block, old_size < size ? old_size : size);
    }
    if (block) scribble(block, 0xDD, old_size);
    free(block);
    memory->bytes += size - old_size;
    if (memory->bytes > memory->peak) memory->peak = memory->bytes;
    return moved;
}

static heap *heap_of(lua_State *L) {
    void *context = NULL;
    lua_getallocf(L, &context);
    return context;
}

static int heap_fail(lua_State *L) {
    heap *memory = heap_of(L);
    memory->lasting = lua_toboolean(L, 2);
    memory->failed = false;
    memory->countdown = luaL_checkinteger(L, 1);
    return 0;
}

static int heap_mend(lua_State *L) {
    heap_of(L)->countdown = 0;
    lua_pushboolean(L, heap_of(L)->failed);
    return 1;
}

static int heap_peak(lua_State *L) {
    heap *memory = heap_of(L);
    lua_pushnumber(L, (lua_Number)memory->peak);
    memory->peak = memory->bytes;
    return 1;
}

static void set_function(lua_State *L, const char *name, lua_CFunction function) {
    lua_pushcfunction(L, function);
    lua_setfield(L, -2, name);
}

static bool run_script(lua_State *L, const char *script, const char *argument) {
    luaL_openlibs(L);
    if (luaL_loadfile(L, script) != 0) return false;
    lua_newtable(L);
    set_function(L, "fail", heap_fail);
    set_function(L, "mend", heap_mend);
    set_function(L, "peak", heap_peak);
    lua_pushstring(L, argument);
    return lua_pcall(L, 2, 0, 0) == 0;
}

static int run(lua_State *L) {
    const char *script = luaL_checkstring(L, 1);
    const char *argument = luaL_checkstring(L, 2);
    heap memory = {0};
#if LUA_VERSION_NUM >= 505
    lua_State *inner = lua_newstate(resize, &memory, 0);
#else
    lua_State *inner = lua_newstate(resize, &memory);
#endif
    if (!inner) return luaL_error(L, "this Lua cannot make a state with an allocator of its own");
    if (run_script(inner, script, argument)) {
        lua_pushboolean(L, false);
    } else {
        lua_pushstring(L, lua_tostring(inner, -1));
    }
    lua_close(inner);
    lua_pushnumber(L, (lua_Number)memory.bytes);
    return 2;
}

int luaopen_spec_support_sandbox(lua_State *L) {
    lua_pushcfunction(L, run);
    return 1;
}
