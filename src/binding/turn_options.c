#include "binding/turn_options.h"

#include "binding/check.h"

/* With no more points than this, a million turns fit a search's keys. */
#define MOST_POINTS 1e6

/* Reads `overspend` and `stopOn`. Returns the name of one that was given, or NULL. */
static const char *read_spending(lua_State *L, pfl_options options, pfl_query *reading) {
    pf_turn_rule *turns = &reading->query.turns;
    pfl_flag_option(L, options, "overspend", &turns->overspend);
    if (!pfl_push_option(L, options, "stopOn")) return turns->overspend ? "overspend" : NULL;
    pfl_read_cells(L, -1, "stopOn", &reading->lists, &turns->stop_on);
    return "stopOn";
}

void pfl_read_turns(lua_State *L, pfl_options options, pfl_query *reading) {
    pf_turn_rule *turns = &reading->query.turns;
    const char *dependent = read_spending(L, options, reading);
    if ((turns->counts = pfl_push_option(L, options, "movePoints")))
        turns->move_points = pfl_check_number(L, -1, "movePoints", 0.001, MOST_POINTS,
                                              "a number from 0.001 to 1000000");
    turns->first_points = turns->move_points;
    if (pfl_push_option(L, options, "pointsLeft")) {
        turns->first_points =
            pfl_check_number(L, -1, "pointsLeft", 0, MOST_POINTS, "a number from 0 to 1000000");
        dependent = "pointsLeft";
    }
    if (dependent && !turns->counts) pfl_raise(L, "%s needs the option movePoints", dependent);
    if (turns->counts && reading->query.max_cost < INFINITY)
        pfl_raise(
            L, "maxCost does not go with movePoints: the fewest turns need not be the least cost");
}

void pfl_read_one_turn(lua_State *L, pfl_options options, pfl_query *reading) {
    pf_query *query = &reading->query;
    if (!(query->turns.counts = read_spending(L, options, reading) != NULL)) return;
    query->turns.move_points = query->turns.first_points = query->max_cost;
    query->max_cost = INFINITY;
}

void pfl_read_bends(lua_State *L, pfl_options options, pfl_query *reading) {
    if (pfl_push_option(L, options, "bendCost")) {
        reading->query.bends.price =
            pf_price_of(pfl_check_number(L, -1, "bendCost", 0, 10000, "a number from 0 to 10000"));
    } else if (!reading->query.bends.price && pfl_push_option(L, options, "facing")) {
        pfl_raise(L, "facing needs the option bendCost");
    }
    if (!(reading->has_facing = pfl_push_option(L, options, "facing"))) return;
    if (lua_type(L, -1) != LUA_TTABLE && lua_type(L, -1) != LUA_TUSERDATA)
        pfl_raise_bad(L, -1, "facing", "a cell such as {3, 4}");
    reading->faced = pfl_check_cell(L, &(int){lua_gettop(L)}, "facing");
}

void pfl_resolve_facing(lua_State *L, pfl_query *reading, pf_lattice lattice, pf_point start) {
    if (!pf_are_neighbours(lattice, start, reading->faced))
        pfl_raise(L, "facing must be a neighbour of the start, (%d, %d), got (%d, %d)", start.x,
                  start.y, reading->faced.x, reading->faced.y);
    reading->query.bends.facing = pf_axial_offset(lattice, start, reading->faced);
}
