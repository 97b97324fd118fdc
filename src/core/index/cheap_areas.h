/* A few rectangles that hold every move which costs less than the usual price, such as those along
 * roads. With them a heuristic can charge the usual price everywhere else. */
#ifndef PF_CHEAP_AREAS_H
#define PF_CHEAP_AREAS_H

#include "core/index/index.h"

enum { PF_MOST_CHEAP_AREAS = 20 };

typedef struct {
    bool built, merged; /* `patches` are up to date; so is `areas` */
    pf_price usual;
    pf_rect *patches; /* for each square of the map, the bounds of its cells with cheap moves */
    size_t used;      /* how many of those are not empty */
    unsigned count;   /* 0 if the cheap moves are too widespread */
    pf_rect areas[PF_MOST_CHEAP_AREAS + 1]; /* the last is room for merging */
} pf_cheap_areas;

/* The areas depend only on the terrain as it is now, and not on the edits that led there. */
bool pf_cheap_areas_update(pf_cheap_areas *cheap, pf_index_source source);
void pf_cheap_areas_repair(pf_cheap_areas *cheap, const pf_terrain *terrain, pf_rect changed);
void pf_cheap_areas_free(pf_cheap_areas *cheap, pf_memory *memory);
bool pf_cheap_areas_is_valid(const pf_cheap_areas *cheap, const pf_terrain *terrain);

#endif
