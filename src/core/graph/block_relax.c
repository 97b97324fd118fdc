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

/* Lowers lanes until no move lowers another. Both arrays are in the cells' natural order. */
PF_INLINE void settle(block_variant v, uint32_t to[CELLS], const uint32_t from[CELLS],
                      const block_weights *weights) {
    pf_octet rows[SIDE], even_sums, odd_sums;
    PF_UNROLL_8
    for (unsigned row = 0; row < SIDE; row++)
        pf_octet_load_row(v.avx2, &rows[row], &from[row * SIDE]);
    pf_octet_load(v.avx2, &even_sums, from);
    pf_octet_load(v.avx2, &odd_sums, from);
    /* Else compilers would load all the weights ahead of the loop, and copy them to the stack. */
    const block_weights *volatile afresh = weights;
    for (unsigned even, odd = 1;;) {
        if (!((even = relax_half(v, rows, afresh, 0, &even_sums)) | odd)) break;
        if (!((odd = relax_half(v, rows, afresh, 1, &odd_sums)) | even)) break;
    }
    PF_UNROLL_8
    for (unsigned row = 0; row < SIDE; row++)
        pf_octet_store_row(v.avx2, &to[row * SIDE], &rows[row]);
}

PF_INLINE bool relax_narrow(block_variant v, pf_block *block, const block_weights *weights,
                            pf_cost unit, pf_relaxed *result, pf_cost *least) {
    _Alignas(32) uint32_t lanes[CELLS];
    settle(v, lanes, block->lanes, weights);
    result->changed = differing_cells(v, lanes, block->lanes);
    uint32_t excess = 0;
    for (unsigned lane = 0; lane < CELLS; lane++)
        excess |= (PF_NARROW_LIMIT - lanes[lane]) & (lanes[lane] - PF_UNSEEN);
    if (excess >> 31) return false;
    if (least) find_least_changed(block, lanes, unit, least);
    for (unsigned lane = 0; lane < CELLS; lane++) block->lanes[lane] = lanes[lane];
    return true;
}

/* ---- Wide blocks: twice in 32 bits, by Gabow's scaling. The first time drops the low bits of all
 * costs. That leaves each cell short of its true cost by less than one coarse unit a move, and the
 * second time finds those remainders. */

enum {
    LOW_BITS = 20,
    LOW_MASK = (1 << LOW_BITS) - 1,
    MOST_SLACK = 2 * CELLS, /* in coarse units: no remainder comes near this */
};

/* The spread of costs that fits coarse lanes. */
static const pf_cost BAND = (pf_cost)1 << (28 + LOW_BITS);

PF_INLINE uint32_t coarse_cost(uint32_t price, uint32_t length) {
    return ((price >> 16) * length + ((price & 0xFFFF) * length >> 16)) >> (LOW_BITS - 16);
}

/* `slack` is how many coarse units a cost or a move has beyond what the first time found. */
PF_INLINE uint32_t remainder_of(uint32_t slack, uint32_t cost) {
    return (slack < MOST_SLACK ? slack : MOST_SLACK) << LOW_BITS | (cost & LOW_MASK);
}

PF_INLINE void weigh_coarsely(block_variant v, block_weights *restrict weights,
                              const block_weights *prices, const uint32_t lengths[2]) {
    for (unsigned d = 0; d < PF_DIRECTIONS; d += v.four_way ? 2 : 1)
        for (unsigned lane = 0, length = lengths[d & 1]; lane < CELLS; lane++) {
            uint32_t price = prices->units[d][lane], coarse = coarse_cost(price, length);
            weights->units[d][lane] = price == PF_UNSEEN ? PF_UNSEEN : coarse;
        }
}

