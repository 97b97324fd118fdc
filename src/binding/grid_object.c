#include "binding/grid_object.h"

int pfl_check_grid_cells(lua_State *L, pf_grid **grid, pf_point *cells, int count) {
    static const char *const names[] = {"the cell", "the first cell", "the second cell"};
    const pfl_grid *object = pfl_check_grid_object(L, 1);
    int next = 2;
    for (int i = 0; i < count; i++) cells[i] = pfl_check_cell(L, &next, names[count - 1 + i]);
    *grid = pfl_grid_now(L, 1, object);
    return next;
}
