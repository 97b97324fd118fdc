#include "core/graph/block.h"

enum { SIDE = PF_BLOCK_SIDE, CELLS = PF_BLOCK_CELLS };
static const uint64_t EACH_BYTE = 0x0101010101010101U;

pf_cost pf_block_base(pf_cost unit, pf_cost cost) {
    pf_cost room_below = PF_NARROW_LIMIT / 4;
    return (pf_max_cost(cost / unit, room_below) - room_below - PF_LEAST_ORDERED) * unit;
}

bool pf_block_set(pf_block *block, pf_cost unit, unsigned lane, pf_cost cost) {
    if (block->high) {
        block->lanes[lane] = (uint32_t)cost;
        block[block->high].lanes[lane] = (uint32_t)(cost >> 32);
        block->pending |= (uint64_t)(cost != PF_NO_COST) << lane;
        return true;
    }
    pf_cost units = cost == PF_NO_COST ? PF_UNSEEN : (cost - block->base) / unit;
    if (cost != PF_NO_COST && (units < PF_LEAST_ORDERED || units > PF_NARROW_LIMIT ||
                               cost < block->base + unit * PF_LEAST_ORDERED))
        return false;
    block->lanes[lane] = (uint32_t)units;
    return true;
}

void pf_block_widen(pf_block *block, pf_cost unit, pf_block *high) {
    const pf_block narrow = *block;
    high->origin = (pf_point){0, 0};
    block->high = (size_t)(high - block);
    for (unsigned lane = 0; lane < CELLS; lane++)
        pf_block_set(block, unit, lane, pf_block_cost(&narrow, unit, lane));
}

void pf_block_quantize(const pf_block *block, pf_cost unit, unsigned shift, bool round_up,
                       uint16_t most, uint16_t quanta[PF_BLOCK_CELLS]) {
    pf_cost mask = ((pf_cost)1 << shift) - 1, rounding = round_up ? mask : 0;
    if (block->high || (pf_cost)(PF_UNSEEN - PF_LEAST_ORDERED) >> shift < most) {
        for (unsigned lane = 0; lane < CELLS; lane++) {
            pf_cost cost = pf_block_cost(block, unit, lane);
            pf_cost whole = cost == PF_NO_COST ? most : (cost / unit + rounding) >> shift;
            quanta[lane] = (uint16_t)pf_min_cost(whole, most);
        }
        return;
    }
    pf_cost least = (block->base + unit * PF_LEAST_ORDERED) / unit + rounding;
    int32_t whole = (int32_t)pf_min_cost(least >> shift, most);
    uint32_t part = (uint32_t)(least & mask) - PF_LEAST_ORDERED;
    for (unsigned lane = 0; lane < CELLS; lane++)
        quanta[lane] =
            (uint16_t)pf_min(whole + (int32_t)((block->lanes[lane] + part) >> shift), most);
}

pf_cost_span pf_block_span(const pf_block *block, pf_cost unit, pf_cost bound) {
    if (!block->high) {
        int32_t least = PF_UNSEEN, most = 0;
        for (unsigned lane = 0; lane < CELLS; lane++) {
            int32_t units = (int32_t)block->lanes[lane];
            least = pf_min(least, units);
            most = pf_max(most, units == PF_UNSEEN ? 0 : units);
        }
        pf_cost_span all = {block->base + (pf_cost)least * unit,
                            block->base + (pf_cost)most * unit};
        if (most && all.most < bound) return all;
    }
    pf_cost_span span = {PF_NO_COST, 0};
    for (unsigned lane = 0; lane < CELLS; lane++) {
        pf_cost cost = pf_block_cost(block, unit, lane);
        if (cost < bound)
            span = (pf_cost_span){pf_min_cost(span.least, cost), pf_max_cost(span.most, cost)};
    }
    return span;
}

/* ---- Reading the terrain */

typedef struct {
    uint8_t moves[CELLS]; /* the directions in which a cell passes its cost on, within the block */
    size_t first, pitch;  /* the block's first cell, and the step to the next row */
    unsigned last_row;    /* on the map */
    bool has_tolls, is_near_avoided;
} block_ground;

