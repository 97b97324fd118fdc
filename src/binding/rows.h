/* Reads a map's rows: a list of lists or of strings, or one string. */
#ifndef PFL_ROWS_H
#define PFL_ROWS_H

#include "binding/compat.h"
#include "core/map/csv.h"

typedef struct {
    int grid, list; /* positive stack indices; `list` is 0 for one string */
    bool is_csv;    /* the string is `csv`, and not the drawing `text` */
    pf_rows text;
    pf_csv csv;
    size_t width, height;
} pfl_rows;

/* Measures the rows at `index`, for a new grid that has had pfl_start_tiles. */
pfl_rows pfl_measure_rows(lua_State *L, int index, int grid);

/* Loads them, once the grid has a native part of that size. */
void pfl_load_rows(lua_State *L, pfl_rows rows);

#endif
