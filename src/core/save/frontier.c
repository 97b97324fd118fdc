#include "core/save/frontier.h"

/* ---- Bucket queues. Their near lists are numbered first, and then their far ones */

enum { LISTS = PF_NEAR_BUCKETS + 64 };

static uint32_t *list_head(pf_queue *queue, size_t list) {
    return list < PF_NEAR_BUCKETS ? &queue->near[list] : &queue->far[list - PF_NEAR_BUCKETS];
}

/* Appends a blank entry to a list, after the one at `last` or as its first. Returns its index. */
static uint32_t append_entry(pf_queue *queue, size_t list, uint32_t last) {
    uint32_t index = (uint32_t)queue->entries.count++;
    queue->entries.items[index] = (pf_entry){0};
    if (last) {
        queue->entries.items[last].next = index;
    } else if (list < PF_NEAR_BUCKETS) {
        pf_queue_file_near(queue, index, list);
    } else {
        *list_head(queue, list) = index;
        queue->filled_far |= UINT64_C(1) << (list - PF_NEAR_BUCKETS);
    }
    return index;
}

static void sync_list(pf_stream *s, pf_queue *queue, size_t list, pf_item_test test) {
    uint32_t index = 0;
    do {
        if (!s->is_loading)
            index = index ? queue->entries.items[index].next : *list_head(queue, list);
        else if (pf_require_memory(s, pf_queue_reserve(queue, 1)))
            index = append_entry(queue, list, index);
        pf_entry *entry = &queue->entries.items[index];
        PF_SYNC_COUNTER(s, entry->key);
        PF_SYNC_COUNTER(s, entry->item);
        pf_require(s, test.is_item(test.context, entry->item));
    } while (!s->fault && pf_sync_truth(s, queue->entries.items[index].next));
}

void pf_sync_queue(pf_archive *archive, pf_queue *queue, pf_item_test test) {
    pf_stream *s = &archive->stream;
    if (s->is_loading && !pf_require_memory(s, pf_queue_reset(queue, 0, 1))) return;
    PF_SYNC(s, queue->shift, 40);
    PF_SYNC(s, queue->bias, ((pf_cost)PF_NEAR_BUCKETS << queue->shift) - 1);
    PF_SYNC(s, queue->window, PF_MOST_COUNTED >> queue->shift);
    queue->floor = (queue->window << queue->shift) - queue->bias;
    for (size_t list = 0; pf_require(s, queue->window % PF_NEAR_BUCKETS == 0); list++) {
        size_t next = list;
        while (!s->is_loading && next < LISTS && !*list_head(queue, next)) next++;
        list += (size_t)pf_sync_number(s, next - list, LISTS - list);
        if (list == LISTS || s->fault) return;
        sync_list(s, queue, list, test);
    }
}

/* ---- Heaps. One that is out of order only gives its items in another */

void pf_sync_heap(pf_archive *archive, pf_heap *heap, pf_item_test test) {
    pf_stream *s = &archive->stream;
    PF_SYNC_ARRAY(s, pf_map_memory(archive), *heap, INT32_MAX);
    for (size_t i = 0; i < heap->count; i++) {
        pf_heap_entry *entry = &heap->items[i];
        PF_SYNC(s, entry->key, UINT64_MAX);
        PF_SYNC(s, entry->tie, UINT64_MAX);
        PF_SYNC_COUNTER(s, entry->item);
        pf_require(s, test.is_item(test.context, entry->item));
    }
}

/* ---- Wavefronts */

static void sync_costs(pf_archive *archive, pf_block *block, pf_cost unit) {
    pf_stream *s = &archive->stream;
    for (unsigned lane = 0; lane < PF_BLOCK_CELLS; lane++) {
        if (!pf_inside(&archive->map->shape, pf_block_point(block, lane))) continue;
        pf_cost cost = pf_block_cost(block, unit, lane);
        pf_sync_cost(s, &cost);
        if (!s->is_loading || cost == PF_NO_COST) continue;
        pf_require(s, pf_block_set(block, unit, lane, cost) &&
                          pf_block_cost(block, unit, lane) == cost);
    }
}

