/* The options and methods that say where a grid's cells are drawn. */
#ifndef PFL_GRID_LAYOUT_H
#define PFL_GRID_LAYOUT_H

#include "binding/options.h"
#include "core/geom/layout.h"

#define PFL_LAYOUT_KEYS "hex", "cellSize", "hexSide", "isometric", "origin"

pf_layout pfl_read_layout(lua_State *L, pfl_options options);

#endif
