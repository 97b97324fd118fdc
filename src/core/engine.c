#include "core/engine.h"

#include "core/pruning.h"

enum {
    SWEEP_REACH = PF_BOARD_REACH / 2 - 1,
    MOST_JUMPS = 4 * (2 * SWEEP_REACH + 3) + 1, /* from one node */
    STEPS_PER_PATCH = 100, /* cost about as much as taking one overlay mark into the jumps */
};

/* The loop is compiled once for each of these. `plain` means dense nodes and a simple estimate. */
typedef struct {
    bool jumping, plain, guided;
} variant;

typedef struct {
    pf_point at;
    pf_cell cell;
    pf_cost cost;
} node;

static uint32_t pack(pf_point at) { return (uint32_t)at.y << 16 | (uint32_t)at.x; }
static pf_point unpack(uint32_t item) { return (pf_point){item & 0xFFFF, (int32_t)(item >> 16)}; }

PF_INLINE pf_cost estimate_at(const pf_engine *engine, variant v, pf_point at, pf_cell cell) {
    const pf_estimate *estimate = &engine->target.estimate;
    pf_cost open = v.plain ? pf_octile(at, engine->target.goal, estimate->straight, estimate->extra)
                           : pf_open_bound(estimate, at);
    bool guided = v.plain ? v.guided : estimate->guide.table != NULL;
    return guided ? pf_max_cost(open, pf_guide_bound(&estimate->guide, cell)) : open;
}

PF_INLINE bool reserve(pf_engine *engine, variant v, size_t nodes) {
    return pf_nodes_reserve(engine->nodes, nodes, v.plain) &&
           pf_queue_reserve(engine->queue, nodes);
}

PF_INLINE void enqueue(pf_engine *engine, variant v, node to, pf_trail trail) {
    pf_nodes_trace(engine->nodes, to.cell, to.cost, trail, v.plain);
    pf_queue_push(engine->queue, to.cost + estimate_at(engine, v, to.at, to.cell), pack(to.at));
}

PF_INLINE void offer(pf_engine *engine, variant v, pf_point at, pf_cost cost, pf_trail trail) {
    pf_cell cell = pf_cell_at(&engine->grid->terrain.shape, at);
    if (cost < pf_nodes_cost(engine->nodes, cell, v.plain))
        enqueue(engine, v, (node){at, cell, cost}, trail);
}

PF_INLINE node step_from(const pf_terrain *terrain, node from, unsigned direction) {
    pf_cell cell = from.cell + terrain->shape.offsets[direction];
    return (node){pf_moved(from.at, direction, 1), cell,
                  from.cost + pf_entry_cost(terrain, cell, direction)};
}

/* Tests all the neighbours without branching, since which of them improve cannot be predicted. */
PF_INLINE void take_steps(pf_engine *engine, variant v, node from, unsigned moves) {
    const pf_terrain *terrain = &engine->grid->terrain;
    unsigned improved = 0;
    for (unsigned first = 0; first < 2 && (!first || moves & PF_DIAGONALS); first++)
        for (unsigned d = first; d < PF_DIRECTIONS; d += 2) {
            node to = step_from(terrain, from, d);
            improved |= (unsigned)(to.cost < pf_nodes_cost(engine->nodes, to.cell, v.plain)) << d;
        }
    for (improved &= moves; improved; improved &= improved - 1) {
        unsigned d = pf_lowest_bit(improved);
        enqueue(engine, v, step_from(terrain, from, d), pf_trail_from(from.cell, d));
    }
}

static bool take_links(pf_engine *engine, node from) {
    const variant any = {0};
    pf_steps steps = pf_steps_from(&engine->grid->terrain, from.at);
    for (pf_step step; pf_next_link(&steps, &step);) {
        if (!reserve(engine, any, 1)) return false;
        offer(engine, any, step.at, from.cost + step.cost, pf_trail_from(from.cell, PF_BY_LINK));
    }
    return true;
}

/* Sweeps from a node, offering the end of each live ray. `directions` says which of the sweep and
 * its two rays start at the node itself. */
