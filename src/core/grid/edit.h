/* Edits: each changes the map, then every grid on it. Cells must be on the map. An edit that
 * returns PF_NO_MEMORY has changed nothing. */
#ifndef PF_EDIT_H
#define PF_EDIT_H

#include "core/grid/grid.h"

void pf_fill(pf_grid *grid, pf_rect area, pf_tile tile);
void pf_set_obstacle(pf_grid *grid, pf_point at, bool obstacle);
pf_status pf_set_penalty(pf_grid *grid, pf_point at, pf_price penalty);

/* What a tile costs every grid that has no price of its own for it. */
void pf_set_tile_price(pf_grid *grid, pf_tile tile, pf_price price);

/* What a tile costs this grid alone, or PF_MAP_PRICE. Reserve first, for tiles below `tiles`. */
pf_status pf_reserve_own_prices(pf_grid *grid, size_t tiles);
void pf_set_own_price(pf_grid *grid, pf_tile tile, pf_price price);

/* The two cells differ, and those of a cut are neighbours. */
pf_status pf_add_link(pf_grid *grid, pf_point from, pf_point to, pf_fare fare, bool one_way);
pf_status pf_add_cut(pf_grid *grid, pf_point from, pf_point to, bool one_way);

/* The two cells share a border. PF_NO_TILE clears it. */
pf_status pf_set_edge(pf_grid *grid, pf_point a, pf_point b, pf_tile tile);

/* Removes the links and cuts between two cells, both ways. */
void pf_restore(pf_grid *grid, pf_point a, pf_point b);

#endif