/* Lanes off the map read other cells, which does no harm: no move leads into those lanes. */
PF_INLINE size_t row_start(const block_ground *ground, unsigned row) {
    return ground->first + ground->pitch * pf_min_size(row, ground->last_row);
}

/* The moves that do not leave the block. */
#define WITHIN(mask) (mask) & 0xC7, mask, mask, mask, mask, mask, mask, (mask)&0x7C
static const uint8_t INNER_MOVES[CELLS] = {WITHIN(0x1F), WITHIN(0xFF), WITHIN(0xFF), WITHIN(0xFF),
                                           WITHIN(0xFF), WITHIN(0xFF), WITHIN(0xFF), WITHIN(0xF1)};
#undef WITHIN

/* Beside a one-way barrier or an avoided cell, the terrain's own moves are not the ones to make. */
static void ask_for_moves(block_ground *ground, const pf_block *block, const pf_block_rule *rule) {
    pf_rect area = pf_rect_overlap(pf_block_area(block), pf_bounds(&rule->graph.terrain->shape));
    PF_EACH_POINT(at, area) {
        pf_cell cell = pf_cell_at(&rule->graph.terrain->shape, at);
        unsigned moves = (rule->backward ? pf_entries : pf_moves)(rule->graph, cell);
        ground->moves[pf_block_lane(block, at)] = (uint8_t)moves;
    }
}

static void ask_for_tolls(pf_cell_tolls tolls[CELLS], const pf_block *block, pf_graph graph) {
    pf_rect area = pf_rect_overlap(pf_block_area(block), pf_bounds(&graph.terrain->shape));
    PF_EACH_POINT(at, area) {
        pf_cell_tolls spare;
        tolls[pf_block_lane(block, at)] =
            *pf_tolls_from(graph, pf_cell_at(&graph.terrain->shape, at), &spare);
    }
}

PF_INLINE uint64_t flags_in(const block_ground *ground, const uint8_t *flags) {
    uint64_t all = 0;
    for (unsigned row = 0; row < SIDE; row++)
        all |= pf_load_little_endian(&flags[row_start(ground, row)]);
    return all;
}

PF_INLINE void read_ground(block_ground *ground, const pf_block *block, const pf_block_rule *rule,
                           pf_relaxed *result) {
    const pf_terrain *terrain = rule->graph.terrain;
    ground->first = pf_cell_at(&terrain->shape, block->origin);
    ground->pitch = terrain->shape.pitch;
    ground->last_row = (unsigned)(terrain->shape.height - block->origin.y);
    for (unsigned row = 0; row < SIDE; row++)
        memcpy(&ground->moves[row * SIDE], &terrain->moves[row_start(ground, row)], SIDE);

    bool has_flags = terrain->barriers || terrain->map->links.live || pf_has_tolls(terrain);
    uint64_t flags = has_flags ? flags_in(ground, terrain->flags) : 0, overlay = 0;
    if (PF_RARELY(rule->graph.overlay))
        overlay = flags_in(ground, pf_overlay_flags_in(rule->graph.overlay, pf_block_area(block)));
    ground->has_tolls = flags & EACH_BYTE * PF_NEAR_TOLL;
    ground->is_near_avoided = overlay & EACH_BYTE * PF_NEAR_AVOIDED;
    if (PF_RARELY((rule->backward && flags & EACH_BYTE * PF_NEAR_CUT) || ground->is_near_avoided))
        ask_for_moves(ground, block, rule);
    const uint8_t *moves = ground->moves;
    result->exits = PF_STRAIGHTS | (moves[0] & 1U << PF_NW) | (moves[SIDE - 1] & 1U << PF_NE) |
                    (moves[CELLS - SIDE] & 1U << PF_SW) | (moves[CELLS - 1] & 1U << PF_SE);
    result->has_links = flags & EACH_BYTE * PF_LINKED;
}

static int lane_offset(unsigned direction) { return PF_DY[direction] * SIDE + PF_DX[direction]; }

/* ---- Wide blocks: Dijkstra's method, with a set of cells for its queue */

