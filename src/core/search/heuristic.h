/* A lower bound on the cost from a cell to the goals: the way over open ground to the nearest *goal
 * box*, or what the landmarks say if that is more. A box bounds a goal's cells. The entrance of a
 * link is a box too, with the least that the rest of the way can cost, and so is a cheap area. */
#ifndef PF_HEURISTIC_H
#define PF_HEURISTIC_H

#include "core/graph/distance.h"
#include "core/index/cheap_areas.h"
#include "core/index/landmarks.h"

enum { PF_MAX_GOAL_BOXES = 24 };

typedef struct {
    pf_rect area;
    pf_cost rest;
} pf_goal_box;

typedef struct {
    pf_open_ground ground;
    pf_cost discount; /* off the boxes' bound: what a few cheap cells save, or a disc's radius */

    /* With cheap areas, the part of the price that holds in those too; else 0. It is charged for
     * the straight way to the bounds of the `goals`, on top of what the boxes say. */
    pf_open_ground base;
    pf_rect goals;

    unsigned count;
    pf_goal_box boxes[PF_MAX_GOAL_BOXES];
    pf_alt alt;
} pf_heuristic;

/* Begin, add the goals' boxes, finish. `alt` is made separately, and starts as unused. */
static inline void pf_heuristic_begin(pf_heuristic *heuristic, const pf_terrain *terrain) {
    heuristic->ground = pf_open_ground_at(terrain, terrain->cost_stats.cheapest);
    heuristic->discount = heuristic->base.straight = 0;
    heuristic->count = 0;
    heuristic->alt.table = NULL;
}

/* Once there is no room, a box is merged into the one that grows least by it. */
void pf_heuristic_merge(pf_heuristic *heuristic, pf_goal_box box);

static inline void pf_heuristic_add(pf_heuristic *heuristic, pf_goal_box box) {
    if (heuristic->count < PF_MAX_GOAL_BOXES)
        heuristic->boxes[heuristic->count++] = box;
    else
        pf_heuristic_merge(heuristic, box);
}

/* Unless the result must be `consistent`, it may take a discount. */
void pf_heuristic_finish(pf_heuristic *heuristic, const pf_terrain *terrain, pf_point start,
                         bool consistent);

/* Where pf_wants_cheap_areas, update those and finish with them instead. */
bool pf_wants_cheap_areas(const pf_heuristic *heuristic, const pf_terrain *terrain, pf_point start);
void pf_heuristic_finish_with(pf_heuristic *heuristic, const pf_terrain *terrain, pf_point start,
                              const pf_cheap_areas *cheap);

/* The least of pf_cost_by_box over all the boxes and all the cells of an area. */
pf_cost pf_least_by_boxes(const pf_heuristic *heuristic, pf_rect area);

/* Landmarks aside, is it just the distance to one cell? And is that the octile distance? */
static inline bool pf_heuristic_is_distance(const pf_heuristic *heuristic) {
    return heuristic->count == 1 && pf_rect_area(heuristic->boxes[0].area) == 1 &&
           !heuristic->boxes[0].rest && !heuristic->discount && !heuristic->base.straight;
}
static inline bool pf_heuristic_is_octile(const pf_heuristic *heuristic) {
    return pf_heuristic_is_distance(heuristic) && heuristic->ground.lattice == PF_SQUARE;
}

PF_INLINE pf_cost pf_cost_by_box(const pf_heuristic *heuristic, pf_goal_box box, pf_point at) {
    return box.rest + pf_open_cost(heuristic->ground, at, pf_rect_nearest(box.area, at));
}

PF_INLINE pf_cost pf_base_cost(const pf_heuristic *heuristic, pf_point at) {
    if (!heuristic->base.straight) return 0;
    return pf_open_cost(heuristic->base, at, pf_rect_nearest(heuristic->goals, at));
}

/* The bound without the landmarks. */
PF_INLINE pf_cost pf_open_bound(const pf_heuristic *heuristic, pf_point at) {
    pf_cost least = PF_NO_COST;
    for (unsigned i = 0; i < heuristic->count; i++)
        least = pf_min_cost(least, pf_cost_by_box(heuristic, heuristic->boxes[i], at));
    return pf_max_cost(least, heuristic->discount) - heuristic->discount +
           pf_base_cost(heuristic, at);
}

#endif
