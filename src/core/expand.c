/* Expanding one node is a long chain of loads, each waiting for the last, with branches between
 * that cannot be predicted. So nodes are taken a batch at a time, and each stage runs over the
 * whole batch: the processor works on several at once, and the branches turn into list lengths. A
 * node that was expanded too soon is simply improved and queued again. */
#include "core/expand.h"

#include "core/pruning.h"
#include "core/sweep.h"
#include "core/wide.h"

enum {
    BATCH = 16,
    STRETCHES = 4, /* of PF_SWEEP_REACH cells, in one sweep */
    MOST_SWEEPS = 4 * STRETCHES * BATCH,
    MOST_RAYS = 2 * (PF_SWEEP_REACH + 1), /* of one stretch */
    MOST_OFFERS = MOST_SWEEPS + 4 * BATCH + MOST_RAYS,
};

/* The loop is compiled once for each of these that is used. */
typedef struct {
    bool jumping;
    bool wide;   /* see wide.h */
    bool plain;  /* dense nodes, one goal and a simple estimate */
    bool guided; /* plain, with landmarks */
    bool even;   /* plain, with one price, and no jump points but those of rays */
} variant;

/* What the loop reads all the time, copied where no store can alias it. */
typedef struct {
    pf_engine *engine;
    const pf_terrain *terrain;
    const pf_jumps *jumps;
    pf_nodes *nodes;
    pf_queue *queue;
    pf_numbering cells;
    pf_point goal;
    pf_cost straight, extra;
} context;

PF_INLINE pf_cell cell_of(const context *c, pf_xy xy) { return xy + c->cells.per_row * (xy >> 16); }

PF_INLINE bool improves(const context *c, variant v, pf_cell cell, pf_cost cost) {
    return cost < pf_nodes_cost(c->nodes, cell, v.plain);
}

PF_INLINE bool reserve(const context *c, variant v, size_t count) {
    return pf_nodes_reserve(c->nodes, count, v.plain) && pf_queue_reserve(c->queue, count);
}

PF_INLINE void offer(const context *c, variant v, pf_node node) {
    pf_cell cell = cell_of(c, node.xy);
    if (PF_RARELY(!improves(c, v, cell, node.cost))) return;
    pf_nodes_trace(c->nodes, cell, node.cost, node.trail, v.plain);

    const pf_estimate *estimate = &c->engine->target.estimate;
    pf_point at = pf_xy_point(node.xy);
    pf_cost rest =
        v.plain ? pf_octile(at, c->goal, c->straight, c->extra) : pf_open_bound(estimate, at);
    if (v.plain ? v.guided : estimate->guide.table != NULL)
        rest = pf_max_cost(rest,
                           (v.wide ? pf_guide_bound_wide : pf_guide_bound)(&estimate->guide, cell));
    pf_queue_push(c->queue, node.cost + rest, node.xy);
}

PF_INLINE bool offer_all(const context *c, variant v, const pf_node *first, const pf_node *end) {
    if (!reserve(c, v, (size_t)(end - first))) return false;
    for (; first < end; first++) offer(c, v, *first);
    return true;
}

/* The same for rare cases, kept out of the loop. */
static __attribute__((noinline)) bool offer_apart(context c, const pf_node *first,
                                                  const pf_node *end) {
    return offer_all(&c, (variant){0}, first, end);
}

PF_INLINE bool take_links(const context *c, pf_node from) {
    pf_steps steps = pf_steps_from(c->terrain, pf_xy_point(from.xy));
    for (pf_step step; pf_next_link(&steps, &step);) {
        pf_node to = {pf_xy_of(step.at), pf_trail_from(steps.cell, PF_BY_LINK),
                      from.cost + step.cost};
        if (!offer_apart(*c, &to, &to + 1)) return false;
    }
    return true;
}

/* The set of every `stride`th direction in which a step would improve the neighbour. */
PF_INLINE unsigned improving_steps(const context *c, variant v, bool backward, pf_cell cell,
                                   pf_cost cost, unsigned stride) {
    const pf_terrain *terrain = c->terrain;
    unsigned improving = 0;
#pragma GCC unroll 8
    for (unsigned d = PF_DIRECTIONS; d > 0;) {
        d -= stride;
        size_t next = cell + (size_t)(PF_DY[d] * (ptrdiff_t)terrain->shape.pitch + PF_DX[d]);
        pf_cost there =
            v.plain ? c->nodes->costs[next] : pf_nodes_cost(c->nodes, (pf_cell)next, false);
        improving =
            (improving << stride) +
            (cost + (pf_cost)terrain->prices[backward ? cell : next] * terrain->lengths[d & 1] <
             there);
    }
    return improving;
}

