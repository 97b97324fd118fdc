/* What differs between Lua 5.1, LuaJIT and 5.2 to 5.5, under 5.3's names. */
#ifndef PFL_COMPAT_H
#define PFL_COMPAT_H

#include <lauxlib.h>
#include <lua.h>

_Static_assert(sizeof(lua_Number) >= 8 && (LUA_VERSION_NUM < 503 || sizeof(lua_Integer) >= 8),
               "pathfind's costs and tile ids need 64-bit numbers: build Lua without LUA_32BITS");

#if LUA_VERSION_NUM == 501
#define lua_rawlen lua_objlen
#define lua_getuservalue lua_getfenv /* so a user value is always a table */
#define lua_setuservalue lua_setfenv
#define luaL_checkversion(L) ((void)(L))
#define lua_absindex(L, i) ((i) > 0 || (i) <= LUA_REGISTRYINDEX ? (i) : lua_gettop(L) + (i) + 1)
#endif

/* Raw reads that return the type of what they push. */
#if LUA_VERSION_NUM >= 503
#define pfl_rawget lua_rawget
#define pfl_rawgeti lua_rawgeti
#else
#define pfl_rawget(L, table) (lua_rawget(L, table), lua_type(L, -1))
#define pfl_rawgeti(L, table, i) (lua_rawgeti(L, table, i), lua_type(L, -1))
#endif

#ifndef LUA_GCISRUNNING
#define LUA_GCISRUNNING 9 /* LuaJIT's number; Lua 5.1 answers -1 */
#endif

#if LUA_VERSION_NUM >= 505
#define PFL_GC_STEP_SIZE(bytes) (bytes)
#else
#define PFL_GC_STEP_SIZE(bytes) ((int)((bytes) >> 10))
#endif

#endif
