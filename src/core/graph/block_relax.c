#include "core/graph/block_weights.h"

PF_INLINE uint64_t differing_cells(block_variant v, const uint32_t a[CELLS],
                                   const uint32_t b[CELLS]) {
    uint64_t same = 0;
    PF_UNROLL_8
    for (unsigned lane = 0; lane < CELLS; lane += SIDE) {
        pf_octet first, second;
        pf_octet_load(v.avx2, &first, &a[lane]);
        pf_octet_load(v.avx2, &second, &b[lane]);
        same |= (uint64_t)pf_octet_equal(v.avx2, &first, &second) << lane;
    }
    return ~same;
}

/* ---- Narrow blocks: all the cells of a row at once */

/* The least that the moves which go `dx` columns sideways bring to a row, by the lanes of the cells
 * that they leave. The move along the row sets `least`, and the others lower it. */
PF_INLINE void gather_moves(block_variant v, pf_octet *least, const pf_octet rows[SIDE],
                            const block_weights *weights, int row, int dx) {
    PF_UNROLL_8
    for (int turn = 0; turn < 3; turn++) {
        int dy = turn == 2 ? -1 : turn, from = row - dy;
        if (from < 0 || from >= SIDE || (!dx && !dy) || (v.four_way && dx && dy)) continue;
        pf_octet offer, *sum = dy ? &offer : least;
        pf_octet_load(v.avx2, sum, &weights->units[pf_direction(dx, dy)][from * SIDE]);
        pf_octet_apply(v.avx2, PF_ADD, sum, &rows[from]);
        if (dy) pf_octet_apply(v.avx2, PF_MIN, least, &offer);
    }
}

PF_INLINE void relax_row(block_variant v, pf_octet rows[SIDE], const block_weights *weights,
                         int row) {
    pf_octet eastward, westward;
    gather_moves(v, &eastward, rows, weights, row, 1);
    gather_moves(v, &westward, rows, weights, row, -1);
    gather_moves(v, &rows[row], rows, weights, row, 0);
    pf_octet_apply(v.avx2, PF_ROTATE_UP, &eastward, &eastward);
    pf_octet_apply(v.avx2, PF_ROTATE_DOWN, &westward, &westward);
    pf_octet_apply(v.avx2, PF_MIN, &eastward, &westward);
    pf_octet_apply(v.avx2, PF_MIN, &rows[row], &eastward);
}

/* Relaxes the even rows or the odd ones, which do not wait for each other. Lanes only fall, and
 * four fit a sum, so their sums show whether any has changed. */
PF_INLINE unsigned relax_half(block_variant v, pf_octet rows[SIDE], const block_weights *weights,
                              int first, pf_octet *sums) {
    static const uint32_t zeros[SIDE] = {0};
    pf_octet before;
    pf_octet_load(v.avx2, &before, zeros);
    pf_octet_apply(v.avx2, PF_ADD, &before, sums);
    pf_octet_load(v.avx2, sums, zeros);
    PF_UNROLL_8
    for (int row = first; row < SIDE; row += 2) {
        relax_row(v, rows, weights, row);
        pf_octet_apply(v.avx2, PF_ADD, sums, &rows[row]);
    }
    return pf_octet_equal(v.avx2, &before, sums) ^ 0xFF;
}

PF_INLINE uint32_t least_lane(const uint32_t lanes[SIDE]) {
    uint32_t least = lanes[0];
    for (unsigned i = 1; i < SIDE; i++) least = lanes[i] < least ? lanes[i] : least;
    return least;
}

/* `lanes` are to replace those of the block. */
PF_INLINE void find_least_changed(const pf_block *block, const uint32_t lanes[CELLS], pf_cost unit,
                                  pf_cost least[PF_DIRECTIONS]) {
    int32_t changed[CELLS], columns[SIDE];
    for (unsigned lane = 0; lane < CELLS; lane++)
        changed[lane] = (int32_t)(lanes[lane] == block->lanes[lane] ? PF_UNSEEN : lanes[lane]);
    for (unsigned x = 0; x < SIDE; x++) columns[x] = changed[x];
    for (unsigned y = 1; y < SIDE; y++)
        for (unsigned x = 0; x < SIDE; x++) columns[x] = pf_min(columns[x], changed[y * SIDE + x]);
    const uint32_t *top = (const uint32_t *)changed, *bottom = top + CELLS - SIDE;
    const uint32_t parts[PF_DIRECTIONS] = {[PF_NW] = top[0],
                                           [PF_N] = least_lane(top),
                                           [PF_NE] = top[SIDE - 1],
                                           [PF_W] = (uint32_t)columns[0],
                                           [PF_E] = (uint32_t)columns[SIDE - 1],
                                           [PF_SW] = bottom[0],
                                           [PF_S] = least_lane(bottom),
                                           [PF_SE] = bottom[SIDE - 1]};
    for (unsigned d = 0; d < PF_DIRECTIONS; d++) least[d] = block->base + parts[d] * unit;
}

