/* Cell lists as arguments: tables of cells, sets and ranges.
 *
 * Reading an argument can run Lua code, which may change a set. So a call first reads all its
 * lists, and then takes the cells of the sets and ranges among them. */
#ifndef PFL_CELL_LIST_H
#define PFL_CELL_LIST_H

#include "binding/cells.h"
#include "binding/object.h"

/* The native part of pathfind.cells. */
typedef struct {
    pf_grid *grid;
    pf_cell_set *set;
} pfl_set;

/* A set or range on the stack, and where its cells go. */
typedef struct {
    int index;
    const char *name;
    pf_points *points;
} pfl_set_argument;

/* Where a call keeps its short lists, and notes its sets. */
typedef struct {
    size_t used, set_count;
    pfl_set_argument sets[4];
    pf_point points[128];
} pfl_cell_lists;

static inline void pfl_cell_lists_begin(pfl_cell_lists *lists) {
    lists->used = lists->set_count = 0;
}

/* The argument must stay on the stack. A table that does not fit in `lists` is copied to the top of
 * the stack, and lasts while it stays there. */
void pfl_read_cells(lua_State *L, int index, const char *name, pfl_cell_lists *lists,
                    pf_points *points);

/* Fills in the lists that are sets or ranges, or raises if one is of another map than `grid`. It
 * runs no Lua code, and those lists last until some does. */
void pfl_take_sets(lua_State *L, const pfl_cell_lists *lists, const pf_grid *grid);

#endif
