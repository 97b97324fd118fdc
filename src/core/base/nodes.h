/* What a search knows of each cell. A store starts as a hash table, so that a small question costs
 * little on a large map, and turns into plain arrays once it has grown. */
#ifndef PF_NODES_H
#define PF_NODES_H

#include "core/base/memory.h"

/* A node's parent cell, the direction of the step that led here, and the flag PF_CLOSED. */
typedef uint32_t pf_parent;
enum { PF_CLOSED = 16 };

static inline pf_parent pf_parent_make(pf_cell parent, unsigned direction) {
    return parent << 5 | direction;
}
static inline pf_cell pf_parent_cell(pf_parent parent) { return parent >> 5; }
static inline unsigned pf_parent_direction(pf_parent parent) { return parent & 15; }

/* Start it with its first three members, and the rest zero. `slots` may then be set to a power of
 * two, for a store that is likely to stay smaller than a search's. */
typedef struct {
    pf_memory *memory;
    size_t cells;
    bool has_parents; /* keeps `parents` and `seen` */

    size_t slots, claimed;
    pf_cost *costs; /* PF_NO_COST where unseen */
    pf_parent *parents;
    pf_cell *keys; /* NULL once a cell is its own slot */
    PF_ARRAY(pf_cell) seen;

    /* The arrays that it will turn into, and how many of their cells are ready. */
    pf_cost *next_costs;
    size_t next_ready;
} pf_nodes;

/* The first turns the store into arrays; the second is pf_nodes_reserve's slow path. Both return
 * false when memory runs out. */
bool pf_nodes_make_dense(pf_nodes *nodes);
bool pf_nodes_grow(pf_nodes *nodes, size_t extra);

/* On a large map, turning into arrays and clearing them take milliseconds. For a search in slices,
 * these two do a share of that which suits a slice of `work` nodes. The second returns whether it
 * is done. */
void pf_nodes_work_ahead(pf_nodes *nodes, size_t work);
bool pf_nodes_clear_some(pf_nodes *nodes, size_t work);

void pf_nodes_clear(pf_nodes *nodes);
void pf_nodes_free(pf_nodes *nodes);

/* Makes room to see `extra` more cells. Slots may move. */
PF_INLINE bool pf_nodes_reserve(pf_nodes *nodes, size_t extra, bool dense) {
    bool fits = (!nodes->has_parents || nodes->seen.count + extra <= nodes->seen.capacity) &&
                (dense || (nodes->keys ? (nodes->claimed + extra) * 2 <= nodes->slots
                                       : nodes->costs != NULL));
    return fits || pf_nodes_grow(nodes, extra);
}

/* Where a cell is or would go. `dense` promises that the store is. */
PF_INLINE size_t pf_nodes_slot(const pf_nodes *nodes, pf_cell cell, bool dense) {
    PF_ASSERT(nodes->costs && cell < nodes->cells && !(dense && nodes->keys));
    if (dense || !nodes->keys) return cell;
    size_t slot = pf_hash_cell(cell, nodes->slots);
    while (nodes->keys[slot] != cell && nodes->keys[slot]) slot = (slot + 1) & (nodes->slots - 1);
    return slot;
}

PF_INLINE pf_cost pf_nodes_cost(const pf_nodes *nodes, pf_cell cell, bool dense) {
    return nodes->costs[pf_nodes_slot(nodes, cell, dense)];
}

/* Returns the slot. */
PF_INLINE size_t pf_nodes_set(pf_nodes *nodes, pf_cell cell, pf_cost cost, bool dense) {
    size_t slot = pf_nodes_slot(nodes, cell, dense);
    if (!dense && nodes->keys) {
        nodes->claimed += !nodes->keys[slot];
        nodes->keys[slot] = cell;
    }
    nodes->costs[slot] = cost;
    return slot;
}

/* Sets a node's cost and parent, and lists it in `seen` if it is new. Room must be reserved. */
PF_INLINE void pf_nodes_reach(pf_nodes *nodes, pf_cell cell, pf_cost cost, pf_parent parent,
                              bool dense) {
    PF_ASSERT(nodes->has_parents && nodes->seen.count < nodes->seen.capacity);
    nodes->seen.items[nodes->seen.count] = cell;
    nodes->seen.count += pf_nodes_cost(nodes, cell, dense) == PF_NO_COST;
    nodes->parents[pf_nodes_set(nodes, cell, cost, dense)] = parent;
}

#endif
