/* A bucket queue: it sorts keys only as far as their buckets, each of which is a stack. Keys in one
 * bucket come out newest first, so a search must be ready to improve a node it has expanded.
 *
 * A window of near buckets takes the keys in use. Keys beyond it wait in far lists, by the highest
 * bit in which they differ from the window (a radix heap), so any spread of costs is served. */
#ifndef PF_QUEUE_H
#define PF_QUEUE_H

#include "core/base/memory.h"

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
    pf_cost floor;   /* the key at which it starts, which may have wrapped below 0 */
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
    PF_ASSERT(queue->unused || queue->entries.count < queue->entries.capacity);
    pf_entry *entries = queue->entries.items;
    /* An unused entry or else a new one, chosen by a mask since a branch could not be predicted. */
    uint32_t unused = queue->unused,
             index = unused | ((uint32_t)queue->entries.count & -(uint32_t)!unused);
    queue->entries.count += !unused;
    queue->unused = entries[unused].next;
    entries[index].key = key;
    entries[index].item = item;

    uint64_t bucket = (key - queue->floor) >> queue->shift;
    if (PF_RARELY(bucket >= PF_NEAR_BUCKETS))
        pf_queue_file_far(queue, index);
    else
        pf_queue_file_near(queue, index, bucket);
}

/* False when the queue is empty; otherwise the window holds its lowest keys. */
PF_INLINE bool pf_queue_ready(pf_queue *queue) {
    return !PF_RARELY(!queue->filled_words) || pf_queue_advance(queue);
}

/* The lowest near bucket that has entries. */
PF_INLINE unsigned pf_queue_lowest(const pf_queue *queue) {
    PF_ASSERT(queue->filled_words);
    unsigned word = pf_lowest_bit(queue->filled_words);
    return word * 64 + pf_lowest_bit(queue->filled[word]);
}

/* The last near bucket that may hold keys below `bound`. Bucket 0 always may. */
PF_INLINE uint64_t pf_queue_last_below(const pf_queue *queue, pf_cost bound) {
    if (bound > PF_NO_COST - queue->bias) return PF_NEAR_BUCKETS;
    return pf_max_cost((bound - 1 + queue->bias) >> queue->shift, queue->window) - queue->window;
}

/* Takes the newest entry of the bucket that pf_queue_lowest named. */
PF_INLINE pf_entry pf_queue_take(pf_queue *queue, unsigned lowest) {
    PF_ASSERT(lowest == pf_queue_lowest(queue));
    uint32_t index = queue->near[lowest];
    pf_entry entry = queue->entries.items[index];
    queue->entries.items[index].next = queue->unused;
    queue->unused = index;

    /* Clears the lowest bits without branches, which could not be predicted. */
    queue->near[lowest] = entry.next;
    uint64_t *filled = &queue->filled[lowest / 64];
    *filled &= *filled - !entry.next;
    queue->filled_words &= queue->filled_words - !*filled;
    return entry;
}

#endif
