/* Crowds as Lua sees them. */
#ifndef PFL_CROWD_H
#define PFL_CROWD_H

#include "binding/compat.h"

/* With the module's table on top. */
void pfl_open_crowd(lua_State *L);

#endif