PF_INLINE bool relax_narrow(block_variant v, pf_block *block, const block_weights *weights,
                            pf_cost unit, pf_relaxed *result, pf_cost *least) {
    pf_octet rows[SIDE], even_sums, odd_sums;
    PF_UNROLL_8
    for (unsigned row = 0; row < SIDE; row++)
        pf_octet_load_row(v.avx2, &rows[row], &block->lanes[row * SIDE]);
    pf_octet_load(v.avx2, &even_sums, block->lanes);
    pf_octet_load(v.avx2, &odd_sums, block->lanes);
    /* Else compilers would load all the weights ahead of the loop, only to copy them to the stack.
     */
    const block_weights *volatile afresh = weights;
    for (unsigned even, odd = 1;;) {
        if (!((even = relax_half(v, rows, afresh, 0, &even_sums)) | odd)) break;
        if (!((odd = relax_half(v, rows, afresh, 1, &odd_sums)) | even)) break;
    }

    _Alignas(32) uint32_t lanes[CELLS];
    PF_UNROLL_8
    for (unsigned row = 0; row < SIDE; row++)
        pf_octet_store_row(v.avx2, &lanes[row * SIDE], &rows[row]);
    result->changed = differing_cells(v, lanes, block->lanes);
    uint32_t excess = 0;
    for (unsigned lane = 0; lane < CELLS; lane++)
        excess |= (PF_NARROW_LIMIT - lanes[lane]) & (lanes[lane] - PF_UNSEEN);
    if (excess >> 31) return false;
    if (least) find_least_changed(block, lanes, unit, least);
    PF_UNROLL_8
    for (unsigned row = 0; row < SIDE; row++)
        pf_octet_store_row(v.avx2, &block->lanes[row * SIDE], &rows[row]);
    return true;
}

/* ---- Wide blocks: in passes down and up over the rows that have changed */

/* Stands for PF_NO_COST, and leaves room to add a move. No real cost comes near it. */
static const pf_cost UNSEEN_COST = PF_NO_COST - ((pf_cost)1 << 48);

/* Both arrays are in the cells' natural order. The costs have a margin before and after. */
typedef struct {
    pf_cost costs[SIDE + CELLS + SIDE];
    uint32_t prices[PF_DIRECTIONS * CELLS];
    uint32_t lengths[2];
} wide_block;

/* What the move from a cell would bring; for an illegal one, PF_NO_COST. */
PF_INLINE pf_cost offer_of(const wide_block *wide, size_t lane, size_t d) {
    uint32_t price = wide->prices[d * CELLS + lane];
    return (wide->costs[SIDE + lane] + (pf_cost)price * wide->lengths[d & 1]) |
           -(pf_cost)(price == PF_UNSEEN);
}

PF_INLINE void relax_along(wide_block *wide, size_t row) {
    pf_cost *costs = &wide->costs[SIDE + row * SIDE];
    PF_UNROLL_8
    for (size_t x = 1; x < SIDE; x++)
        costs[x] = pf_min_cost(costs[x], offer_of(wide, row * SIDE + x - 1, PF_E));
    PF_UNROLL_8
    for (size_t x = SIDE - 1; x > 0; x--)
        costs[x - 1] = pf_min_cost(costs[x - 1], offer_of(wide, row * SIDE + x, PF_W));
}

/* Relaxes the moves into the next row to the north or south. Returns whether that has changed. */
PF_INLINE bool relax_across(block_variant v, wide_block *wide, size_t row, unsigned d) {
    pf_cost offers[SIDE], lowered = 0, *costs = &wide->costs[(d == PF_S ? row + 2 : row) * SIDE];
    PF_NO_UNROLL /* unrolled, it is not vectorised */
        for (size_t x = 0; x < SIDE; x++) {
        size_t lane = row * SIDE + x;
        offers[x] = offer_of(wide, lane, d);
        if (!v.four_way)
            offers[x] = pf_min_cost(
                offers[x], pf_min_cost(offer_of(wide, lane - 1, pf_direction(1, PF_DY[d])),
                                       offer_of(wide, lane + 1, pf_direction(-1, PF_DY[d]))));
    }
    PF_NO_UNROLL
    for (size_t x = 0; x < SIDE; x++) {
        pf_cost least = pf_min_cost(costs[x], offers[x]);
        lowered |= least ^ costs[x];
        costs[x] = least;
    }
    return lowered;
}

