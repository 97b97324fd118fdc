/* The movement rule, compiled: what each cell costs one kind of unit, and where it may step from
 * there. Nothing else knows about diagonal modes, unit sizes or cuts. */
#ifndef PF_TERRAIN_H
#define PF_TERRAIN_H

#include "core/map.h"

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
    PF_GOAL = 8,     /* for the search in hand: see overlay.h */
    PF_AVOIDED = 16, /* likewise */
    PF_PASS_ONLY = 32,
    PF_IRREGULAR = PF_UNEVEN | PF_NEAR_CUT | PF_LINKED | PF_GOAL,
};

/* How prices are spread over the open cells, for estimates and queues. */
typedef struct {
    pf_price usual;    /* the commonest when the terrain was built */
    pf_price cheapest; /* no cell is cheaper */
    size_t open, unusual, cheaper, uneven;
    pf_cost discount; /* the sum of what cheaper cells are below the usual price */
} pf_census;

typedef struct {
    const pf_map *map;
    pf_shape shape;
    pf_rules rules;
    PF_ARRAY(pf_price) own_prices; /* by tile */
    uint32_t lengths[2];           /* of a straight and of a diagonal step */
    pf_cost one;                   /* the cost that stands for 1 */

    /* Per cell, once built. A wall has moves too, so that a unit inside it can walk out. */
    pf_price *prices;
    uint8_t *moves;
    uint8_t *around; /* the directions of open cells */
    uint8_t *flags;
    pf_census census;
} pf_terrain;

/* The cells whose steps, in or out, an edit may have changed. */
typedef struct {
    pf_rect area;
    bool better, worse; /* some step opened or got cheaper; some step closed or got dearer */
} pf_change;

void pf_terrain_init(pf_terrain *terrain, const pf_map *map, pf_rules rules);
void pf_terrain_free(pf_terrain *terrain, pf_memory *memory);
bool pf_terrain_build(pf_terrain *terrain, pf_memory *memory);

/* Where a unit's price can depend on the map's cells in `edited`. */
pf_rect pf_terrain_affected(const pf_terrain *terrain, pf_rect edited);

/* Compiles again what depends on the map's cells in `edited`. */
pf_change pf_terrain_repair(pf_terrain *terrain, pf_rect edited);

/* These read the map itself, so they need no built terrain. Off the map is PF_WALL. */
pf_price pf_tile_price(const pf_terrain *terrain, pf_tile tile);
pf_price pf_single_price(const pf_terrain *terrain, pf_point at); /* whatever the unit's size */
pf_price pf_unit_price(const pf_terrain *terrain, pf_point at);

/* The directions in which cuts keep a unit of `size` from leaving `at`, where it fits the map. */
unsigned pf_cuts_at(const pf_terrain *terrain, pf_point at, int32_t size);

static inline bool pf_has_links(const pf_terrain *terrain) {
    return terrain->map->links.live > 0 && !(terrain->rules.ignore & PF_IGNORE_LINKS);
}

/* Can every step between open cells be taken back? */
bool pf_is_two_way(const pf_terrain *terrain);

#endif
