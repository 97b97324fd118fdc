#include "binding/query_options.h"

#include "binding/check.h"
#include "binding/grid_object.h"

static void read_cells(lua_State *L, int options, const char *key, pfl_room *room, pf_points *to) {
    if (pfl_push_option(L, options, key)) pfl_read_cells(L, -1, key, room, to);
}

static void read_sight(lua_State *L, int options, pfl_query *reading) {
    if (!pfl_push_option(L, options, "sight")) return;
    if (!lua_isboolean(L, -1) && !pfl_test(L, -1, PFL_GRID))
        pfl_raise_bad(L, -1, "sight", "true, false or a profile");
    reading->sight = lua_toboolean(L, -1) ? lua_gettop(L) : 0;
    reading->query.sight = NULL;
}

const char *const pfl_metrics[] = {"euclidean", "manhattan", "chebyshev", NULL};

void pfl_query_read(lua_State *L, int options, pfl_query *reading) {
    pf_query *query = &reading->query;
    options = lua_absindex(L, options);
    pfl_flag_option(L, options, "closest", &query->closest);
    pfl_budget_option(L, options, "within", &query->within);
    pfl_budget_option(L, options, "maxCost", &query->max_cost);
    int metric = (int)query->metric;
    reading->has_metric |= pfl_choice_option(L, options, "metric", pfl_metrics, &metric);
    query->metric = (pf_metric)metric;
    read_sight(L, options, reading);
    read_cells(L, options, "avoid", &reading->room, &query->exclusions.avoid);
    read_cells(L, options, "passOnly", &reading->room, &query->exclusions.pass_only);
}

void pfl_query_finish(lua_State *L, pfl_query *reading, pf_grid *grid) {
    if (reading->room.set_count) pfl_take_sets(L, &reading->room, grid);
    if (!reading->sight && !reading->has_metric) return;
    if (reading->query.within < 0)
        pfl_raise(L, "%s needs the option within", reading->sight ? "sight" : "metric");
    if (!reading->sight) return;
    pf_grid *sight = lua_isboolean(L, reading->sight) ? grid : pfl_check_grid(L, reading->sight);
    if (sight->world != grid->world)
        pfl_raise(L, "sight must be a profile of the same map, got one of another");
    reading->query.sight = sight;
}
