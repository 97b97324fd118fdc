#include "core/base/heap.h"

/* Without branches, as the answer cannot be predicted. */
PF_INLINE bool is_before(const pf_heap_entry *a, const pf_heap_entry *b) {
    return (a->key < b->key) | ((a->key == b->key) & (a->tie < b->tie));
}

PF_INLINE void sift_up(pf_heap_entry *items, size_t hole, pf_heap_entry entry) {
    for (; hole > 0 && is_before(&entry, &items[(hole - 1) / 2]); hole = (hole - 1) / 2)
        items[hole] = items[(hole - 1) / 2];
    items[hole] = entry;
}

void pf_heap_push(pf_heap *heap, pf_heap_entry entry) {
    PF_ASSERT(heap->count < heap->capacity);
    sift_up(heap->items, heap->count++, entry);
}

/* The last entry replaces the first. It usually belongs near the bottom, so the hole sinks to a
 * leaf before it is filled. */
pf_heap_entry pf_heap_pop(pf_heap *heap) {
    PF_ASSERT(heap->count > 0);
    pf_heap_entry *items = heap->items, first = items[0];
    size_t hole = 0, count = --heap->count;
    for (size_t child; (child = 2 * hole + 1) + 1 < count; hole = child) {
        child += !is_before(&items[child], &items[child + 1]);
        items[hole] = items[child];
    }
    if (2 * hole + 2 == count) items[hole] = items[count - 1], hole = count - 1;
    sift_up(items, hole, items[count]);
    return first;
}
