#include "core/base/nodes.h"

#include <string.h>

enum { FEWEST_SLOTS = 256, DENSE_ABOVE_SHARE = 8 };

static void erase(pf_nodes *nodes) {
    memset(nodes->costs, 0xFF, nodes->slots * sizeof *nodes->costs);
    if (nodes->keys) memset(nodes->keys, 0, nodes->slots * sizeof *nodes->keys);
    nodes->claimed = 0;
}

static bool move_to(pf_nodes *nodes, size_t slots, bool dense) {
    pf_nodes moved = *nodes;
    size_t parents = nodes->has_parents ? slots : 0, keys = dense ? 0 : slots;
    moved.costs = pf_allocate(nodes->memory, slots * sizeof(pf_cost) + parents * sizeof(pf_parent) +
                                                 keys * sizeof(pf_cell));
    if (!moved.costs) return false;
    moved.slots = slots;
    moved.parents = (pf_parent *)(moved.costs + slots);
    moved.keys = dense ? NULL : moved.parents + parents;
    erase(&moved);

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
    return slots == nodes->slots || move_to(nodes, slots, false);
}

void pf_nodes_clear(pf_nodes *nodes) {
    if (!nodes->costs) return;
    if (nodes->has_parents && !nodes->keys)
        for (size_t i = 0, count = nodes->seen.count; i < count; i++)
            nodes->costs[nodes->seen.items[i]] = PF_NO_COST;
    else
        erase(nodes);
    nodes->seen.count = 0;
}

void pf_nodes_free(pf_nodes *nodes) {
    pf_free(nodes->memory, nodes->costs);
    pf_free(nodes->memory, nodes->seen.items);
    *nodes = (pf_nodes){
        .memory = nodes->memory, .cells = nodes->cells, .has_parents = nodes->has_parents};
}
