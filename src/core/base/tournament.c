#include "core/base/tournament.h"

enum { FEWEST_LEAVES = 16 };

void pf_tournament_free(pf_tournament *queue, pf_memory *memory) {
    PF_CLEAR(memory, queue->keys);
    PF_CLEAR(memory, queue->items);
    PF_CLEAR(memory, queue->places);
    pf_tournament_clear(queue);
}

void pf_tournament_add_leaves(pf_tournament *queue) {
    size_t old = queue->leaves, leaves = queue->leaves = old ? 2 * old : FEWEST_LEAVES;
    PF_ASSERT(leaves <= queue->items.capacity && 2 * leaves <= queue->keys.capacity);
    uint64_t *keys = queue->keys.items;
    memcpy(keys + leaves, keys + old, old * sizeof *keys);
    memset(keys + leaves + old, 0xFF, (leaves - old) * sizeof *keys);
    for (size_t node = leaves - 1; node; node--)
        keys[node] = pf_min_cost(keys[2 * node], keys[2 * node + 1]);
    queue->items.items[0] = 0;
    for (uint32_t leaf = old ? (uint32_t)old : 1; leaf < leaves; queue->unused = leaf++)
        queue->items.items[leaf] = queue->unused;
}

uint32_t pf_tournament_take(pf_tournament *queue) {
    PF_ASSERT(queue->count > 0);
    uint64_t *keys = queue->keys.items, least = keys[1];
    size_t node = 1, leaves = queue->leaves;
    while (node < leaves) node = 2 * node + (keys[2 * node] != least);
    uint32_t leaf = (uint32_t)(node - leaves), item = queue->items.items[leaf];
    queue->items.items[leaf] = queue->unused;
    queue->unused = leaf;
    queue->places.items[item] = 0;
    queue->count--;
    for (keys[node] = least = UINT64_MAX; node > 1; node /= 2)
        keys[node / 2] = least = pf_min_cost(least, keys[node ^ 1]);
    return item;
}
