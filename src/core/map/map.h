/* What the game has put on the map. It is read from here, and edited through grid/edit.h. */
#ifndef PF_MAP_H
#define PF_MAP_H

#include "core/geom/lattice.h"
#include "core/map/links.h"

typedef uint16_t pf_tile;

typedef struct {
    pf_price price;
    pf_rect extent; /* holds every cell that has had this tile */
} pf_tile_kind;

enum { PF_OBSTACLE = 1, PF_LINK_END = 2 };

typedef struct {
    pf_shape shape;
    PF_ARRAY(pf_tile_kind) kinds;
    pf_tile *tiles;
    uint8_t *flags;      /* PF_OBSTACLE, PF_LINK_END */
    pf_price *penalties; /* NULL until the first */
    uint8_t *cuts;       /* the directions in which a cell may not be left; NULL until the first */
    size_t one_way_cuts;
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

/* Returns whether that changed anything. */
bool pf_map_set_cut(pf_map *map, pf_cell from, unsigned direction, bool cut);
void pf_map_set_link(pf_map *map, pf_cell from, pf_cell to, pf_price price);

#endif
