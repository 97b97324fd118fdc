/* A four-way tournament tree: a queue that holds each item at most once, with the lowest key that
 * it was given. Each item has a leaf, and every other node has the least key below it. Unlike a
 * heap it does the same steps whatever the keys, so it has no branches to mispredict. */
#ifndef PF_TOURNAMENT_H
#define PF_TOURNAMENT_H

#include "core/base/memory.h"

/* Start it as all zeros. */
typedef struct {
    size_t count, leaves;      /* `leaves` is a power of 4 */
    uint32_t winner;           /* the leaf to take next, unless the queue is empty */
    uint32_t unused;           /* a list of leaves, through `items`; 0 ends it */
    PF_ARRAY(uint64_t) keys;   /* by node: n has the children 4n to 4n + 3; leaves come last */
    PF_ARRAY(uint32_t) items;  /* by leaf; leaf 0 is never used */
    PF_ARRAY(uint32_t) places; /* by item: its leaf, or 0. Set that before an item's first use */
} pf_tournament;

static inline void pf_tournament_clear(pf_tournament *queue) {
    queue->count = queue->leaves = queue->unused = 0;
}

void pf_tournament_free(pf_tournament *queue, pf_memory *memory);

/* Makes room for `most` items at once, numbered below `numbers`. */
PF_INLINE bool pf_tournament_reserve(pf_tournament *queue, pf_memory *memory, size_t most,
                                     size_t numbers) {
    size_t leaves = (size_t)4 << pf_highest_bit(most | 8) / 2 * 2;
    return PF_RESERVE(memory, queue->keys, 2 * leaves) &&
           PF_RESERVE(memory, queue->items, leaves) && PF_RESERVE(memory, queue->places, numbers);
}

void pf_tournament_add_leaves(pf_tournament *queue);

/* UINT64_MAX when it is empty. No item may have that key. */
static inline uint64_t pf_tournament_least(const pf_tournament *queue) {
    return queue->count ? queue->keys.items[1] : UINT64_MAX;
}

PF_INLINE void pf_tournament_lower(pf_tournament *queue, uint32_t item, uint64_t key) {
    uint32_t leaf = queue->places.items[item];
    if (PF_RARELY(!(leaf | queue->unused))) pf_tournament_add_leaves(queue);
    uint32_t unused = queue->unused, if_new = -(uint32_t)!leaf;
    queue->unused ^= (unused ^ queue->items.items[unused]) & if_new;
    queue->count += !leaf;
    queue->places.items[item] = leaf |= unused & if_new;
    queue->items.items[leaf] = item;
    uint64_t *keys = queue->keys.items;
    queue->winner = key <= keys[1] ? leaf : queue->winner;
    for (size_t node = queue->leaves + leaf; node; node /= 4)
        keys[node] = pf_min_cost(keys[node], key);
}

/* Removes an item that has the least key: the newest, if one was queued since the last take. */
uint32_t pf_tournament_take(pf_tournament *queue);

#endif
