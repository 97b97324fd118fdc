#include "core/base/queue.h"

/* Keys this many buckets below the window join its first bucket; lower ones move it back. */
enum { TOLERANCE = 4 };

static unsigned take_lowest_bit(uint64_t *bits) {
    unsigned bit = pf_lowest_bit(*bits);
    *bits &= *bits - 1;
    return bit;
}

/* Unhooks the first list of the window, and returns its head. */
static uint32_t take_near_list(pf_queue *queue) {
    unsigned word = pf_lowest_bit(queue->filled_words);
    uint32_t *list = &queue->near[word * 64 + take_lowest_bit(&queue->filled[word])], head = *list;
    queue->filled_words &= queue->filled_words - !queue->filled[word];
    *list = 0;
    return head;
}

static uint32_t take_far_list(pf_queue *queue) {
    uint32_t *list = &queue->far[take_lowest_bit(&queue->filled_far)], head = *list;
    *list = 0;
    return head;
}

static void set_window(pf_queue *queue, uint64_t bucket) {
    queue->window = bucket - bucket % PF_NEAR_BUCKETS;
    queue->floor = (queue->window << queue->shift) - queue->bias;
}

bool pf_queue_reset(pf_queue *queue, pf_cost first, pf_cost width) {
    for (uint64_t words = queue->filled_words; words;) {
        unsigned word = take_lowest_bit(&words);
        for (uint64_t lists = queue->filled[word]; lists;)
            queue->near[word * 64 + take_lowest_bit(&lists)] = 0;
        queue->filled[word] = 0;
    }
    queue->filled_words = 0;
    while (queue->filled_far) take_far_list(queue);
    queue->shift = pf_highest_bit(width | 1);
    pf_cost span = (pf_cost)PF_NEAR_BUCKETS << queue->shift;
    queue->bias = (span / 64 - first) & (span - 1);
    set_window(queue, (first + queue->bias) >> queue->shift);

    queue->unused = 0;
    queue->entries.count = 0;
    if (!pf_queue_reserve(queue, 2)) return false;
    queue->entries.items[queue->entries.count++] = (pf_entry){0};
    return true;
}

void pf_queue_free(pf_queue *queue) {
    pf_free(queue->memory, queue->entries.items);
    queue->entries.items = NULL;
    queue->entries.capacity = 0;
}

static uint64_t bucket_of(const pf_queue *queue, uint32_t index) {
    return (queue->entries.items[index].key + queue->bias) >> queue->shift;
}

static void file(pf_queue *queue, uint32_t index) {
    uint64_t bucket = bucket_of(queue, index);
    if (bucket < queue->window + PF_NEAR_BUCKETS) {
        pf_queue_file_near(queue, index, bucket < queue->window ? 0 : bucket - queue->window);
        return;
    }
    unsigned list = pf_highest_bit(bucket ^ queue->window);
    queue->entries.items[index].next = queue->far[list];
    queue->far[list] = index;
    queue->filled_far |= (uint64_t)1 << list;
}

/* Moves a list onto the front of another, the `pile`. That reverses it, and filing the pile
 * reverses it again, so the newest entry stays on top. */
static uint32_t pile_up(pf_queue *queue, uint32_t list, uint32_t pile) {
    while (list) {
        uint32_t *next = &queue->entries.items[list].next, rest = *next;
        *next = pile;
        pile = list;
        list = rest;
    }
    return pile;
}

/* Puts the window on the lowest key of a pile, and files the pile. */
static void move_window(pf_queue *queue, uint32_t pile) {
    const pf_entry *entries = queue->entries.items;
    uint64_t lowest = UINT64_MAX;
    for (uint32_t index = pile; index; index = entries[index].next)
        lowest = pf_min_cost(lowest, bucket_of(queue, index));
    set_window(queue, lowest);
    while (pile) {
        uint32_t index = pile;
        pile = entries[index].next;
        file(queue, index);
    }
}

void pf_queue_file_far(pf_queue *queue, uint32_t index) {
    bool too_low = bucket_of(queue, index) + TOLERANCE < queue->window;
    file(queue, index);
    if (!too_low) return;
    uint32_t pile = 0;
    while (queue->filled_words) pile = pile_up(queue, take_near_list(queue), pile);
    while (queue->filled_far) pile = pile_up(queue, take_far_list(queue), pile);
    move_window(queue, pile);
}

bool pf_queue_advance(pf_queue *queue) {
    if (!queue->filled_far) return false;
    move_window(queue, pile_up(queue, take_far_list(queue), 0));
    return true;
}
