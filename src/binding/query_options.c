#include "binding/query_options.h"

#include "binding/check.h"
#include "binding/grid_object.h"

static void read_cells(lua_State *L, pfl_options options, const char *key, pfl_cell_lists *lists,
                       pf_points *to) {
    if (pfl_push_option(L, options, key)) pfl_read_cells(L, -1, key, lists, to);
}

static void read_sight(lua_State *L, pfl_options options, pfl_query *reading) {
    if (!pfl_push_option(L, options, "sight")) return;
    if (!lua_isboolean(L, -1) && !pfl_test(L, -1, PFL_GRID))
        pfl_raise_bad(L, -1, "sight", "true, false or a profile");
    reading->sight = lua_toboolean(L, -1) ? lua_gettop(L) : 0;
    reading->query.sight = NULL;
}

/* In cells, and small enough to be squared. */
static void read_distances(lua_State *L, pfl_options options, pfl_query *reading) {
    const double farthest = 1e100;
    pf_query *query = &reading->query;
    if (pfl_budget_option(L, options, "within", &query->within))
        query->within = pf_lesser(query->within / reading->scale, farthest);
    if (!pfl_amount_option(L, options, "beyond", &query->beyond)) return;
    query->beyond = pf_lesser(query->beyond / reading->scale, farthest);
    if (query->within < 0) query->within = farthest;
}

const char *const pfl_metrics[] = {"euclidean", "manhattan", "chebyshev", NULL};

void pfl_query_read(lua_State *L, pfl_options options, pfl_query *reading) {
    pf_query *query = &reading->query;
    if (!options.keys) return;
    pfl_flag_option(L, options, "closest", &query->closest);
    read_distances(L, options, reading);
    pfl_budget_option(L, options, "maxCost", &query->max_cost);
    int metric = (int)query->metric;
    reading->has_metric |= pfl_choice_option(L, options, "metric", pfl_metrics, &metric);
    query->metric = (pf_metric)metric;
    read_sight(L, options, reading);
    read_cells(L, options, "avoid", &reading->lists, &query->exclusions.avoid);
    read_cells(L, options, "passOnly", &reading->lists, &query->exclusions.pass_only);
}

void pfl_read_offsets(lua_State *L, int index, pfl_query *reading) {
    index = lua_absindex(L, index);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    size_t count = pfl_check_list(L, index, "offsets", "a list of numbers, one for each goal");
    if (count > PF_MAX_CELLS) pfl_raise(L, "offsets is past the limit of 2^26 numbers");
    double *offsets = lua_newuserdata(L, count * sizeof *offsets);
    for (int i = 1; i <= (int)count; i++) {
        bool is_number = pfl_rawgeti(L, index, i) == LUA_TNUMBER;
        if (!is_number || !(fabs(offsets[i - 1] = lua_tonumber(L, -1)) <= PF_MAX_OFFSET)) {
            int entry = lua_gettop(L);
            pfl_raise_bad(L, entry, lua_pushfstring(L, "offsets[%d]", i),
                          "a number from -1e9 to 1e9");
        }
        lua_pop(L, 1);
    }
    reading->query.offsets = offsets;
    reading->offset_count = count;
}

void pfl_keep_sight(lua_State *L, const pfl_query *reading) {
    if (!reading->sight) return;
    lua_pushvalue(L, reading->sight);
    pfl_set_slot(L, -2, PFL_GRID_SLOT + 1);
}

void pfl_query_finish(lua_State *L, pfl_query *reading, pf_grid *grid) {
    pf_query *query = &reading->query;
    if (reading->lists.set_count) pfl_take_sets(L, &reading->lists, grid);
    if (query->offsets && reading->offset_count != query->goals.count)
        pfl_raise(L, "offsets must have a number for each of the %d goals, got %d",
                  (int)query->goals.count, (int)reading->offset_count);
    if (!query->goals.count) query->offsets = NULL;
    if (query->beyond > 0 && query->beyond > query->within)
        pfl_raise(L, "beyond must not be more than within");
    if (!reading->sight && !reading->has_metric) return;
    if (query->within < 0)
        pfl_raise(L, "%s needs the option within", reading->sight ? "sight" : "metric");
    if (!reading->sight) return;
    pf_grid *sight = lua_isboolean(L, reading->sight) ? grid : pfl_check_grid(L, reading->sight);
    if (sight->world != grid->world)
        pfl_raise(L, "sight must be a profile of the same map, got one of another");
    query->sight = sight;
}
