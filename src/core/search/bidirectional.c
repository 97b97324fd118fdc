#include "core/search/bidirectional.h"

#include "core/search/block_guide.h"
#include "core/search/block_search.h"
#include "core/search/heuristic_value.h"

enum {
    /* A search for fewer steps than these gains less than a second one costs. */
    FEWEST_STEPS = 40,
    FEWEST_STEPS_BY_LANDMARKS = 256,

    MOST_MARGIN_STEPS = 2,  /* a wider margin makes both searches spread */
    VISITS_PER_TURN = 4,    /* changing sides at every visit confuses the branch predictor */
    TURNS_AFTER_STALL = 12, /* for the near side, when the far side's keys have stopped rising */
};

/* The search from the setup's start, and the one from its goal. */
enum { NEAR_SIDE, FAR_SIDE };

/* Rounding and slack let the landmarks' bound fall along a way by this much more than it costs. */
static pf_cost margin_of(const pf_landmarks *landmarks) {
    int32_t most = 0;
    for (unsigned i = 0; landmarks->usable && i < PF_LANES; i++)
        if (landmarks->slack.lane[i] != PF_LANE_MAX)
            most = pf_max(most, landmarks->slack.lane[i] + landmarks->rounding.lane[i]);
    return (pf_cost)most * landmarks->quantum;
}

bool pf_both_ends_pay(const pf_goal_setup *setup, const pf_context *context) {
    const pf_terrain *terrain = context->graph.terrain;
    const pf_heuristic *heuristic = &setup->heuristic;
    if (!setup->goal.x || pf_has_links(terrain) || !pf_heuristic_is_distance(heuristic) ||
        !pf_is_open(context->graph, pf_cell_at(&terrain->shape, setup->query->start)))
        return false;
    pf_cost step = pf_short_step(terrain);
    pf_cost least =
        pf_heuristic_at(heuristic, setup->start, pf_cell_at(&terrain->shape, setup->start), false);
    if (!heuristic->alt.table) return least >= FEWEST_STEPS * step;
    if (least < FEWEST_STEPS_BY_LANDMARKS * step) return false;
    /* Exact landmarks leave many ties, through which one search runs straight on. */
    pf_cost margin = margin_of(&context->indexes->landmarks);
    return margin && margin <= MOST_MARGIN_STEPS * step;
}

static void aim_at_start(pf_heuristic *heuristic, const pf_goal_setup *setup,
                         const pf_context *context) {
    const pf_terrain *terrain = context->graph.terrain;
    const pf_landmarks *landmarks = &context->indexes->landmarks;
    pf_heuristic_begin(heuristic, terrain);
    pf_heuristic_add(heuristic, (pf_goal_box){pf_rect_at(setup->start), 0});
    pf_alt_begin(&heuristic->alt, landmarks);
    if (!heuristic->alt.table) return;
    pf_alt_add_goals(&heuristic->alt, pf_cell_at(&terrain->shape, setup->start), 1);
    pf_alt_finish(&heuristic->alt, landmarks, terrain, !setup->backward);
}

/* Each cell of a block that both searches have seen joins two halves of a path. */
static void look_for_meeting(pf_astar *astar, const pf_shape *shape, const pf_block *block,
                             const pf_wavefront *other) {
    const pf_block *twin = pf_wavefront_block(other, block->origin);
    pf_cost unit = other->unit.size,
            least = twin ? pf_least_joint_cost(block, twin, unit) : PF_NO_COST;
    astar->limited |= least != PF_NO_COST && least >= astar->bound;
    if (least >= astar->bound) return;
    uint64_t lanes = pf_block_lanes_below(block, unit, PF_NO_COST) &
                     pf_block_lanes_below(twin, unit, PF_NO_COST);
    for (; lanes; lanes &= lanes - 1) {
        unsigned lane = pf_lowest_bit(lanes);
        pf_cost cost = pf_block_cost(block, unit, lane) + pf_block_cost(twin, unit, lane);
        astar->limited |= cost >= astar->bound;
        if (cost < astar->bound)
            pf_astar_arrive(astar, pf_cell_at(shape, pf_block_point(block, lane)), cost);
    }
}