/* `step` is eight times a node's place in the batch, plus a direction. */
PF_INLINE pf_node step_from(const context *c, bool backward, const pf_node *batch, unsigned step) {
    pf_node from = batch[step / PF_DIRECTIONS];
    unsigned d = step % PF_DIRECTIONS;
    pf_xy to = from.xy + PF_XY_STEPS[d];
    pf_cost toll = pf_entry_cost(c->terrain, cell_of(c, backward ? from.xy : to), d);
    return (pf_node){to, pf_trail_from(cell_of(c, from.xy), d), from.cost + toll};
}

/* Offers the neighbours of up to eight nodes. Between jumps, only those that no other way reaches.
 */
PF_INLINE bool take_steps(const context *c, variant v, bool backward, const pf_node *batch,
                          size_t count) {
    const pf_terrain *terrain = c->terrain;
    bool diagonals = pf_has_diagonal_moves(terrain);
    uint64_t steps = 0; /* a byte of directions for each node */
    for (unsigned i = 0; i < count; i++) {
        pf_cell cell = cell_of(c, batch[i].xy);
        unsigned arrival = pf_trail_arrival(batch[i].trail), moves = terrain->moves[cell];
        if (v.jumping && arrival < PF_DIRECTIONS)
            moves = pf_surviving_moves(terrain, backward, cell, arrival);
        if (!v.plain && PF_RARELY(terrain->flags[cell] & PF_LINKED) && !take_links(c, batch[i]))
            return false;
        moves &= diagonals ? improving_steps(c, v, backward, cell, batch[i].cost, 1)
                           : improving_steps(c, v, backward, cell, batch[i].cost, 2);
        steps |= (uint64_t)moves << i * PF_DIRECTIONS;
    }
    if (!reserve(c, v, count * PF_DIRECTIONS)) return false;
    for (uint64_t left = v.guided ? steps : 0; left; left &= left - 1) {
        pf_cell cell = cell_of(c, step_from(c, backward, batch, pf_lowest_bit(left)).xy);
        __builtin_prefetch(&c->engine->target.estimate.guide.table[cell]);
    }
    for (; steps; steps &= steps - 1)
        offer(c, v, step_from(c, backward, batch, pf_lowest_bit(steps)));
    return true;
}

PF_INLINE bool take_all_steps(const context *c, variant v, const pf_node *batch, size_t count) {
    c->engine->stepped |= count > 0;
    bool backward = (v.guided || !v.plain) && c->engine->target.backward;
    for (size_t done = 0; done < count; done += 8) {
        size_t some = pf_min_cost(count - done, 8);
        if (!(backward ? take_steps(c, v, true, batch + done, some)
                       : take_steps(c, v, false, batch + done, some)))
            return false;
    }
    return true;
}

/* The sweeps of a batch that have rays to cast, and the ways found so far. */
typedef struct {
    pf_sweep *sweep;
    pf_node *offer;
} cursors;

/* Follows a sweep for a few stretches of the boards, and leaves the rest of a longer one to a node
 * of its own, so that a goal next door costs no walk to the far side of the map. */
PF_INLINE void plan_sweep(const context *c, variant v, pf_sweep sweep, pf_opening opening,
                          cursors *next) {
    const pf_board *board = sweep.board;
    for (unsigned stretch = 1;; stretch++) {
        uint32_t position = pf_number(board->position, sweep.from.xy);
        uint32_t open = pf_sweep_length(board, position) & opening.reach;
        uint32_t length = open < PF_SWEEP_REACH ? open : PF_SWEEP_REACH;
        pf_node end = pf_along_sweep(&sweep, length);
        bool hands_on = open > length && stretch == STRETCHES;
        if (!v.even)
            hands_on |= c->jumps->stops[cell_of(c, end.xy)] >> board->direction & opening.reach & 1;
        if (!v.even || PF_RARELY(hands_on)) {
            *next->offer = end;
            next->offer += hands_on;
        }
        length -= hands_on; /* that node casts its own rays */
        if (PF_RARELY(pf_steps_to_line(&sweep, c->goal) <= length) && (v.plain || c->goal.x))
            next->offer += pf_cast_at_goal(&sweep, c->jumps, c->terrain, c->goal, next->offer);
        sweep.live = pf_live_rays(board, position, opening, length);
        *next->sweep = sweep;
        next->sweep += sweep.live != 0;
        if (!PF_RARELY(open > length) || hands_on) return;
        sweep.from.xy = end.xy;
        sweep.from.cost = end.cost;
        opening.first_rays = 0;
    }
}

