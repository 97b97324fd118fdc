/* pathfind.grid and grid:profile. */
#include "binding/cells.h"
#include "binding/check.h"
#include "binding/collector.h"
#include "binding/exports.h"
#include "binding/grid_layout.h"
#include "binding/pricing.h"
#include "binding/rows.h"
#include "binding/step_costs.h"
#include "binding/tiles.h"

static pf_diagonal check_diagonal(lua_State *L, int index) {
    if (lua_isboolean(L, index))
        return lua_toboolean(L, index) ? PF_BOTH_WAYS_ROUND : PF_NO_DIAGONALS;
    if (pfl_is_name(L, index, "cut")) return PF_ONE_WAY_ROUND;
    if (pfl_is_name(L, index, "squeeze")) return PF_SQUEEZE;
    pfl_raise_bad(L, index, "diagonal", "false, true, \"cut\" or \"squeeze\"");
}

static void read_diagonals(lua_State *L, pfl_options options, pf_lattice lattice, pf_rules *rules) {
    if (pfl_push_option(L, options, "diagonal")) {
        rules->diagonal = check_diagonal(L, -1);
        if (lattice != PF_SQUARE && rules->diagonal != PF_NO_DIAGONALS)
            pfl_raise(L, "diagonal makes no sense on a hex grid");
        lua_pop(L, 1);
    }
    if (pfl_push_option(L, options, "diagonalCost")) {
        rules->diagonal_cost =
            pfl_check_number(L, -1, "diagonalCost", 1, 2, "a number from 1 to 2");
        if (lattice != PF_SQUARE) pfl_raise(L, "diagonalCost makes no sense on a hex grid");
        lua_pop(L, 1);
    }
}

