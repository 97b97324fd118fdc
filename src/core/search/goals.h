/* Which cells answer a query's goals. */
#ifndef PF_GOALS_H
#define PF_GOALS_H

#include "core/search/query.h"

/* A large unit that does not fit with its top left corner on an open goal reaches it by covering
 * it. */
static inline bool pf_must_cover(const pf_terrain *terrain, pf_point goal) {
    return pf_unit_size(terrain) > 1 && pf_single_price(terrain, goal) != PF_WALL &&
           pf_unit_price(terrain, goal) == PF_WALL;
}

static inline bool pf_has_one_goal_cell(const pf_terrain *terrain, const pf_query *query) {
    return query->goals.count == 1 && query->within < 0 &&
           !pf_must_cover(terrain, query->goals.items[0]);
}

/* Might an edit in `area` have changed the goals' cells, other than by closing them? */
bool pf_may_move_goals(const pf_terrain *terrain, const pf_query *query, pf_rect area);

/* For a query with `sight`: might that grid's edits since a version have changed what goals see? */
bool pf_may_change_sight(const pf_terrain *terrain, const pf_query *query, uint64_t since);

/* Bounds the cells of the map that are near enough to one goal; empty if that is off the map. */
pf_rect pf_goal_area(const pf_terrain *terrain, const pf_query *query, pf_point goal);

/* The same for any goals in an area of the map. */
pf_rect pf_area_round_goals(const pf_terrain *terrain, const pf_query *query, pf_rect goals);

/* For a cell in that area: is it near enough, and not too near? */
bool pf_near_goal(const pf_terrain *terrain, const pf_query *query, pf_point goal, pf_point at);

/* For a cell near enough: has it the line of sight that the query may ask for? */
bool pf_sees_goal(const pf_terrain *terrain, const pf_query *query, pf_point goal, pf_point at);

/* Does a unit on `at` keep the query's distance from a goal? */
bool pf_is_far_enough(const pf_terrain *terrain, const pf_query *query, pf_point goal, pf_point at);

static inline int64_t pf_goal_offset(const pf_terrain *terrain, const pf_query *query,
                                     size_t index) {
    return query->offsets ? llround(query->offsets[index] * (double)terrain->one) : 0;
}

/* 0 if there are no goals. */
int64_t pf_least_offset(const pf_terrain *terrain, const pf_query *query);

/* Lets the two below look a large set's goals up by place. False when memory runs out. */
static inline bool pf_index_goals(const pf_query *query) {
    return !pf_is_large_set(query->goals) || pf_set_make_index(query->goals.set);
}

/* A scan of the goals that a unit in `area` may meet. */
pf_scan pf_goals_near(const pf_terrain *terrain, const pf_query *query, pf_rect area);

/* Of the goals that a unit on `at` meets, the index of the first with the least offset; or the
 * number of goals. */
size_t pf_goal_met(const pf_terrain *terrain, const pf_query *query, pf_point at);

/* The cell nearest to `goal` of those that a unit on `at` covers. Distances are taken from it. */
static inline pf_point pf_nearest_covered(const pf_terrain *terrain, pf_point at, pf_point goal) {
    return pf_rect_nearest(pf_footprint(at, pf_unit_size(terrain)), goal);
}

static inline int64_t pf_squared_gap(const pf_terrain *terrain, pf_point at, pf_point goal) {
    return pf_squared_distance(terrain->shape.lattice, pf_nearest_covered(terrain, at, goal), goal);
}

#endif
