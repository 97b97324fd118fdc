#include "core/base/memory.h"

#include <string.h>

/* Each block starts with its size, which the host's allocator wants back. */
typedef struct {
    size_t size, padding;
} header;

static void *resize(pf_memory *memory, void *block, size_t size) {
    header *old = block ? (header *)block - 1 : NULL;
    size_t old_size = old ? old->size : 0, new_size = size + sizeof(header);
    if (new_size < size) return NULL;
    header *moved = memory->resize(memory->context, old, old_size, new_size);
    if (!moved) return NULL;
    moved->size = new_size;
    memory->bytes += new_size - old_size;
    return moved + 1;
}

void *pf_allocate(pf_memory *memory, size_t size) { return resize(memory, NULL, size); }

void *pf_allocate_zeroed(pf_memory *memory, size_t size) {
    void *block = pf_allocate(memory, size);
    return block ? memset(block, 0, size) : NULL;
}

void pf_free(pf_memory *memory, void *block) {
    if (!block) return;
    header *start = (header *)block - 1;
    PF_ASSERT(memory->bytes >= start->size);
    memory->bytes -= start->size;
    memory->resize(memory->context, start, start->size, 0);
}

bool pf_grow(pf_memory *memory, void *items, size_t *capacity, size_t total, size_t item_size) {
    size_t roomy = *capacity + *capacity / 2 + 8;
    if (total < roomy) total = roomy;
    if (total > SIZE_MAX / item_size) return false;
    void *block;
    memcpy(&block, items, sizeof block);
    block = resize(memory, block, total * item_size);
    if (!block) return false;
    memcpy(items, &block, sizeof block);
    *capacity = total;
    return true;
}
