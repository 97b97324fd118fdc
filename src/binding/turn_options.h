/* The options for turns and bends. */
#ifndef PFL_TURN_OPTIONS_H
#define PFL_TURN_OPTIONS_H

#include "binding/query_options.h"

/* For the `keys` of pfl_check_options. */
#define PFL_TURN_KEYS "movePoints", "pointsLeft", "overspend", "stopOn"
#define PFL_BEND_KEYS "bendCost", "facing"

/* As pfl_query_read, and after it. */
void pfl_read_turns(lua_State *L, pfl_options options, pfl_query *reading);
void pfl_read_bends(lua_State *L, pfl_options options, pfl_query *reading);

/* For a range, whose budget is its one turn's points. */
void pfl_read_one_turn(lua_State *L, pfl_options options, pfl_query *reading);

/* Turns the option `facing`, which was given, into the query's direction from `start`. */
void pfl_resolve_facing(lua_State *L, pfl_query *reading, pf_lattice lattice, pf_point start);

#endif
