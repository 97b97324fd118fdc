/* A set of cells of one map, which answers "is this one in it?" at once and takes memory only for
 * what it holds. It is reference counted, and copied when it is changed while shared: whoever
 * retains a set keeps it as it was. */
#ifndef PF_CELL_SET_H
#define PF_CELL_SET_H

#include "core/geom/point.h"

/* The cells of one row from a multiple of PF_STRIP_CELLS on, a bit for each. */
enum { PF_STRIP_CELLS = 64 };
typedef struct {
    uint64_t bits;
    uint32_t key; /* 0 in an empty slot */
} pf_strip;

struct pf_cell_set {
    pf_memory *memory;
    size_t references;
    uint64_t additions, removals; /* so far; a copy counts on from its original */
    pf_point_list cells;          /* as added, but the last takes the place of one that goes */
    pf_rect bounds;               /* of all that it has held since it was last cleared */

    /* Two hash tables. Only removing a cell and finding its index need the second. */
    pf_strip *strips;
    size_t strip_slots, strip_count;
    uint32_t *places; /* an index in `cells` plus 1, or 0; NULL until needed */
    size_t place_slots;
};

/* With one reference, or NULL when memory runs out. */
pf_cell_set *pf_set_new(pf_memory *memory);
pf_cell_set *pf_set_retain(pf_cell_set *set);
void pf_set_release(pf_cell_set *set); /* takes NULL */

static inline pf_points pf_set_points(pf_cell_set *set) {
    return (pf_points){set->cells.items, set->cells.count, set};
}

/* These may put a copy in place of `*set`. They return false, with its cells as they were, when
 * memory runs out. Cells to add are on the map. */
bool pf_set_add(pf_cell_set **set, pf_points cells);
bool pf_set_remove(pf_cell_set **set, pf_points cells);
bool pf_set_clear(pf_cell_set **set);

/* Fills a new set faster: make room, and then add each strip once. `first` is a strip's first cell.
 */
bool pf_set_reserve(pf_cell_set *set, size_t cells, size_t strips);
void pf_set_add_strip(pf_cell_set *set, pf_point first, uint64_t bits);

/* Takes any point. */
bool pf_set_has(const pf_cell_set *set, pf_point at);

/* The index of a member, once pf_set_make_index has returned true. */
bool pf_set_make_index(pf_cell_set *set);
size_t pf_set_index_of(const pf_cell_set *set, pf_point member);

/* Short sets are read faster as the lists that they also are. */
static inline bool pf_is_large_set(pf_points points) { return points.set && points.count > 24; }

/* Looping over those of some points that lie in an area. For a set it takes no longer than the area
 * is large.
 *
 *     for (pf_scan scan = pf_points_in(points, area); pf_scan_next(&scan);) ... scan.at ...
 */
typedef struct {
    pf_points points; /* `set` is NULL where the list is read */
    pf_rect area;
    size_t next;
    pf_point strip, at;
    uint64_t bits;
} pf_scan;

pf_scan pf_points_in(pf_points points, pf_rect area);
bool pf_scan_next(pf_scan *scan);

/* The index of `at` among the points. A set needs pf_set_make_index. */
static inline size_t pf_scan_index(const pf_scan *scan) {
    return scan->points.set ? pf_set_index_of(scan->points.set, scan->at) : scan->next - 1;
}

static inline bool pf_any_point_in(pf_points points, pf_rect area) {
    if (!points.count) return false;
    pf_scan scan = pf_points_in(points, area);
    return pf_scan_next(&scan);
}

#endif
