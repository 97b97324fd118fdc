/* The one-way links of a map, found by either end. */
#ifndef PF_LINKS_H
#define PF_LINKS_H

#include "core/base/memory.h"

enum { PF_LINK_FROM, PF_LINK_TO };

/* What a link costs: a price; or a tile, which each grid prices for itself, times a length. */
typedef uint32_t pf_fare;

enum { PF_NO_LINK = PF_WALL, PF_FIRST_TILE_FARE = 1 << 30, PF_MAX_LINK_LENGTH = 10000 };

static inline pf_fare pf_tile_fare(pf_tile tile, uint32_t length) {
    return PF_FIRST_TILE_FARE + (length << 16) + tile;
}

static inline uint32_t pf_fare_length(pf_fare tile_fare) {
    return (tile_fare - PF_FIRST_TILE_FARE) >> 16;
}

/* The price of a fare by tile, given that tile's. */
static inline pf_price pf_tile_fare_price(pf_fare tile_fare, pf_price price) {
    return (pf_price)pf_min_cost((pf_cost)price * pf_fare_length(tile_fare), PF_MAX_PRICE);
}

/* PF_NO_TILE if it is a price. */
static inline pf_tile pf_fare_tile(pf_fare fare) {
    return fare < PF_FIRST_TILE_FARE ? PF_NO_TILE : (pf_tile)(fare - PF_FIRST_TILE_FARE);
}

typedef struct {
    pf_cell ends[2];
    uint32_t next[2]; /* the hash chain of each end: an index plus 1, or 0 */
    pf_fare fare;     /* PF_NO_LINK: removed, and left in place until most links are */
} pf_link;

typedef struct {
    pf_link *items;
    uint32_t *chains; /* two for each of `capacity` hash values */
    uint32_t count, capacity;
    uint32_t live, one_way; /* links not removed; of those, the ones with no equal link back */
    bool has_tiles;         /* some fare has been a tile */
} pf_links;

void pf_links_free(pf_links *links, pf_memory *memory);

/* Makes sure that `extra` more links can be set. */
bool pf_links_reserve(pf_links *links, pf_memory *memory, uint32_t extra);

/* Adds or changes a link, or with PF_NO_LINK removes it. */
void pf_links_set(pf_links *links, pf_cell from, pf_cell to, pf_fare fare);

pf_fare pf_links_fare(const pf_links *links, pf_cell from, pf_cell to);

/* The link after `previous` (NULL for the first) that has `cell` as that `end`, or NULL. */
const pf_link *pf_links_next(const pf_links *links, unsigned end, pf_cell cell,
                             const pf_link *previous);

#endif
