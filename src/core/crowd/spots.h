/* Who has a claim on which cell. It is a hash table, so its size follows the crowd's, not the
 * map's, and with room reserved no change can fail. */
#ifndef PF_CROWD_SPOTS_H
#define PF_CROWD_SPOTS_H

#include "core/base/memory.h"

typedef struct pf_member pf_member;

typedef enum {
    PF_OWNER,  /* stands on the cell, or is on its way into it */
    PF_LEAVER, /* is on its way out */
    PF_SITTER, /* rests there, and comes back when pushed off */
    PF_CLAIMS,
} pf_claim;

typedef struct {
    pf_cell cell; /* 0: unused, and claimed by nobody */
    pf_member *by[PF_CLAIMS];
} pf_spot;

typedef struct {
    pf_spot *items;
    size_t capacity; /* a power of two, unless it is direct */
    bool direct;     /* it has an entry for each cell of the map, which is faster */
} pf_spots;

/* Makes room for claims on `cells` cells in all, of the map's `map_cells`. */
bool pf_spots_reserve(pf_spots *spots, pf_memory *memory, size_t cells, size_t map_cells);

void pf_spots_remove(pf_spots *spots, pf_spot *spot);

static inline size_t pf_spot_home(const pf_spots *spots, pf_cell cell) {
    return (size_t)((uint64_t)(cell * 2654435761U) * spots->capacity >> 32);
}

/* The cell's entry, or the unused one where it would go. */
static inline pf_spot *pf_spot_of(const pf_spots *spots, pf_cell cell) {
    if (spots->direct) return &spots->items[cell];
    size_t i = pf_spot_home(spots, cell);
    while (spots->items[i].cell != cell && spots->items[i].cell)
        i = (i + 1) & (spots->capacity - 1);
    return &spots->items[i];
}

/* NULL withdraws the claim. */
static inline void pf_spots_set(pf_spots *spots, pf_cell cell, pf_claim claim, pf_member *member) {
    pf_spot *spot = pf_spot_of(spots, cell);
    spot->by[claim] = member;
    if (member)
        spot->cell = cell;
    else if (!spots->direct && spot->cell && !spot->by[PF_OWNER] && !spot->by[PF_LEAVER] &&
             !spot->by[PF_SITTER])
        pf_spots_remove(spots, spot);
}

#endif
