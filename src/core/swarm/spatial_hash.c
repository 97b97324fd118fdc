#include "core/swarm/spatial_hash.h"

/* More than a float can be off anywhere on the largest map. */
static const double ROUNDING = 0.01;

static const double BUCKETS_PER_CELL[PF_HASH_LEVELS] = {1.25, 0.625, 0.3125, 0.16, 0.08, 0.0625};

bool pf_hash_resize(pf_spatial_hash *hash, pf_memory *memory, size_t capacity) {
    pf_spatial_hash made = {.capacity = capacity, .bits = 4};
    while ((size_t)1 << 2 * made.bits < 8 * capacity) made.bits++;
    made.buckets = pf_allocate_zeroed(memory, sizeof *made.buckets << 2 * made.bits);
    made.entries = pf_allocate(memory, capacity * sizeof *made.entries);
    made.found = pf_allocate(memory, (capacity + 1) * sizeof *made.found);
    bool is_whole = made.buckets && made.entries && made.found;
    pf_hash_free(is_whole ? hash : &made, memory);
    if (is_whole) *hash = made;
    return is_whole;
}

void pf_hash_free(pf_spatial_hash *hash, pf_memory *memory) {
    pf_free(memory, hash->buckets);
    pf_free(memory, hash->entries);
    pf_free(memory, hash->found);
}

void pf_hash_empty(pf_spatial_hash *hash) {
    memset(hash->buckets, 0, sizeof *hash->buckets << 2 * hash->bits);
    memset(hash->extents, 0, sizeof hash->extents);
    hash->levels = 0;
}

static uint32_t line_of(double coordinate, unsigned level) {
    return (uint32_t)(int32_t)(pf_greater(coordinate, 0) * BUCKETS_PER_CELL[level]);
}

static uint32_t *bucket_at(const pf_spatial_hash *hash, uint32_t x, uint32_t y) {
    uint32_t mask = (1U << hash->bits) - 1;
    return &hash->buckets[(y & mask) << hash->bits | (x & mask)];
}

static uint32_t *bucket_of(const pf_spatial_hash *hash, pf_hash_entry entry) {
    return bucket_at(hash, line_of(entry.x, entry.level), line_of(entry.y, entry.level));
}

static void insert(pf_spatial_hash *hash, uint32_t index, pf_hash_entry entry) {
    uint32_t *bucket = bucket_of(hash, entry);
    entry.next = *bucket;
    hash->entries[index] = entry;
    *bucket = index + 1;
}

void pf_hash_add(pf_spatial_hash *hash, uint32_t index, pf_vector at, double extent) {
    unsigned level = 0;
    while (level + 1 < PF_HASH_LEVELS && extent * BUCKETS_PER_CELL[level] > 0.5) level++;
    hash->levels |= 1U << level;
    hash->extents[level] = pf_greater(hash->extents[level], extent);
    insert(hash, index, (pf_hash_entry){(float)at.x, (float)at.y, 0, level});
}

void pf_hash_remove(pf_spatial_hash *hash, uint32_t index) {
    uint32_t *link = bucket_of(hash, hash->entries[index]);
    while (*link != index + 1) link = &hash->entries[*link - 1].next;
    *link = hash->entries[index].next;
}

void pf_hash_move(pf_spatial_hash *hash, uint32_t index, pf_vector at) {
    pf_hash_entry *entry = &hash->entries[index];
    pf_hash_entry moved = {(float)at.x, (float)at.y, entry->next, entry->level};
    if (bucket_of(hash, moved) == bucket_of(hash, *entry)) {
        *entry = moved;
        return;
    }
    pf_hash_remove(hash, index);
    insert(hash, index, moved);
}

void pf_hash_prefetch(const pf_spatial_hash *hash, pf_vector at) {
    unsigned level = pf_lowest_bit(hash->levels);
    uint32_t x = line_of(at.x, level), y = line_of(at.y, level);
    for (uint32_t row = y - 2; row != y + 3; row++) PF_PREFETCH(bucket_at(hash, x, row));
}

size_t pf_hash_list(const pf_spatial_hash *hash, uint32_t *out) {
    size_t count = 0;
    for (size_t bucket = 0; bucket < (size_t)1 << 2 * hash->bits; bucket++)
        for (uint32_t i = hash->buckets[bucket]; i; i = hash->entries[i - 1].next)
            out[count++] = i - 1;
    return count;
}

size_t pf_hash_find(pf_spatial_hash *hash, pf_vector at, double distance) {
    const pf_hash_entry *entries = hash->entries;
    uint32_t *found = hash->found, mask = (1U << hash->bits) - 1;
    size_t count = 0;
    for (unsigned levels = hash->levels; levels; levels &= levels - 1) {
        unsigned level = pf_lowest_bit(levels);
        double reach = distance + hash->extents[level] + ROUNDING;
        uint32_t left = line_of(at.x - reach, level), top = line_of(at.y - reach, level);
        uint32_t right = line_of(at.x + reach, level), bottom = line_of(at.y + reach, level);
        if (right - left > mask) right = left + mask;
        if (bottom - top > mask) bottom = top + mask;
        for (uint32_t y = top; y <= bottom; y++)
            for (uint32_t x = left; x <= right; x++)
                for (uint32_t i = *bucket_at(hash, x, y); i; i = entries[i - 1].next) {
                    const pf_hash_entry *entry = &entries[i - 1];
                    pf_vector offset = {entry->x - at.x, entry->y - at.y};
                    found[count] = i - 1;
                    count +=
                        (size_t)((pf_square(offset) <= reach * reach) & (entry->level == level));
                }
    }
    return count;
}
