/* Routes for a circle between two positions, in cell units: in one call, or in the two halves that
 * go before and after a search of cells. */
#ifndef PF_TRIP_H
#define PF_TRIP_H

#include "core/grid/planning.h"
#include "core/path/route.h"
#include "core/search/query.h"

/* An end where the circle does not fit is moved out first. */
typedef struct {
    pf_vector from, to;
    double radius;
    double within; /* of `to` as it was given; negative for none */
    double beyond; /* up to `within`; 0 for none */
} pf_trip;

/* Writes a route, or says why there is none. It takes `closest`, `max_cost` and the avoided cells
 * from `options`. */
pf_status pf_find_route(pf_grid *grid, const pf_trip *trip, const pf_query *options,
                        pf_route_buffer *out);

/* In what follows, `planning` is the pf_planning_grid of the radius. */

/* The cell on which a circle that fits at `at` plans: the nearest that it can go straight to. False
 * where it fits but its square has no room. The terrain is built. */
bool pf_planning_cell(const pf_terrain *planning, pf_vector at, double radius, pf_point *cell);

/* Sets the start, `within`, `beyond` and `metric` of a query, and makes `*goal` its one goal. Every
 * cell that answers it is far enough, and near enough if the two distances leave room for cells.
 * Fails as a search would, going by the query's `closest`. */
pf_status pf_trip_query(pf_grid *planning, const pf_trip *trip, pf_query *query, pf_point *goal);

/* Gives a query with `within` a `beyond`, and room enough between the two for some cell. */
static inline void pf_keep_distance(pf_query *query, double beyond) {
    query->beyond = beyond;
    query->within = pf_greater(query->within, beyond + 1);
}

/* Pulls a path tight that answers that query, or any path from the start's planning cell that ends
 * in plain view of `to`. The path is legal on the grid as it is now, and not smoothed. The route is
 * partial if the path is, or if `to` is in a wall, unless it gets `within`. */
pf_status pf_trip_route(pf_grid *planning, const pf_trip *trip, const pf_path *path,
                        pf_route_buffer *out);

#endif