PF_INLINE void sweep(pf_engine *engine, variant v, node from, unsigned d, unsigned directions,
                     pf_price price) {
    const pf_terrain *terrain = &engine->grid->terrain;
    const pf_jumps *jumps = &engine->grid->jumps;
    const pf_board *board = &jumps->boards[d];
    uint32_t position = pf_board_position(board, from.at);
    uint64_t halts = pf_bits_from(board->halts, position + 1) | (uint64_t)1 << (SWEEP_REACH - 1);
    uint32_t length = directions >> d & 1 ? pf_lowest_bit(halts) + 1 : 0;

    /* The goal is no jump point, so a sweep has to end where a ray could lead to it. */
    int32_t across = (engine->target.goal.x - from.at.x) * board->dx;
    int32_t down = (engine->target.goal.y - from.at.y) * board->dy;
    uint32_t to_goal_line = (uint32_t)(board->dy ? pf_min(across, down) : across);
    bool meets_goal_line = to_goal_line - 1 < length;
    length = meets_goal_line ? to_goal_line : length;

    pf_cost sweep_step = (pf_cost)price * terrain->lengths[d & 1];
    pf_cost ray_step = (pf_cost)price * terrain->lengths[0];
    uint64_t wanted = ((uint64_t)4 << 2 * length) - 4;
    pf_cell end = from.cell + terrain->shape.offsets[d] * length;
    if (meets_goal_line | (length == SWEEP_REACH) | ((length != 0) & jumps->stops[end] >> d)) {
        wanted >>= 2; /* the end casts its own rays */
        offer(engine, v, pf_moved(from.at, d, (int32_t)length), from.cost + sweep_step * length,
              pf_trail_from(from.cell, d));
    }
    wanted = (wanted & ~(uint64_t)3) | (directions >> board->sides[0] & 1) |
             (directions >> board->sides[1] & 1) << 1;

    for (uint64_t live = pf_bits_from(board->live, 2 * position) & wanted; live; live &= live - 1) {
        unsigned bit = pf_lowest_bit(live), ray = board->sides[bit & 1];
        int32_t along = (int32_t)(bit / 2);
        const pf_board *ray_board = &jumps->boards[ray];
        pf_point at = {from.at.x + board->dx * along, from.at.y + board->dy * along};
        int32_t out = pf_ray_length(ray_board, at, PF_MAX_SIDE);
        at = (pf_point){at.x + ray_board->dx * out, at.y + ray_board->dy * out};
        offer(engine, v, at, from.cost + sweep_step * (uint32_t)along + ray_step * (uint32_t)out,
              pf_trail_from(from.cell, ray));
    }
}

PF_INLINE void cast_at_goal(pf_engine *engine, variant v, node from, unsigned directions,
                            pf_price price) {
    const pf_jumps *jumps = &engine->grid->jumps;
    pf_point goal = engine->target.goal;
    unsigned ray = pf_direction(goal.x - from.at.x, goal.y - from.at.y);
    int32_t distance = pf_abs(goal.x - from.at.x) + pf_abs(goal.y - from.at.y);
    if (!((directions & jumps->rays) >> ray & 1) ||
        pf_ray_length(&jumps->boards[ray], from.at, distance) < distance)
        return;
    pf_cost cost = (pf_cost)price * engine->grid->terrain.lengths[0] * (uint32_t)distance;
    offer(engine, v, goal, from.cost + cost, pf_trail_from(from.cell, ray));
}

PF_INLINE void take_jumps(pf_engine *engine, variant v, node from, unsigned directions) {
    const pf_jumps *jumps = &engine->grid->jumps;
    pf_price price = engine->grid->terrain.prices[from.cell];
    if (PF_RARELY((from.at.x == engine->target.goal.x) | (from.at.y == engine->target.goal.y)))
        cast_at_goal(engine, v, from, directions, price);
    while (directions) {
        unsigned d = jumps->sweep_for[directions];
        sweep(engine, v, from, d, directions, price);
        directions &= ~(unsigned)jumps->boards[d].family;
    }
}

PF_INLINE bool expand(pf_engine *engine, variant v, node from, unsigned arrival) {
    const pf_terrain *terrain = &engine->grid->terrain;
    unsigned flags = terrain->flags[from.cell];
    if (!reserve(engine, v, v.jumping ? MOST_JUMPS : PF_DIRECTIONS)) return false;
    bool stepped_in = arrival < PF_DIRECTIONS;
    if (!v.jumping) {
        take_steps(engine, v, from, terrain->moves[from.cell]);
    } else if (flags & PF_IRREGULAR || PF_RARELY(terrain->prices[from.cell] == PF_WALL)) {
        take_steps(engine, v, from,
                   stepped_in ? pf_surviving_moves(terrain, from.cell, arrival)
                              : terrain->moves[from.cell]);
    } else {
        take_jumps(engine, v, from,
                   stepped_in ? engine->grid->jumps.follow[arrival][terrain->around[from.cell]]
                              : terrain->moves[from.cell]);
    }
    return !PF_RARELY(flags & PF_LINKED) || take_links(engine, from);
}

