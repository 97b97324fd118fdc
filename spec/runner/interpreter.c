// interpreter (-e CODE | SCRIPT [ARGUMENT...]): a Lua whose memory all comes from malloc. The stock
// LuaJIT maps its own, where AddressSanitizer would see neither overruns nor leaks.
#include <stdlib.h>
#include <string.h>

#include <lauxlib.h>
#include <lualib.h>

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    (void)context;
    (void)old_size;
    if (size > 0) return realloc(block, size);
    free(block);
    return NULL;
}

static int run_script(lua_State *L, int argc, char **argv) {
    lua_newtable(L);
    for (int i = 0; i < argc; i++) {
        lua_pushstring(L, argv[i]);
        lua_rawseti(L, -2, i - 1);
    }
    lua_setglobal(L, "arg");
    if (!lua_checkstack(L, argc) || luaL_loadfile(L, argv[1]) != 0) return 1;
    for (int i = 2; i < argc; i++) lua_pushstring(L, argv[i]);
    return lua_pcall(L, argc - 2, 0, 0) != 0;
}

int main(int argc, char **argv) {
    lua_State *L = argc > 1 ? lua_newstate(allocate, NULL) : NULL;
    if (!L) return 2;
    luaL_openlibs(L);
    int inline_code = argc == 3 && strcmp(argv[1], "-e") == 0;
    int failed = inline_code ? luaL_dostring(L, argv[2]) : run_script(L, argc, argv);
    if (failed) fprintf(stderr, "%s\n", lua_tostring(L, -1));
    lua_close(L);
    return failed;
}
