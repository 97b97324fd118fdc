/* The one-way links of a map, found by either end. */
#ifndef PF_LINKS_H
#define PF_LINKS_H

#include "core/base/memory.h"

enum { PF_LINK_FROM, PF_LINK_TO };

typedef struct {
    pf_cell ends[2];
    uint32_t next[2]; /* the hash chain of each end: an index plus 1, or 0 */
    pf_price price;   /* PF_WALL: removed, and left in place until the table grows */
} pf_link;

typedef struct {
    pf_link *items;
    uint32_t *chains; /* two for each of `capacity` hash values */
    uint32_t count, capacity;
    uint32_t live, one_way; /* links not removed; of those, the ones with no equal link back */
} pf_links;

void pf_links_free(pf_links *links, pf_memory *memory);

/* Makes sure that `extra` more links can be set. */
bool pf_links_reserve(pf_links *links, pf_memory *memory, uint32_t extra);

/* Adds or changes a link, or with PF_WALL removes it. */
void pf_links_set(pf_links *links, pf_cell from, pf_cell to, pf_price price);

/* PF_WALL where there is no such link. */
pf_price pf_links_price(const pf_links *links, pf_cell from, pf_cell to);

/* The link after `previous` (NULL for the first) that has `cell` as that `end`, or NULL. */
const pf_link *pf_links_next(const pf_links *links, unsigned end, pf_cell cell,
                             const pf_link *previous);

#endif
