/* A point of the map in one word, so that moving it is one addition. */
#ifndef PF_XY_H
#define PF_XY_H

#include "core/geom/point.h"

typedef uint32_t pf_xy;

static const pf_xy PF_XY_STEPS[PF_DIRECTIONS] = {0x1,        0x10001,    0x10000,    0xFFFF,
                                                 0xFFFFFFFF, 0xFFFEFFFF, 0xFFFF0000, 0xFFFF0001};

/* Also for offsets, which wrap. */
static inline pf_xy pf_xy_of(pf_point at) { return ((uint32_t)at.y << 16) + (uint32_t)at.x; }

static inline pf_point pf_xy_point(pf_xy xy) {
    return (pf_point){(int32_t)(xy & 0xFFFF), (int32_t)(xy >> 16)};
}

/* Any numbering of cells of the form first + per_x * x + per_y * y, worked out from an xy without
 * taking it apart. */
typedef struct {
    uint32_t first, per_x, per_row;
} pf_numbering;

static inline pf_numbering pf_numbering_make(int32_t first, int32_t per_x, int32_t per_y) {
    return (pf_numbering){(uint32_t)first, (uint32_t)per_x,
                          (uint32_t)per_y - ((uint32_t)per_x << 16)};
}

PF_INLINE uint32_t pf_number(pf_numbering numbering, pf_xy xy) {
    return numbering.first + numbering.per_x * xy + numbering.per_row * (xy >> 16);
}

#endif
