/* A priority queue that sorts only as far as buckets, each a stack. Keys in one bucket come out
 * newest first, so a search must be ready to improve a node it has expanded.
 *
 * A window of near buckets takes the keys in use. Keys beyond it wait in far lists, by the highest
 * bit in which they differ from the window (a radix heap), so any spread of costs is served. */
#ifndef PF_QUEUE_H
#define PF_QUEUE_H

#include "core/memory.h"

enum { PF_NEAR_BUCKETS = 64 * 64 };

typedef struct {
    pf_cost key;
    uint32_t item;
    uint32_t next; /* entry 0 is never used, and ends every list */
} pf_entry;

/* Start it as all zeros but for `memory`. */
typedef struct {
    pf_memory *memory;
    PF_ARRAY(pf_entry) entries;
    uint32_t unused; /* the list of entries to use again */
    unsigned shift;  /* a bucket is 2^shift wide */
    pf_cost bias;    /* added to keys, so that the first falls early in a window */
    uint64_t window; /* the number of the first near bucket */
    uint64_t filled_words, filled_far;
    uint64_t filled[PF_NEAR_BUCKETS / 64];
    uint32_t far[64];
    uint32_t near[PF_NEAR_BUCKETS];
} pf_queue;

/* Empties the queue, for keys from about `first` up and buckets at most `width` wide. Leaves room
 * for one push. */
bool pf_queue_reset(pf_queue *queue, pf_cost first, pf_cost width);
void pf_queue_free(pf_queue *queue);

void pf_queue_file_far(pf_queue *queue, uint32_t index);
bool pf_queue_advance(pf_queue *queue);

/* Makes room for `extra` pushes. */
PF_INLINE bool pf_queue_reserve(pf_queue *queue, size_t extra) {
    return PF_RESERVE(queue->memory, queue->entries, queue->entries.count + extra);
}

PF_INLINE void pf_queue_file_near(pf_queue *queue, uint32_t index, uint64_t bucket) {
    queue->entries.items[index].next = queue->near[bucket];
    queue->near[bucket] = index;
    queue->filled[bucket / 64] |= (uint64_t)1 << bucket % 64;
    queue->filled_words |= (uint64_t)1 << bucket / 64;
}

PF_INLINE void pf_queue_push(pf_queue *queue, pf_cost key, uint32_t item) {
    pf_entry *entries = queue->entries.items;
    uint32_t unused = queue->unused, index = unused ? unused : (uint32_t)queue->entries.count;
    queue->entries.count += !unused;
    queue->unused = entries[unused].next;
    entries[index].key = key;
    entries[index].item = item;

    uint64_t bucket = ((key + queue->bias) >> queue->shift) - queue->window;
    if (PF_RARELY(bucket >= PF_NEAR_BUCKETS))
        pf_queue_file_far(queue, index);
    else
        pf_queue_file_near(queue, index, bucket);
}

/* False when the queue is empty. */
PF_INLINE bool pf_queue_pop(pf_queue *queue, pf_entry *entry) {
    if (PF_RARELY(!queue->filled_words) && !pf_queue_advance(queue)) return false;
    unsigned word = pf_lowest_bit(queue->filled_words);
    uint64_t filled = queue->filled[word];
    unsigned bucket = word * 64 + pf_lowest_bit(filled);
    uint32_t index = queue->near[bucket];
    *entry = queue->entries.items[index];
    queue->entries.items[index].next = queue->unused;
    queue->unused = index;

    /* Clears the lowest bits without branches, which could not be predicted. */
    queue->near[bucket] = entry->next;
    queue->filled[word] = filled &= filled - !entry->next;
    queue->filled_words &= queue->filled_words - !filled;
    return true;
}

/* After popping a `key` of `bound` or more: can one below it still be waiting? */
PF_INLINE bool pf_queue_may_hold_below(const pf_queue *queue, pf_cost key, pf_cost bound) {
    uint64_t bucket = (key + queue->bias) >> queue->shift;
    return bucket <= queue->window || bucket << queue->shift < bound + queue->bias;
}

#endif
