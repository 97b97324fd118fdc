/* The cells that an agent passes through on one straight line (lines.h). It never crosses into a
 * cell that is closed. */
#ifndef PF_LEG_H
#define PF_LEG_H

#include "core/graph/segment.h"

typedef struct {
    pf_segment segment;
    double length;
    double done;    /* 0 to 1 */
    double entered; /* what `done` was when it entered its cell */
    pf_point cell, came_from;
    pf_line line;
    bool crosses; /* there is a `next` */
    pf_crossing next;
} pf_leg;

pf_leg pf_leg_make(pf_lattice lattice, pf_segment segment);

/* Axial. */
pf_vector pf_leg_position(const pf_leg *leg);

/* From where it is to its end. */
pf_segment pf_leg_rest(const pf_leg *leg);

/* How far it is through its cell, from 0 to 1. */
double pf_leg_progress_in_cell(const pf_leg *leg);

/* Moves a new leg on to a cell, and leaves `done` and `entered` for the caller to set. False if it
 * does not lead through that cell. */
bool pf_leg_skip_to(pf_leg *leg, const pf_shape *shape, pf_point cell);

/* Walks up to the fraction `until`, and takes what that needs out of `*effort`, its time at
 * speed 1. False if the way into the next cell is closed. */
bool pf_leg_walk(pf_leg *leg, const pf_terrain *terrain, bool terrain_speed, double until,
                 double *effort);

#endif
