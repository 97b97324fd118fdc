/* What each file adds to the module. A file is named for the Lua name that it defines: `astar.c`
 * has pathfind.astar, `field.c` has pathfind.field and its methods, and `grid_*.c` have a grid's.
 */
#ifndef PFL_EXPORTS_H
#define PFL_EXPORTS_H

#include "binding/compat.h"

/* Each takes the module's table on top of the stack. */
void pfl_open_iterators(lua_State *L);
void pfl_open_grid(lua_State *L);
void pfl_open_path(lua_State *L);
void pfl_open_route(lua_State *L);
void pfl_open_astar(lua_State *L);
void pfl_open_search(lua_State *L);
void pfl_open_field(lua_State *L);
void pfl_open_range(lua_State *L);
void pfl_open_set(lua_State *L);
void pfl_open_nearby(lua_State *L);
void pfl_open_agent(lua_State *L);
void pfl_open_crowd(lua_State *L);
void pfl_open_mover(lua_State *L);
void pfl_open_swarm(lua_State *L);
void pfl_open_save(lua_State *L);

extern const luaL_Reg pfl_edit_methods[], pfl_question_methods[], pfl_iterator_methods[],
    pfl_layout_methods[], pfl_render_methods[], pfl_circle_methods[];

#endif
