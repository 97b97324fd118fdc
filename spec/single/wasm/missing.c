// The functions of Lua's C API that wasmoon does not export, since they take variable arguments.
#include <stdarg.h>
#include <stdio.h>

#include <lauxlib.h>

const char *lua_pushvfstring(lua_State *L, const char *format, va_list arguments) {
    lua_pushliteral(L, "");
    for (; *format; format++) {
        char text[32];
        if (*format != '%' || *++format == '%') {
            lua_pushlstring(L, format, 1);
        } else if (*format == 's') {
            lua_pushstring(L, va_arg(arguments, const char *));
        } else if (*format == 'f') {
            lua_pushnumber(L, va_arg(arguments, double));
        } else {
            // The rest, %c, %d and %p, are one word each in WebAssembly.
            snprintf(text, sizeof text, (char[]){'%', *format, 0}, va_arg(arguments, int));
            lua_pushstring(L, text);
        }
        lua_concat(L, 2);
    }
    return lua_tostring(L, -1);
}

const char *lua_pushfstring(lua_State *L, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = lua_pushvfstring(L, format, arguments);
    va_end(arguments);
    return text;
}

int lua_gc(lua_State *L, int what, ...) {
    static const char *const options[] = {[LUA_GCCOLLECT] = "collect",
                                          [LUA_GCCOUNT] = "count",
                                          [LUA_GCSTEP] = "step",
                                          [LUA_GCISRUNNING] = "isrunning"};
    va_list arguments;
    va_start(arguments, what);
    lua_getglobal(L, "collectgarbage");
    lua_pushstring(L, options[what]);
    lua_pushinteger(L, va_arg(arguments, int));
    va_end(arguments);
    lua_call(L, 2, 1);
    int result = lua_isboolean(L, -1) ? lua_toboolean(L, -1) : (int)lua_tonumber(L, -1);
    lua_pop(L, 1);
    return result;
}
