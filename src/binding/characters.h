/* What the readers of drawings and of CSV both ask about text. `grid` is the positive stack index
 * of a new grid. */
#ifndef PFL_CHARACTERS_H
#define PFL_CHARACTERS_H

#include "binding/compat.h"
#include "core/geom/point.h"
#include "core/map/maptext.h"

/* Does the table `costs` name the tile on top of the stack, or this string? */
bool pfl_lists_top(lua_State *L, int grid);
bool pfl_lists_text(lua_State *L, int grid, pf_text text);

/* Raises if the character that `bytes` spell is not UTF-8, or is invisible and not listed. */
void pfl_check_character(lua_State *L, int grid, pf_text bytes, uint32_t character, pf_point at);

/* For messages: "commas (",")". */
const char *pfl_separator_name(char separator);

#endif