PF_INLINE pf_status advance(pf_engine *engine, variant v, size_t budget) {
    const pf_terrain *terrain = &engine->grid->terrain;
    pf_nodes *nodes = engine->nodes;
    const pf_cell goal = pf_cell_at(&terrain->shape, engine->target.goal);
    for (pf_entry entry; budget;) {
        if (!pf_queue_pop(engine->queue, &entry)) return pf_engine_outcome(engine);
        pf_point at = unpack(entry.item);
        pf_cell cell = pf_cell_at(&terrain->shape, at);
        size_t slot = pf_nodes_slot(nodes, cell, v.plain);
        pf_trail trail = nodes->trails[slot];
        if (trail & PF_CLOSED) continue;
        if (PF_RARELY(entry.key >= engine->bound)) {
            engine->limited = true;
            if (pf_queue_may_hold_below(engine->queue, entry.key, engine->bound)) continue;
            return pf_engine_outcome(engine);
        }

        node from = {at, cell, nodes->costs[slot]};
        nodes->trails[slot] = trail | PF_CLOSED;
        engine->expanded++;
        budget--;
        if (PF_RARELY(v.plain ? cell == goal : pf_is_goal(&engine->target, terrain, at))) {
            engine->reached = cell;
            engine->bound = from.cost;
        } else if (!expand(engine, v, from, pf_trail_arrival(trail))) {
            return PF_NO_MEMORY;
        }
    }
    return PF_UNFINISHED;
}

PF_INLINE pf_status advance_any(pf_engine *engine, bool jumping, size_t budget) {
    const pf_target *target = &engine->target;
    if (engine->nodes->keys || !target->goal.x || !pf_estimate_is_simple(&target->estimate))
        return advance(engine, (variant){jumping, false, false}, budget);
    if (target->estimate.guide.table)
        return advance(engine, (variant){jumping, true, true}, budget);
    return advance(engine, (variant){jumping, true, false}, budget);
}

pf_status pf_engine_walk(pf_engine *engine, size_t budget) {
    return advance_any(engine, false, budget);
}

static pf_status jump(pf_engine *engine, size_t budget) {
    return advance_any(engine, true, budget);
}

void pf_engine_clear(pf_engine *engine) {
    engine->bound = pf_cost_within(engine->target.query->max_cost, engine->grid->terrain.one) + 1;
    engine->reached = 0;
    engine->limited = false;
    pf_nodes_clear(engine->nodes);
}

bool pf_engine_start(pf_engine *engine) {
    const variant any = {0};
    const pf_terrain *terrain = &engine->grid->terrain;
    const pf_query *query = engine->target.query;
    pf_cell cell = pf_cell_at(&terrain->shape, query->start);
    pf_engine_clear(engine);

    /* The landmarks know nothing of the inside of a wall. */
    pf_cost first = terrain->prices[cell] == PF_WALL
                        ? pf_open_bound(&engine->target.estimate, query->start)
                        : estimate_at(engine, any, query->start, cell);
    if (!pf_nodes_reserve(engine->nodes, 1, false) ||
        !pf_queue_reset(engine->queue, first, pf_short_step(terrain) / 4))
        return false;
    pf_nodes_trace(engine->nodes, cell, 0, pf_trail_from(cell, PF_NO_DIRECTION), false);
    pf_queue_push(engine->queue, first, pack(query->start));
    return true;
}

pf_status pf_engine_run(pf_engine *engine, pf_overlay *overlay, size_t budget) {
    if (!pf_jumps_suit(&engine->grid->terrain)) return pf_engine_walk(engine, budget);

    /* Walking first, for as long as patching the jumps would take, keeps short searches short. */
    size_t patience = pf_overlay_backlog(overlay) * STEPS_PER_PATCH;
    if (patience >= budget) return pf_engine_walk(engine, budget);
    pf_status status = patience ? pf_engine_walk(engine, patience) : PF_UNFINISHED;
    if (status != PF_UNFINISHED) return status;
    status = pf_overlay_reach_jumps(overlay);
    return status == PF_OK ? jump(engine, budget - patience) : status;
}

pf_status pf_engine_seek(pf_engine *engine, const pf_query *query, pf_overlay *overlay) {
    pf_status status = pf_aim(&engine->target, query, overlay);
    if (status == PF_OK)
        status = pf_nodes_make_dense(engine->nodes) && pf_engine_start(engine)
                     ? pf_engine_run(engine, overlay, SIZE_MAX)
                     : PF_NO_MEMORY;
    if (overlay->goals) pf_overlay_lift_goals(overlay);
    return status;
}
