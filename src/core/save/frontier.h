/* What a search has yet to expand: a bucket queue, a heap or a wavefront. */
#ifndef PF_FRONTIER_H
#define PF_FRONTIER_H

#include "core/base/heap.h"
#include "core/save/archive.h"

/* Says which items may be queued. */
typedef struct {
    bool (*is_item)(const void *context, uint32_t item);
    const void *context;
} pf_item_test;

void pf_sync_queue(pf_archive *archive, pf_queue *queue, pf_item_test test);
void pf_sync_heap(pf_archive *archive, pf_heap *heap, pf_item_test test);

/* Loading needs its `memory`. */
void pf_sync_wavefront(pf_archive *archive, pf_wavefront *front, const pf_terrain *terrain);

#endif
