/* The shortest ways hug corners, so traffic would pass them in single file. A mover that is held up
 * gives corners a wider *berth*, which wears off as it walks freely. */
#ifndef PF_BERTH_H
#define PF_BERTH_H

#include "core/swarm/wish.h"

/* After a leg of that length. `loss` is the share of its headway that others have cost it. */
void pf_adjust_berth(pf_mover *mover, const pf_wish *wish, double loss, double length);

static inline bool pf_is_surveyed(const pf_mover *mover, pf_vector corner) {
    return pf_same_vector(mover->surveyed_corner, corner);
}

/* Measures the room on the open `side` of a corner, where the way turns from `in` to `out`. */
void pf_survey_corner(pf_mover *mover, pf_vector corner, pf_vector in, pf_vector out, double side);

/* Has the corner that it surveyed last no other wall near it? */
bool pf_is_corner_open(const pf_mover *mover);

/* Where to head for instead of the corner that it surveyed last. */
pf_vector pf_aim_wide(const pf_mover *mover, pf_vector corner, double side);

#endif
