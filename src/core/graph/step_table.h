/* What a `stepCosts` function said of each pair of tiles. Grids that inherit it share it. */
#ifndef PF_STEP_TABLE_H
#define PF_STEP_TABLE_H

#include "core/map/map.h"

enum { PF_MAX_STEP_TILES = 2048 };

/* In a table: the step costs what the entered tile does. PF_WALL forbids it. */
#define PF_TILE_PRICE UINT32_MAX

/* A tile's *rank* is its place in the order in which the table got them, from 1. Rank r adds 2r - 1
 * prices: of the step to itself, and then of those to and from each older tile in turn. */
typedef struct {
    size_t references;
    PF_ARRAY(uint16_t) ranks; /* by tile; 0 for one that it lacks */
    uint16_t last_rank;
    PF_ARRAY(pf_price) prices;
    bool forbids; /* some step */
} pf_step_table;

/* Empty, with one reference. NULL when memory runs out. */
pf_step_table *pf_step_table_new(pf_memory *memory);

/* Takes NULL too. */
void pf_step_table_release(pf_step_table *table, pf_memory *memory);

/* Gives a tile that it lacks the next rank. False, with no change, when memory runs out. */
bool pf_step_table_add(pf_step_table *table, pf_memory *memory, pf_tile tile,
                       const pf_price *prices);

static inline size_t pf_step_rank(const pf_step_table *table, pf_tile tile) {
    return tile < table->ranks.count ? table->ranks.items[tile] : 0;
}

/* Writes its tiles in the order of their ranks. */
static inline void pf_list_step_tiles(const pf_step_table *table, pf_tile *tiles) {
    for (size_t tile = 0; tile < table->ranks.count; tile++)
        if (table->ranks.items[tile]) tiles[table->ranks.items[tile] - 1] = (pf_tile)tile;
}

static inline pf_price pf_step_table_price(const pf_step_table *table, pf_tile from, pf_tile to) {
    size_t a = pf_step_rank(table, from), b = pf_step_rank(table, to);
    if (!a-- || !b--) return PF_TILE_PRICE;
    return table->prices.items[a == b ? a * a : a > b ? a * a + 2 * b + 1 : b * b + 2 * a + 2];
}

#endif
