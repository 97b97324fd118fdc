#include "core/search/query.h"

#include <string.h>

bool pf_query_copy(pf_owned_query *owned, pf_memory *memory, const pf_query *query) {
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
    *owned = (pf_owned_query){copy, points};
    return true;
}

void pf_query_free(pf_owned_query *owned, pf_memory *memory) {
    pf_free(memory, owned->points);
    if (owned->query.sight) pf_grid_release(owned->query.sight);
    *owned = (pf_owned_query){0};
}
