#include "binding/options.h"

pfl_options pfl_check_options(lua_State *L, int index, const char *const *keys) {
    int type = lua_type(L, index);
    if (type == LUA_TNONE || type == LUA_TNIL) return (pfl_options){0};
    if (type != LUA_TTABLE) pfl_raise_bad(L, index, "options", "a table");
    pfl_options options = {lua_absindex(L, index), 0};
    for (lua_pushnil(L); lua_next(L, options.index); lua_pop(L, 1)) {
        int known = pfl_find_choice(L, -2, keys);
        if (known < 0) {
            const char *key = pfl_show(L, -2);
            pfl_raise(L, "unknown option %s: it must be %s", key, pfl_show_choices(L, keys));
        }
        options.keys |= pfl_key_bit(keys[known]);
    }
    if (lua_getmetatable(L, options.index)) { /* it may inherit any option */
        lua_pop(L, 1);
        options.keys = UINT64_MAX;
    }
    return options;
}

bool pfl_has_only_keys(lua_State *L, int index, const char *const *keys) {
    if (!lua_istable(L, index)) return false;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1))
        if (pfl_find_choice(L, -2, keys) < 0) return lua_pop(L, 2), false;
    return true;
}

bool pfl_flag_option(lua_State *L, pfl_options options, const char *key, bool *value) {
    if (!pfl_push_option(L, options, key)) return false;
    *value = pfl_check_flag(L, -1, key);
    lua_pop(L, 1);
    return true;
}

bool pfl_amount_option(lua_State *L, pfl_options options, const char *key, double *value) {
    if (!pfl_push_option(L, options, key)) return false;
    *value = pfl_check_amount(L, -1, key);
    lua_pop(L, 1);
    return true;
}

bool pfl_budget_option(lua_State *L, pfl_options options, const char *key, double *value) {
    if (!pfl_push_option(L, options, key)) return false;
    *value = pfl_check_budget(L, -1, key);
    lua_pop(L, 1);
    return true;
}

bool pfl_choice_option(lua_State *L, pfl_options options, const char *key,
                       const char *const *choices, int *value) {
    if (!pfl_push_option(L, options, key)) return false;
    *value = pfl_check_choice(L, -1, key, choices);
    lua_pop(L, 1);
    return true;
}
