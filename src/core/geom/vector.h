/* Positions and offsets in the plane. In cell units, the centre of cell (x, y) is at (x, y). */
#ifndef PF_VECTOR_H
#define PF_VECTOR_H

#include <math.h>

#include "core/geom/point.h"

typedef struct {
    double x, y;
} pf_vector;

/* Unlike fmin and fmax, these are one instruction. They are not for NaN. */
static inline double pf_lesser(double a, double b) { return a < b ? a : b; }
static inline double pf_greater(double a, double b) { return a > b ? a : b; }
static inline double pf_clamp(double value, double low, double high) {
    return pf_lesser(pf_greater(value, low), high);
}

static inline pf_vector pf_plus(pf_vector a, pf_vector b) {
    return (pf_vector){a.x + b.x, a.y + b.y};
}
static inline pf_vector pf_minus(pf_vector a, pf_vector b) {
    return (pf_vector){a.x - b.x, a.y - b.y};
}
static inline pf_vector pf_times(pf_vector v, double factor) {
    return (pf_vector){v.x * factor, v.y * factor};
}
static inline pf_vector pf_along(pf_vector from, pf_vector offset, double factor) {
    return pf_plus(from, pf_times(offset, factor));
}
static inline pf_vector pf_lerp(pf_vector from, pf_vector to, double fraction) {
    return pf_along(from, pf_minus(to, from), fraction);
}
static inline bool pf_same_vector(pf_vector a, pf_vector b) { return a.x == b.x && a.y == b.y; }

static inline double pf_dot(pf_vector a, pf_vector b) { return a.x * b.x + a.y * b.y; }

/* Positive if `b` points to the right of `a`, on a screen whose y runs down. */
static inline double pf_cross(pf_vector a, pf_vector b) { return a.x * b.y - a.y * b.x; }
static inline pf_vector pf_right_of(pf_vector v) { return (pf_vector){-v.y, v.x}; }

static inline double pf_square(pf_vector v) { return pf_dot(v, v); }
static inline double pf_length(pf_vector v) { return sqrt(pf_square(v)); }
static inline double pf_distance(pf_vector a, pf_vector b) { return pf_length(pf_minus(b, a)); }

/* Of length 1; but (0, 0) stays as it is. */
static inline pf_vector pf_unit(pf_vector v) {
    double length = pf_length(v);
    return length > 0 ? (pf_vector){v.x / length, v.y / length} : (pf_vector){0, 0};
}

/* Shortened to `length`, if it is longer. */
static inline pf_vector pf_limited(pf_vector v, double length) {
    double square = pf_square(v);
    return square > length * length ? pf_times(v, length / sqrt(square)) : v;
}

/* How far along a segment its nearest point to `at` lies, from 0 to 1. */
static inline double pf_share_nearest(pf_vector from, pf_vector to, pf_vector at) {
    pf_vector way = pf_minus(to, from);
    double square = pf_square(way);
    return square > 0 ? pf_clamp(pf_dot(pf_minus(at, from), way) / square, 0, 1) : 0;
}

static inline pf_vector pf_vector_of(pf_point at) { return (pf_vector){at.x, at.y}; }
static inline pf_vector pf_heading(unsigned direction) {
    return (pf_vector){PF_DX[direction], PF_DY[direction]};
}

/* The column or row that holds a coordinate on the map. Off the map it is 0 or less, or past the
 * last one. The coordinate is within PF_MAX_COORDINATE. */
static inline int32_t pf_line_holding(double coordinate) { return (int32_t)(coordinate + 0.5); }
static inline pf_point pf_cell_holding(pf_vector at) {
    return (pf_point){pf_line_holding(at.x), pf_line_holding(at.y)};
}

/* A rectangle with sides along the axes. It may have no width or no height. */
typedef struct {
    pf_vector low, high;
} pf_box;

static inline pf_box pf_box_round(pf_vector centre, double half) {
    return (pf_box){{centre.x - half, centre.y - half}, {centre.x + half, centre.y + half}};
}
static inline pf_box pf_box_between(pf_vector a, pf_vector b) {
    return (pf_box){{pf_lesser(a.x, b.x), pf_lesser(a.y, b.y)},
                    {pf_greater(a.x, b.x), pf_greater(a.y, b.y)}};
}
static inline pf_box pf_box_with(pf_box box, pf_vector at) {
    return (pf_box){pf_box_between(box.low, at).low, pf_box_between(box.high, at).high};
}
static inline pf_box pf_box_grown(pf_box box, double by) {
    return (pf_box){{box.low.x - by, box.low.y - by}, {box.high.x + by, box.high.y + by}};
}
static inline pf_box pf_box_of(pf_rect cells) {
    return pf_box_grown((pf_box){{cells.left, cells.top}, {cells.right, cells.bottom}}, 0.5);
}
static inline bool pf_box_has(pf_box box, pf_vector at) {
    return at.x >= box.low.x && at.x <= box.high.x && at.y >= box.low.y && at.y <= box.high.y;
}
static inline pf_vector pf_box_nearest(pf_box box, pf_vector to) {
    return (pf_vector){pf_clamp(to.x, box.low.x, box.high.x),
                       pf_clamp(to.y, box.low.y, box.high.y)};
}
static inline pf_rect pf_cells_in_box(pf_box box) {
    pf_point low = pf_cell_holding(box.low), high = pf_cell_holding(box.high);
    return (pf_rect){low.x, low.y, high.x, high.y};
}

#endif
