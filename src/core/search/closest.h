/* *Stand-ins*: the reachable cells nearest to goals that cannot be reached. They keep the
 * query's distance too; where none does, the start is the only one. */
#ifndef PF_CLOSEST_H
#define PF_CLOSEST_H

#include "core/search/context.h"
#include "core/search/labels.h"

/* Start it as all zeros but for `memory`. */
typedef struct {
    pf_memory *memory;
    pf_point_list cells;
    int64_t gap; /* squared, between each of `cells` and its goal */
    size_t work; /* so far, in nodes or what takes as long */
} pf_stand_ins;

/* Lists the nearest cells of those that pf_may_reach allows. With a max_cost or with avoided cells,
 * they may all turn out to be out of reach. */
pf_status pf_guess_stand_ins(pf_stand_ins *stand_ins, const pf_query *query, pf_context *context);

/* Finding the true stand-ins: begin a wavefront, and go on with it until that returns PF_OK. */
bool pf_begin_visiting(pf_wavefront *front, const pf_query *query, pf_graph graph);
pf_status pf_visit_for_stand_ins(pf_stand_ins *stand_ins, pf_wavefront *front,
                                 const pf_query *query, pf_graph graph, size_t budget);

/* With turns or bends, they are among the labels of a search that has visited all it can. */
bool pf_list_labelled(pf_stand_ins *stand_ins, const pf_labels *labels, const pf_query *query,
                      const pf_terrain *terrain);

/* The query for the cheapest of the listed cells. */
pf_query pf_stand_in_query(const pf_stand_ins *stand_ins, const pf_query *query);

/* The index of the goal nearest to a unit on `at`. */
size_t pf_nearest_goal(const pf_terrain *terrain, const pf_query *query, pf_point at);

/* Bounds the cells within `margin` rows and columns of the map's cell nearest to `to`. Every cell
 * of the map whose squared distance from `to` is `*covered` or less lies inside those bounds. */
pf_rect pf_vicinity(const pf_shape *shape, pf_point to, int32_t margin, int64_t *covered);

#endif
