/* What the parts of the inner loop share: its variants, its constants, and relaxing a node. */
#ifndef PF_ASTAR_RELAX_H
#define PF_ASTAR_RELAX_H

#include "core/index/jps_sweep.h"
#include "core/search/astar.h"
#include "core/search/heuristic_value.h"

enum { BATCH = 8 };

/* The loop is compiled once for each of these that is used. */
typedef struct {
    bool jumping;
    bool avx2;   /* see platform.h */
    bool dense;  /* the nodes are, and the map has no links; it is of squares, unless `hex` */
    bool hex;    /* dense, on hexagons */
    bool simple; /* dense, with one goal cell; if `even` or `landmarks`, the heuristic is octile */
    bool landmarks; /* simple, with ALT */
    bool even;      /* dense, with no irregular cell and no overlay */
    bool listed;    /* even, with a jump table */
    bool singly;    /* dense, one node at a time, and each successor relaxed as it is found */
} variant;

/* A successor that would be the next to leave the queue is held back from it. The processor then
 * goes on to expand it without waiting for its landmarks, or for the queue's lists. */
typedef struct {
    pf_node node; /* its `xy` is 0 if there is none */
    pf_cost key;
    pf_cost below; /* the keys that may be held */
} held_node;

/* What the loop reads all the time, copied where no store can alias it. */
typedef struct {
    pf_astar *astar;
    const pf_terrain *terrain;
    pf_overlay *overlay;
    const pf_jps *jps;
    const pf_jump *jumps; /* of the table, or NULL */
    pf_nodes *nodes;
    pf_queue *queue;
    held_node *held;
    pf_numbering cells;
    pf_lattice lattice;
    pf_point goal;
    pf_cost straight, extra;
    pf_cell first_jump;       /* the number that stands for it among parents */
    unsigned sweep_direction; /* any whose steps are as long as those of a sweep */
    bool sweeps_stop;         /* sweeps have jump points even on even ground */
    bool steers_ties;         /* see wants_short_sweep */
    bool is_octile;           /* see pf_heuristic_is_octile */
} loop;

PF_INLINE pf_graph graph_of(const loop *c) { return (pf_graph){c->terrain, c->overlay}; }
PF_INLINE pf_cell cell_of(const loop *c, pf_xy xy) { return xy + c->cells.per_row * (xy >> 16); }

/* Sweeps and rays run in the boards' coordinates, which on hexagons are not the map's. */
PF_INLINE bool is_hex(const loop *c, variant v) {
    return v.hex || (!v.dense && c->lattice != PF_SQUARE);
}
PF_INLINE pf_xy on_boards(const loop *c, variant v, pf_xy xy) {
    return is_hex(c, v) ? pf_xy_of(pf_jps_point(c->lattice, pf_xy_point(xy))) : xy;
}
PF_INLINE pf_node on_map(const loop *c, variant v, pf_node node) {
    if (is_hex(c, v)) node.xy = pf_xy_of(pf_jps_cell(c->lattice, pf_xy_point(node.xy)));
    return node;
}

PF_INLINE bool holds_nodes(variant v) { return v.singly && v.landmarks && v.even; }

PF_INLINE bool improves(const loop *c, variant v, pf_cell cell, pf_cost cost) {
    return cost < pf_nodes_cost(c->nodes, cell, v.dense);
}

PF_INLINE bool reserve(const loop *c, variant v, size_t count) {
    return pf_nodes_reserve(c->nodes, count, v.dense) && pf_queue_reserve(c->queue, count);
}

PF_INLINE void relax(const loop *c, variant v, pf_node node) {
    pf_cell cell = cell_of(c, node.xy);
    if (PF_RARELY(!improves(c, v, cell, node.cost))) return;
    pf_nodes_reach(c->nodes, cell, node.cost, node.parent, v.dense);

    const pf_heuristic *heuristic = &c->astar->setup.heuristic;
    pf_point at = pf_xy_point(node.xy);
    bool is_octile = v.simple && (v.even || v.landmarks || c->is_octile);
    pf_cost rest =
        is_octile ? pf_octile(at, c->goal, c->straight, c->extra) : pf_open_bound(heuristic, at);
    if (v.simple ? v.landmarks : heuristic->alt.table != NULL)
        rest = pf_max_cost(rest, pf_alt_bound(&heuristic->alt, cell, v.avx2));
    held_node *held = c->held;
    if (holds_nodes(v) && node.cost + rest < held->below && node.xy != pf_xy_of(c->goal)) {
        if (held->node.xy) pf_queue_push(c->queue, held->key, held->node.xy);
        held->node = node;
        held->key = node.cost + rest;
        return;
    }
    pf_queue_push(c->queue, node.cost + rest, node.xy);
}

PF_INLINE bool relax_all(const loop *c, variant v, const pf_node *first, const pf_node *end) {
    if (!reserve(c, v, (size_t)(end - first))) return false;
    for (; first < end; first++) relax(c, v, *first);
    return true;
}

/* The same for rare cases, kept out of the loop. */
PF_NOINLINE bool relax_rarely(loop c, const pf_node *first, const pf_node *end) {
    return relax_all(&c, (variant){0}, first, end);
}

#endif
