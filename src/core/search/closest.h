/* The cells nearest to a goal that cannot be had. */
#ifndef PF_CLOSEST_H
#define PF_CLOSEST_H

#include "core/engine/engine.h"

/* Lists in the world's `stand_ins` the cells nearest to the query's goals among those that the
 * regions allow. With one-way steps or a max_cost, they may all turn out not to be had.
 * Uses the engine as scratch. */
pf_status pf_guess_stand_ins(pf_engine *engine, const pf_query *query, pf_overlay *overlay);

/* For stand-ins that one-way steps keep the start from: so are all cells that lead to them. Flags
 * up to `budget` of those PF_RULED_OUT, and grows `flagged` round them. The caller lifts the flags.
 */
pf_status pf_rule_out_stand_ins(pf_grid *grid, size_t budget, pf_rect *flagged);

/* Lists them for certain, by visiting every cell that can be had. */
pf_status pf_find_stand_ins(pf_engine *engine, const pf_query *query);

/* The query for the cheapest of the stand-ins. */
pf_query pf_stand_in_query(const pf_grid *grid, const pf_query *query);

/* The index of the goal nearest to a unit on `at`. */
size_t pf_nearest_goal(const pf_terrain *terrain, pf_points goals, pf_point at);

/* Bounds the cells within `margin` rows and columns of the map's cell nearest to `to`.
 * `*sure` gets a squared distance within which no cell lies outside those bounds. */
pf_rect pf_vicinity(const pf_shape *shape, pf_point to, int32_t margin, int64_t *sure);

#endif
