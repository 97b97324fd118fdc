/* What a search knows of each cell. A store starts as a hash table, so that a small question costs
 * little on a large map, and turns into plain arrays once it has grown. */
#ifndef PF_NODES_H
#define PF_NODES_H

#include "core/base/memory.h"

/* How a node was reached: its parent, the direction of the last step, and if it was expanded. */
typedef uint32_t pf_trail;
enum { PF_CLOSED = 16 };

static inline pf_trail pf_trail_from(pf_cell parent, unsigned arrival) {
    return parent << 5 | arrival;
}
static inline pf_cell pf_trail_parent(pf_trail trail) { return trail >> 5; }
static inline unsigned pf_trail_arrival(pf_trail trail) { return trail & 15; }

/* Start it with its first three members, and the rest zero. */
typedef struct {
    pf_memory *memory;
    size_t cells;
    bool traced; /* keeps `trails` and `seen` */

    size_t slots, claimed;
    pf_cost *costs; /* PF_NO_COST where unseen */
    pf_trail *trails;
    pf_cell *keys; /* NULL once a cell is its own slot */
    PF_ARRAY(pf_cell) seen;
} pf_nodes;

/* Each of these gives the store its arrays. Both return false when memory runs out. */
bool pf_nodes_make_dense(pf_nodes *nodes);
bool pf_nodes_grow(pf_nodes *nodes, size_t extra);

void pf_nodes_clear(pf_nodes *nodes);
void pf_nodes_free(pf_nodes *nodes);

/* Makes room to see `extra` more cells. Slots may move. */
PF_INLINE bool pf_nodes_reserve(pf_nodes *nodes, size_t extra, bool dense) {
    bool fits = (!nodes->traced || nodes->seen.count + extra <= nodes->seen.capacity) &&
                (dense || (nodes->keys ? (nodes->claimed + extra) * 2 <= nodes->slots
                                       : nodes->costs != NULL));
    return fits || pf_nodes_grow(nodes, extra);
}

/* Where a cell is or would go. `dense` promises that the store is. */
PF_INLINE size_t pf_nodes_slot(const pf_nodes *nodes, pf_cell cell, bool dense) {
    if (dense || !nodes->keys) return cell;
    size_t slot = (size_t)((uint64_t)(cell * 2654435769U) * nodes->slots >> 32);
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

PF_INLINE void pf_nodes_trace(pf_nodes *nodes, pf_cell cell, pf_cost cost, pf_trail trail,
                              bool dense) {
    nodes->seen.items[nodes->seen.count] = cell;
    nodes->seen.count += pf_nodes_cost(nodes, cell, dense) == PF_NO_COST;
    nodes->trails[pf_nodes_set(nodes, cell, cost, dense)] = trail;
}

#endif
