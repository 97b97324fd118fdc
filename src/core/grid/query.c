#include "core/grid/query.h"

#include <string.h>

bool pf_query_keep(pf_kept_query *kept, pf_memory *memory, const pf_query *query) {
    pf_query copy = *query;
    pf_points *lists[] = {&copy.goals, &copy.exclusions.avoid, &copy.exclusions.pass_only};
    size_t total = lists[0]->count + lists[1]->count + lists[2]->count;
    pf_point *points = pf_allocate(memory, total * sizeof *points), *next = points;
    if (!points) return false;
    for (unsigned i = 0; i < 3; i++) {
        if (lists[i]->count) memcpy(next, lists[i]->items, lists[i]->count * sizeof *points);
        lists[i]->items = next;
        next += lists[i]->count;
    }
    if (copy.sight) pf_grid_retain(copy.sight);
    *kept = (pf_kept_query){copy, points};
    return true;
}

void pf_query_drop(pf_kept_query *kept, pf_memory *memory) {
    pf_free(memory, kept->points);
    if (kept->query.sight) pf_grid_release(kept->query.sight);
    *kept = (pf_kept_query){0};
}
