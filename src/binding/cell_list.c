#include "binding/cell_list.h"

#include "binding/check.h"
#include "core/query/range.h"

static pf_points read_table(lua_State *L, int index, const char *name, pfl_cell_lists *lists) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    size_t count = pfl_check_list(L, index, name,
                                  "a list of cells such as {{1, 2}, {3, 4}}, a set or a range");
    if (count > PF_MAX_CELLS) pfl_raise(L, "%s is past the limit of 2^26 cells", name);

    pf_point *points = lists->points + lists->used;
    if (count <= sizeof lists->points / sizeof *points - lists->used) {
        lists->used += count;
    } else {
        points = lua_newuserdata(L, count * sizeof *points);
    }
    const int entry = lua_gettop(L) + 1;
    for (int i = 1; i <= (int)count; i++) {
        lua_rawgeti(L, index, i);
        points[i - 1] = pfl_check_entry(L, entry, name, i);
        lua_pop(L, 1);
    }
    return pf_points_of(points, count);
}

void pfl_read_cells(lua_State *L, int index, const char *name, pfl_cell_lists *lists,
                    pf_points *points) {
    index = lua_absindex(L, index);
    if (!pfl_test(L, index, PFL_CELLS) && !pfl_test(L, index, PFL_RANGE)) {
        *points = read_table(L, index, name, lists);
        return;
    }
    PF_ASSERT(lists->set_count < sizeof lists->sets / sizeof *lists->sets);
    lists->sets[lists->set_count++] = (pfl_set_argument){index, name, points};
}

static pfl_set check_set(lua_State *L, int index) {
    if (pfl_test(L, index, PFL_CELLS)) return *(const pfl_set *)pfl_check(L, index, PFL_CELLS);
    pf_range *range = pfl_check(L, index, PFL_RANGE);
    pf_cell_set *set = pf_range_set(range);
    if (!set) pfl_raise_no_memory(L);
    return (pfl_set){pf_range_grid(range), set};
}

void pfl_take_sets(lua_State *L, const pfl_cell_lists *lists, const pf_grid *grid) {
    for (const pfl_set_argument *each = lists->sets; each < lists->sets + lists->set_count;
         each++) {
        pfl_set given = check_set(L, each->index);
        if (given.grid->world != grid->world)
            pfl_raise(L, "%s must be cells of the same map, got those of another", each->name);
        *each->points = pf_set_points(given.set);
    }
}
