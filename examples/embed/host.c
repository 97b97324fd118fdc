// A game that carries its own Lua, with pathfind linked in. It runs the script it is given.
#include <stdio.h>

#include <lauxlib.h>
#include <lualib.h>

#include "pathfind.h"

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: host SCRIPT\n", stderr);
        return 2;
    }
    lua_State *L = luaL_newstate();
    if (!L) return 1;
    luaL_openlibs(L);
    luaL_requiref(L, "pathfind", luaopen_pathfind, 0);
    lua_pop(L, 1);

    int failed = luaL_dofile(L, argv[1]);
    if (failed) fprintf(stderr, "%s\n", lua_tostring(L, -1));
    lua_close(L);
    return failed;
}
