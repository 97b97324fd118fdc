/* The parts of the module that need no header of their own. Each takes its table on top. */
#ifndef PFL_MODULE_H
#define PFL_MODULE_H

#include "binding/compat.h"

void pfl_open_find(lua_State *L);
void pfl_open_search(lua_State *L);
void pfl_open_field(lua_State *L);
void pfl_open_range(lua_State *L);

#endif
