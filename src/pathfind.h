// pathfind for a C or C++ program that carries its own Lua. Link libpathfind.a, then:
//
//     luaL_requiref(L, "pathfind", luaopen_pathfind, 0);
//     lua_pop(L, 1);
//
// On Lua 5.1 and LuaJIT, store luaopen_pathfind in package.preload.pathfind instead.
// All memory comes from the state's allocator, and separate states share nothing.
#ifndef PATHFIND_H
#define PATHFIND_H

#if defined(PATHFIND_DLL)
#define PATHFIND_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define PATHFIND_API __attribute__((visibility("default")))
#else
#define PATHFIND_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

struct lua_State;

// Pushes the module's table and returns 1.
PATHFIND_API int luaopen_pathfind(struct lua_State *L);

#ifdef __cplusplus
}
#endif

#endif
