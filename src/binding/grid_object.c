#include "binding/grid_object.h"

#include "binding/check.h"

void pfl_free_grid(void *grid) { pf_grid_release(grid); }

int pfl_check_grid_cells(lua_State *L, pf_grid **grid, pf_point *cells, int count) {
    static const char *const names[] = {"the cell", "the first cell", "the second cell"};
    const pfl_grid *object = pfl_check_grid_object(L, 1);
    int next = 2;
    for (int i = 0; i < count; i++) cells[i] = pfl_check_cell(L, &next, names[count - 1 + i]);
    *grid = pfl_grid_now(L, 1, object);
    return next;
}

void pfl_check_border(lua_State *L, const pf_grid *grid, const pf_point cells[2]) {
    if (!pf_share_border(grid->terrain.shape.lattice, cells[0], cells[1]))
        pfl_raise(L,
                  "an edge must lie between cells that share a border, got (%d, %d) and (%d, %d)",
                  cells[0].x, cells[0].y, cells[1].x, cells[1].y);
}
