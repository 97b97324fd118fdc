/* The costs of 8 x 8 cells, and relaxing all the moves among them at once.
 *
 * A block is *narrow* while its costs fit 32-bit lanes, counted in units from a base of its own.
 * Its rows are then relaxed in vector registers. Any other block is *wide*: it keeps 64-bit costs,
 * and takes two or three times as long to relax. */
#ifndef PF_BLOCK_H
#define PF_BLOCK_H

#include "core/base/lanes.h"
#include "core/graph/steps.h"

enum { PF_BLOCK_SIDE = 8, PF_BLOCK_CELLS = 64 };

/* A narrow lane is PF_UNSEEN, or from PF_LEAST_ORDERED up to PF_NARROW_LIMIT. So adding a move's
 * units to a seen lane never looks unseen, and adding PF_UNSEEN to any lane stays ordered. */
enum {
    PF_UNSEEN = PF_MOST_ORDERED / 2,
    PF_MOST_MOVE_UNITS = 1 << 28,
    PF_NARROW_LIMIT = PF_UNSEEN - PF_MOST_MOVE_UNITS - 1,
};

/* Cells are numbered in reading order, and a set of them has a bit for each. */
typedef struct {
    uint32_t lanes[PF_BLOCK_CELLS];
    pf_point origin; /* the first cell; (0, 0) where the lanes are another block's high halves */
    pf_cost base;    /* narrow: the cost that a lane of 0 would stand for, which may wrap */
    size_t high;     /* wide: how many blocks on its costs' high halves are; narrow: 0 */
} pf_block;

static inline pf_point pf_block_point(const pf_block *block, unsigned lane) {
    return (pf_point){block->origin.x + (int32_t)(lane % PF_BLOCK_SIDE),
                      block->origin.y + (int32_t)(lane / PF_BLOCK_SIDE)};
}

static inline unsigned pf_block_lane(const pf_block *block, pf_point at) {
    return (unsigned)((at.y - block->origin.y) * PF_BLOCK_SIDE + at.x - block->origin.x);
}

static inline pf_rect pf_block_area(const pf_block *block) {
    return pf_footprint(block->origin, PF_BLOCK_SIDE);
}

/* For a seen cell of a narrow block. */
PF_INLINE pf_cost pf_narrow_cost(const pf_block *block, pf_cost unit, unsigned lane) {
    return block->base + block->lanes[lane] * unit;
}

/* PF_NO_COST where unseen. */
PF_INLINE pf_cost pf_block_cost(const pf_block *block, pf_cost unit, unsigned lane) {
    uint32_t low = block->lanes[lane];
    if (PF_RARELY(block->high)) return (pf_cost)block[block->high].lanes[lane] << 32 | low;
    return pf_narrow_cost(block, unit, lane) | -(pf_cost)(low == PF_UNSEEN);
}

/* A base that leaves room below `cost` and more above it. All small costs get the same one. */
pf_cost pf_block_base(pf_cost unit, pf_cost cost);

/* False, with no change, if the block would have to be wide. */
bool pf_block_set(pf_block *block, pf_cost unit, unsigned lane, pf_cost cost);

/* `high` is an unused block further on in the same array. */
void pf_block_widen(pf_block *block, pf_cost unit, pf_block *high);

/* Every cost in whole quanta of 2^shift units. Unseen cells, and any that cost more, get `most`. */
void pf_block_quantize(const pf_block *block, pf_cost unit, unsigned shift, bool round_up,
                       uint16_t most, uint16_t quanta[PF_BLOCK_CELLS]);

uint64_t pf_block_lanes_below(const pf_block *block, pf_cost unit, pf_cost bound);

/* Of a block's costs below `bound`. Without any, `least` is PF_NO_COST and `most` is 0. */
typedef struct {
    pf_cost least, most;
} pf_cost_span;

pf_cost_span pf_block_span(const pf_block *block, pf_cost unit, pf_cost bound);

/* The least sum of one cell's costs in two blocks with the same origin; PF_NO_COST if no cell is
 * seen in both. It is 0 if either is wide. */
pf_cost pf_least_joint_cost(const pf_block *a, const pf_block *b, pf_cost unit);

/* The border's cells belong to four corners and four sides, which are named by their directions. */
#define PF_BORDER UINT64_C(0xFF818181818181FF)

/* Lowers the key of the corner or side that a cell is on. Corners are added to sides afterwards. */
PF_INLINE void pf_key_border_cell(pf_cost keys[PF_DIRECTIONS], unsigned lane, pf_cost key) {
#define ROW(left, middle, right) left, middle, middle, middle, middle, middle, middle, right
    static const uint8_t parts[PF_BLOCK_CELLS] = {
        ROW(PF_NW, PF_N, PF_NE), ROW(PF_W, 0, PF_E), ROW(PF_W, 0, PF_E), ROW(PF_W, 0, PF_E),
        ROW(PF_W, 0, PF_E),      ROW(PF_W, 0, PF_E), ROW(PF_W, 0, PF_E), ROW(PF_SW, PF_S, PF_SE)};
#undef ROW
    keys[parts[lane]] = pf_min_cost(keys[parts[lane]], key);
}

PF_INLINE void pf_add_corners_to_sides(pf_cost keys[PF_DIRECTIONS]) {
    for (unsigned d = 0; d < PF_DIRECTIONS; d += 2)
        keys[d] = pf_min_cost(keys[d], pf_min_cost(keys[pf_turn(d, -1)], keys[pf_turn(d, 1)]));
}

typedef struct {
    pf_graph graph;
    const pf_cost_unit *unit;
    bool backward; /* costs are of the ways to the sources, not from them */
} pf_block_rule;

typedef struct {
    uint64_t changed; /* the cells that were lowered */
    unsigned exits;   /* the four sides, and the corners that have a diagonal move outward */
    bool has_links;   /* some cell may be the end of a link */
} pf_relaxed;

/* Lowers the costs until no move within the block lowers another. Unless `least` is NULL, it gets
 * the least changed cost on each corner and side, if there is one. False, with no change, if the
 * block would have to be wide. */
bool pf_block_relax(pf_block *block, const pf_block_rule *rule, pf_relaxed *result,
                    pf_cost least[PF_DIRECTIONS]);

#endif
