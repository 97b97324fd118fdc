/* Finds the circles near a position. Circles are sorted into levels by size, and each level has
 * square buckets to suit, so that a few giants do not slow the rest. The buckets of all levels wrap
 * round one table, whose size goes by the number of circles and not by the map. */
#ifndef PF_SPATIAL_HASH_H
#define PF_SPATIAL_HASH_H

#include "core/geom/vector.h"

enum { PF_HASH_LEVELS = 6 };

typedef struct {
    float x, y;
    uint32_t next; /* in its bucket, plus 1; or 0 */
    uint32_t level;
} pf_hash_entry;

/* It starts as all zeros. Circles are numbered from 0. */
typedef struct {
    uint32_t *buckets; /* the first entry of each, plus 1 */
    pf_hash_entry *entries;
    uint32_t *found;
    size_t capacity;
    unsigned bits;                  /* of the table's side */
    unsigned levels;                /* the set of those in use */
    double extents[PF_HASH_LEVELS]; /* the largest that each has held */
} pf_spatial_hash;

/* Makes an empty one for that many circles. False, with no change, when memory runs out. */
bool pf_hash_resize(pf_spatial_hash *hash, pf_memory *memory, size_t capacity);
void pf_hash_free(pf_spatial_hash *hash, pf_memory *memory);
void pf_hash_empty(pf_spatial_hash *hash);

/* Positions are on the map. `extent` is the circle's radius. */
void pf_hash_add(pf_spatial_hash *hash, uint32_t index, pf_vector at, double extent);
void pf_hash_move(pf_spatial_hash *hash, uint32_t index, pf_vector at);
void pf_hash_remove(pf_spatial_hash *hash, uint32_t index);

/* Prefetches the buckets of the smallest circles round a position. */
void pf_hash_prefetch(const pf_spatial_hash *hash, pf_vector at);

/* Lists all circles, bucket by bucket and row by row, and returns their number. */
size_t pf_hash_list(const pf_spatial_hash *hash, uint32_t *out);

/* Lists in `found` all circles that come within `distance` of a position, and perhaps some others.
 * Returns their number. Both are within PF_MAX_COORDINATE / 16. */
size_t pf_hash_find(pf_spatial_hash *hash, pf_vector at, double distance);

#endif
