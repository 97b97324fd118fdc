#include "core/base/heap.h"

/* One that has `places` breaks no ties, and keeps track of where each item is. */
typedef struct {
    pf_heap_entry *items;
    uint32_t *places;
    bool has_places;
} heap_view;

/* Without branches, as the answer cannot be predicted. */
PF_INLINE bool is_before(heap_view heap, const pf_heap_entry *a, const pf_heap_entry *b) {
    if (heap.has_places) return a->key <= b->key;
    return (a->key < b->key) | ((a->key == b->key) & (a->tie < b->tie));
}

PF_INLINE void put(heap_view heap, size_t hole, pf_heap_entry entry) {
    heap.items[hole].key = entry.key;
    heap.items[hole].item = entry.item;
    if (heap.has_places)
        heap.places[entry.item] = (uint32_t)hole + 1;
    else
        heap.items[hole].tie = entry.tie;
}

PF_INLINE void sift_up(heap_view heap, size_t hole, pf_heap_entry entry) {
    for (; hole > 0 && is_before(heap, &entry, &heap.items[(hole - 1) / 2]); hole = (hole - 1) / 2)
        put(heap, hole, heap.items[(hole - 1) / 2]);
    put(heap, hole, entry);
}

/* Moves the entry at `count` to replace the first. It usually belongs near the bottom, so the hole
 * sinks to a leaf before it is filled. */
PF_INLINE void replace_first(heap_view heap, size_t count) {
    size_t hole = 0;
    for (size_t child; (child = 2 * hole + 1) + 1 < count; hole = child) {
        child += !is_before(heap, &heap.items[child], &heap.items[child + 1]);
        put(heap, hole, heap.items[child]);
    }
    if (2 * hole + 2 == count) put(heap, hole, heap.items[count - 1]), hole = count - 1;
    sift_up(heap, hole, heap.items[count]);
}

void pf_heap_push(pf_heap *heap, pf_heap_entry entry) {
    PF_ASSERT(heap->count < heap->capacity);
    sift_up((heap_view){.items = heap->items}, heap->count++, entry);
}

pf_heap_entry pf_heap_pop(pf_heap *heap) {
    PF_ASSERT(heap->count > 0);
    pf_heap_entry first = heap->items[0];
    replace_first((heap_view){.items = heap->items}, --heap->count);
    return first;
}

void pf_heap_lower(pf_heap *heap, uint32_t *places, uint64_t key, uint32_t item) {
    size_t place = places[item];
    PF_ASSERT(place || heap->count < heap->capacity);
    if (place && key >= heap->items[place - 1].key) return;
    sift_up((heap_view){heap->items, places, true}, place ? place - 1 : heap->count++,
            (pf_heap_entry){.key = key, .item = item});
}

uint32_t pf_heap_take(pf_heap *heap, uint32_t *places) {
    PF_ASSERT(heap->count > 0);
    uint32_t first = heap->items[0].item;
    replace_first((heap_view){heap->items, places, true}, --heap->count);
    places[first] = 0;
    return first;
}