static unsigned cheapest_of(const pf_cost costs[CELLS], uint64_t cells) {
    unsigned cheapest = pf_lowest_bit(cells);
    for (pf_cost least = costs[cheapest]; (cells &= cells - 1);) {
        unsigned lane = pf_lowest_bit(cells);
        cheapest = costs[lane] < least ? lane : cheapest;
        least = pf_min_cost(least, costs[lane]);
    }
    return cheapest;
}

/* Returns the cells that it lowered. `costs` has a margin, so that illegal moves need no branch. */
PF_INLINE uint64_t relax_cell(pf_graph graph, bool backward, pf_cost *costs, size_t cell,
                              unsigned lane, unsigned moves) {
    const pf_terrain *terrain = graph.terrain;
    pf_cost from = costs[lane];
    uint64_t lowered = 0;
    PF_UNROLL_8
    for (unsigned d = 0; d < PF_DIRECTIONS; d++) {
        size_t to = cell + (size_t)(PF_DY[d] * (ptrdiff_t)terrain->shape.pitch + PF_DX[d]);
        pf_cost cost = (from + pf_search_move_cost(graph, backward, cell, to, d)) |
                       ((pf_cost)(moves >> d & 1) - 1);
        pf_cost *known = &costs[(int)lane + lane_offset(d)];
        lowered |= (uint64_t)(cost < *known) << (lane_offset(d) + SIDE + 1);
        *known = pf_min_cost(*known, cost);
    }
    return lane > SIDE ? lowered << (lane - SIDE - 1) : lowered >> (SIDE + 1 - lane);
}

PF_NOINLINE void relax_wide(pf_block *block, const pf_block_rule *rule, pf_relaxed *result,
                            pf_cost *least) {
    const pf_terrain view = *rule->graph.terrain; /* a copy, which the stores below cannot alias */
    const pf_graph graph = {&view, rule->graph.overlay};
    block_ground ground;
    read_ground(&ground, block, rule, result);
    pf_cost with_margins[CELLS + 2 * (SIDE + 1)] = {0}, *costs = with_margins + SIDE + 1;
    for (unsigned lane = 0; lane < CELLS; lane++) costs[lane] = pf_block_cost(block, 0, lane);
    result->changed = 0;
    for (uint64_t open = block->pending; open;) {
        unsigned lane = cheapest_of(costs, open), moves = ground.moves[lane] & INNER_MOVES[lane];
        if (costs[lane] == PF_NO_COST) break;
        size_t cell = row_start(&ground, lane / SIDE) + lane % SIDE;
        uint64_t lowered = rule->backward ? relax_cell(graph, true, costs, cell, lane, moves)
                                          : relax_cell(graph, false, costs, cell, lane, moves);
        open = (open ^ (uint64_t)1 << lane) | lowered;
        result->changed |= lowered;
    }
    for (unsigned d = 0; least && d < PF_DIRECTIONS; d++) least[d] = PF_NO_COST;
    for (uint64_t cells = result->changed; cells; cells &= cells - 1) {
        unsigned lane = pf_lowest_bit(cells);
        pf_block_set(block, 0, lane, costs[lane]);
        if (least && PF_BORDER >> lane & 1) pf_key_border_cell(least, lane, costs[lane]);
    }
    if (least) pf_add_corners_to_sides(least);
    block->pending = 0;
}

/* ---- Narrow blocks. The plain loops here are vectorised by the compiler. */

/* The loops are compiled once for each of these. */
typedef struct {
    bool avx2, four_way, backward;
} block_variant;

/* By direction and cell: the units that the move from the cell adds, or PF_UNSEEN if it is illegal.
 */
typedef struct {
    _Alignas(32) uint32_t units[PF_DIRECTIONS][CELLS];
} block_weights;

PF_INLINE void weigh_direction(block_weights *restrict weights, const uint32_t *moves,
                               const uint32_t *paid, unsigned d) {
    for (unsigned lane = 0; lane < CELLS; lane++) {
        uint32_t units = paid[lane];
        weights->units[d][lane] = (int32_t)(moves[lane] << (31 - d)) < 0 ? units : PF_UNSEEN;
    }
}

