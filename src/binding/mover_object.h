/* The userdata of a mover, for every file that takes one as a position. */
#ifndef PFL_MOVER_OBJECT_H
#define PFL_MOVER_OBJECT_H

#include "binding/object.h"
#include "core/geom/layout.h"
#include "core/swarm/mover.h"

typedef struct {
    pfl_object object; /* a pf_mover */
    pf_layout layout;

    /* As the game gave them, in world units, since the way to cells and back can round. */
    double radius, speed;
} pfl_mover;

/* In world units. On its target, or where it was put, that is exactly what the game gave. */
pf_vector pfl_body_position(const pf_layout *layout, const pf_body *body);

static inline pf_vector pfl_mover_position(const pfl_mover *mover) {
    return pfl_body_position(&mover->layout, ((const pf_mover *)mover->object.native)->body);
}

#endif
