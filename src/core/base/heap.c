#include "core/base/heap.h"

/* Without branches, as the answer cannot be predicted. */
static bool is_before(pf_heap_entry a, pf_heap_entry b) {
    return (a.key < b.key) | ((a.key == b.key) & (a.tie < b.tie));
}

static void sift_up(pf_heap_entry *items, size_t hole, pf_heap_entry entry) {
    for (; hole > 0 && is_before(entry, items[(hole - 1) / 2]); hole = (hole - 1) / 2)
        items[hole] = items[(hole - 1) / 2];
    items[hole] = entry;
}

void pf_heap_push(pf_heap *heap, pf_heap_entry entry) {
    PF_ASSERT(heap->count < heap->capacity);
    sift_up(heap->items, heap->count++, entry);
}

/* The last entry usually belongs near the bottom, so the hole sinks to a leaf before it is filled.
 */
pf_heap_entry pf_heap_pop(pf_heap *heap) {
    PF_ASSERT(heap->count > 0);
    pf_heap_entry *items = heap->items, top = items[0];
    size_t count = --heap->count, hole = 0;
    for (size_t child; (child = 2 * hole + 1) < count; hole = child) {
        child += child + 1 < count && is_before(items[child + 1], items[child]);
        items[hole] = items[child];
    }
    sift_up(items, hole, items[count]);
    return top;
}