/* False if some move is too dear for a lane. */
PF_INLINE bool weigh_moves(block_variant v, block_weights *restrict weights,
                           const block_ground *ground, const pf_block_rule *rule) {
    enum { MARGIN = 2 * SIDE };
    const pf_cost_unit unit = *rule->unit;
    _Alignas(32) uint32_t prices[CELLS], moves[CELLS], into[MARGIN + 2 * CELLS + MARGIN];
    for (unsigned row = 0; row < SIDE; row++) {
        pf_octet octet;
        pf_octet_load(v.avx2, &octet, &rule->graph.terrain->prices[row_start(ground, row)]);
        pf_octet_store(v.avx2, &prices[row * SIDE], &octet);
    }
    uint32_t excess = 0, *straight = into + MARGIN, *diagonal = straight + CELLS;
    for (unsigned lane = 0; lane < CELLS; lane++) {
        moves[lane] = ground->moves[lane] & INNER_MOVES[lane];
        excess |= unit.dearest - prices[lane];
        straight[lane] = pf_move_units(&unit, prices[lane], PF_E);
        if (!v.four_way) diagonal[lane] = pf_move_units(&unit, prices[lane], PF_SE);
    }
    memset(into, 0, MARGIN * sizeof *into);
    memset(v.four_way ? diagonal : diagonal + CELLS, 0, MARGIN * sizeof *into);

    /* A move pays for the cell that it enters, which backward is the one it starts from. */
    PF_UNROLL_8
    for (unsigned d = 0; d < PF_DIRECTIONS; d++)
        if (!(v.four_way && d & 1))
            weigh_direction(weights, moves,
                            (d & 1 ? diagonal : straight) + (v.backward ? 0 : lane_offset(d)), d);
    return !(excess >> 31);
}

/* Puts tolls in place of the weights of the moves that have one. False if one is too dear. */
PF_INLINE bool weigh_tolls(block_variant v, block_weights *restrict weights,
                           const block_ground *ground, const pf_block *block,
                           const pf_block_rule *rule) {
    enum { MARGIN = 2 * SIDE };
    const pf_cost_unit unit = *rule->unit;
    _Alignas(32) pf_cell_tolls by_cell[CELLS];
    _Alignas(32) uint32_t with_margins[MARGIN + PF_DIRECTIONS * CELLS + MARGIN];
    uint32_t *by_direction = with_margins + MARGIN, excess = 0;
    const pf_tolls all = rule->graph.terrain->tolls;
    for (unsigned row = 0; row < SIDE; row++)
        for (unsigned x = 0; x < SIDE; x++)
            by_cell[row * SIDE + x] = *pf_tolls_at(&all, row_start(ground, row) + x);
    if (PF_RARELY(ground->is_near_avoided)) ask_for_tolls(by_cell, block, rule->graph);
    for (unsigned lane = 0; lane < CELLS; lane++) {
        PF_UNROLL_8
        for (unsigned d = 0; d < PF_DIRECTIONS; d++)
            by_direction[d * CELLS + lane] = by_cell[lane].prices[d];
    }
    memset(with_margins, 0, MARGIN * sizeof *with_margins);
    memset(by_direction + PF_DIRECTIONS * CELLS, 0, MARGIN * sizeof *with_margins);

    for (unsigned d = 0; d < PF_DIRECTIONS; d += v.four_way ? 2 : 1) {
        const uint32_t *tolls = v.backward ? &by_direction[pf_opposite(d) * CELLS] + lane_offset(d)
                                           : &by_direction[d * CELLS];
        for (unsigned lane = 0; lane < CELLS; lane++) {
            uint32_t weight = weights->units[d][lane], units = pf_move_units(&unit, tolls[lane], d);
            excess |= unit.dearest - tolls[lane];
            weights->units[d][lane] = (tolls[lane] != 0) & (weight != PF_UNSEEN) ? units : weight;
        }
    }
    return !(excess >> 31);
}

/* For assertions: is each weight what steps.h says that the move costs? */
static inline bool are_weights_right(const block_weights *weights, const block_ground *ground,
                                     const pf_block *block, const pf_block_rule *rule) {
    for (unsigned lane = 0; lane < CELLS; lane++) {
        pf_point at = pf_block_point(block, lane);
        unsigned moves =
            block->lanes[lane] == PF_UNSEEN ? 0 : ground->moves[lane] & INNER_MOVES[lane];
        for (; moves; moves &= moves - 1) {
            pf_step step = pf_step_in(rule->graph, at, pf_lowest_bit(moves), rule->backward);
            if (weights->units[step.direction][lane] * rule->unit->size != step.cost) return false;
        }
    }
    return true;
}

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

