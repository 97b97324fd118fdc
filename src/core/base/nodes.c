#include "core/base/nodes.h"

#include <string.h>

enum { FEWEST_SLOTS = 256, DENSE_ABOVE_SHARE = 8, CELLS_PER_NODE = 64, FEW_NODES = 4096 };

static void erase(pf_nodes *nodes, size_t from) {
    memset(nodes->costs + from, 0xFF, (nodes->slots - from) * sizeof *nodes->costs);
    if (nodes->keys) memset(nodes->keys, 0, nodes->slots * sizeof *nodes->keys);
    nodes->claimed = 0;
}

static pf_cost *allocate_slots(const pf_nodes *nodes, size_t slots, bool dense) {
    size_t size = sizeof(pf_cost) + (nodes->has_parents ? sizeof(pf_parent) : 0) +
                  (dense ? 0 : sizeof(pf_cell));
    return pf_allocate(nodes->memory, slots * size);
}

static bool move_to(pf_nodes *nodes, size_t slots, bool dense) {
    pf_nodes moved = *nodes;
    size_t parents = nodes->has_parents ? slots : 0, ready = dense ? nodes->next_ready : 0;
    moved.costs =
        dense && nodes->next_costs ? nodes->next_costs : allocate_slots(nodes, slots, dense);
    if (!moved.costs) return false;
    if (dense) moved.next_costs = NULL, moved.next_ready = 0;
    moved.slots = slots;
    moved.parents = (pf_parent *)(moved.costs + slots);
    moved.keys = dense ? NULL : moved.parents + parents;
    erase(&moved, ready);

    for (size_t old = 0; nodes->costs && old < nodes->slots; old++) {
        if (nodes->costs[old] == PF_NO_COST) continue;
        size_t slot = pf_nodes_set(&moved, nodes->keys[old], nodes->costs[old], false);
        if (parents) moved.parents[slot] = nodes->parents[old];
    }
    pf_free(nodes->memory, nodes->costs);
    *nodes = moved;
    return true;
}

bool pf_nodes_make_dense(pf_nodes *nodes) {
    return (nodes->costs && !nodes->keys) || move_to(nodes, nodes->cells, true);
}

bool pf_nodes_grow(pf_nodes *nodes, size_t extra) {
    if (nodes->has_parents && !PF_RESERVE(nodes->memory, nodes->seen, nodes->seen.count + extra))
        return false;
    if (nodes->costs && !nodes->keys) return true;
    size_t slots = nodes->slots ? nodes->slots : FEWEST_SLOTS;
    while ((nodes->claimed + extra) * 2 > slots) slots *= 4;
    if (slots > nodes->cells / DENSE_ABOVE_SHARE) return pf_nodes_make_dense(nodes);
    return (nodes->costs && slots == nodes->slots) || move_to(nodes, slots, false);
}

/* The arrays are cleared from when the largest hash table is a sixth full, and are ready before it
 * is half full and has to be replaced. */
void pf_nodes_work_ahead(pf_nodes *nodes, size_t work) {
    bool is_last_table = nodes->keys && nodes->slots * 4 > nodes->cells / DENSE_ABOVE_SHARE;
    if (!is_last_table || nodes->claimed < FEW_NODES || nodes->claimed < nodes->slots / 6) return;
    if (!nodes->next_costs && !(nodes->next_costs = allocate_slots(nodes, nodes->cells, true)))
        return;
    size_t left = nodes->cells - nodes->next_ready, per_node = nodes->cells / (nodes->slots / 4);
    size_t count = work < left / per_node ? work * per_node : left;
    memset(nodes->next_costs + nodes->next_ready, 0xFF, count * sizeof(pf_cost));
    /* Parents need no value, but the system hands out a page only when it is first written. */
    memset((pf_parent *)(nodes->next_costs + nodes->cells) + nodes->next_ready, 0,
           nodes->has_parents ? count * sizeof(pf_parent) : 0);
    nodes->next_ready += count;
}

bool pf_nodes_clear_some(pf_nodes *nodes, size_t work) {
    if (nodes->keys || nodes->seen.count <= FEW_NODES || nodes->seen.count / CELLS_PER_NODE <= work)
        return true;
    for (size_t count = work * CELLS_PER_NODE; count > 0; count--)
        nodes->costs[nodes->seen.items[--nodes->seen.count]] = PF_NO_COST;
    return false;
}

void pf_nodes_clear(pf_nodes *nodes) {
    if (!nodes->costs) return;
    if (nodes->has_parents && !nodes->keys)
        for (size_t i = 0, count = nodes->seen.count; i < count; i++)
            nodes->costs[nodes->seen.items[i]] = PF_NO_COST;
    else
        erase(nodes, 0);
    nodes->seen.count = 0;
}

void pf_nodes_free(pf_nodes *nodes) {
    pf_free(nodes->memory, nodes->costs);
    pf_free(nodes->memory, nodes->next_costs);
    pf_free(nodes->memory, nodes->seen.items);
    *nodes = (pf_nodes){
        .memory = nodes->memory, .cells = nodes->cells, .has_parents = nodes->has_parents};
}
