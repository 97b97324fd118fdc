#include "core/search/block_guide.h"

#include "core/search/heuristic_value.h"

typedef pf_block_keying keying;

typedef struct {
    pf_heuristic_part part;
    bool avx2, is_narrow, has_opposite;
} guide_variant;

PF_INLINE pf_cost bound_by(const pf_heuristic *heuristic, guide_variant v, pf_point at,
                           pf_cell cell) {
    if (v.part == PF_LANDMARKS_ALONE) return pf_alt_bound(&heuristic->alt, cell, v.avx2);
    if (v.part == PF_WHOLE_HEURISTIC) return pf_heuristic_at(heuristic, at, cell, v.avx2);
    pf_point goal = {heuristic->boxes[0].area.left, heuristic->boxes[0].area.top};
    return pf_octile(at, goal, heuristic->ground.straight, heuristic->ground.extra);
}

/* Half of `heuristic` less half of `opposite`, rounded down. It may wrap below 0. */
PF_INLINE pf_cost average_potential(const keying *by, guide_variant v, pf_point at, pf_cell cell) {
    if (v.part != PF_LANDMARKS_ALONE)
        return bound_by(by->heuristic, v, at, cell) / 2 -
               (bound_by(by->opposite, v, at, cell) + 1) / 2;
    /* A forward search reads lanes against `high`, and a backward one against `low`. */
    bool backward = by->front->backward;
    const pf_alt *onward = &(backward ? by->opposite : by->heuristic)->alt,
                 *back = &(backward ? by->heuristic : by->opposite)->alt;
    pf_lane_gaps gaps = (v.avx2 ? pf_gaps_outside_avx2
                                : pf_gaps_outside)(&onward->table[cell], &back->low, &onward->high);
    pf_cost half = onward->quantum / 2;
    return ((pf_cost)gaps.above - gaps.below) * (backward ? 0 - half : half);
}

PF_INLINE void key_cells(const keying *by, guide_variant v, const pf_block *block, uint64_t lanes,
                         pf_cost keys[PF_DIRECTIONS]) {
    const pf_shape *shape = &by->terrain->shape;
    pf_cell first = pf_cell_at(shape, block->origin);
    pf_cost unit = by->front->unit.size;
    unsigned step_bits = pf_highest_bit(pf_short_step(by->terrain));
    pf_cost least[PF_DIRECTIONS]; /* a copy, whose stores cannot alias what the loop reads */
    memcpy(least, keys, sizeof least);
    for (; lanes; lanes &= lanes - 1) {
        unsigned lane = pf_lowest_bit(lanes);
        pf_point at = pf_block_point(block, lane);
        pf_cell cell = first + lane + lane / PF_BLOCK_SIDE * (shape->pitch - PF_BLOCK_SIDE);
        pf_cost key = (v.is_narrow ? pf_narrow_cost : pf_block_cost)(block, unit, lane);
        if (v.has_opposite) {
            key += average_potential(by, v, at, cell);
        } else {
            pf_cost rest = bound_by(by->heuristic, v, at, cell);
            key += rest + pf_min_cost(rest >> step_bits, by->most_tie);
        }
        pf_key_border_cell(least, lane, key);
    }
    for (unsigned d = 0; d < PF_DIRECTIONS; d++) keys[d] = least[d];
}

PF_INLINE void choose_part(const keying *by, bool avx2, bool has_opposite, const pf_block *block,
                           uint64_t lanes, pf_cost keys[PF_DIRECTIONS]) {
    if (block->high || by->part == PF_WHOLE_HEURISTIC)
        key_cells(by, (guide_variant){by->part, avx2, false, has_opposite}, block, lanes, keys);
    else if (by->part == PF_LANDMARKS_ALONE)
        key_cells(by, (guide_variant){PF_LANDMARKS_ALONE, avx2, true, has_opposite}, block, lanes,
                  keys);
    else
        key_cells(by, (guide_variant){PF_OCTILE_ALONE, avx2, true, has_opposite}, block, lanes,
                  keys);
}

PF_INLINE void choose_variant(const keying *by, bool avx2, const pf_block *block, uint64_t lanes,
                              pf_cost keys[PF_DIRECTIONS]) {
    if (by->opposite)
        choose_part(by, avx2, true, block, lanes, keys);
    else
        choose_part(by, avx2, false, block, lanes, keys);
}

static void key_border(const void *by, const pf_block *block, uint64_t lanes,
                       pf_cost keys[PF_DIRECTIONS]) {
    choose_variant(by, false, block, lanes, keys);
}

#ifdef PF_BUILDS_AVX2
PF_AVX2 static void key_border_with_avx2(const void *by, const pf_block *block, uint64_t lanes,
                                         pf_cost keys[PF_DIRECTIONS]) {
    choose_variant(by, true, block, lanes, keys);
    pf_leave_avx2();
}
#endif

static pf_cost heuristic_at(const void *context, pf_point at) {
    const keying *by = context;
    PF_ASSERT(!by->opposite);
    return pf_heuristic_at(by->heuristic, at, pf_cell_at(&by->terrain->shape, at), false);
}

static void fetch_landmarks(const void *context, const pf_block *block) {
    const keying *by = context;
    const pf_shape *shape = &by->terrain->shape;
    if (block->origin.y + PF_BLOCK_STRIDE >= shape->height) return;
    const pf_lanes *top = &by->heuristic->alt.table[pf_cell_at(shape, block->origin)];
    size_t pitch = shape->pitch;
    PF_UNROLL_8
    for (size_t i = 0; i < PF_BLOCK_STRIDE; i++) {
        PF_PREFETCH(top + i);
        PF_PREFETCH(top + i * pitch + PF_BLOCK_STRIDE);
        PF_PREFETCH(top + (i + 1) * pitch);
        PF_PREFETCH(top + PF_BLOCK_STRIDE * pitch + i + 1);
    }
}

/* On rough ground the landmarks nearly always say more than the distance does. */
static pf_heuristic_part choose_heuristic(const pf_goal_setup *setup, pf_graph graph) {
    const pf_heuristic *heuristic = &setup->heuristic;
    if (!heuristic->alt.table)
        return pf_heuristic_is_octile(heuristic) ? PF_OCTILE_ALONE : PF_WHOLE_HEURISTIC;
    pf_cell start = pf_cell_at(&graph.terrain->shape, setup->start);
    return pf_is_open(graph, start) && pf_alt_bound(&heuristic->alt, start, false) / 9 * 8 >
                                           pf_open_bound(heuristic, setup->start)
               ? PF_LANDMARKS_ALONE
               : PF_WHOLE_HEURISTIC;
}

keying pf_block_keying_for(const pf_goal_setup *setup, pf_graph graph, const pf_wavefront *front) {
    bool has_offsets = setup->table; /* which need not be whole units */
    return (keying){graph.terrain, front, &setup->heuristic, choose_heuristic(setup, graph),
                    .most_tie = has_offsets ? 0 : front->unit.size - 1};
}

pf_guide pf_block_guide(const keying *by) {
    pf_guide guide = {key_border, heuristic_at, by,
                      by->heuristic->alt.table ? fetch_landmarks : NULL};
#ifdef PF_BUILDS_AVX2
    if (by->terrain->map->use_avx2) guide.key_border = key_border_with_avx2;
#endif
    return guide;
}
