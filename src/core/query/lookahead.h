/* A *lookahead* is the first few bends of a field's way from one node, pulled taut. A field keeps
 * the latest in a cache, since a horde asks about the same cells in frame after frame. */
#ifndef PF_LOOKAHEAD_H
#define PF_LOOKAHEAD_H

#include "core/graph/free_space.h"
#include "core/path/bends.h"
#include "core/query/field.h"

/* A bend in five bytes: an anchor or a cell's centre in half cells, and its corner if it has one.
 */
typedef struct {
    uint16_t x, y;
    uint8_t corner;
} pf_packed_bend;

enum { PF_LOOKAHEAD_BENDS = 3 };

typedef struct pf_lookahead {
    double radius;
    pf_cell cell;
    uint32_t version; /* of the field */
    pf_packed_bend bends[PF_LOOKAHEAD_BENDS];
    pf_packed_bend goal; /* the centre of the goal that may be in plain view; else x is 0 */
    uint8_t count;       /* of the bends; 0 where the walk ends at once, or there is no way */
    uint8_t uses;
    bool is_goal_hidden; /* from every position round the node */
    bool is_uniform;     /* every position round the node heads for the first bend */
} pf_lookahead;

static inline pf_bend pf_unpack_bend(const pf_free_space *space, pf_packed_bend packed) {
    pf_vector at = {packed.x * 0.5, packed.y * 0.5};
    if (packed.corner != PF_NO_DIRECTION) at = pf_along(at, pf_heading(packed.corner), space->play);
    return (pf_bend){at, 0, packed.corner};
}

/* A lookahead is in this slot, or else in the other of that pair. */
static inline size_t pf_lookahead_slot(const pf_field_caches *caches, pf_cell cell, double radius) {
    return (cell + (uint32_t)(radius * 0x1p20) * 40503U) & (caches->capacity - 1);
}

/* NULL unless it is in the cache. */
static inline pf_lookahead *pf_known_lookahead(pf_field *field, const pf_free_space *space,
                                               pf_cell cell) {
    const pf_field_caches *caches = pf_field_caches_of(field);
    size_t slot = pf_lookahead_slot(caches, cell, space->radius);
    for (size_t other = 0; caches->capacity && other < 2; other++) {
        pf_lookahead *kept = &caches->lookaheads[slot ^ other];
        if (kept->cell == cell && kept->version == (uint32_t)pf_field_version(field) &&
            kept->radius == space->radius)
            return kept;
    }
    return NULL;
}

/* For an open node of an up-to-date planning field. It lasts until the next call. NULL when memory
 * runs out. */
pf_lookahead *pf_lookahead_of(pf_field *field, const pf_free_space *space, pf_point node);

#endif
