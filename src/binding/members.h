/* What crowds and swarms have in common: a table from the address of each member's native part to
 * its userdata, in PFL_MEMBERS_SLOT. */
#ifndef PFL_MEMBERS_H
#define PFL_MEMBERS_H

#include "binding/object.h"
#include "binding/options.h"

enum { PFL_MEMBERS_SLOT = PFL_GRID_SLOT + 1 };

/* As pfl_new_object, for the grid at index 1. */
void *pfl_new_group(lua_State *L, pfl_type type, size_t size, void (*free)(void *));

/* These go before and after the core adds the object on top of the stack to the group at index 1.
 * The second returns that object, or releases it and does as pfl_push_failure. */
void pfl_add_member(lua_State *L, int group, void *member);
int pfl_finish_adding_member(lua_State *L, void *member, pf_status status);

/* After the core has taken the object at `index` out of its group. It runs no Lua code. */
void pfl_forget_group(lua_State *L, int index, void *member);

/* Pushes the userdata of a member of the group at `group`, or nil for NULL, and returns 1. */
int pfl_push_member(lua_State *L, int group, void *member);

/* Pushes the option `profile`, or else the grid of the
 * group at index 1. `group` is what errors call that. */
void pfl_push_member_grid(lua_State *L, pfl_options options, const char *group);

/* Reads the options of `near` at `index`, and leaves the list to fill on top. Returns `team`, or
 * NULL if none was given. Making a table can run a finalizer, so this comes before the search. */
const int32_t *pfl_begin_near(lua_State *L, int index, int32_t *team);

#endif
