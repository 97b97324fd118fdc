/* What the parts of the inner loop share: variants, context, and offering a way to a cell. */
#ifndef PF_OFFER_H
#define PF_OFFER_H

#include "core/engine/engine.h"
#include "core/engine/sweep.h"

enum { BATCH = 16 };

/* The loop is compiled once for each of these that is used. */
typedef struct {
    bool jumping;
    bool wide;   /* see wide.h */
    bool plain;  /* dense nodes, one goal and a simple estimate */
    bool guided; /* plain, with landmarks */
    bool even;   /* plain, with no irregular cell */
    bool singly; /* plain, one node at a time, each offer made as it is found */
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
    bool sweeps_stop; /* sweeps have jump points even on even ground */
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

#endif
