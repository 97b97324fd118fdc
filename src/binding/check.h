/* Argument checks. `name` is what an error calls the value: "speed must be ..., got -1". */
#ifndef PFL_CHECK_H
#define PFL_CHECK_H

#include <string.h>

#include "binding/compat.h"
#include "core/base/base.h"

/* Takes the formats of lua_pushfstring. */
_Noreturn void pfl_raise(lua_State *L, const char *format, ...);
_Noreturn void pfl_raise_bad(lua_State *L, int index, const char *name, const char *allowed);
_Noreturn void pfl_raise_no_memory(lua_State *L);

/* Pushes and returns a short description of a value, the same on every runtime. */
const char *pfl_show(lua_State *L, int index);
const char *pfl_show_number(lua_State *L, double number);

/* Pushes "1 cell" or "2 cells", and returns 1. */
int pfl_push_count(lua_State *L, size_t count, const char *noun);

/* A number from `low` to `high`: never NaN or a string. `allowed` says so in words. */
double pfl_check_number(lua_State *L, int index, const char *name, double low, double high,
                        const char *allowed);
double pfl_check_finite(lua_State *L, int index, const char *name);
double pfl_check_amount(lua_State *L, int index, const char *name); /* finite and not negative */
double pfl_check_budget(lua_State *L, int index, const char *name); /* not negative */
int32_t pfl_check_whole(lua_State *L, int index, const char *name, int32_t low, int32_t high);

/* A whole number from `low` up, or math.huge; SIZE_MAX for that and for nil. */
size_t pfl_optional_count(lua_State *L, int index, const char *name, int32_t low);

bool pfl_check_flag(lua_State *L, int index, const char *name);

/* The place of a string among `choices`, which end in NULL. pfl_find_choice gives -1 for others. */
int pfl_check_choice(lua_State *L, int index, const char *name, const char *const *choices);
int pfl_find_choice(lua_State *L, int index, const char *const *choices);

/* Pushes and returns them as: "a", "b" or "c". */
const char *pfl_show_choices(lua_State *L, const char *const *choices);

/* The string at `index`; NULL for other values, and for one with a zero byte in it. */
const char *pfl_to_name(lua_State *L, int index);

static inline bool pfl_is_name(lua_State *L, int index, const char *name) {
    size_t length = 0;
    const char *text = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &length) : NULL;
    return text && length == strlen(name) && memcmp(text, name, strlen(name)) == 0;
}

/* The length of a table that has no holes and no entry 0. */
size_t pfl_check_list(lua_State *L, int index, const char *name, const char *allowed);

/* For a call that takes no options, at the index after its last argument. */
static inline void pfl_check_no_options(lua_State *L, int index) {
    if (PF_RARELY(lua_istable(L, index))) pfl_raise(L, "this call takes no options, got a table");
}

/* Reads `i`, the last argument of (object, i), and gives it from 0. False unless it is from 1 to
 * `count`. */
bool pfl_check_index(lua_State *L, size_t count, size_t *index);

/* love.filesystem.read returns a file and its size, and games pass both on. */
static inline void pfl_drop_file_size(lua_State *L) {
    if (lua_gettop(L) == 2 && lua_type(L, 1) == LUA_TSTRING && lua_type(L, 2) == LUA_TNUMBER &&
        lua_tonumber(L, 2) == (lua_Number)lua_rawlen(L, 1))
        lua_pop(L, 1);
}

/* Raises on PF_NO_MEMORY, and hands back any other status. */
static inline pf_status pfl_check_status(lua_State *L, pf_status status) {
    if (PF_RARELY(status == PF_NO_MEMORY)) pfl_raise_no_memory(L);
    return status;
}

/* Pushes `nil, reason` and returns 2; raises on PF_NO_MEMORY. */
int pfl_push_failure(lua_State *L, pf_status status);

#endif