static void read_unit(lua_State *L, pfl_options options, pf_lattice lattice, pf_rules *rules) {
    /* In the order of the PF_IGNORE bits. */
    static const char *const kinds[] = {"obstacles", "penalties", "links", "cuts", "edges", NULL};
    if (pfl_push_option(L, options, "size")) {
        rules->size = pfl_check_whole(L, -1, "size", 1, PF_MAX_UNIT_SIZE);
        if (lattice != PF_SQUARE && rules->size > 1)
            pfl_raise(L, "size must be 1 on a hex grid, got %d", rules->size);
        lua_pop(L, 1);
    }
    if (!pfl_push_option(L, options, "ignore")) return;
    size_t count = pfl_check_list(L, -1, "ignore", "a list such as {\"obstacles\", \"cuts\"}");
    rules->ignore = 0;
    for (size_t i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, (int)i);
        rules->ignore |= 1U << pfl_check_choice(L, -1, "an entry of ignore", kinds);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

static void make_native(lua_State *L, pfl_grid *grid, double width, double height, pf_rules rules) {
    if (width > PF_MAX_SIDE || height > PF_MAX_SIDE || width * height > PF_MAX_CELLS)
        pfl_raise(L, "a map of %s x %s is past the limit of %s", pfl_show_number(L, width),
                  pfl_show_number(L, height),
                  width > PF_MAX_SIDE || height > PF_MAX_SIDE ? "32767 cells a side"
                                                              : "2^26 (67108864) cells in all");
    pf_shape shape = pf_shape_make((int32_t)width, (int32_t)height, grid->layout.lattice);
    grid->size = (pf_point){shape.width, shape.height};
    pf_grid *native = pf_grid_new(pfl_counted_memory(L), shape, rules);
    if (native) native->world->map.use_avx2 = lua_toboolean(L, lua_upvalueindex(PFL_HAS_AVX2));
    pfl_adopt(L, &grid->object, native);
}

static int new_grid(lua_State *L) {
    static const char *const keys[] = {"costs", "stepCosts",     "diagonal", "diagonalCost",
                                       "fill",  PFL_LAYOUT_KEYS, NULL};
    pfl_drop_file_size(L);
    const bool by_size = lua_type(L, 1) == LUA_TNUMBER;
    const int width = by_size ? pfl_check_whole(L, 1, "width", 1, PF_MAX_SIDE) : 0;
    const int height = by_size ? pfl_check_whole(L, 2, "height", 1, PF_MAX_SIDE) : 0;
    const int last = by_size ? 3 : 2, costs = last + 1, step_costs = last + 2, fill = last + 3,
              self = last + 4;
    lua_settop(L, last);
    pfl_options options = pfl_check_options(L, last, keys);
    if (!pfl_push_option(L, options, "costs")) pfl_push_default_costs(L);
    pfl_push_option_or_nil(L, options, "stepCosts");
    if (!pfl_push_option(L, options, "fill")) {
        lua_pushinteger(L, 0);
    } else if (!by_size) {
        pfl_raise(L, "fill goes with pathfind.grid(width, height), not with rows");
    }

    pfl_grid *grid = pfl_new_object(L, PFL_GRID, sizeof *grid, pfl_free_grid, 0);
    grid->layout = pfl_read_layout(L, options);
    pf_rules rules = PF_DEFAULT_RULES;
    read_diagonals(L, options, grid->layout.lattice, &rules);
    pfl_start_tiles(L, self, costs);
    if (by_size) {
        make_native(L, grid, width, height, rules);
        pfl_set_step_costs(L, self, step_costs);
        pfl_ground_tile_number(L, self, fill, (pf_point){1, 1});
    } else {
        pfl_rows rows = pfl_measure_rows(L, 1, self);
        make_native(L, grid, (double)rows.width, (double)rows.height, rules);
        pfl_set_step_costs(L, self, step_costs);
        pfl_load_rows(L, rows);
    }
    return 1;
}

static int new_profile(lua_State *L) {
    static const char *const keys[] = {"costs", "stepCosts", "diagonal", "diagonalCost",
                                       "size",  "ignore",    NULL};
    enum { PARENT = 1, OPTIONS, COSTS, STEP_COSTS, SELF };
    const pfl_grid *parent = pfl_check_grid_object(L, PARENT);
    pf_rules rules = pfl_grid_now(L, PARENT, parent)->terrain.rules;
    lua_settop(L, OPTIONS);
    pfl_options options = pfl_check_options(L, OPTIONS, keys);
    read_diagonals(L, options, parent->layout.lattice, &rules);
    read_unit(L, options, parent->layout.lattice, &rules);
    pfl_push_option_or_nil(L, options, "costs");
    pfl_push_option_or_nil(L, options, "stepCosts");

    pfl_grid *profile = pfl_new_object(L, PFL_GRID, sizeof *profile, pfl_free_grid, 0);
    profile->layout = parent->layout;
    profile->size = parent->size;
    profile->is_profile = true;
    pfl_inherit_tiles(L, SELF, PARENT, COSTS);
    pf_grid *native = pf_grid_profile(pfl_grid_now(L, PARENT, parent), rules);
    if (!native) pfl_raise_no_memory(L);
    profile->object.native = native;
    pfl_price_profile(L, SELF);
    pfl_set_step_costs(L, SELF, STEP_COSTS);
    pfl_account(L);
    return 1;
}

static int prepare(lua_State *L) {
    pfl_check_no_options(L, 3);
    pf_grid *grid = pfl_check_grid(L, 1);
    pf_status status = pf_grid_prepare(grid, pfl_optional_count(L, 2, "maxWork", 0));
    lua_pushboolean(L, pfl_check_status(L, status) == PF_OK);
    pfl_account(L);
    return 1;
}

static int describe(lua_State *L) {
    const pfl_grid *object = pfl_check_grid_object(L, 1);
    const pf_terrain *terrain = &pfl_grid_now(L, 1, object)->terrain;
    const char *moves = pf_is_four_way(terrain) ? "4-way" : "8-way";
    lua_pushfstring(L, "%dx%d, %s%s", terrain->shape.width, terrain->shape.height,
                    terrain->shape.lattice == PF_SQUARE ? moves : "hex",
                    object->is_profile ? ", profile" : "");
    return 1;
}

void pfl_open_grid(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"profile", new_profile}, {"prepare", prepare}, {"setCosts", pfl_set_costs}, {NULL, NULL}};
    pfl_define(L, PFL_GRID, &(pfl_class){.methods = methods, .describe = describe});
    lua_getfield(L, lua_upvalueindex(PFL_GRID), "methods");
    pfl_set_functions(L, pfl_edit_methods);
    pfl_set_functions(L, pfl_question_methods);
    pfl_set_functions(L, pfl_iterator_methods);
    pfl_set_functions(L, pfl_layout_methods);
    pfl_set_functions(L, pfl_circle_methods);
    pfl_set_functions(L, pfl_render_methods);
    lua_pop(L, 1);
    pfl_push_function(L, new_grid);
    lua_setfield(L, -2, "grid");
}
