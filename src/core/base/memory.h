/* Counted allocation through the host's allocator, and growing arrays. */
#ifndef PF_MEMORY_H
#define PF_MEMORY_H

#include "core/base/base.h"

typedef struct {
    /* The contract of lua_Alloc: size 0 frees, and failure returns NULL. */
    void *(*resize)(void *context, void *block, size_t old_size, size_t new_size);
    void *context;
    size_t bytes; /* held now */
} pf_memory;

/* These return NULL when memory runs out. pf_free takes NULL. */
void *pf_allocate(pf_memory *memory, size_t size);
void *pf_allocate_zeroed(pf_memory *memory, size_t size);
void pf_free(pf_memory *memory, void *block);

/* An array that starts as all zeros. */
#define PF_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `total` items in all. False, with the array as it was, when memory runs out. */
#define PF_RESERVE(memory, array, total)                                                           \
    ((total) <= (array).capacity ||                                                                \
     pf_grow(memory, &(array).items, &(array).capacity, total, sizeof *(array).items))

#define PF_PUSH(memory, array, item)                                                               \
    (PF_RESERVE(memory, array, (array).count + 1) && ((array).items[(array).count++] = (item), 1))

#define PF_CLEAR(memory, array)                                                                    \
    (pf_free(memory, (array).items), (array).items = NULL, (array).count = (array).capacity = 0)

/* `items` is the address of the array's pointer. */
bool pf_grow(pf_memory *memory, void *items, size_t *capacity, size_t total, size_t item_size);

#endif
