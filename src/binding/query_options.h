/* The options that searches, fields, ranges and agents share. */
#ifndef PFL_QUERY_OPTIONS_H
#define PFL_QUERY_OPTIONS_H

#include "binding/cell_list.h"
#include "binding/options.h"
#include "core/search/query.h"

/* For the `keys` of pfl_check_options. */
#define PFL_REACH_KEYS "within", "beyond", "metric", "sight"
#define PFL_QUERY_KEYS "closest", PFL_REACH_KEYS, "maxCost", "avoid", "passOnly"

/* The names of the pf_metric values, ending in NULL. */
extern const char *const pfl_metrics[];

/* A query being read. It points into itself and into values that reading leaves on the stack, so
 * fix the stack's top (lua_settop) above the last argument first. */
typedef struct {
    pf_query query;
    pf_point goal;
    int sight; /* the stack index of `true` or of a grid; 0 for none */
    bool has_metric, has_facing;
    pf_point faced;
    size_t offset_count;
    double scale; /* the length of a cell in the caller's units */
    pfl_cell_lists lists;
} pfl_query;

/* A default query whose one goal is `goal`. */
static inline void pfl_query_begin(pfl_query *reading) {
    reading->query = PF_DEFAULT_QUERY;
    reading->query.goals = pf_one_point(&reading->goal);
    reading->sight = 0;
    reading->scale = 1;
    reading->has_metric = reading->has_facing = false;
    pfl_cell_lists_begin(&reading->lists);
}

/* The same for a call (grid, start, ...). Returns the index of the argument after the start. */
static inline int pfl_query_begin_from(lua_State *L, pfl_query *reading) {
    int next = 2;
    pfl_query_begin(reading);
    reading->query.start = pfl_check_cell(L, &next, "the start");
    return next;
}

/* Reads the options that are given into the query. */
void pfl_query_read(lua_State *L, pfl_options options, pfl_query *reading);

/* Reads a list of numbers, one for each goal, and leaves a copy on the stack. */
void pfl_read_offsets(lua_State *L, int index, pfl_query *reading);

/* A profile's `costs` function lives in its userdata. So the object on top, which is to use the
 * query, keeps its `sight` in the slot after its grid's. */
void pfl_keep_sight(lua_State *L, const pfl_query *reading);

/* Takes the native pointers of sets and `sight`, and refuses options that make no sense together.
 * It runs no Lua code. */
void pfl_query_finish(lua_State *L, pfl_query *reading, pf_grid *grid);

#endif
