/* Sorting cells by cost, in time that goes with their number. */
#ifndef PF_SORT_H
#define PF_SORT_H

#include "core/base/memory.h"

typedef struct {
    pf_cost cost;
    uint32_t place, index; /* the caller's own */
} pf_ranked;

typedef PF_ARRAY(pf_ranked) pf_ranking;

/* Cheapest first; equal costs keep their order. Any two costs differ by a multiple of `unit`.
 * False, with no change, when memory runs out. */
bool pf_sort_by_cost(pf_memory *memory, pf_ranking *ranking, pf_cost unit);

#endif
