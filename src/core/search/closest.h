/* *Stand-ins*: the reachable cells nearest to goals that cannot be reached. */
#ifndef PF_CLOSEST_H
#define PF_CLOSEST_H

#include "core/search/astar.h"

/* Start it with pf_stand_ins_make. */
typedef struct {
    pf_point_list cells;
    int64_t gap;        /* squared, between each of `cells` and its goal */
    pf_nodes ruled_out; /* a set of cells that are known to be out of reach */
    size_t work;        /* cells looked at so far */
} pf_stand_ins;

static inline pf_stand_ins pf_stand_ins_make(pf_memory *memory, size_t cells) {
    return (pf_stand_ins){.ruled_out = {.memory = memory, .cells = cells, .has_parents = true}};
}
void pf_stand_ins_free(pf_stand_ins *stand_ins);

/* Lists the nearest cells of those that the regions allow. With one-way steps or a max_cost, they
 * may all turn out to be out of reach. It uses the context's scratch nodes. */
pf_status pf_guess_stand_ins(pf_stand_ins *stand_ins, const pf_query *query, pf_context *context);

/* If the listed cells cannot be reached, nor can any cell with a step into one of them. This rules
 * out up to `budget` such cells, so that the next guess is better. */
bool pf_rule_out_stand_ins(pf_stand_ins *stand_ins, pf_graph graph, size_t budget);

/* Lists the true stand-ins, from a search with no goal that has run to its end. */
bool pf_list_stand_ins(pf_stand_ins *stand_ins, const pf_astar *finished, pf_graph graph);

/* The query for the cheapest of the listed cells. */
pf_query pf_stand_in_query(const pf_stand_ins *stand_ins, const pf_query *query);

/* The index of the goal nearest to a unit on `at`. */
size_t pf_nearest_goal(const pf_terrain *terrain, pf_points goals, pf_point at);

/* Bounds the cells within `margin` rows and columns of the map's cell nearest to `to`. Every cell
 * of the map whose squared distance from `to` is `*covered` or less lies inside those bounds. */
pf_rect pf_vicinity(const pf_shape *shape, pf_point to, int32_t margin, int64_t *covered);

#endif
