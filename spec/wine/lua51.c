// A lua51.dll for wine, where no package offers a Lua built for Windows. It hands the Windows
// binary's calls to the Linux Lua 5.1 in the same process, across the two calling conventions.
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <lauxlib.h>
#include <lualib.h>

#ifdef __x86_64__
#define WINDOWS __attribute__((ms_abi))
#define SYSTEM WINDOWS
#define ARCH "x64"
#define windows_va_list __builtin_ms_va_list
#define windows_va_start __builtin_ms_va_start
#else
#define WINDOWS __attribute__((force_align_arg_pointer))
#define SYSTEM __attribute__((stdcall))
#define ARCH "x86"
#define windows_va_list va_list
#define windows_va_start va_start
#endif

typedef WINDOWS int WindowsFunction(lua_State *);
SYSTEM void *LoadLibraryA(const char *path);
SYSTEM void *GetProcAddress(void *library, const char *name);

// Most functions take and return only integers and pointers. lua.sh lists those in forwarded.h.
typedef intptr_t Word;
#define FORWARD(name)                                                                              \
    WINDOWS Word win_##name(Word a, Word b, Word c, Word d, Word e, Word f) {                      \
        Word (*volatile function)(Word, Word, Word, Word, Word, Word) = (void *)name;              \
        return function(a, b, c, d, e, f);                                                         \
    }
#include "forwarded.h"

WINDOWS void win_lua_pushnumber(lua_State *L, double number) { lua_pushnumber(L, number); }
WINDOWS double win_lua_tonumber(lua_State *L, int index) { return lua_tonumber(L, index); }
WINDOWS double win_luaL_checknumber(lua_State *L, int index) { return luaL_checknumber(L, index); }

// The Windows function rides as its closure's last upvalue.
static int call_windows(lua_State *L) {
    int last = 1;
    while (!lua_isnone(L, lua_upvalueindex(last + 1))) last++;
    return ((WindowsFunction *)lua_touserdata(L, lua_upvalueindex(last)))(L);
}

WINDOWS void win_lua_pushcclosure(lua_State *L, WindowsFunction *function, int upvalues) {
    lua_pushlightuserdata(L, function);
    lua_pushcclosure(L, call_windows, upvalues + 1);
}

WINDOWS int win_lua_cpcall(lua_State *L, WindowsFunction *function, void *argument) {
    win_lua_pushcclosure(L, function, 0);
    lua_pushlightuserdata(L, argument);
    return lua_pcall(L, 1, 0, 0);
}

static WINDOWS void *allocate(void *L, void *block, size_t old_size, size_t size) {
    void *context;
    lua_Alloc linux_allocate = lua_getallocf(L, &context);
    return linux_allocate(context, block, old_size, size);
}

static lua_State *main_state;

WINDOWS void *win_lua_getallocf(lua_State *L, void **context) {
    (void)L;
    *context = main_state;
    return allocate;
}

// Variable arguments on Windows lie in a row, where 64-bit Linux sorts them by type.
WINDOWS const char *win_lua_pushvfstring(lua_State *L, const char *format, const Word *argument) {
    lua_pushliteral(L, "");
    for (; *format; format++) {
        if (*format != '%' || *++format == '%') {
            lua_pushlstring(L, format, 1);
        } else if (*format == 'f') {
            lua_pushnumber(L, *(const double *)argument);
            argument += sizeof(double) / sizeof(Word);
        } else {
            lua_pushfstring(L, (char[]){'%', *format, 0}, *argument++);
        }
        lua_concat(L, 2);
    }
    return lua_tostring(L, -1);
}

WINDOWS const char *win_lua_pushfstring(lua_State *L, const char *format, ...) {
    windows_va_list arguments;
    windows_va_start(arguments, format);
    return win_lua_pushvfstring(L, format, (const Word *)arguments);
}

WINDOWS int win_luaL_error(lua_State *L, const char *format, ...) {
    windows_va_list arguments;
    windows_va_start(arguments, format);
    win_lua_pushvfstring(L, format, (const Word *)arguments);
    return lua_error(L);
}

static int loadlib(lua_State *L) {
    void *entry = GetProcAddress(LoadLibraryA(lua_tostring(L, 1)), lua_tostring(L, 2));
    if (!entry) return luaL_error(L, "cannot load %s", lua_tostring(L, 1));
    win_lua_pushcclosure(L, entry, 0);
    return 1;
}

// rundll32's entry point: runs a script, with the bundle's loader told that this is Windows.
WINDOWS void win_run(void *window, void *instance, const char *script) {
    (void)window;
    (void)instance;
    lua_State *L = main_state = luaL_newstate();
    luaL_openlibs(L);
    lua_register(L, "loadlib", loadlib);
    int failed =
        luaL_dostring(L, "package.loadlib, jit = loadlib, {os = 'Windows', arch = '" ARCH "'}") ||
        luaL_dofile(L, script);
    if (failed) fprintf(stderr, "%s\n", lua_tostring(L, -1));
    lua_close(L);
    exit(failed);
}
