/* Spares units their searches when a way opens. Distance on open ground rules out few of them on a
 * winding or uneven map. So once their searches over the same edits have cost as much as two
 * fields, it finds the true costs to and from the opened cells, which answer for all the other
 * units. */
#ifndef PF_SHORTCUT_CACHE_H
#define PF_SHORTCUT_CACHE_H

#include "core/base/nodes.h"
#include "core/search/query.h"

/* It starts as all zeros. */
typedef struct {
    uint64_t grid;         /* the serial of the grid that the rest is about */
    uint64_t since, until; /* and the versions of its journal */
    size_t work;           /* spent on searches meanwhile */
    bool filled;
    pf_wavefront inward, outward;
} pf_shortcut_cache;

void pf_shortcut_cache_free(pf_shortcut_cache *cache);

static inline void pf_shortcut_cache_charge(pf_shortcut_cache *cache, size_t work) {
    cache->work += work;
}

/* For the edits from its `since` on. False when memory runs out. */
bool pf_fill_shortcut_cache(pf_shortcut_cache *cache, pf_grid *grid);

/* False if the edits from version `since` on have opened no way from the query's start to its goals
 * that costs less than `cost`. It fills the cache only if that takes no more than `*work`, and
 * leaves there what it took. */
bool pf_may_have_shortcut(pf_shortcut_cache *cache, pf_grid *grid, const pf_query *query,
                          uint64_t since, pf_cost cost, size_t *work);

#endif
