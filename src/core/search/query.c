#include "core/search/query.h"

#include <string.h>

enum { LISTS = 3 };

static pf_points *list_of(pf_query *query, unsigned which) {
    pf_points *lists[LISTS] = {&query->goals, &query->exclusions.avoid,
                               &query->exclusions.pass_only};
    return lists[which];
}

bool pf_query_copy(pf_owned_query *owned, pf_memory *memory, const pf_query *query) {
    pf_query copy = *query;
    size_t total = 0;
    for (unsigned i = 0; i < LISTS; i++)
        total += pf_is_large_set(*list_of(&copy, i)) ? 0 : list_of(&copy, i)->count;
    size_t offsets = copy.offsets ? copy.goals.count * sizeof *copy.offsets : 0;
    pf_point *points = pf_allocate(memory, total * sizeof *points + offsets), *next = points;
    if (!points) return false;
    copy.offsets = offsets ? memcpy(points + total, copy.offsets, offsets) : NULL;
    for (unsigned i = 0; i < LISTS; i++) {
        pf_points *list = list_of(&copy, i);
        if (pf_is_large_set(*list)) {
            pf_set_retain(list->set);
            continue;
        }
        if (list->count) memcpy(next, list->items, list->count * sizeof *points);
        *list = pf_points_of(next, list->count);
        next += list->count;
    }
    if (copy.sight) pf_grid_retain(copy.sight);
    *owned = (pf_owned_query){copy, points};
    return true;
}

void pf_query_free(pf_owned_query *owned, pf_memory *memory) {
    pf_free(memory, owned->points);
    for (unsigned i = 0; i < LISTS; i++) pf_set_release(list_of(&owned->query, i)->set);
    if (owned->query.sight) pf_grid_release(owned->query.sight);
    *owned = (pf_owned_query){0};
}
