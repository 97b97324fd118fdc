/* Points, directions and rectangles, in cells. */
#ifndef PF_POINT_H
#define PF_POINT_H

#include "core/base/memory.h"

/* Column and row, from 1. It may lie off the map. */
typedef struct {
    int32_t x, y;
} pf_point;

typedef struct pf_cell_set pf_cell_set;

/* Some cells, borrowed from a list or from a set. cell_set.h looks them up by place. */
typedef struct {
    const pf_point *items;
    size_t count;
    pf_cell_set *set; /* the set that has exactly these, or NULL */
} pf_points;

static inline pf_points pf_points_of(const pf_point *items, size_t count) {
    return (pf_points){items, count, NULL};
}
static inline pf_points pf_one_point(const pf_point *point) { return pf_points_of(point, 1); }

typedef PF_ARRAY(pf_point) pf_point_list;

/* Both corners are included. */
typedef struct {
    int32_t left, top, right, bottom;
} pf_rect;
#define PF_EMPTY_RECT ((pf_rect){INT32_MAX / 2, INT32_MAX / 2, INT32_MIN / 2, INT32_MIN / 2})

/* Clockwise, so that odd directions are diagonal. A set of directions has bit `d` for each. */
enum { PF_E, PF_SE, PF_S, PF_SW, PF_W, PF_NW, PF_N, PF_NE, PF_DIRECTIONS };
enum { PF_BY_LINK = PF_DIRECTIONS, PF_NO_DIRECTION };
enum { PF_STRAIGHTS = 0x55, PF_DIAGONALS = 0xAA };
static const int32_t PF_DX[PF_DIRECTIONS] = {1, 1, 0, -1, -1, -1, 0, 1};
static const int32_t PF_DY[PF_DIRECTIONS] = {0, 1, 1, 1, 0, -1, -1, -1};

static inline unsigned pf_opposite(unsigned direction) { return direction ^ 4; }
static inline unsigned pf_turn(unsigned direction, int eighths) {
    return (direction + (unsigned)eighths) % PF_DIRECTIONS;
}

/* Turns a whole set clockwise by 0 to 8 eighths. */
static inline unsigned pf_turn_all(unsigned directions, unsigned eighths) {
    return (directions << eighths | directions >> (PF_DIRECTIONS - eighths)) & 0xFF;
}

/* The direction with the signs of (dx, dy); PF_NO_DIRECTION for (0, 0). */
static inline unsigned pf_direction(int32_t dx, int32_t dy) {
    static const uint8_t by_signs[3][3] = {
        {PF_NW, PF_N, PF_NE}, {PF_W, PF_NO_DIRECTION, PF_E}, {PF_SW, PF_S, PF_SE}};
    return by_signs[pf_sign(dy) + 1][pf_sign(dx) + 1];
}

static inline bool pf_same_point(pf_point a, pf_point b) { return a.x == b.x && a.y == b.y; }
static inline bool pf_same_points(pf_points a, pf_points b) {
    return a.count == b.count && (!a.count || a.items == b.items ||
                                  memcmp(a.items, b.items, a.count * sizeof *a.items) == 0);
}
static inline pf_point pf_moved(pf_point from, unsigned direction, int32_t steps) {
    return (pf_point){from.x + PF_DX[direction] * steps, from.y + PF_DY[direction] * steps};
}

static inline pf_rect pf_rect_at(pf_point at) { return (pf_rect){at.x, at.y, at.x, at.y}; }
static inline bool pf_rect_empty(pf_rect r) { return r.left > r.right || r.top > r.bottom; }
static inline size_t pf_rect_area(pf_rect r) {
    return pf_rect_empty(r) ? 0 : (size_t)(r.right - r.left + 1) * (size_t)(r.bottom - r.top + 1);
}
static inline bool pf_rect_has(pf_rect r, pf_point at) {
    return at.x >= r.left && at.x <= r.right && at.y >= r.top && at.y <= r.bottom;
}
static inline pf_rect pf_rect_grown(pf_rect r, int32_t by) {
    return (pf_rect){r.left - by, r.top - by, r.right + by, r.bottom + by};
}
static inline pf_rect pf_rect_overlap(pf_rect a, pf_rect b) {
    return (pf_rect){pf_max(a.left, b.left), pf_max(a.top, b.top), pf_min(a.right, b.right),
                     pf_min(a.bottom, b.bottom)};
}
static inline bool pf_rects_meet(pf_rect a, pf_rect b) {
    return !pf_rect_empty(pf_rect_overlap(a, b));
}
static inline pf_rect pf_rect_union(pf_rect a, pf_rect b) {
    return (pf_rect){pf_min(a.left, b.left), pf_min(a.top, b.top), pf_max(a.right, b.right),
                     pf_max(a.bottom, b.bottom)};
}
static inline pf_point pf_rect_nearest(pf_rect r, pf_point to) {
    return (pf_point){pf_min(pf_max(to.x, r.left), r.right), pf_min(pf_max(to.y, r.top), r.bottom)};
}

/* Visits each point of a rectangle, in reading order. */
#define PF_EACH_POINT(at, rect)                                                                    \
    for (pf_point at = {(rect).left, (rect).top};                                                  \
         (at).y <= (rect).bottom && (at).x <= (rect).right;                                        \
         (at) = (at).x < (rect).right ? (pf_point){(at).x + 1, (at).y}                             \
                                      : (pf_point){(rect).left, (at).y + 1})

#endif
