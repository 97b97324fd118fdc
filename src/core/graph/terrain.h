/* The movement rule, compiled for one kind of unit: a price and a set of legal moves for each cell.
 * Only this folder turns diagonal modes, unit sizes and cuts into moves; steps.h prices them. */
#ifndef PF_TERRAIN_H
#define PF_TERRAIN_H

#include "core/map/map.h"

typedef enum {
    PF_NO_DIAGONALS,
    PF_BOTH_WAYS_ROUND, /* diagonal = true */
    PF_ONE_WAY_ROUND,   /* "cut" */
    PF_SQUEEZE,
} pf_diagonal;

enum { PF_IGNORE_OBSTACLES = 1, PF_IGNORE_PENALTIES = 2, PF_IGNORE_LINKS = 4, PF_IGNORE_CUTS = 8 };

/* Hexagons take no diagonals, and size 1. */
typedef struct {
    pf_diagonal diagonal;
    double diagonal_cost; /* 1 to 2 */
    int32_t size;
    unsigned ignore;
} pf_rules;
#define PF_DEFAULT_RULES ((pf_rules){.diagonal_cost = 1.4142135623730951, .size = 1})

/* In `own_prices`: the tile costs what the map says. */
#define PF_MAP_PRICE UINT32_MAX

enum {
    PF_UNEVEN = 1, /* an open neighbour has another price */
    PF_NEAR_CUT = 2,
    PF_LINKED = 4,
    PF_PINCHED = 8, /* see pf_has_pinches */
    PF_IRREGULAR =
        PF_UNEVEN | PF_NEAR_CUT | PF_LINKED | PF_PINCHED, /* no jump may pass over the cell */
};

/* So many cells of a row can be read at once from any cell of the map. */
enum { PF_ROW_OVERRUN = 8 };

/* How prices are spread over the open cells, for heuristics and queues. */
typedef struct {
    pf_price usual;                          /* the commonest when the terrain was built */
    pf_price cheapest;                       /* no cell is cheaper */
    uint32_t open, unusual, cheaper, uneven; /* counts of cells; the middle two go by `usual` */
    pf_cost discount; /* the sum of what cheaper cells are below the usual price */
    pf_price grain;   /* it divides the price of every cell and link */
} pf_cost_stats;

typedef struct {
    const pf_map *map;
    pf_shape shape;
    pf_rules rules;
    PF_ARRAY(pf_price) own_prices; /* by tile */
    uint32_t lengths[2];           /* of a straight and of a diagonal step */
    pf_cost one;                   /* the cost that stands for 1 */

    /* Per cell, once built, and then PF_ROW_OVERRUN zeros. A wall has moves too, so that a unit
     * inside it can walk out. */
    pf_price *prices;
    uint8_t *moves;
    uint8_t *around; /* the directions of open cells */
    uint8_t *flags;
    pf_cost_stats cost_stats;

    /* Repairs change it, and those that bring back the same prices, moves and links restore it. */
    uint64_t checksum;
    bool keeps_checksum;
} pf_terrain;

/* The cells whose steps, in or out, an edit may have changed. */
typedef struct {
    pf_rect area;
    bool better, worse; /* some step opened or got cheaper; some step closed or got dearer */
} pf_change;

void pf_terrain_init(pf_terrain *terrain, const pf_map *map, pf_rules rules);
void pf_terrain_free(pf_terrain *terrain, pf_memory *memory);
bool pf_terrain_build(pf_terrain *terrain, pf_memory *memory);

/* The cells whose compiled form can depend on the map's cells in `edited`. */
pf_rect pf_terrain_affected(const pf_terrain *terrain, pf_rect edited);

/* Compiles again what depends on the map's cells in `edited`. */
pf_change pf_terrain_repair(pf_terrain *terrain, pf_rect edited);

/* Takes note that the link from one cell to another went from one price to another. */
void pf_terrain_relink(pf_terrain *terrain, pf_cell from, pf_cell to, pf_price was, pf_price is);

/* For assertions: is it what compiling the whole map afresh would give? */
bool pf_terrain_is_valid(const pf_terrain *terrain);

static inline int32_t pf_unit_size(const pf_terrain *terrain) { return terrain->rules.size; }

/* The positions on the map at which the unit covers some of `area`. */
static inline pf_rect pf_positions_covering(const pf_terrain *terrain, pf_rect area) {
    return pf_rect_overlap(pf_covering(area, terrain->rules.size), pf_bounds(&terrain->shape));
}

