#include "binding/check.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void pfl_raise(lua_State *L, const char *format, ...) {
    luaL_checkstack(L, 4, NULL);
    luaL_where(L, 1);
    lua_pushliteral(L, "pathfind: ");
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(L, format, arguments);
    va_end(arguments);
    lua_concat(L, 3);
    lua_error(L);
    abort(); /* lua_error does not return, but is not declared so */
}

void pfl_raise_bad(lua_State *L, int index, const char *name, const char *allowed) {
    pfl_raise(L, "%s must be %s, got %s", name, allowed, pfl_show(L, index));
}

void pfl_raise_no_memory(lua_State *L) { pfl_raise(L, "not enough memory"); }

const char *pfl_show_number(lua_State *L, double number) {
    if (isnan(number)) return lua_pushfstring(L, "NaN");
    if (isinf(number)) return lua_pushfstring(L, number > 0 ? "inf" : "-inf");
    char text[32];
    (void)snprintf(text, sizeof text, "%.14g", number + 0.0);
    /* A fraction must not look whole: "must be a whole number, got 3". */
    if (number != floor(number) && !strpbrk(text, ".,e"))
        (void)snprintf(text, sizeof text, "%.17g", number);
    return lua_pushfstring(L, "%s", text);
}

int pfl_push_count(lua_State *L, size_t count, const char *noun) {
    lua_pushfstring(L, "%d %s%s", (int)count, noun, count == 1 ? "" : "s");
    return 1;
}

static const char *show_string(lua_State *L, const char *text, size_t length) {
    enum { MOST = 40 };
    char shown[(MOST + 4) * 4 + 1];
    size_t used = 0, i = 0;
    for (; i < length && (i < MOST || (i < MOST + 3 && (text[i] & 0xC0) == 0x80)); i++) {
        unsigned char byte = (unsigned char)text[i];
        const char *format = byte < ' ' || byte == 127 ? "\\%03d" : "%c";
        used += (size_t)snprintf(shown + used, sizeof shown - used, format, byte);
    }
    shown[used] = '\0';
    return lua_pushfstring(L, "\"%s%s\"", shown, i < length ? "..." : "");
}

const char *pfl_show(lua_State *L, int index) {
    luaL_checkstack(L, 4, NULL);
    int type = lua_type(L, index);
    if (type == LUA_TNUMBER) return pfl_show_number(L, lua_tonumber(L, index));
    if (type == LUA_TBOOLEAN) return lua_pushfstring(L, lua_toboolean(L, index) ? "true" : "false");
    if (type == LUA_TNIL || type == LUA_TNONE) return lua_pushfstring(L, "nil");
    if (type == LUA_TSTRING) return show_string(L, lua_tostring(L, index), lua_rawlen(L, index));
    if (type == LUA_TUSERDATA && luaL_getmetafield(L, index, "__name")) {
        const char *name = pfl_to_name(L, -1);
        if (name && strstr(name, "pathfind.") == name) return name;
        lua_pop(L, 1);
    }
    return lua_pushfstring(L, "a %s", lua_typename(L, type));
}

static double to_number(lua_State *L, int index) {
    return lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : (double)NAN;
}

double pfl_check_number(lua_State *L, int index, const char *name, double low, double high,
                        const char *allowed) {
    double number = to_number(L, index);
    if (!(number >= low && number <= high)) pfl_raise_bad(L, index, name, allowed);
    return number;
}

double pfl_check_finite(lua_State *L, int index, const char *name) {
    return pfl_check_number(L, index, name, -DBL_MAX, DBL_MAX, "a finite number");
}

double pfl_check_amount(lua_State *L, int index, const char *name) {
    return pfl_check_number(L, index, name, 0, DBL_MAX, "a finite number, 0 or more");
}

double pfl_check_budget(lua_State *L, int index, const char *name) {
    return pfl_check_number(L, index, name, 0, INFINITY, "a number, 0 or more");
}

