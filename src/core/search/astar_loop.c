/* Expanding one node is a long chain of loads, each waiting for the last, with branches between
 * that cannot be predicted. So nodes are taken a batch at a time, and each stage runs over the
 * whole batch: the processor works on several at once, and the branches turn into list lengths. A
 * node that was expanded too soon is simply improved and queued again. */
#include "core/search/astar_loop.h"

#include "core/search/astar_jumps.h"
#include "core/search/astar_steps.h"

enum { FIRST_NODES = 128 };

PF_INLINE bool expand(const loop *c, variant v, pf_node *batch, size_t count) {
    if (!v.jumping) return take_all_steps(c, v, batch, count);
    if (v.even) return take_jumps(c, v, batch, count);
    pf_node irregular[BATCH];
    size_t stepping = 0, jumping = 0;
    for (size_t i = 0; i < count; i++) {
        pf_cell cell = cell_of(c, batch[i].xy);
        bool steps = (unsigned)pf_is_irregular(graph_of(c), cell) | pf_is_wall(c->terrain, cell);
        irregular[stepping] = batch[jumping] = batch[i];
        stepping += steps;
        jumping += !steps;
    }
    return take_all_steps(c, v, irregular, stepping) && take_jumps(c, v, batch, jumping);
}

/* Closes up to `most` nodes, from the lowest bucket up to bucket `last`. Returns how many of them
 * are to be expanded. */
PF_INLINE size_t gather(const loop *c, variant v, pf_node *batch, size_t most, unsigned bucket,
                        uint64_t last) {
    pf_astar *astar = c->astar;
    size_t count = 0;
    do {
        pf_entry entry = pf_queue_take(c->queue, bucket);
        size_t slot = pf_nodes_slot(c->nodes, cell_of(c, entry.item), v.dense);
        pf_node node = batch[count] =
            (pf_node){entry.item, c->nodes->parents[slot], c->nodes->costs[slot]};
        bool open = !(node.parent & PF_CLOSED);
        if (PF_RARELY(entry.key >= astar->bound)) {
            astar->limited |= open;
            continue;
        }
        c->nodes->parents[slot] = node.parent | PF_CLOSED;
        if (PF_RARELY(v.simple ? node.xy == pf_xy_of(c->goal)
                               : pf_is_goal(&astar->setup, graph_of(c), pf_xy_point(node.xy))) &&
            pf_astar_arrive(astar, cell_of(c, node.xy), node.cost))
            break;
        count += open;
    } while (!v.singly && count < most && c->queue->filled_words &&
             (bucket = pf_queue_lowest(c->queue)) <= last);
    return count;
}

/* A *dive* expands a node from bucket `lowest`, and then each successor that is held back from the
 * queue: see held_node. */
PF_INLINE bool dive(const loop *c, variant v, pf_node node, unsigned lowest, size_t *budget) {
    held_node *held = c->held;
    pf_cost next_bucket = c->queue->floor + ((pf_cost)(lowest + 1) << c->queue->shift);
    for (;; node = held->node, --*budget) {
        held->node.xy = 0;
        held->below = *budget ? pf_min_cost(next_bucket, c->astar->bound) : 0;
        if (!expand(c, v, &node, 1)) return false;
        if (!held->node.xy) return true;
        c->nodes->parents[cell_of(c, held->node.xy)] = held->node.parent | PF_CLOSED;
        c->astar->expanded++;
        c->astar->held++;
    }
}

/* The arguments of pf_astar_loop, but for the budget. */
typedef struct {
    pf_astar *astar;
    pf_graph graph;
    const pf_jps *jps;
} job;

/* Choosing the order of successors pays only without diagonals, among many small walls, and where
 * the landmarks know of no great detour. */
static bool does_steering_pay(job of) {
    const pf_goal_setup *setup = &of.astar->setup;
    return of.jps && of.jps->sweeps == (1U << PF_E | 1U << PF_W) &&
           of.jps->jump_points > of.graph.terrain->cost_stats.open / 6 &&
           of.astar->first_key / 9 * 8 < pf_open_bound(&setup->heuristic, setup->start);
}

PF_INLINE pf_status advance(job of, variant v, size_t budget) {
    pf_astar *astar = of.astar;
    const pf_terrain *terrain = of.graph.terrain;
    const pf_heuristic *heuristic = &astar->setup.heuristic;
    pf_queue *queue = astar->queue;
    held_node held = {0};
    const loop c = {astar,
                    terrain,
                    v.even ? NULL : of.graph.overlay,
                    of.jps,
                    v.listed ? astar->table->jumps.items : NULL,
                    astar->nodes,
                    queue,
                    holds_nodes(v) ? &held : NULL,
                    pf_numbering_make(0, 1, (int32_t)terrain->shape.pitch),
                    terrain->shape.lattice,
                    astar->setup.goal,
                    heuristic->ground.straight,
                    heuristic->ground.extra,
                    (pf_cell)terrain->shape.cells,
                    v.jumping && of.jps->sweeps == PF_DIAGONALS ? PF_SE : PF_E,
                    pf_diagonal_mode(terrain) > PF_BOTH_WAYS_ROUND,
                    does_steering_pay(of),
                    pf_heuristic_is_octile(heuristic)};
    uint64_t first_bucket = (astar->first_key + queue->bias) >> queue->shift;
    /* How many buckets a batch may span. With landmarks, a single step taken early is mostly
     * wasted. */
    bool tight = !v.even && heuristic->alt.table && !pf_only_jumps(terrain);
    uint64_t widest = tight ? 4 : 32;
    while (pf_queue_ready(queue)) {
        unsigned lowest = pf_queue_lowest(queue);
        if (PF_RARELY(astar->bound != PF_NO_COST) &&
            lowest > pf_queue_last_below(queue, astar->bound)) {
            astar->limited = true;
            break;
        }
        if (!budget) return PF_UNFINISHED;

        /* A search that is heading straight for its goal would waste all but the best node, so
         * batches widen only as the work done and the detour grow. */
        uint64_t detour = pf_max_cost(queue->window + lowest, first_bucket) - first_bucket;
        uint64_t last = lowest + pf_min_cost(detour / 8, widest);
        size_t most = (size_t)pf_min_cost(pf_min_cost(budget, BATCH),
                                          1 + pf_min_cost(astar->expanded / 8, detour));
        pf_node batch[BATCH];
        size_t count = gather(&c, v, batch, most, lowest, last);
        astar->expanded += count;
        budget -= count;
        bool expanded = holds_nodes(v) ? !count || dive(&c, v, *batch, lowest, &budget)
                        : v.singly     ? !count || expand(&c, v, batch, 1)
                                       : expand(&c, v, batch, count);
        if (!expanded) return PF_NO_MEMORY;
    }
    return pf_astar_outcome(astar);
}

