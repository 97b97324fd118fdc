/* The vocabulary of the core: outcomes, points, directions, costs and limits. */
#ifndef PF_BASE_H
#define PF_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* For hot code that is written once and specialised by its constant arguments. */
#define PF_INLINE static inline __attribute__((always_inline))
#define PF_RARELY(condition) __builtin_expect(!!(condition), 0)

enum {
    PF_MAX_SIDE = 32767,
    PF_MAX_CELLS = 1 << 26,
    PF_MAX_TILES = 65535,
    PF_MAX_UNIT_SIZE = 16,
    PF_MAX_COORDINATE = 1 << 28, /* either way; keeps squared distances within 64 bits */
};

typedef enum {
    PF_OK,
    PF_NO_MEMORY, /* the call changed nothing that can be seen, and may be tried again */
    PF_OUTSIDE,
    PF_BLOCKED,
    PF_UNREACHABLE,
    PF_LIMIT,
    PF_OCCUPIED,
    PF_UNFINISHED, /* work done in slices has more to do */
} pf_status;

/* What a cell or a link costs, in thousandths. */
typedef uint32_t pf_price;
enum { PF_WALL = 0, PF_PRICE_ONE = 1000, PF_MAX_PRICE = 10000 * PF_PRICE_ONE };

/* A sum of prices times step lengths. Whole numbers make every platform agree. */
typedef uint64_t pf_cost;
#define PF_NO_COST UINT64_MAX

/* Column and row, from 1. It may lie off the map. */
typedef struct {
    int32_t x, y;
} pf_point;

typedef struct {
    const pf_point *items;
    size_t count;
} pf_points;

/* Both corners are included. */
typedef struct {
    int32_t left, top, right, bottom;
} pf_rect;
#define PF_EMPTY_RECT ((pf_rect){INT32_MAX / 2, INT32_MAX / 2, INT32_MIN / 2, INT32_MIN / 2})

/* An index into the per-cell arrays. They have a ring of walls round the map, so 0 is no cell. */
typedef uint32_t pf_cell;

/* Clockwise, so that odd directions are diagonal. A set of directions has bit `d` for each. */
enum { PF_E, PF_SE, PF_S, PF_SW, PF_W, PF_NW, PF_N, PF_NE, PF_DIRECTIONS };
enum { PF_BY_LINK = PF_DIRECTIONS, PF_NO_DIRECTION };
enum { PF_STRAIGHTS = 0x55, PF_DIAGONALS = 0xAA };
static const int32_t PF_DX[PF_DIRECTIONS] = {1, 1, 0, -1, -1, -1, 0, 1};
static const int32_t PF_DY[PF_DIRECTIONS] = {0, 1, 1, 1, 0, -1, -1, -1};

static inline int32_t pf_min(int32_t a, int32_t b) { return a < b ? a : b; }
static inline int32_t pf_max(int32_t a, int32_t b) { return a > b ? a : b; }
static inline int32_t pf_abs(int32_t a) { return a < 0 ? -a : a; }
static inline int32_t pf_sign(int32_t a) { return (a > 0) - (a < 0); }
static inline pf_cost pf_min_cost(pf_cost a, pf_cost b) { return a < b ? a : b; }
static inline pf_cost pf_max_cost(pf_cost a, pf_cost b) { return a > b ? a : b; }
static inline unsigned pf_lowest_bit(uint64_t bits) { return (unsigned)__builtin_ctzll(bits); }
static inline unsigned pf_highest_bit(uint64_t bits) {
    return 63 - (unsigned)__builtin_clzll(bits);
}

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
static inline pf_rect pf_rect_union(pf_rect a, pf_rect b) {
    return (pf_rect){pf_min(a.left, b.left), pf_min(a.top, b.top), pf_max(a.right, b.right),
                     pf_max(a.bottom, b.bottom)};
}
static inline pf_point pf_rect_nearest(pf_rect r, pf_point to) {
    return (pf_point){pf_min(pf_max(to.x, r.left), r.right), pf_min(pf_max(to.y, r.top), r.bottom)};
}

/* A cost as users count it. `one` is the pf_cost that stands for 1. */
static inline double pf_cost_value(pf_cost cost, pf_cost one) { return (double)cost / (double)one; }

/* The largest cost within `budget`, which is not negative and may be infinite. The allowance
 * covers the rounding of the caller's own arithmetic, and is far below a thousandth. */
static inline pf_cost pf_cost_within(double budget, pf_cost one) {
    double cost = budget * (double)one * (1 + 1e-14) + 0.01;
    return cost < 1.8e19 ? (pf_cost)cost : PF_NO_COST - 1;
}

#endif
