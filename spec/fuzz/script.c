// Hands the fuzzer's bytes, as a string, to the function that the Lua file $FUZZ_SCRIPT returns.
#include <stdint.h>
#include <stdlib.h>

#include <lauxlib.h>
#include <lualib.h>

#include "pathfind.h"

static void abort_if(lua_State *L, int failed) {
    if (!failed) return;
    fprintf(stderr, "%s\n", lua_tostring(L, -1));
    abort();
}

// A state for each input makes every failure repeatable, and closing it shows leaks.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    luaL_requiref(L, "pathfind", luaopen_pathfind, 0);
    abort_if(L, luaL_dofile(L, getenv("FUZZ_SCRIPT")));
    lua_pushlstring(L, (const char *)bytes, size);
    abort_if(L, lua_pcall(L, 1, 0, 0));
    lua_close(L);
    return 0;
}
