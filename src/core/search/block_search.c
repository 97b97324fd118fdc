#include "core/search/block_search.h"

#include "core/search/heuristic_value.h"

/* The context of a pf_guide. */
typedef struct {
    const pf_heuristic *heuristic;
    const pf_shape *shape;
    pf_cost unit;
    bool by_landmarks_alone;
} estimator;

static pf_cost estimate(const void *context, pf_point at) {
    const estimator *by = context;
    return pf_estimate(by->heuristic, at, pf_cell_at(by->shape, at), false);
}

/* The loop is compiled for the two commonest heuristics, and once for any. */
typedef enum { OCTILE, LANDMARKS, ANY } heuristic_kind;

PF_INLINE void key_cells(const estimator *by, heuristic_kind kind, bool avx2, const pf_block *block,
                         uint64_t lanes, pf_cost *restrict keys) {
    const pf_heuristic *heuristic = by->heuristic;
    pf_point goal = {heuristic->boxes[0].area.left, heuristic->boxes[0].area.top};
    pf_cell first = pf_cell_at(by->shape, block->origin);
    for (; lanes; lanes &= lanes - 1) {
        unsigned lane = pf_lowest_bit(lanes);
        pf_point at = pf_block_point(block, lane);
        pf_cell cell = first + lane + lane / PF_BLOCK_SIDE * (by->shape->pitch - PF_BLOCK_SIDE);
        pf_cost rest = kind == LANDMARKS ? pf_alt_bound(&heuristic->alt, cell, avx2)
                       : kind == OCTILE  ? pf_octile(at, goal, heuristic->ground.straight,
                                                     heuristic->ground.extra)
                                         : pf_estimate(heuristic, at, cell, avx2);
        pf_cost cost = kind == ANY ? pf_block_cost(block, by->unit, lane)
                                   : pf_narrow_cost(block, by->unit, lane);
        pf_key_border_cell(keys, lane, cost + rest);
    }
}

PF_INLINE void choose_kind(const estimator *by, bool avx2, const pf_block *block, uint64_t lanes,
                           pf_cost keys[PF_DIRECTIONS]) {
    if (!block->high && by->by_landmarks_alone)
        key_cells(by, LANDMARKS, avx2, block, lanes, keys);
    else if (!block->high && !by->heuristic->alt.table && pf_heuristic_is_octile(by->heuristic))
        key_cells(by, OCTILE, avx2, block, lanes, keys);
    else
        key_cells(by, ANY, avx2, block, lanes, keys);
}

static void key_border(const void *by, const pf_block *block, uint64_t lanes,
                       pf_cost keys[PF_DIRECTIONS]) {
    choose_kind(by, false, block, lanes, keys);
}

#ifdef PF_BUILDS_AVX2
PF_AVX2 static void key_border_with_avx2(const void *by, const pf_block *block, uint64_t lanes,
                                         pf_cost keys[PF_DIRECTIONS]) {
    choose_kind(by, true, block, lanes, keys);
    pf_leave_avx2();
}
#endif

static void fetch_landmarks(const void *context, const pf_block *block) {
    const estimator *by = context;
    if (block->origin.y + PF_BLOCK_STRIDE >= by->shape->height) return;
    const pf_lanes *top = &by->heuristic->alt.table[pf_cell_at(by->shape, block->origin)];
    size_t pitch = by->shape->pitch;
    PF_UNROLL_8
    for (size_t i = 0; i < PF_BLOCK_STRIDE; i++) {
        PF_PREFETCH(top + i);
        PF_PREFETCH(top + i * pitch + PF_BLOCK_STRIDE);
        PF_PREFETCH(top + (i + 1) * pitch);
        PF_PREFETCH(top + PF_BLOCK_STRIDE * pitch + i + 1);
    }
}

/* On rough ground they nearly always say more than the distance does. */
static bool do_landmarks_suffice(const pf_goal_setup *setup, pf_graph graph) {
    const pf_heuristic *heuristic = &setup->heuristic;
    pf_cell start = pf_cell_at(&graph.terrain->shape, setup->start);
    return heuristic->alt.table && pf_is_open(graph, start) &&
           pf_alt_bound(&heuristic->alt, start, false) / 9 * 8 >
               pf_open_bound(heuristic, setup->start);
}

bool pf_block_search_start(pf_wavefront *front, pf_astar *astar, pf_graph graph) {
    pf_astar_clear(astar, graph.terrain);
    return pf_wavefront_begin(front, graph.terrain, astar->setup.backward) &&
           pf_wavefront_lower(front, astar->setup.start, 0, NULL);
}

static void look_at_target(const pf_wavefront *front, pf_astar *astar, pf_graph graph,
                           const pf_block *block, const pf_goal_bounds *target) {
    pf_rect area = pf_rect_overlap(target->area, pf_block_area(block));
    PF_EACH_POINT(at, area) {
        pf_cost cost = pf_block_cost(block, front->unit.size, pf_block_lane(block, at));
        astar->limited |= cost >= astar->bound && cost != PF_NO_COST;
        if (cost < astar->bound && pf_meets_target(&astar->setup, graph, target, at))
            pf_astar_arrive(astar, pf_cell_at(&graph.terrain->shape, at), cost);
    }
}

static void look_for_goals(const pf_wavefront *front, pf_astar *astar, pf_graph graph,
                           const pf_block *block) {
    const pf_goal_setup *setup = &astar->setup;
    if (pf_rect_empty(pf_rect_overlap(setup->bounds, pf_block_area(block)))) return;
    if (setup->test != PF_BY_SET) {
        for (unsigned i = 0; i < setup->target_count; i++)
            look_at_target(front, astar, graph, block, &setup->targets[i]);
        return;
    }
    for (pf_scan scan = pf_goals_near(graph.terrain, setup->query, pf_block_area(block));
         pf_scan_next(&scan);) {
        pf_goal_bounds target = {pf_goal_area(graph.terrain, setup->query, scan.at), scan.at};
        look_at_target(front, astar, graph, block, &target);
    }
}

pf_status pf_block_search_run(pf_wavefront *front, pf_astar *astar, pf_graph graph, size_t budget) {
    if (!pf_unit_holds(&front->unit, graph.terrain) && !pf_block_search_start(front, astar, graph))
        return PF_NO_MEMORY;
    estimator by = {&astar->setup.heuristic, &graph.terrain->shape, front->unit.size,
                    do_landmarks_suffice(&astar->setup, graph)};
    pf_guide guide = {key_border, estimate, &by, by.heuristic->alt.table ? fetch_landmarks : NULL};
#ifdef PF_BUILDS_AVX2
    if (graph.terrain->map->use_avx2) guide.key_border = key_border_with_avx2;
#endif
    while (pf_wavefront_key(front) < astar->bound) {
        if (!budget) return PF_UNFINISHED;
        const pf_block *block = pf_wavefront_visit(front, graph, &guide);
        if (!block) return PF_NO_MEMORY;
        look_for_goals(front, astar, graph, block);
        astar->expanded += PF_VISIT_WORK;
        budget -= pf_min_size(budget, PF_VISIT_WORK);
    }
    astar->limited |= front->queue.count > 0;
    return pf_astar_outcome(astar);
}
