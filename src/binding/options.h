/* Tables of options. */
#ifndef PFL_OPTIONS_H
#define PFL_OPTIONS_H

#include "binding/check.h"

/* A call knows a dozen options and is given one or two. Asking Lua for each of the others would
 * take longer than a short search, so `keys` has a bit for each key that may be in the table. */
typedef struct {
    int index; /* on the stack; 0 if there is no table */
    uint64_t keys;
} pfl_options;

static inline uint64_t pfl_key_bit(const char *key) {
    return UINT64_C(1) << (unsigned)(key[0] + 5 * key[2]) % 64;
}

/* Takes nil, none, or a table with no keys but `keys`, which end in NULL. */
pfl_options pfl_check_options(lua_State *L, int index, const char *const *keys);

bool pfl_has_only_keys(lua_State *L, int index, const char *const *keys);

/* Pushes an option and returns true, or returns false if it is nil. */
static inline bool pfl_push_option(lua_State *L, pfl_options options, const char *key) {
    if (!(options.keys & pfl_key_bit(key))) return false;
    lua_getfield(L, options.index, key);
    if (!lua_isnil(L, -1)) return true;
    lua_pop(L, 1);
    return false;
}

static inline void pfl_push_option_or_nil(lua_State *L, pfl_options options, const char *key) {
    if (!pfl_push_option(L, options, key)) lua_pushnil(L);
}

/* These leave `*value` as it is where the option is nil, and return whether it was given. */
bool pfl_flag_option(lua_State *L, pfl_options options, const char *key, bool *value);
bool pfl_amount_option(lua_State *L, pfl_options options, const char *key, double *value);
bool pfl_budget_option(lua_State *L, pfl_options options, const char *key, double *value);
bool pfl_choice_option(lua_State *L, pfl_options options, const char *key,
                       const char *const *choices, int *value);

#endif
