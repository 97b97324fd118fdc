// Plays the scripted game in four Lua states at once, each on a thread of its own.
#include <pthread.h>

#include <lauxlib.h>
#include <lualib.h>

#include "pathfind.h"

enum { THREADS = 4 };

// Returns NULL if all went well.
static void *play(void *failure) {
    lua_State *L = luaL_newstate();
    if (!L) return failure;
    luaL_openlibs(L);
    luaL_requiref(L, "pathfind", luaopen_pathfind, 0);
    int failed = luaL_dostring(L, "return dofile 'spec/determinism/game.lua'(require 'pathfind')");
    puts(lua_tostring(L, -1));
    lua_close(L);
    return failed ? failure : NULL;
}

int main(void) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        if (pthread_create(&threads[i], NULL, play, threads) != 0) return 1;
    }
    int status = 0;
    for (int i = 0; i < THREADS; i++) {
        void *failure = NULL;
        if (pthread_join(threads[i], &failure) != 0 || failure) status = 1;
    }
    return status;
}
