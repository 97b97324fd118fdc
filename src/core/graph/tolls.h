/* A *toll* is the price of a move that does not cost what the cell it enters does: one up a slope,
 * say, or across a river. Only the cells at such moves take room for them. */
#ifndef PF_TOLLS_H
#define PF_TOLLS_H

#include "core/base/memory.h"
#include "core/geom/point.h"

/* The tolls of the moves out of one cell, by direction; 0 where there is none. */
typedef struct {
    pf_price prices[PF_DIRECTIONS];
} pf_cell_tolls;

enum { PF_TOLL_GROUP = 4 }; /* so many cells in a row take room together */

/* It starts as all zeros. */
typedef struct {
    uint32_t count;      /* of the groups that have a toll */
    uint32_t *places;    /* per group: its first index in `cells`; 0 is a group with no tolls */
    uint8_t *directions; /* per cell: those that have a toll */
    PF_ARRAY(pf_cell_tolls) cells;
    uint32_t unused; /* a list of groups to use again, through their first price */
} pf_tolls;

/* Gives it its arrays, unless it has them. Both return false when memory runs out. */
bool pf_tolls_provide(pf_tolls *tolls, pf_memory *memory, size_t cells);
bool pf_tolls_set(pf_tolls *tolls, pf_memory *memory, pf_cell cell, const pf_cell_tolls *given);
void pf_tolls_free(pf_tolls *tolls, pf_memory *memory);

PF_INLINE const pf_cell_tolls *pf_tolls_at(const pf_tolls *tolls, size_t cell) {
    return &tolls->cells.items[tolls->places[cell / PF_TOLL_GROUP] + cell % PF_TOLL_GROUP];
}

#endif