/* Starts the loads that offering a cell, and then expanding it, will wait for. */
PF_INLINE void fetch_ahead(const context *c, variant v, pf_cell cell) {
    if (v.guided) __builtin_prefetch(&c->engine->target.estimate.guide.table[cell]);
    if (v.plain) __builtin_prefetch(&c->nodes->trails[cell], 1);
    __builtin_prefetch(&c->terrain->around[cell]);
}

/* Adds the ends of the sweeps' rays to the offers so far, and makes them all. */
PF_INLINE bool cast_rays(const context *c, variant v, const pf_sweep *first, const pf_sweep *last,
                         pf_node *offers, pf_node *offered) {
    for (; first < last; first++) {
        if (PF_RARELY(offered > offers + MOST_OFFERS - MOST_RAYS)) {
            if (!offer_apart(*c, offers, offered)) return false;
            offered = offers;
        }
        const pf_sweep sweep = *first;
        uint64_t live = sweep.live;
        do {
            pf_node end = *offered = pf_cast_ray(&sweep, pf_lowest_bit(live));
            fetch_ahead(c, v, cell_of(c, end.xy));
            offered += improves(c, v, cell_of(c, end.xy), end.cost);
        } while (live &= live - 1);
    }
    return offer_all(c, v, offers, offered);
}

PF_INLINE bool take_jumps(const context *c, variant v, const pf_node *batch, size_t count) {
    const pf_terrain *terrain = c->terrain;
    const pf_jumps *jumps = c->jumps;
    uint32_t sweep_length = terrain->lengths[jumps->sweeps == PF_DIAGONALS];
    pf_sweep sweeps[MOST_SWEEPS + 1];
    pf_node offers[MOST_OFFERS];
    cursors at = {sweeps, offers};
    for (const pf_node *from = batch; from < batch + count; from++) {
        pf_cell cell = cell_of(c, from->xy);
        pf_cost price = v.even ? terrain->census.usual : terrain->prices[cell];
        unsigned directions = jumps->follow[pf_trail_arrival(from->trail)][terrain->around[cell]];
        do {
            pf_opening opening = jumps->openings[directions];
            pf_sweep sweep = {{from->xy, pf_trail_from(cell, 0), from->cost},
                              &jumps->boards[opening.sweep],
                              0,
                              price * sweep_length,
                              price * terrain->lengths[0]};
            plan_sweep(c, v, sweep, opening, &at);
            directions = opening.rest;
        } while (PF_RARELY(directions));
    }
    return cast_rays(c, v, sweeps, at.sweep, offers, at.offer);
}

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
    } while (count < most && c->queue->filled_words &&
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
                       estimate->extra};
    uint64_t first_bucket = (engine->first_key + queue->bias) >> queue->shift;
    /* In buckets. Single steps, and sharp estimates, leave less room for taking nodes early. */
    bool leaps = v.jumping && !terrain->census.uneven;
    uint64_t widest = leaps                   ? 8 * PF_BUCKETS_PER_STEP
                      : estimate->guide.table ? PF_BUCKETS_PER_STEP / 4
                                              : 2 * PF_BUCKETS_PER_STEP;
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
        if (!expand(&c, v, batch, count)) return PF_NO_MEMORY;
    }
    return pf_engine_outcome(engine);
}

static bool is_even(const pf_engine *engine) {
    const pf_terrain *terrain = &engine->grid->terrain;
    pf_cell start = pf_cell_at(&terrain->shape, engine->target.start);
    return terrain->rules.diagonal <= PF_BOTH_WAYS_ROUND && !terrain->census.unusual &&
           !terrain->map->cuts && terrain->prices[start] != PF_WALL;
}

PF_INLINE pf_status advance_plainly(pf_engine *engine, variant v, size_t budget) {
    v.plain = true;
    if (!engine->target.estimate.guide.table) return advance(engine, v, budget);
    v.guided = true;
    return advance(engine, v, budget);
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
