#include "core/base/tournament.h"

enum { FEWEST_LEAVES = 16 };

void pf_tournament_free(pf_tournament *queue, pf_memory *memory) {
    PF_CLEAR(memory, queue->keys);
    PF_CLEAR(memory, queue->items);
    PF_CLEAR(memory, queue->places);
    pf_tournament_clear(queue);
}

/* `key` is that of the node itself. */
PF_INLINE uint64_t least_among_siblings(const uint64_t *keys, size_t node, uint64_t key) {
    return pf_min_cost(pf_min_cost(pf_min_cost(keys[node ^ 1], keys[node ^ 2]), keys[node ^ 3]),
                       key);
}

void pf_tournament_add_leaves(pf_tournament *queue) {
    size_t old = queue->leaves, leaves = queue->leaves = old ? 4 * old : FEWEST_LEAVES;
    PF_ASSERT(leaves <= queue->items.capacity && 2 * leaves <= queue->keys.capacity);
    uint64_t *keys = queue->keys.items;
    memcpy(keys + leaves, keys + old, old * sizeof *keys);
    memset(keys + leaves + old, 0xFF, (leaves - old) * sizeof *keys);
    for (size_t level = leaves / 4; level; level /= 4)
        for (size_t node = level; node < 2 * level; node++)
            keys[node] = least_among_siblings(keys, 4 * node, keys[4 * node]);
    queue->items.items[0] = 0;
    for (uint32_t leaf = old ? (uint32_t)old : 1; leaf < leaves; queue->unused = leaf++)
        queue->items.items[leaf] = queue->unused;
}

uint32_t pf_tournament_take(pf_tournament *queue) {
    PF_ASSERT(queue->count > 0);
    uint32_t leaf = queue->winner, item = queue->items.items[leaf];
    queue->items.items[leaf] = queue->unused;
    queue->unused = leaf;
    queue->places.items[item] = 0;
    queue->count--;

    uint64_t *keys = queue->keys.items, least = UINT64_MAX;
    size_t leaves = queue->leaves, node = leaves + leaf;
    for (keys[node] = least; node > 1; node /= 4)
        keys[node / 4] = least = least_among_siblings(keys, node, least);
    /* The processor can find the next winner while the caller works on this one. */
    while (node < leaves) {
        const uint64_t *children = &keys[4 * node];
        node = 4 * node + pf_lowest_bit((children[0] == least) + 2U * (children[1] == least) +
                                        4U * (children[2] == least) + 8);
    }
    queue->winner = (uint32_t)(node - leaves);
    return item;
}
