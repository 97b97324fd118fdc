/* The movement rule, compiled for one kind of unit: a price, a set of legal moves and any tolls for
 * each cell. Only this folder turns diagonal modes, unit sizes, cuts, edges and step costs into
 * those; steps.h reads them. */
#ifndef PF_TERRAIN_H
#define PF_TERRAIN_H

#include "core/graph/step_table.h"
#include "core/graph/tolls.h"

typedef enum {
    PF_NO_DIAGONALS,
    PF_BOTH_WAYS_ROUND, /* diagonal = true */
    PF_ONE_WAY_ROUND,   /* "cut" */
    PF_SQUEEZE,
} pf_diagonal;

enum {
    PF_IGNORE_OBSTACLES = 1,
    PF_IGNORE_PENALTIES = 2,
    PF_IGNORE_LINKS = 4,
    PF_IGNORE_CUTS = 8,
    PF_IGNORE_EDGES = 16,
};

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
    PF_UNEVEN = 1,       /* an open neighbour has another price, or it is PF_NEAR_TOLL */
    PF_NEAR_BARRIER = 2, /* it or a neighbour has a barrier: see borders.h */
    PF_LINKED = 4,
    PF_PINCHED = 8,    /* see pf_has_pinches */
    PF_NEAR_TOLL = 16, /* some move between two of the nine cells round it has a toll */
    /* No jump may pass over a cell with one of these. */
    PF_IRREGULAR = PF_UNEVEN | PF_NEAR_BARRIER | PF_LINKED | PF_PINCHED,
};

/* So many cells of a row can be read at once from any cell of the map. */
enum { PF_ROW_OVERRUN = 8 };

/* How prices are spread over the open cells, for heuristics and queues. */
typedef struct {
    pf_price usual;                          /* the commonest when the terrain was built */
    pf_price cheapest;                       /* no cell or toll is cheaper */
    uint32_t open, unusual, cheaper, uneven; /* counts of cells; one with tolls is unusual too */
    pf_cost discount; /* the sum of what cheaper cells are below the usual price */
    pf_price grain;   /* it divides the price of every cell, toll and link */
} pf_cost_stats;

typedef struct {
    const pf_map *map;
    pf_shape shape;
    pf_rules rules;
    PF_ARRAY(pf_price) own_prices; /* by tile */
    pf_step_table *step_table;     /* with a reference; or NULL */
    uint32_t lengths[2];           /* of a straight and of a diagonal step */
    pf_cost one;                   /* the cost that stands for 1 */

    /* Per cell, once built, and then PF_ROW_OVERRUN zeros. A wall has moves too, so that a unit
     * inside it can walk out. */
    pf_price *prices;
    uint8_t *moves;
    uint8_t *around; /* the directions of open cells */
    uint8_t *flags;
    uint8_t *barriers; /* of single cells, whatever the unit's size; NULL until there may be one */
    size_t one_way_barriers;
    pf_tolls tolls;
    pf_cost_stats cost_stats;

    /* Repairs change it, and those that bring back the same steps restore it. */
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

/* Compiles again what depends on the map's cells in `edited`. False when memory runs out: the
 * terrain then has to be built again. */
bool pf_terrain_repair(pf_terrain *terrain, pf_memory *memory, pf_rect edited, pf_change *change);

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

static inline bool pf_has_own_price(const pf_terrain *terrain, pf_tile tile) {
    return tile < terrain->own_prices.count && terrain->own_prices.items[tile] != PF_MAP_PRICE;
}

static inline pf_price pf_tile_price(const pf_terrain *terrain, pf_tile tile) {
    return pf_has_own_price(terrain, tile) ? terrain->own_prices.items[tile]
                                           : terrain->map->kinds.items[tile].price;
}

/* PF_WALL for a link that this unit cannot use. */
static inline pf_price pf_fare_price(const pf_terrain *terrain, pf_fare fare) {
    if (fare < PF_FIRST_TILE_FARE) return fare;
    return pf_tile_fare_price(fare, pf_tile_price(terrain, pf_fare_tile(fare)));
}

/* A tile's *ground price* is that of a step from it to itself. Cells are compiled with this one, so
 * that a plateau or a road is even ground, and has tolls only at its rim. */
static inline pf_price pf_ground_price_of(const pf_terrain *terrain, pf_tile tile) {
    pf_price price = pf_tile_price(terrain, tile);
    if (!terrain->step_table || price == PF_WALL) return price;
    pf_price given = pf_step_table_price(terrain->step_table, tile, tile);
    return given == PF_TILE_PRICE || given == PF_WALL ? price : given;
}

static inline pf_price pf_penalty_at(const pf_terrain *terrain, pf_cell cell) {
    bool counts = terrain->map->penalties && !(terrain->rules.ignore & PF_IGNORE_PENALTIES);
    return counts ? terrain->map->penalties[cell] : 0;
}

/* What a price for the tile of one cell of the map comes to, with its obstacle and penalty. */
static inline pf_price pf_price_on(const pf_terrain *terrain, pf_cell cell, pf_price price) {
    if (terrain->map->flags[cell] & PF_OBSTACLE && !(terrain->rules.ignore & PF_IGNORE_OBSTACLES))
        return PF_WALL;
    return price == PF_WALL ? PF_WALL : price + pf_penalty_at(terrain, cell);
}

static inline pf_price pf_cell_price(const pf_terrain *terrain, pf_cell cell) {
    return pf_price_on(terrain, cell, pf_tile_price(terrain, terrain->map->tiles[cell]));
}

/* PF_WALL is 0, so subtracting 1 wraps it round to the dearest price of all. */
static inline bool pf_is_dearer(pf_price a, pf_price b) { return a - 1 > b - 1; }
static inline pf_price pf_dearer(pf_price a, pf_price b) { return pf_is_dearer(a, b) ? a : b; }

/* These read the map itself, so they need no built terrain. Off the map is PF_WALL. */
pf_price pf_single_price(const pf_terrain *terrain, pf_point at); /* whatever the unit's size */
pf_price pf_unit_price(const pf_terrain *terrain, pf_point at);

/* The moves of a cell that has open neighbours in the directions `around`, and no barrier nearby.
 */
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

/* The directions in which cuts keep a single cell of the map from being left. */
static inline unsigned pf_cuts_at(const pf_terrain *terrain, pf_point at) {
    return pf_has_cuts(terrain) ? terrain->map->cuts[pf_cell_at(&terrain->shape, at)] : 0;
}

PF_INLINE bool pf_has_tolls(const pf_terrain *terrain) { return terrain->tolls.count > 0; }

static inline bool pf_has_links(const pf_terrain *terrain) {
    return terrain->map->links.live > 0 && !(terrain->rules.ignore & PF_IGNORE_LINKS);
}

/* The price of an open cell, without a cache miss where all are alike. */
static inline pf_price pf_open_price(const pf_terrain *terrain, pf_cell cell) {
    return terrain->cost_stats.unusual ? terrain->prices[cell] : terrain->cost_stats.usual;
}

/* Can every step between open cells be taken back? */
static inline bool pf_is_two_way(const pf_terrain *terrain) {
    return !terrain->one_way_barriers && !(pf_has_links(terrain) && terrain->map->links.one_way);
}

#endif
