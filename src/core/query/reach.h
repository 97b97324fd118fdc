/* What is connected to what. These return PF_OK or PF_NO_MEMORY, and take points off the map. */
#ifndef PF_REACH_H
#define PF_REACH_H

#include "core/search/query.h"

pf_status pf_is_reachable(pf_grid *grid, pf_point from, pf_point to, bool *reachable);

/* False only if no path answers the query. It is exact without avoided cells and max_cost. */
pf_status pf_is_answerable(pf_grid *grid, const pf_query *query, bool *answerable);

typedef struct {
    pf_point first; /* in reading order */
    uint32_t size;
} pf_area;
typedef PF_ARRAY(pf_area) pf_areas;

/* Lists the sets of open cells that steps join, whatever their direction. */
pf_status pf_list_areas(pf_grid *grid, pf_areas *areas);

/* The open cell nearest `to` in a straight line. PF_UNREACHABLE if there is none at all. */
pf_status pf_nearest_walkable(pf_grid *grid, pf_point to, pf_point *nearest);

#endif