/* Replaces the coarse weights, given the lanes that they led to. */
PF_INLINE void weigh_remainders(block_variant v, block_weights *restrict weights,
                                const block_weights *prices, const uint32_t lengths[2],
                                const uint32_t coarse[CELLS]) {
    padded_rows found = {{0}};
    for (unsigned row = 0; row < SIDE; row++)
        copy_row(v, &found.units[(1 + row) * SIDE], &coarse[row * SIDE]);
    PF_UNROLL_8
    for (unsigned d = 0; d < PF_DIRECTIONS; d += v.four_way ? 2 : 1) {
        _Alignas(32) uint32_t ahead[CELLS];
        read_neighbours(v, ahead, &found, d);
        for (unsigned lane = 0, length = lengths[d & 1]; lane < CELLS; lane++) {
            uint32_t price = prices->units[d][lane];
            uint32_t slack = found.units[SIDE + lane] + weights->units[d][lane] - ahead[lane];
            uint32_t rest = remainder_of(slack, price * length);
            weights->units[d][lane] = price == PF_UNSEEN ? PF_UNSEEN : rest;
        }
    }
}

/* Passes on the costs from `base` up to BAND above it. */
PF_INLINE void relax_band(block_variant v, pf_cost costs[CELLS], pf_cost base,
                          const block_weights *prices, const uint32_t lengths[2]) {
    _Alignas(32) uint32_t given[CELLS], low[CELLS], coarse[CELLS], rests[CELLS];
    for (unsigned lane = 0; lane < CELLS; lane++) {
        pf_cost above = costs[lane] - base;
        low[lane] = (uint32_t)above;
        given[lane] = PF_LEAST_ORDERED + (uint32_t)(above >> LOW_BITS);
        given[lane] = above < BAND ? given[lane] : PF_UNSEEN;
    }
    block_weights weights;
    weigh_coarsely(v, &weights, prices, lengths);
    settle(v, coarse, given, &weights);

    for (unsigned lane = 0; lane < CELLS; lane++) {
        uint32_t rest = PF_LEAST_ORDERED + remainder_of(given[lane] - coarse[lane], low[lane]);
        given[lane] = given[lane] == PF_UNSEEN ? PF_UNSEEN : rest;
    }
    weigh_remainders(v, &weights, prices, lengths, coarse);
    settle(v, rests, given, &weights);

    for (unsigned lane = 0; lane < CELLS; lane++) {
        pf_cost cost = base + ((pf_cost)(coarse[lane] - PF_LEAST_ORDERED) << LOW_BITS) +
                       (rests[lane] - PF_LEAST_ORDERED);
        costs[lane] = pf_min_cost(costs[lane], cost | -(pf_cost)(coarse[lane] == PF_UNSEEN));
    }
}

/* PF_NO_COST if there is none. */
PF_INLINE pf_cost least_from(const pf_cost costs[CELLS], pf_cost floor) {
    pf_cost least = PF_NO_COST - floor;
    for (unsigned lane = 0; lane < CELLS; lane++) least = pf_min_cost(least, costs[lane] - floor);
    return least + floor;
}

PF_INLINE void relax_wide(block_variant v, pf_block *block, const block_weights *prices,
                          const pf_terrain *terrain, pf_relaxed *result, pf_cost *least) {
    uint32_t *restrict low = block->lanes, *restrict high = block[block->high].lanes;
    pf_cost costs[CELLS];
    for (unsigned lane = 0; lane < CELLS; lane++)
        costs[lane] = (pf_cost)high[lane] << 32 | low[lane];
    for (pf_cost base = 0; (base = least_from(costs, base)) < PF_NO_COST - BAND; base += BAND)
        relax_band(v, costs, base, prices, terrain->lengths);

    uint32_t old[2][CELLS];
    memcpy(old[0], low, sizeof old[0]);
    memcpy(old[1], high, sizeof old[1]);
    for (unsigned lane = 0; lane < CELLS; lane++) {
        low[lane] = (uint32_t)costs[lane];
        high[lane] = (uint32_t)(costs[lane] >> 32);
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