/* Hexagons have no diagonal mode, and count as PF_NO_DIAGONALS. */
static inline pf_diagonal pf_diagonal_mode(const pf_terrain *terrain) {
    return terrain->rules.diagonal;
}

static inline bool pf_is_wall(const pf_terrain *terrain, pf_cell cell) {
    return terrain->prices[cell] == PF_WALL;
}

static inline pf_price pf_tile_price(const pf_terrain *terrain, pf_tile tile) {
    if (tile < terrain->own_prices.count && terrain->own_prices.items[tile] != PF_MAP_PRICE)
        return terrain->own_prices.items[tile];
    return terrain->map->kinds.items[tile].price;
}

/* What the tile, obstacle and penalty of one cell of the map come to. */
static inline pf_price pf_cell_price(const pf_terrain *terrain, pf_cell cell) {
    const pf_map *map = terrain->map;
    if (map->flags[cell] & PF_OBSTACLE && !(terrain->rules.ignore & PF_IGNORE_OBSTACLES))
        return PF_WALL;
    pf_price price = pf_tile_price(terrain, map->tiles[cell]);
    if (!map->penalties || terrain->rules.ignore & PF_IGNORE_PENALTIES) return price;
    return price == PF_WALL ? PF_WALL : price + map->penalties[cell];
}

/* PF_WALL is 0, so subtracting 1 wraps it round to the dearest price of all. */
static inline bool pf_is_dearer(pf_price a, pf_price b) { return a - 1 > b - 1; }
static inline pf_price pf_dearer(pf_price a, pf_price b) { return pf_is_dearer(a, b) ? a : b; }

/* These read the map itself, so they need no built terrain. Off the map is PF_WALL. */
pf_price pf_single_price(const pf_terrain *terrain, pf_point at); /* whatever the unit's size */
pf_price pf_unit_price(const pf_terrain *terrain, pf_point at);

/* Would a unit that fits the map at `at` stand across a thin wall? */
bool pf_straddles_cut(const pf_terrain *terrain, pf_point at);

/* The directions in which cuts keep a unit of `size` from leaving `at`, where it fits the map. */
unsigned pf_cuts_at(const pf_terrain *terrain, pf_point at, int32_t size);

/* The moves of a cell that has open neighbours in the directions `around`, and no cut nearby. */
static inline unsigned pf_moves_among(pf_diagonal rule, unsigned around) {
    unsigned before = pf_turn_all(around, 1), after = pf_turn_all(around, 7);
    unsigned diagonals = rule == PF_BOTH_WAYS_ROUND ? before & after
                         : rule == PF_ONE_WAY_ROUND ? before | after
                         : rule == PF_SQUEEZE       ? PF_DIAGONALS
                                                    : 0;
    return around & (PF_STRAIGHTS | diagonals);
}

/* The moves that a cell would have if its open neighbours were those in the directions `around`. */
unsigned pf_moves_with(const pf_terrain *terrain, pf_cell cell, unsigned around);

static inline bool pf_is_four_way(const pf_terrain *terrain) {
    return terrain->rules.diagonal == PF_NO_DIAGONALS && terrain->shape.lattice == PF_SQUARE;
}

/* The directions whose moves can be all that joins two cells. A diagonal move that has a way round
 * by two straight ones cannot. */
static inline unsigned pf_essential_directions(const pf_terrain *terrain) {
    bool all = terrain->rules.diagonal == PF_SQUEEZE || terrain->shape.lattice != PF_SQUARE;
    return all ? PF_STRAIGHTS | PF_DIAGONALS : PF_STRAIGHTS;
}

/* Where diagonals cost as much as the way round, those that have no way round are the only ones
 * that save anything. A cell with such a move is PF_PINCHED. */
static inline bool pf_has_pinches(const pf_terrain *terrain) {
    return terrain->rules.diagonal == PF_SQUEEZE && terrain->lengths[1] == 2 * terrain->lengths[0];
}

static inline bool pf_has_cuts(const pf_terrain *terrain) {
    return terrain->map->cuts && !(terrain->rules.ignore & PF_IGNORE_CUTS);
}

static inline bool pf_has_links(const pf_terrain *terrain) {
    return terrain->map->links.live > 0 && !(terrain->rules.ignore & PF_IGNORE_LINKS);
}

/* The price of an open cell, without a cache miss where all are alike. */
static inline pf_price pf_open_price(const pf_terrain *terrain, pf_cell cell) {
    return terrain->cost_stats.unusual ? terrain->prices[cell] : terrain->cost_stats.usual;
}

/* Can every step between open cells be taken back? */
bool pf_is_two_way(const pf_terrain *terrain);

#endif