static void sync_block(pf_archive *archive, pf_wavefront *front, pf_block *block) {
    pf_stream *s = &archive->stream;
    pf_point origin = block ? block->origin : (pf_point){1, 1};
    pf_sync_place(archive, &origin);
    bool is_wide = pf_sync_truth(s, block && block->high);
    if (!block) {
        bool is_origin =
            (origin.x - 1) % PF_BLOCK_STRIDE == 0 && (origin.y - 1) % PF_BLOCK_STRIDE == 0;
        if (!pf_require(s, is_origin && !pf_wavefront_block(front, origin))) return;
        block = pf_wavefront_add_block(front, origin, is_wide);
        if (!block) {
            pf_require_memory(s, false);
            return;
        }
    }
    if (!is_wide) PF_SYNC(s, block->base, UINT64_MAX);
    sync_costs(archive, block, front->unit.size);
}

static bool is_queued(const pf_tournament *queue, uint32_t leaf) {
    return queue->keys.items[queue->leaves + leaf] != UINT64_MAX;
}

static void sync_leaf(pf_archive *archive, pf_wavefront *front, uint32_t leaf) {
    pf_stream *s = &archive->stream;
    pf_tournament *queue = &front->queue;
    if (!pf_sync_truth(s, is_queued(queue, leaf))) {
        PF_SYNC(s, queue->items.items[leaf], queue->leaves - 1);
        return;
    }
    pf_point origin =
        s->is_loading ? (pf_point){1, 1} : front->blocks.items[queue->items.items[leaf]].origin;
    pf_sync_place(archive, &origin);
    pf_cost key = pf_sync_number(s, queue->keys.items[queue->leaves + leaf], PF_NO_COST - 1);
    const pf_block *block = pf_wavefront_block(front, origin);
    if (!s->is_loading ||
        !pf_require(s, block && !queue->places.items[block - front->blocks.items]))
        return;
    queue->unused = leaf;
    pf_tournament_lower(queue, (uint32_t)(block - front->blocks.items), key);
}

/* Which leaf a block has breaks ties, so the order of the unused ones counts too. */
static void sync_queued_blocks(pf_archive *archive, pf_wavefront *front) {
    pf_stream *s = &archive->stream;
    pf_tournament *queue = &front->queue;
    size_t leaves = pf_sync_count(s, queue->leaves, 4 * front->blocks.count + 16);
    if (!leaves || (s->is_loading &&
                    !pf_require_memory(s, pf_tournament_reserve(queue, front->memory, leaves, 0))))
        return;
    while (queue->leaves < leaves) pf_tournament_add_leaves(queue);
    for (uint32_t leaf = 1; !s->fault && leaf < queue->leaves; leaf++)
        sync_leaf(archive, front, leaf);
    PF_SYNC(s, queue->unused, queue->leaves - 1);
    uint32_t leaf = queue->unused;
    for (size_t i = queue->count + 1;
         i < queue->leaves && pf_require(s, leaf && !is_queued(queue, leaf)); i++)
        leaf = queue->items.items[leaf];
    PF_SYNC(s, queue->winner, queue->leaves - 1);
    pf_require(s, !leaf && (!queue->count || queue->keys.items[queue->leaves + queue->winner] ==
                                                 pf_tournament_least(queue)));
}

void pf_sync_wavefront(pf_archive *archive, pf_wavefront *front, const pf_terrain *terrain) {
    pf_stream *s = &archive->stream;
    pf_terrain at_first = *terrain;
    at_first.cost_stats.grain = (pf_price)pf_sync_number(s, front->unit.grain, 2 * PF_MAX_PRICE);
    bool backward = pf_sync_truth(s, front->backward);
    if (s->is_loading && !(pf_require(s, at_first.cost_stats.grain > 0) &&
                           pf_require_memory(s, pf_wavefront_begin(front, &at_first, backward))))
        return;
    for (size_t i = 0;; i++) {
        while (!s->is_loading && i < front->blocks.count && !front->blocks.items[i].origin.x) i++;
        if (!pf_sync_truth(s, i < front->blocks.count)) break;
        sync_block(archive, front, s->is_loading ? NULL : &front->blocks.items[i]);
    }
    sync_queued_blocks(archive, front);
}
