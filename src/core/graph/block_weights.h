/* Reads from the terrain what each move within a block costs. The plain loops here are vectorised
 * by the compiler. */
#ifndef PF_BLOCK_WEIGHTS_H
#define PF_BLOCK_WEIGHTS_H

#include "core/base/simd.h"
#include "core/graph/block.h"

enum { SIDE = PF_BLOCK_SIDE, CELLS = PF_BLOCK_CELLS };

/* The loops are compiled once for each of these. */
typedef struct {
    bool avx2, four_way;
} block_variant;

/* ---- The legal moves */

typedef struct {
    uint8_t moves[CELLS]; /* the directions in which a cell passes its cost on */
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
static inline void ask_for_moves(block_ground *ground, const pf_block *block,
                                 const pf_block_rule *rule) {
    pf_rect area = pf_rect_overlap(pf_block_area(block), pf_bounds(&rule->graph.terrain->shape));
    PF_EACH_POINT(at, area) {
        pf_cell cell = pf_cell_at(&rule->graph.terrain->shape, at);
        unsigned moves = (rule->backward ? pf_entries : pf_moves)(rule->graph, cell);
        ground->moves[pf_block_lane(block, at)] = (uint8_t)moves;
    }
}

static inline void ask_for_tolls(pf_cell_tolls tolls[CELLS], const pf_block *block,
                                 pf_graph graph) {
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
    const uint64_t each_byte = 0x0101010101010101U;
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
    ground->has_tolls = flags & each_byte * PF_NEAR_TOLL;
    ground->is_near_avoided = overlay & each_byte * PF_NEAR_AVOIDED;
    if (PF_RARELY((rule->backward && flags & each_byte * PF_NEAR_BARRIER) ||
                  ground->is_near_avoided))
        ask_for_moves(ground, block, rule);
    const uint8_t *moves = ground->moves;
    result->exits = PF_STRAIGHTS | (moves[0] & 1U << PF_NW) | (moves[SIDE - 1] & 1U << PF_NE) |
                    (moves[CELLS - SIDE] & 1U << PF_SW) | (moves[CELLS - 1] & 1U << PF_SE);
    result->has_links = flags & each_byte * PF_LINKED;
}

static inline int lane_offset(unsigned direction) {
    return PF_DY[direction] * SIDE + PF_DX[direction];
}

/* ---- Their weights. From here on, each row of cells is in the order of a pf_octet. */

/* By direction and cell: the units that the move from the cell adds; PF_UNSEEN if illegal. */
typedef struct {
    _Alignas(32) uint32_t units[PF_DIRECTIONS][CELLS];
} block_weights;

PF_INLINE void copy_row(block_variant v, uint32_t *to, const uint32_t *natural) {
    pf_octet row;
    pf_octet_load_row(v.avx2, &row, natural);
    pf_octet_store(v.avx2, to, &row);
}

/* A number for each cell, between two rows of margin, to which no legal move leads. */
typedef struct {
    _Alignas(32) uint32_t units[SIDE + CELLS + SIDE];
} padded_rows;

/* Gives each cell the number of its neighbour in one direction. */
PF_INLINE void read_neighbours(block_variant v, uint32_t to[CELLS], const padded_rows *from,
                               unsigned d) {
    PF_UNROLL_8
    for (int row = 0; row < SIDE; row++) {
        pf_octet octet;
        pf_octet_load(v.avx2, &octet, &from->units[(1 + row + PF_DY[d]) * SIDE]);
        if (PF_DX[d])
            pf_octet_apply(v.avx2, PF_DX[d] > 0 ? PF_ROTATE_DOWN : PF_ROTATE_UP, &octet, &octet);
        pf_octet_store(v.avx2, &to[row * SIDE], &octet);
    }
}

/* What a straight or a diagonal move into each cell adds. False if that is too much for a lane. */
PF_INLINE bool weigh_entries(block_variant v, padded_rows entries[2], const block_ground *ground,
                             const pf_terrain *terrain, const pf_cost_unit unit) {
    uint32_t *straight = entries[0].units + SIDE, *diagonal = entries[1].units + SIDE, excess = 0;
    _Alignas(32) uint32_t prices[CELLS];
    for (unsigned row = 0; row < SIDE; row++)
        copy_row(v, &prices[row * SIDE], &terrain->prices[row_start(ground, row)]);
    for (unsigned lane = 0; lane < CELLS; lane++) {
        excess |= unit.dearest - prices[lane];
        straight[lane] = pf_move_units(&unit, prices[lane], PF_E);
        if (!v.four_way) diagonal[lane] = pf_move_units(&unit, prices[lane], PF_SE);
    }
    for (unsigned x = 0; x < SIDE; x++)
        for (unsigned i = 0; i < 2; i++)
            entries[i].units[x] = entries[i].units[SIDE + CELLS + x] = 0;
    return !(excess >> 31);
}

PF_INLINE uint32_t if_legal(uint32_t moves, unsigned d, uint32_t units) {
    return (int32_t)(moves << (31 - d)) < 0 ? units : PF_UNSEEN;
}

/* Forward, a move pays for the cell that it enters. */
PF_INLINE void weigh_forward(block_variant v, uint32_t *restrict weights, const uint32_t *moves,
                             const padded_rows *entries, unsigned d) {
    _Alignas(32) uint32_t paid[CELLS];
    read_neighbours(v, paid, entries, d);
    for (unsigned lane = 0; lane < CELLS; lane++)
        weights[lane] = if_legal(moves[lane], d, paid[lane]);
}

/* False if some move is too dear for a lane. */
PF_INLINE bool weigh_moves(block_variant v, block_weights *restrict weights,
                           const block_ground *ground, const pf_block_rule *rule,
                           const pf_cost_unit unit) {
    const pf_terrain *terrain = rule->graph.terrain;
    const unsigned stride = v.four_way ? 2 : 1;
    _Alignas(32) uint32_t natural[CELLS], moves[CELLS];
    for (unsigned lane = 0; lane < CELLS; lane++)
        natural[lane] = ground->moves[lane] & INNER_MOVES[lane];
    for (unsigned row = 0; row < SIDE; row++) copy_row(v, &moves[row * SIDE], &natural[row * SIDE]);

    if (!terrain->cost_stats.unusual) {
        PF_UNROLL_8
        for (unsigned d = 0; d < PF_DIRECTIONS; d += stride) {
            uint32_t units = pf_move_units(&unit, terrain->cost_stats.usual, d);
            for (unsigned lane = 0; lane < CELLS; lane++)
                weights->units[d][lane] = if_legal(moves[lane], d, units);
        }
        return terrain->cost_stats.usual <= unit.dearest;
    }
    padded_rows entries[2];
    if (!weigh_entries(v, entries, ground, terrain, unit)) return false;
    if (rule->backward) {
        PF_UNROLL_8
        for (unsigned d = 0; d < PF_DIRECTIONS; d += stride)
            for (unsigned lane = 0; lane < CELLS; lane++)
                weights->units[d][lane] =
                    if_legal(moves[lane], d, entries[d & 1].units[SIDE + lane]);
    } else {
        PF_UNROLL_8
        for (unsigned d = 0; d < PF_DIRECTIONS; d += stride)
            weigh_forward(v, weights->units[d], moves, &entries[d & 1], d);
    }
    return true;
}

PF_INLINE void read_row_of_tolls(pf_cell_tolls row[SIDE], const pf_tolls *tolls, size_t first) {
    pf_cell_tolls groups[SIDE + PF_TOLL_GROUP];
    size_t before = first % PF_TOLL_GROUP;
    for (size_t i = 0; i < SIDE + PF_TOLL_GROUP; i += PF_TOLL_GROUP)
        memcpy(&groups[i], pf_tolls_at(tolls, first - before + i), PF_TOLL_GROUP * sizeof *row);
    memcpy(row, &groups[before], SIDE * sizeof *row);
}

/* Puts tolls in place of the weights of the moves that have one. False if one is too dear. */
PF_INLINE bool weigh_tolls(block_variant v, block_weights *restrict weights,
                           const block_ground *ground, const pf_block *block,
                           const pf_block_rule *rule, const pf_cost_unit unit) {
    enum { MARGIN = 2 * SIDE };
    _Alignas(32) pf_cell_tolls by_cell[CELLS];
    _Alignas(32) uint32_t with_margins[MARGIN + PF_DIRECTIONS * CELLS + MARGIN], tolls[CELLS];
    uint32_t *by_direction = with_margins + MARGIN, excess = 0;
    for (unsigned row = 0; row < SIDE; row++)
        read_row_of_tolls(&by_cell[row * SIDE], &rule->graph.terrain->tolls,
                          row_start(ground, row));
    if (PF_RARELY(ground->is_near_avoided)) ask_for_tolls(by_cell, block, rule->graph);
    for (unsigned lane = 0; lane < CELLS; lane++) {
        PF_UNROLL_8
        for (unsigned d = 0; d < PF_DIRECTIONS; d++)
            by_direction[d * CELLS + lane] = by_cell[lane].prices[d];
    }
    memset(with_margins, 0, MARGIN * sizeof *with_margins);
    memset(by_direction + PF_DIRECTIONS * CELLS, 0, MARGIN * sizeof *with_margins);

    for (unsigned d = 0; d < PF_DIRECTIONS; d += v.four_way ? 2 : 1) {
        const uint32_t *natural = rule->backward
                                      ? &by_direction[pf_opposite(d) * CELLS] + lane_offset(d)
                                      : &by_direction[d * CELLS];
        for (unsigned row = 0; row < SIDE; row++)
            copy_row(v, &tolls[row * SIDE], &natural[row * SIDE]);
        for (unsigned lane = 0; lane < CELLS; lane++) {
            uint32_t weight = weights->units[d][lane], units = pf_move_units(&unit, tolls[lane], d);
            excess |= unit.dearest - tolls[lane];
            weights->units[d][lane] = ((tolls[lane] != 0) & (weight != PF_UNSEEN)) ? units : weight;
        }
    }
    return !(excess >> 31);
}

/* For assertions: is each weight of a narrow block what steps.h says that the move costs? */
static inline bool are_weights_right(block_variant v, const block_weights *weights,
                                     const block_ground *ground, const pf_block *block,
                                     const pf_block_rule *rule) {
    for (unsigned lane = 0; lane < CELLS; lane++) {
        pf_point at = pf_block_point(block, lane);
        unsigned place = lane / SIDE * SIDE + pf_octet_place(v.avx2, lane % SIDE);
        unsigned moves =
            block->lanes[lane] == PF_UNSEEN ? 0 : ground->moves[lane] & INNER_MOVES[lane];
        /* A wall built since the cell was seen has no price for the moves into it. */
        const pf_terrain *terrain = rule->graph.terrain;
        if (moves && rule->backward && pf_is_wall(terrain, pf_cell_at(&terrain->shape, at)))
            continue;
        for (; moves; moves &= moves - 1) {
            pf_step step = pf_step_in(rule->graph, at, pf_lowest_bit(moves), rule->backward);
            if (weights->units[step.direction][place] * rule->unit->size != step.cost) return false;
        }
    }
    return true;
}

#endif