int32_t pfl_check_whole(lua_State *L, int index, const char *name, int32_t low, int32_t high) {
    double number = to_number(L, index);
    if (number >= low && number <= high && number == (int32_t)number) return (int32_t)number;
    pfl_raise(L, "%s must be a whole number from %d to %d, got %s", name, low, high,
              pfl_show(L, index));
}

size_t pfl_optional_count(lua_State *L, int index, const char *name, int32_t low) {
    if (lua_isnoneornil(L, index)) return SIZE_MAX;
    double number = to_number(L, index);
    if (!(number >= low && number == floor(number)))
        pfl_raise(L, "%s must be a whole number, %d or more, got %s", name, low,
                  pfl_show(L, index));
    return number < (double)SIZE_MAX ? (size_t)number : SIZE_MAX;
}

bool pfl_check_flag(lua_State *L, int index, const char *name) {
    if (!lua_isboolean(L, index)) pfl_raise_bad(L, index, name, "true or false");
    return lua_toboolean(L, index);
}

const char *pfl_to_name(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TSTRING) return NULL;
    size_t length;
    const char *name = lua_tolstring(L, index, &length);
    return strlen(name) == length ? name : NULL;
}

int pfl_find_choice(lua_State *L, int index, const char *const *choices) {
    const char *name = pfl_to_name(L, index);
    for (int i = 0; name && choices[i]; i++)
        if (name[0] == choices[i][0] && strcmp(name, choices[i]) == 0) return i;
    return -1;
}

const char *pfl_show_choices(lua_State *L, const char *const *choices) {
    lua_pushfstring(L, "\"%s\"", choices[0]);
    while (*++choices) {
        lua_pushfstring(L, "%s\"%s\"", choices[1] ? ", " : " or ", *choices);
        lua_concat(L, 2);
    }
    return lua_tostring(L, -1);
}

int pfl_check_choice(lua_State *L, int index, const char *name, const char *const *choices) {
    int choice = pfl_find_choice(L, index, choices);
    if (choice >= 0) return choice;
    index = lua_absindex(L, index);
    pfl_raise_bad(L, index, name, pfl_show_choices(L, choices));
}

size_t pfl_check_list(lua_State *L, int index, const char *name, const char *allowed) {
    if (!lua_istable(L, index)) pfl_raise_bad(L, index, name, allowed);
    index = lua_absindex(L, index);
    size_t length = 0;
    double last = 0;
    bool has_names = false;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        double key = to_number(L, -2);
        if (isnan(key)) {
            has_names = true;
        } else if (key < 1 || key != floor(key)) {
            pfl_raise(L, "%s has an entry at index %s, but lists count 1, 2, 3", name,
                      pfl_show(L, -2));
        } else {
            length++;
            last = key > last ? key : last;
        }
    }
    if (has_names && length == 0)
        pfl_raise(L, "%s must be %s, got a table with only named keys", name, allowed);
    if (last == (double)length) return length;

    int hole = 1;
    while (pfl_rawgeti(L, index, hole) != LUA_TNIL) lua_pop(L, 1), hole++;
    pfl_raise(L, "%s has a hole: entry %d is nil", name, hole);
}

bool pfl_check_index(lua_State *L, size_t count, size_t *index) {
    double i = pfl_check_finite(L, 2, "i");
    pfl_check_no_options(L, 3);
    if (i != floor(i)) pfl_raise_bad(L, 2, "i", "a whole number");
    if (i < 1 || i > (double)count) return false;
    *index = (size_t)i - 1;
    return true;
}

int pfl_push_failure(lua_State *L, pf_status status) {
    static const char *const reasons[] = {
        [PF_OUTSIDE] = "outside", [PF_BLOCKED] = "blocked",   [PF_UNREACHABLE] = "unreachable",
        [PF_LIMIT] = "limit",     [PF_OCCUPIED] = "occupied", [PF_UNFINISHED] = "searching",
    };
    lua_pushnil(L);
    lua_pushstring(L, reasons[pfl_check_status(L, status)]);
    return 2;
}
