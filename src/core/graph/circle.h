/* A circle among a terrain's walls, in cell units. Walls, cuts and the map's edge are solid, cell
 * by cell, whatever the terrain's unit size and diagonal mode. A one-way cut stops only what comes
 * at it from the side that it forbids. A cut between diagonal neighbours has no border to be solid.
 *
 * The terrain is built and has square cells. A radius is from 0 to PF_MAX_RADIUS. */
#ifndef PF_CIRCLE_H
#define PF_CIRCLE_H

#include "core/geom/vector.h"
#include "core/graph/terrain.h"

#define PF_MAX_RADIUS (PF_MAX_UNIT_SIZE / 2.0)

/* Even a point keeps this far from walls, so that it is always plain which side of one it is on. */
#define PF_SKIN 0x1p-26

/* An overlap this small is rounding, and counts as touching. */
#define PF_SLOP 0x1p-30

/* The side of the square unit that a circle plans as. A radius that rounding made a hair too large
 * still gets its own size. */
static inline int32_t pf_planning_size(double radius) {
    PF_ASSERT(radius >= 0 && radius <= PF_MAX_RADIUS);
    double diameter = 2 * radius - PF_SLOP / 4;
    return (int32_t)diameter + 1;
}

typedef struct {
    pf_vector at;     /* where the centre stops */
    pf_vector normal; /* of length 1, away from what was hit */
    pf_point cell;    /* the wall, or the cell beyond the cut or the edge */
    double fraction;  /* of the way */
} pf_hit;

/* Is the circle clear of all that is solid? `at` may be anywhere. */
bool pf_fits(const pf_terrain *terrain, pf_vector at, double radius);

/* Moves a circle to the nearest position where it fits. False, with no move, if there is none. */
bool pf_move_out(const pf_terrain *terrain, pf_vector *at, double radius);

/* Does a circle that fits at `from` hit anything on its way to `to`? It may graze. */
bool pf_cast(const pf_terrain *terrain, pf_vector from, pf_vector to, double radius, pf_hit *hit);

/* Where a circle ends that is moved out and then pushed by `move`. It is where many short pushes
 * would take it: along walls, and round corners. */
pf_vector pf_slide(const pf_terrain *terrain, pf_vector from, pf_vector move, double radius);

/* As pf_cast, against the listed cells alone. */
bool pf_cast_at_cells(pf_points cells, pf_vector from, pf_vector to, double radius, pf_hit *hit);

#endif
