/* A lower bound on the cost from a cell to the goals: the way over open ground to the nearest
 * *beacon*, or what the landmarks say if that is more. A beacon is a goal's area, or the mouth of a
 * link together with the least that the rest of the way can cost. */
#ifndef PF_ESTIMATE_H
#define PF_ESTIMATE_H

#include "core/index/landmarks.h"
#include "core/terrain/steps.h"

enum { PF_MAX_BEACONS = 12 };

typedef struct {
    pf_rect area;
    pf_cost rest;
} pf_beacon;

typedef struct {
    pf_lattice lattice;
    pf_cost straight, extra; /* as for pf_octile */
    pf_cost discount;        /* all that a few cells cheaper than that could save */
    unsigned count;
    pf_beacon beacons[PF_MAX_BEACONS];
    pf_guide guide;
} pf_estimate;

/* Begin, add the goals' areas, finish. The guide is made separately. */
void pf_estimate_begin(pf_estimate *estimate, const pf_terrain *terrain);
void pf_estimate_add(pf_estimate *estimate, pf_beacon beacon);
void pf_estimate_finish(pf_estimate *estimate, const pf_terrain *terrain, pf_point start,
                        bool may_discount);

/* Is it no more than pf_octile to its first beacon's one cell? */
static inline bool pf_estimate_is_simple(const pf_estimate *estimate) {
    return estimate->count == 1 && pf_rect_area(estimate->beacons[0].area) == 1 &&
           !estimate->beacons[0].rest && !estimate->discount && estimate->lattice == PF_SQUARE;
}

PF_INLINE pf_cost pf_cost_by_beacon(const pf_estimate *estimate, pf_beacon beacon, pf_point at) {
    pf_point to = pf_rect_nearest(beacon.area, at);
    if (estimate->lattice != PF_SQUARE)
        return beacon.rest + (pf_cost)pf_hex_steps(estimate->lattice, at, to) * estimate->straight;
    return beacon.rest + pf_octile(at, to, estimate->straight, estimate->extra);
}

/* The bound without the landmarks. */
PF_INLINE pf_cost pf_open_bound(const pf_estimate *estimate, pf_point at) {
    pf_cost least = PF_NO_COST;
    for (unsigned i = 0; i < estimate->count; i++)
        least = pf_min_cost(least, pf_cost_by_beacon(estimate, estimate->beacons[i], at));
    return pf_max_cost(least, estimate->discount) - estimate->discount;
}

#endif
