/* Expanding one node is a long chain of loads, each waiting for the last, with branches between
 * that cannot be predicted. So nodes are taken a batch at a time, and each stage runs over the
 * whole batch: the processor works on several at once, and the branches turn into list lengths. A
 * node that was expanded too soon is simply improved and queued again. */
#include "core/engine/expand.h"

#include "core/engine/jumping.h"
#include "core/engine/stepping.h"

enum { FIRST_NODES = 128 };

PF_INLINE bool expand(const context *c, variant v, pf_node *batch, size_t count) {
    if (!v.jumping) return take_all_steps(c, v, batch, count);
    if (v.even) return take_jumps(c, v, batch, count);
    pf_node irregular[BATCH];
    size_t stepping = 0, jumping = 0;
    for (size_t i = 0; i < count; i++) {
        pf_cell cell = cell_of(c, batch[i].xy);
        bool steps =
            ((c->terrain->flags[cell] & PF_IRREGULAR) != 0) | (c->terrain->prices[cell] == PF_WALL);
        irregular[stepping] = batch[jumping] = batch[i];
        stepping += steps;
        jumping += !steps;
    }
    return take_all_steps(c, v, irregular, stepping) && take_jumps(c, v, batch, jumping);
}

/* Closes up to `most` nodes, from the lowest bucket up to bucket `last`. Returns how many of them
 * are to be expanded. */
PF_INLINE size_t gather(const context *c, variant v, pf_node *batch, size_t most, unsigned bucket,
                        uint64_t last) {
    pf_engine *engine = c->engine;
    size_t count = 0;
    do {
        pf_entry entry = pf_queue_take(c->queue, bucket);
        size_t slot = pf_nodes_slot(c->nodes, cell_of(c, entry.item), v.plain);
        pf_node node = batch[count] =
            (pf_node){entry.item, c->nodes->trails[slot], c->nodes->costs[slot]};
        bool open = !(node.trail & PF_CLOSED);
        if (PF_RARELY(entry.key >= engine->bound)) {
            engine->limited |= open;
            continue;
        }
        c->nodes->trails[slot] = node.trail | PF_CLOSED;
        if (PF_RARELY(v.plain ? node.xy == pf_xy_of(c->goal)
                              : pf_is_goal(&engine->target, c->terrain, pf_xy_point(node.xy)))) {
            engine->reached = cell_of(c, node.xy);
            engine->bound = node.cost;
            break;
        }
        count += open;
    } while (!v.singly && count < most && c->queue->filled_words &&
             (bucket = pf_queue_lowest(c->queue)) <= last);
    return count;
}

PF_INLINE pf_status advance(pf_engine *engine, variant v, size_t budget) {
    const pf_terrain *terrain = &engine->grid->terrain;
    const pf_estimate *estimate = &engine->target.estimate;
    pf_queue *queue = engine->queue;
    const context c = {engine,
                       terrain,
                       &engine->grid->jumps,
                       engine->nodes,
                       queue,
                       pf_numbering_make(0, 1, (int32_t)terrain->shape.pitch),
                       engine->target.goal,
                       estimate->straight,
                       estimate->extra,
                       terrain->rules.diagonal > PF_BOTH_WAYS_ROUND};
    uint64_t first_bucket = (engine->first_key + queue->bias) >> queue->shift;
    /* In buckets. Single steps under a sharp estimate leave little room for taking nodes early. */
    bool tight = !v.even && estimate->guide.table && !pf_only_leaps(terrain);
    uint64_t widest = tight ? 4 : 32;
    while (pf_queue_ready(queue)) {
        unsigned lowest = pf_queue_lowest(queue);
        if (PF_RARELY(engine->bound != PF_NO_COST) &&
            lowest > pf_queue_last_below(queue, engine->bound)) {
            engine->limited = true;
            break;
        }
        if (!budget) return PF_UNFINISHED;

        /* A search that is heading straight for its goal would waste all but the best node, so
         * batches widen only as the work done and the detour grow. */
        uint64_t detour = pf_max_cost(queue->window + lowest, first_bucket) - first_bucket;
        uint64_t last = lowest + pf_min_cost(detour / 8, widest);
        size_t most =
            pf_min_cost(pf_min_cost(budget, BATCH), 1 + pf_min_cost(engine->expanded / 8, detour));
        pf_node batch[BATCH];
        size_t count = gather(&c, v, batch, most, lowest, last);
        engine->expanded += count;
        budget -= count;
        if (v.singly ? count && !expand(&c, v, batch, 1) : !expand(&c, v, batch, count))
            return PF_NO_MEMORY;
    }
    return pf_engine_outcome(engine);
}

static bool is_even(const pf_engine *engine) {
    const pf_terrain *terrain = &engine->grid->terrain;
    pf_cell start = pf_cell_at(&terrain->shape, engine->target.start);
    return !terrain->census.unusual && !terrain->map->cuts && terrain->prices[start] != PF_WALL;
}

/* Batches pay only once a search has spread, and many end before that. */
PF_INLINE pf_status advance_in_phases(pf_engine *engine, variant v, size_t budget) {
    if (v.even && budget > FIRST_NODES && !engine->expanded) {
        variant singly = v;
        singly.singly = true;
        pf_status status = advance(engine, singly, FIRST_NODES);
        if (status != PF_UNFINISHED) return status;
        budget -= FIRST_NODES;
    }
    return advance(engine, v, budget);
}

PF_INLINE pf_status advance_plainly(pf_engine *engine, variant v, size_t budget) {
    v.plain = true;
    if (!engine->target.estimate.guide.table) return advance_in_phases(engine, v, budget);
    v.guided = true;
    v.singly = !v.jumping; /* under a sharp estimate, a step taken early is mostly wasted */
    return advance_in_phases(engine, v, budget);
}

PF_INLINE pf_status choose_variant(pf_engine *engine, bool jumping, bool wide, size_t budget) {
    const pf_target *target = &engine->target;
    const variant steps = {.wide = wide}, jumps = {.jumping = true, .wide = wide};
    if (engine->nodes->keys || !target->goal.x || !pf_estimate_is_simple(&target->estimate) ||
        pf_has_links(&engine->grid->terrain))
        return jumping ? advance(engine, jumps, budget) : advance(engine, steps, budget);
    if (!jumping) return advance_plainly(engine, steps, budget);
    if (!is_even(engine)) return advance_plainly(engine, jumps, budget);
    return advance_plainly(engine, (variant){.jumping = true, .wide = wide, .even = true}, budget);
}

PF_WIDE static pf_status expand_wide(pf_engine *engine, bool jumping, size_t budget) {
    return choose_variant(engine, jumping, true, budget);
}

pf_status pf_expand(pf_engine *engine, bool jumping, size_t budget) {
    return pf_runs_wide() ? expand_wide(engine, jumping, budget)
                          : choose_variant(engine, jumping, false, budget);
}
