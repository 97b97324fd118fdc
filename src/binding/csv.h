/* Reads a map of separated values. `grid` is the positive stack index of a new grid. */
#ifndef PFL_CSV_H
#define PFL_CSV_H

#include "binding/compat.h"
#include "core/map/csv.h"

/* False if, going by the grid's costs, the text is a drawing. */
bool pfl_detect_csv(lua_State *L, int grid, pf_text text, pf_csv *csv);

/* Loads the values, once the grid has a native part of their size. */
void pfl_load_csv(lua_State *L, int grid, pf_csv csv);

#endif
