/* pathfind.search. */
#include "core/query/sliced.h"

#include <float.h>

#include "binding/archive.h"
#include "binding/check.h"
#include "binding/collector.h"
#include "binding/exports.h"
#include "binding/grid_object.h"
#include "binding/iterator.h"
#include "binding/path.h"
#include "binding/turn_options.h"

static void free_search(void *search) { pf_sliced_free(search); }

static pf_sliced *check_search(lua_State *L) { return pfl_check(L, 1, PFL_SEARCH); }

static void read_method(lua_State *L, pfl_options options, pf_lattice lattice, pf_method *method) {
    /* Both lists leave out their enumeration's first value, which is the default. */
    static const char *const algorithms[] = {"astar", "dijkstra", "greedy", "bfs", "dfs", NULL};
    static const char *const heuristics[] = {"manhattan", "euclidean", "octile", "chebyshev", NULL};
    int choice;
    if (pfl_choice_option(L, options, "algorithm", algorithms, &choice))
        method->algorithm = (pf_algorithm)(choice + 1);
    if (pfl_choice_option(L, options, "heuristic", heuristics, &choice)) {
        method->heuristic = (pf_named_heuristic)(choice + 1);
        if (lattice != PF_SQUARE && method->heuristic != PF_BY_EUCLIDEAN)
            pfl_raise(L, "heuristic on a hex grid must be \"euclidean\" or left out, got \"%s\"",
                      heuristics[choice]);
    }
    if (pfl_push_option(L, options, "weight"))
        method->weight =
            pfl_check_number(L, -1, "weight", 1, DBL_MAX, "a finite number, 1 or more");
}

static int new_search(lua_State *L) {
    static const char *const keys[] = {PFL_QUERY_KEYS, PFL_BEND_KEYS, "algorithm",
                                       "heuristic",    "weight",      NULL};
    const pfl_grid *maker = pfl_check_grid_object(L, 1);
    pfl_query reading;
    int next = pfl_query_begin_from(L, &reading);
    reading.goal = pfl_check_cell(L, &next, "the goal");
    pf_method method = {.weight = 1};
    pfl_options options = pfl_check_options(L, next, keys);
    read_method(L, options, maker->layout.lattice, &method);
    pfl_query_read(L, options, &reading);
    pfl_read_bends(L, options, &reading);
    if (reading.has_facing)
        pfl_resolve_facing(L, &reading, maker->layout.lattice, reading.query.start);
    if (reading.query.bends.price && (method.algorithm || method.heuristic || method.weight > 1))
        pfl_raise(
            L,
            "bendCost does not go with algorithm, heuristic or weight: those search cell by cell");
    pfl_object *search = pfl_new_object(L, PFL_SEARCH, sizeof *search, free_search, 1);
    pfl_keep_sight(L, &reading);
    pf_grid *grid = pfl_grid_now(L, 1, maker);
    pfl_query_finish(L, &reading, grid);
    pfl_adopt(L, search, pf_sliced_new(grid, &reading.query, method));
    return 1;
}

static int step(lua_State *L) {
    pfl_check_no_options(L, 3);
    pf_sliced *search = check_search(L);
    pf_status status =
        pfl_check_status(L, pf_sliced_step(search, pfl_optional_count(L, 2, "n", 0)));
    pfl_account(L);
    lua_pushstring(L, status == PF_UNFINISHED ? "searching" : status == PF_OK ? "found" : "failed");
    return 1;
}

static int get_path(lua_State *L) {
    pfl_check_no_options(L, 2);
    pf_sliced *search = check_search(L);
    pfl_path_out out;
    pf_status status = pf_sliced_path(search, pfl_path_begin(L, &out));
    return pfl_path_return(L, &out, status, 1);
}

static int get_node(lua_State *L) {
    check_search(L);
    pf_point at = pfl_check_last_cell(L, 2, "the cell");
    pf_sliced_node node;
    if (!pf_sliced_node_of(check_search(L), at, &node)) return pfl_push_nil(L);
    pfl_push_number(L, node.g);
    pfl_push_number(L, node.h);
    lua_pushstring(L, node.closed ? "closed" : "open");
    return 3;
}

static int next_edge(lua_State *L, int subject, uint64_t *place) {
    const pf_sliced *search = pfl_subject(L, subject, PFL_SEARCH);
    while (*place < pf_sliced_node_count(search)) {
        pf_sliced_node node = pf_sliced_node_at(search, (size_t)(*place)++);
        if (pf_same_point(node.at, node.parent)) continue;
        pfl_push_cell(L, node.at);
        pfl_push_cell(L, node.parent);
        return 4;
    }
    return 0;
}

static int edges(lua_State *L) {
    pfl_check_no_options(L, 2);
    check_search(L);
    return pfl_push_iterator(L, next_edge, 1);
}

static int member(lua_State *L) {
    if (!pfl_is_name(L, 2, "expanded")) return 0;
    lua_pushinteger(L, (lua_Integer)pf_sliced_expanded(check_search(L)));
    return 1;
}

static int describe(lua_State *L) {
    double expanded = (double)pf_sliced_expanded(check_search(L));
    lua_pushfstring(L, "%s expanded", pfl_show_number(L, expanded));
    return 1;
}

void pfl_sync_search(lua_State *L, pfl_archive *archive) {
    pfl_object *self = pfl_synced_object(L, archive, PFL_SEARCH, sizeof *self, free_search);
    self->native = pf_sync_search(&archive->core, self->native);
}

void pfl_open_search(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"step", step},   {"getPath", get_path}, {"getNode", get_node},
        {"edges", edges}, {NULL, NULL},
    };
    pfl_define(L, PFL_SEARCH, &(pfl_class){methods, NULL, member, describe, NULL});
    pfl_push_function(L, new_search);
    lua_setfield(L, -2, "search");
}
