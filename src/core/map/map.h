/* What the game has put on the map. It is read from here, and edited through grid/edit.h. */
#ifndef PF_MAP_H
#define PF_MAP_H

#include "core/geom/lattice.h"
#include "core/map/links.h"

typedef struct {
    pf_price price;
    pf_rect extent; /* holds every cell that has had this tile, on it or on an edge */
    bool is_ground; /* it has been meant for a cell, and not only for edges and links */
} pf_tile_kind;

enum { PF_OBSTACLE = 1, PF_LINK_END = 2, PF_EDGED = 4 };

typedef struct {
    pf_shape shape;
    PF_ARRAY(pf_tile_kind) kinds;
    pf_tile *tiles;
    uint8_t *flags;      /* PF_OBSTACLE, PF_LINK_END, PF_EDGED */
    pf_price *penalties; /* NULL until the first */
    uint8_t *cuts;       /* the directions in which a cell may not be left; NULL until the first */
    pf_tile *edges;      /* on the borders between cells; NULL until the first */
    pf_links links;
    bool use_avx2; /* false until its owner copies in the answer of pf_has_avx2(), which is slow */
} pf_map;

/* Every cell starts as tile 0, which is the first to be added. */
bool pf_map_init(pf_map *map, pf_memory *memory, pf_shape shape);
void pf_map_free(pf_map *map, pf_memory *memory);

/* Adds tile number `kinds.count`. */
bool pf_map_add_tile(pf_map *map, pf_memory *memory, pf_price price);

/* Fills a new map, before any question is asked of it: `width` added tiles for row y. */
void pf_map_load_row(pf_map *map, int32_t y, const pf_tile *tiles);

/* Returns the bounds of the cells that had another tile. */
pf_rect pf_map_fill(pf_map *map, pf_rect area, pf_tile tile);

/* Do two cells share a border, and not only a corner? */
static inline bool pf_share_border(pf_lattice lattice, pf_point a, pf_point b) {
    return pf_are_neighbours(lattice, a, b) && (lattice != PF_SQUARE || a.x == b.x || a.y == b.y);
}

/* The tile on a border of a cell of the map; PF_NO_TILE if it has none, or is no border. */
pf_tile pf_map_edge(const pf_map *map, pf_point at, unsigned direction);

/* Makes sure that edges can be set. */
bool pf_map_provide_edges(pf_map *map, pf_memory *memory);

/* These two return whether that changed anything. */
bool pf_map_set_edge(pf_map *map, pf_point a, pf_point b, pf_tile tile);
bool pf_map_set_cut(pf_map *map, pf_cell from, unsigned direction, bool cut);

void pf_map_set_link(pf_map *map, pf_cell from, pf_cell to, pf_fare fare);

/* PF_NO_TILE if the link has a price instead, or there is none. */
static inline pf_tile pf_map_link_tile(const pf_map *map, pf_point from, pf_point to) {
    return pf_fare_tile(
        pf_links_fare(&map->links, pf_cell_at(&map->shape, from), pf_cell_at(&map->shape, to)));
}

#endif