typedef struct {
    unsigned side, visits; /* that are left of the turn */
    pf_cost far_key;       /* after the far side's last turn that raised it */
} turn;

/* The smaller frontier goes next. Where the landmarks are right, keys stay level and a search only
 * walks along the path. The margin keeps the two from stopping when they meet, so that walk is left
 * to one of them. */
static void next_turn(turn *now, pf_wavefront *const fronts[2], pf_cost margin) {
    pf_cost far_key = pf_wavefront_key(fronts[FAR_SIDE]);
    if (now->side == FAR_SIDE && margin && far_key <= now->far_key + margin) {
        *now = (turn){NEAR_SIDE, TURNS_AFTER_STALL * VISITS_PER_TURN, now->far_key};
        return;
    }
    *now = (turn){fronts[FAR_SIDE]->queue.count < fronts[NEAR_SIDE]->queue.count ? FAR_SIDE
                                                                                 : NEAR_SIDE,
                  VISITS_PER_TURN, now->side == FAR_SIDE ? far_key : now->far_key};
}

pf_status pf_search_from_both_ends(pf_astar *astar, const pf_context *context) {
    const pf_goal_setup *setup = &astar->setup;
    const pf_graph graph = context->graph;
    pf_wavefront *const fronts[2] = {&context->scratch->front, &context->scratch->other_front};
    if (!pf_block_search_start(fronts[NEAR_SIDE], astar, graph) ||
        !pf_wavefront_begin(fronts[FAR_SIDE], graph.terrain, !setup->backward) ||
        !pf_wavefront_lower(fronts[FAR_SIDE], setup->goal, 0, NULL))
        return PF_NO_MEMORY;

    pf_heuristic back;
    aim_at_start(&back, setup, context);
    pf_block_keying from_near = pf_block_keying_for(setup, graph, fronts[NEAR_SIDE]),
                    from_far = from_near;
    from_far.front = fronts[FAR_SIDE];
    from_far.opposite = from_near.heuristic;
    from_far.heuristic = from_near.opposite = &back;
    const pf_guide guides[2] = {pf_block_guide(&from_near), pf_block_guide(&from_far)};

    pf_cost margin = margin_of(&context->indexes->landmarks);
    for (turn now = {FAR_SIDE, VISITS_PER_TURN, 0};
         pf_saturated_sum(pf_wavefront_key(fronts[NEAR_SIDE]), pf_wavefront_key(fronts[FAR_SIDE])) <
         pf_saturated_sum(astar->bound, margin);
         now.visits--) {
        if (!now.visits) next_turn(&now, fronts, margin);
        const pf_block *block = pf_wavefront_visit(fronts[now.side], graph, &guides[now.side]);
        if (!block) return PF_NO_MEMORY;
        look_for_meeting(astar, &graph.terrain->shape, block, fronts[!now.side]);
        astar->expanded += PF_VISIT_WORK;
    }
    astar->limited |= fronts[NEAR_SIDE]->queue.count && fronts[FAR_SIDE]->queue.count;
    return pf_astar_outcome(astar);
}

pf_status pf_trace_both_halves(const pf_astar *astar, const pf_context *context) {
    const pf_goal_setup *setup = &astar->setup;
    pf_scratch *scratch = context->scratch;
    pf_point meeting = pf_point_of(&context->graph.terrain->shape, astar->reached);
    pf_path_writer halves[2] = {pf_context_writer(context), pf_context_writer(context)};
    halves[1].corners = &scratch->other_corners;
    pf_status status =
        pf_trace_wavefront(&halves[setup->backward], &scratch->front, meeting, setup->start);
    if (status == PF_OK)
        status = pf_trace_wavefront(&halves[!setup->backward], &scratch->other_front, meeting,
                                    setup->goal);
    if (status != PF_OK) return status;

    pf_corners *first = halves[0].corners, *second = halves[1].corners;
    if (!PF_RESERVE(halves[0].memory, *first, first->count + second->count)) return PF_NO_MEMORY;
    pf_cost so_far = first->items[first->count - 1].cost;
    for (size_t i = 1; i < second->count; i++)
        first->items[first->count++] =
            (pf_path_point){second->items[i].at, so_far + second->items[i].cost, false};
    return PF_OK;
}