/* Has the search only just begun, or has it held most of its nodes and seen few others? */
static bool is_diving(const pf_astar *astar) {
    return astar->held * 4 >= astar->expanded * 3 &&
           astar->nodes->seen.count * 2 <= astar->expanded * 5 + 2;
}

/* Batches pay only once a search has spread, and many end before that. */
PF_INLINE pf_status advance_in_phases(job of, variant v, size_t budget) {
    variant singly = v;
    singly.singly = true;
    bool may_dive = v.even && !does_steering_pay(of);
    for (; may_dive && budget > FIRST_NODES && is_diving(of.astar); budget -= FIRST_NODES) {
        pf_status status = advance(of, singly, FIRST_NODES);
        if (status != PF_UNFINISHED) return status;
    }
    return advance(of, v, budget);
}

/* Each variant is a function of its own, as compilers allocate registers badly in a huge one. It
 * has a second copy for AVX2. */
typedef pf_status variant_loop(job of, size_t budget);

#define VARIANT(name, ...)                                                                         \
    static pf_status name##_plainly(job of, size_t budget) {                                       \
        return advance_in_phases(of, (variant){__VA_ARGS__}, budget);                              \
    }                                                                                              \
    PF_IF_BUILDS_AVX2(PF_AVX2 static pf_status name##_with_avx2(job of, size_t budget) {           \
        pf_status status = advance_in_phases(of, (variant){__VA_ARGS__, .avx2 = true}, budget);    \
        pf_leave_avx2();                                                                           \
        return status;                                                                             \
    })                                                                                             \
    static variant_loop *const name[2] = {name##_plainly, PF_IF_BUILDS_AVX2(name##_with_avx2)}

VARIANT(any_steps, .jumping = false);
VARIANT(simple_steps, .dense = true, .simple = true);
VARIANT(guided_steps, .dense = true, .simple = true, .landmarks = true, .singly = true);
VARIANT(any_jumps, .jumping = true);
VARIANT(simple_jumps, .jumping = true, .dense = true, .simple = true);
VARIANT(guided_jumps, .jumping = true, .dense = true, .simple = true, .landmarks = true);
#define EVEN .jumping = true, .dense = true, .even = true
VARIANT(any_even, EVEN);
VARIANT(simple_even, EVEN, .simple = true);
VARIANT(guided_even, EVEN, .simple = true, .landmarks = true);
VARIANT(any_listed, EVEN, .listed = true);
VARIANT(simple_listed, EVEN, .listed = true, .simple = true);
VARIANT(guided_listed, EVEN, .listed = true, .simple = true, .landmarks = true);
VARIANT(even_hexagons, EVEN, .hex = true);
#undef EVEN
#undef VARIANT

pf_status pf_astar_loop(pf_astar *astar, pf_graph graph, const pf_jps *jps, size_t budget) {
    static variant_loop *const *const loops[4][3] = {{any_steps, simple_steps, guided_steps},
                                                     {any_jumps, simple_jumps, guided_jumps},
                                                     {any_even, simple_even, guided_even},
                                                     {any_listed, simple_listed, guided_listed}};
    PF_ASSERT(!jps || jps->built);
    const pf_goal_setup *setup = &astar->setup;
    const pf_terrain *terrain = graph.terrain;
    bool dense = !astar->nodes->keys && !pf_has_links(terrain);
    bool is_even = dense && pf_is_even(terrain) && !graph.overlay &&
                   !pf_is_wall(terrain, pf_cell_at(&terrain->shape, setup->start));
    bool takes_any_heuristic = !is_even && !setup->heuristic.alt.table;
    bool simple = dense && setup->goal.x &&
                  (takes_any_heuristic || pf_heuristic_is_octile(&setup->heuristic));
    unsigned ground = !jps ? 0 : !is_even ? 1 : !astar->table ? 2 : 3;
    unsigned goals = !simple ? 0 : !setup->heuristic.alt.table ? 1 : 2;
    astar->best_offer = PF_NO_COST;
    variant_loop *const *chosen = loops[ground][goals];
    if (terrain->shape.lattice != PF_SQUARE) chosen = ground > 1 ? even_hexagons : loops[ground][0];
    return chosen[terrain->map->use_avx2]((job){astar, graph, jps}, budget);
}
