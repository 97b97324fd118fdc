/* A binary min-heap, for work that must be done in exact order. queue.h is faster, but inexact. */
#ifndef PF_HEAP_H
#define PF_HEAP_H

#include "core/base/memory.h"

typedef struct {
    uint64_t key, tie; /* of two equal keys, the lower `tie` goes first */
    uint32_t item;
} pf_heap_entry;

typedef PF_ARRAY(pf_heap_entry) pf_heap;

/* A key for a number that is not negative: its bits sort as it does. */
static inline uint64_t pf_sortable_bits(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

/* Room must have been reserved. */
void pf_heap_push(pf_heap *heap, pf_heap_entry entry);
pf_heap_entry pf_heap_pop(pf_heap *heap);

#endif
