/* The shortest way of a circle is that of a string round *pulleys*: circles of the same radius, on
 * the corners that it passes. */
#ifndef PF_PULLEY_H
#define PF_PULLEY_H

#include "core/path/bends.h"

typedef struct {
    pf_vector centre, bend;
    double radius; /* negative if it is on the string's left, and 0 for a peg */
} pf_pulley;

static inline pf_pulley pf_peg(pf_vector at) { return (pf_pulley){at, at, 0}; }

static inline pf_pulley pf_pulley_on(pf_bend bend, double radius, bool on_right) {
    if (bend.corner == PF_NO_DIRECTION) return pf_peg(bend.at);
    return (pf_pulley){pf_along(bend.at, pf_heading(bend.corner), radius), bend.at,
                       on_right ? radius : -radius};
}

/* The short line to a tied end says nothing of the side on which a corner is passed. */
static inline bool pf_has_corner_on_right(pf_vector before, pf_bend bend, pf_vector after) {
    pf_vector in = pf_minus(bend.at, before), out = pf_minus(after, bend.at);
    return bend.corner != PF_NO_DIRECTION &&
           pf_cross(pf_square(in) > pf_square(out) ? in : out, pf_heading(bend.corner)) > 0;
}

/* The ends of a list count as pegs. */
static inline pf_pulley pf_pulley_at(const pf_bend *bends, size_t count, size_t i, double radius) {
    if (i == 0 || i + 1 == count) return pf_peg(bends[i].at);
    return pf_pulley_on(bends[i], radius,
                        pf_has_corner_on_right(bends[i - 1].at, bends[i], bends[i + 1].at));
}

/* The heading of the string from one pulley to the next, at no particular length. */
static inline pf_vector pf_tangent(pf_pulley from, pf_pulley to) {
    pf_vector apart = pf_minus(to.centre, from.centre);
    double aside = to.radius - from.radius;
    /* The two corners at the end of a cut are one point. */
    if (aside == 0) return pf_square(apart) > 0.25 ? apart : pf_minus(to.bend, from.bend);
    double along = sqrt(pf_greater(pf_square(apart) - aside * aside, 0));
    return pf_along(pf_times(apart, along), pf_right_of(apart), -aside);
}

static inline pf_vector pf_tangent_from(pf_vector from, pf_pulley to) {
    return pf_tangent(pf_peg(from), to);
}

/* Does the string from a position to `next` touch a pulley on the way? */
static inline bool pf_touches(pf_vector from, pf_pulley pulley, pf_pulley next) {
    return pf_cross(pf_tangent_from(from, pulley), pf_tangent(pulley, next)) * pulley.radius > 0;
}

#endif
