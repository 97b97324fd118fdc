/* A route being worked on. */
#ifndef PF_BENDS_H
#define PF_BENDS_H

#include "core/geom/vector.h"

typedef struct {
    pf_vector at;
    pf_price link_price; /* of the link that leads here, or 0 */
    uint8_t corner; /* the diagonal direction of the corner that it touches, or PF_NO_DIRECTION */
} pf_bend;

typedef PF_ARRAY(pf_bend) pf_bends;

static inline pf_bend pf_bend_at(pf_vector at) { return (pf_bend){at, 0, PF_NO_DIRECTION}; }

/* There is room. A bend where the last one is would add nothing. */
static inline void pf_add_bend(pf_bends *bends, pf_bend bend) {
    pf_bend *next = &bends->items[bends->count];
    if (bends->count && pf_same_vector(next[-1].at, bend.at)) return;
    *next = bend;
    bends->count++;
}

/* 1 if the way through three positions turns right, -1 if left, and else 0. */
static inline int pf_turn_at(pf_vector before, pf_vector at, pf_vector after) {
    double turn = pf_cross(pf_minus(at, before), pf_minus(after, at));
    return (turn > 0) - (turn < 0);
}

#endif