PF_INLINE void settle_wide(block_variant v, wide_block *wide, uint64_t pending) {
    unsigned along = 0; /* these three are the rows whose moves of that kind are due */
    for (unsigned row = 0; row < SIDE; row++)
        along |= (unsigned)((pending >> row * SIDE & 0xFF) != 0) << row;
    for (unsigned down = along, up = along; down | up;) {
        for (unsigned row; down; down &= ~(1U << row)) {
            row = pf_lowest_bit(down);
            if (along >> row & 1) relax_along(wide, row);
            unsigned next = row < SIDE - 1 && relax_across(v, wide, row, PF_S) ? 2U << row : 0;
            along = (along & ~(1U << row)) | next, down |= next, up |= next;
        }
        for (unsigned row; up; up &= ~(1U << row)) {
            row = pf_highest_bit(up);
            if (along >> row & 1) relax_along(wide, row);
            unsigned next = row > 0 && relax_across(v, wide, row, PF_N) ? 1U << row >> 1 : 0;
            along = (along & ~(1U << row)) | next, down |= next, up |= next;
        }
    }
}

PF_INLINE void relax_wide(block_variant v, pf_block *block, const block_weights *prices,
                          const pf_terrain *terrain, pf_relaxed *result, pf_cost *least) {
    uint32_t *restrict low = block->lanes, *restrict high = block[block->high].lanes;
    wide_block wide;
    pf_cost *costs = wide.costs + SIDE;
    costs[-1] = costs[CELLS] = UNSEEN_COST;
    for (unsigned d = 0; d < PF_DIRECTIONS; d += v.four_way ? 2 : 1)
        for (unsigned lane = 0; lane < CELLS; lane += SIDE) {
            pf_octet row;
            pf_octet_load(v.avx2, &row, &prices->units[d][lane]);
            pf_octet_store_row(v.avx2, &wide.prices[d * CELLS + lane], &row);
        }
    memcpy(wide.lengths, terrain->lengths, sizeof wide.lengths);
    for (unsigned lane = 0; lane < CELLS; lane++)
        costs[lane] = pf_min_cost((pf_cost)high[lane] << 32 | low[lane], UNSEEN_COST);
    settle_wide(v, &wide, block->pending);
    block->pending = 0;

    uint32_t old[2][CELLS];
    memcpy(old[0], low, sizeof old[0]);
    memcpy(old[1], high, sizeof old[1]);
    for (unsigned lane = 0; lane < CELLS; lane++) {
        pf_cost cost = costs[lane] | -(pf_cost)(costs[lane] == UNSEEN_COST);
        low[lane] = (uint32_t)cost;
        high[lane] = (uint32_t)(cost >> 32);
    }
    uint64_t changed = differing_cells(v, low, old[0]) | differing_cells(v, high, old[1]);
    result->changed = changed;
    if (!least) return;
    for (unsigned d = 0; d < PF_DIRECTIONS; d++) least[d] = PF_NO_COST;
    for (changed &= PF_BORDER; changed; changed &= changed - 1)
        pf_key_border_cell(least, pf_lowest_bit(changed), costs[pf_lowest_bit(changed)]);
    pf_add_corners_to_sides(least);
}

/* ---- Either kind */

PF_INLINE bool relax_block(block_variant v, pf_block *block, const pf_block_rule *rule,
                           pf_relaxed *result, pf_cost *least) {
    /* In this unit a weight is just the price. */
    static const pf_cost_unit as_prices = {.factors = {1, 1}, .dearest = INT32_MAX};
    const pf_cost_unit *unit = block->high ? &as_prices : rule->unit;
    block_ground ground;
    block_weights weights;
    read_ground(&ground, block, rule, result);
    if (!weigh_moves(v, &weights, &ground, rule, *unit)) return false;
    if (PF_RARELY(ground.has_tolls) && !weigh_tolls(v, &weights, &ground, block, rule, *unit))
        return false;
    if (PF_RARELY(block->high)) {
        relax_wide(v, block, &weights, rule->graph.terrain, result, least);
        return true;
    }
    PF_ASSERT(are_weights_right(v, &weights, &ground, block, rule));
    return relax_narrow(v, block, &weights, unit->size, result, least);
}

PF_INLINE bool choose_moves(bool avx2, pf_block *block, const pf_block_rule *rule,
                            pf_relaxed *result, pf_cost *least) {
    return pf_is_four_way(rule->graph.terrain)
               ? relax_block((block_variant){avx2, true}, block, rule, result, least)
               : relax_block((block_variant){avx2, false}, block, rule, result, least);
}

#ifdef PF_BUILDS_AVX2
PF_AVX2 static bool relax_with_avx2(pf_block *block, const pf_block_rule *rule, pf_relaxed *result,
                                    pf_cost *least) {
    bool fits = choose_moves(true, block, rule, result, least);
    pf_leave_avx2();
    return fits;
}
#endif

PF_NOINLINE bool relax_without_avx2(pf_block *block, const pf_block_rule *rule, pf_relaxed *result,
                                    pf_cost *least) {
    return choose_moves(false, block, rule, result, least);
}

bool pf_block_relax(pf_block *block, const pf_block_rule *rule, pf_relaxed *result,
                    pf_cost least[PF_DIRECTIONS]) {
#ifdef PF_BUILDS_AVX2
    if (rule->graph.terrain->map->use_avx2) return relax_with_avx2(block, rule, result, least);
#endif
    return relax_without_avx2(block, rule, result, least);
}
