/* Who has a claim on which cell. It is a hash table, so its size follows the crowd's, not the
 * map's, and with room reserved no change can fail. */
#ifndef PF_RESERVATIONS_H
#define PF_RESERVATIONS_H

#include "core/base/memory.h"

typedef struct pf_member pf_member;

typedef enum {
    PF_OWNER,       /* stands on the cell, or is on its way into it */
    PF_LEAVER,      /* is on its way out */
    PF_SLOT_HOLDER, /* rests there, and comes back when pushed off */
    PF_CLAIMS,
} pf_claim;

typedef struct {
    pf_cell cell; /* 0: unused, and claimed by nobody */
    pf_member *by[PF_CLAIMS];
} pf_claims;

typedef struct {
    pf_claims *items;
    size_t capacity; /* a power of two, unless it is direct */
    bool direct;     /* it has an entry for each cell of the map, which is faster */
} pf_reservations;

/* Makes room for claims on `cells` cells in all, of the map's `map_cells`. */
bool pf_reservations_grow(pf_reservations *table, pf_memory *memory, size_t cells,
                          size_t map_cells);

void pf_reservations_remove(pf_reservations *table, pf_claims *claims);

static inline size_t pf_claims_home(const pf_reservations *table, pf_cell cell) {
    return (size_t)((uint64_t)(cell * 2654435761U) * table->capacity >> 32);
}

/* The cell's entry, or the unused one where it would go. */
static inline pf_claims *pf_claims_on(const pf_reservations *table, pf_cell cell) {
    if (table->direct) return &table->items[cell];
    size_t i = pf_claims_home(table, cell);
    while (table->items[i].cell != cell && table->items[i].cell)
        i = (i + 1) & (table->capacity - 1);
    return &table->items[i];
}

static inline void pf_drop_claim(pf_reservations *table, pf_claims *claims, pf_claim claim) {
    claims->by[claim] = NULL;
    if (!table->direct && claims->cell && !claims->by[PF_OWNER] && !claims->by[PF_LEAVER] &&
        !claims->by[PF_SLOT_HOLDER])
        pf_reservations_remove(table, claims);
}

/* NULL withdraws the claim. */
static inline void pf_set_claim(pf_reservations *table, pf_cell cell, pf_claim claim,
                                pf_member *member) {
    pf_claims *claims = pf_claims_on(table, cell);
    if (member)
        claims->cell = cell, claims->by[claim] = member;
    else
        pf_drop_claim(table, claims, claim);
}

#endif