PF_INLINE bool relax_narrow(block_variant v, pf_block *block, const pf_block_rule *rule,
                            pf_relaxed *result, pf_cost *least) {
    block_ground ground;
    block_weights weights;
    read_ground(&ground, block, rule, result);
    if (!weigh_moves(v, &weights, &ground, rule)) return false;
    if (PF_RARELY(ground.has_tolls) && !weigh_tolls(v, &weights, &ground, block, rule))
        return false;
    PF_ASSERT(are_weights_right(&weights, &ground, block, rule));

    pf_octet rows[SIDE], even_sums, odd_sums;
    PF_UNROLL_8
    for (unsigned row = 0; row < SIDE; row++)
        pf_octet_load(v.avx2, &rows[row], &block->lanes[row * SIDE]);
    pf_octet_load(v.avx2, &even_sums, block->lanes);
    pf_octet_load(v.avx2, &odd_sums, block->lanes);
    for (unsigned even, odd = 1;;) {
        if (!((even = relax_half(v, rows, &weights, 0, &even_sums)) | odd)) break;
        if (!((odd = relax_half(v, rows, &weights, 1, &odd_sums)) | even)) break;
    }

    _Alignas(32) uint32_t lanes[CELLS];
    result->changed = 0;
    PF_UNROLL_8
    for (unsigned row = 0; row < SIDE; row++) {
        pf_octet was;
        pf_octet_load(v.avx2, &was, &block->lanes[row * SIDE]);
        result->changed |= (uint64_t)pf_octet_equal(v.avx2, &was, &rows[row]) << row * SIDE;
        pf_octet_store(v.avx2, &lanes[row * SIDE], &rows[row]);
    }
    result->changed = ~result->changed;
    uint32_t excess = 0;
    for (unsigned lane = 0; lane < CELLS; lane++)
        excess |= (PF_NARROW_LIMIT - lanes[lane]) & (lanes[lane] - PF_UNSEEN);
    if (excess >> 31) return false;
    if (least) find_least_changed(block, lanes, rule->unit->size, least);
    PF_UNROLL_8
    for (unsigned row = 0; row < SIDE; row++)
        pf_octet_store(v.avx2, &block->lanes[row * SIDE], &rows[row]);
    return true;
}

PF_INLINE bool choose_direction(block_variant v, pf_block *block, const pf_block_rule *rule,
                                pf_relaxed *result, pf_cost *least) {
    if (!rule->backward) return relax_narrow(v, block, rule, result, least);
    v.backward = true;
    return relax_narrow(v, block, rule, result, least);
}

PF_INLINE bool choose_moves(block_variant v, pf_block *block, const pf_block_rule *rule,
                            pf_relaxed *result, pf_cost *least) {
    if (!pf_is_four_way(rule->graph.terrain))
        return choose_direction(v, block, rule, result, least);
    v.four_way = true;
    return choose_direction(v, block, rule, result, least);
}

#ifdef PF_BUILDS_AVX2
PF_AVX2 static bool relax_with_avx2(pf_block *block, const pf_block_rule *rule, pf_relaxed *result,
                                    pf_cost *least) {
    bool fits = choose_moves((block_variant){.avx2 = true}, block, rule, result, least);
    pf_leave_avx2();
    return fits;
}
#endif

PF_NOINLINE bool relax_without_avx2(pf_block *block, const pf_block_rule *rule, pf_relaxed *result,
                                    pf_cost *least) {
    return choose_moves((block_variant){0}, block, rule, result, least);
}

bool pf_block_relax(pf_block *block, const pf_block_rule *rule, pf_relaxed *result,
                    pf_cost least[PF_DIRECTIONS]) {
    if (block->high) {
        relax_wide(block, rule, result, least);
        return true;
    }
#ifdef PF_BUILDS_AVX2
    if (rule->graph.terrain->map->use_avx2) return relax_with_avx2(block, rule, result, least);
#endif
    return relax_without_avx2(block, rule, result, least);
}
