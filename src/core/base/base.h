/* The vocabulary of the core: outcomes, costs and limits. */
#ifndef PF_BASE_H
#define PF_BASE_H

#include <stddef.h>

#include "core/base/assertion.h"
#include "core/base/platform.h"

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

/* An index into the per-cell arrays. They have a ring of walls round the map, so 0 is no cell. */
typedef uint32_t pf_cell;

/* The core knows tiles by number. */
typedef uint16_t pf_tile;
enum { PF_NO_TILE = PF_MAX_TILES };

/* What a cell or a link costs. The unit holds thousandths exactly, and thirds and sixths too. */
typedef uint32_t pf_price;
enum { PF_WALL = 0, PF_PRICE_ONE = 3000, PF_MAX_PRICE = 10000 * PF_PRICE_ONE };

/* A sum of prices times step lengths. Whole numbers make every platform agree. */
typedef uint64_t pf_cost;
#define PF_NO_COST UINT64_MAX

static inline int32_t pf_min(int32_t a, int32_t b) { return a < b ? a : b; }
static inline int32_t pf_max(int32_t a, int32_t b) { return a > b ? a : b; }
static inline int32_t pf_abs(int32_t a) { return a < 0 ? -a : a; }
static inline int32_t pf_sign(int32_t a) { return (a > 0) - (a < 0); }
static inline pf_cost pf_min_cost(pf_cost a, pf_cost b) { return a < b ? a : b; }
static inline pf_cost pf_max_cost(pf_cost a, pf_cost b) { return a > b ? a : b; }
static inline size_t pf_min_size(size_t a, size_t b) { return a < b ? a : b; }
static inline size_t pf_max_size(size_t a, size_t b) { return a > b ? a : b; }

static inline uint32_t pf_gcd(uint32_t a, uint32_t b) {
    for (uint32_t rest; b; a = b, b = rest) rest = a % b;
    return a;
}

static inline pf_cost pf_cost_gcd(pf_cost a, pf_cost b) {
    for (pf_cost rest; b; a = b, b = rest) rest = a % b;
    return a;
}

static inline pf_cost pf_saturated_sum(pf_cost a, pf_cost b) {
    return a + pf_min_cost(b, PF_NO_COST - a);
}

/* Fibonacci hashing of a cell to one of `slots` slots. */
static inline size_t pf_hash_cell(pf_cell cell, size_t slots) {
    return (size_t)((uint64_t)(cell * 2654435769U) * slots >> 32);
}

/* A cost of 0 to 10,000 as a price: exactly if that can be, and else to the nearest thousandth. */
static inline pf_price pf_price_of(double cost) {
    pf_price nearest = (pf_price)(cost * PF_PRICE_ONE + 0.5);
    double error = cost * PF_PRICE_ONE - nearest;
    if (error > -1e-6 && error < 1e-6) return nearest;
    return (pf_price)(cost * 1000 + 0.5) * (PF_PRICE_ONE / 1000);
}

/* A cost as users count it. `one` is the pf_cost that stands for 1. */
static inline double pf_cost_value(pf_cost cost, pf_cost one) { return (double)cost / (double)one; }

/* The largest cost within `budget`, which may be infinite. The allowance covers the rounding of the
 * caller's own arithmetic, and is far below a thousandth. */
static inline pf_cost pf_cost_within(double budget, pf_cost one) {
    PF_ASSERT(budget >= 0);
    double cost = budget * (double)one * (1 + 1e-14) + 0.01;
    return cost < 1.8e19 ? (pf_cost)cost : PF_NO_COST - 1;
}

#endif
