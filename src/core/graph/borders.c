#include "core/graph/borders.h"

enum { FREE = 1 }; /* no price is lower, so this changes no maximum */

/* ---- One cell */

static pf_price edge_price(const pf_terrain *terrain, pf_point at, unsigned direction) {
    pf_tile tile = pf_map_edge(terrain->map, at, direction);
    return tile == PF_NO_TILE ? FREE : pf_tile_price(terrain, tile);
}

static bool is_diagonal(const pf_terrain *terrain, unsigned direction) {
    return direction & 1 && terrain->shape.lattice == PF_SQUARE;
}

/* The tile's part of what a step between two cells costs. A wall has no say in the step out of it.
 */
PF_INLINE pf_price step_price(const pf_terrain *terrain, pf_tile from, pf_tile to) {
    if (!terrain->step_table || pf_tile_price(terrain, from) == PF_WALL)
        return pf_ground_price_of(terrain, to);
    pf_price given = pf_step_table_price(terrain->step_table, from, to);
    return given == PF_TILE_PRICE ? pf_tile_price(terrain, to) : given;
}

static unsigned forbidden_steps(const pf_terrain *terrain, pf_point at, unsigned directions) {
    const pf_tile *tiles = terrain->map->tiles;
    pf_cell cell = pf_cell_at(&terrain->shape, at);
    unsigned forbidden = 0;
    for (; directions; directions &= directions - 1) {
        unsigned d = pf_lowest_bit(directions);
        pf_tile to = tiles[cell + terrain->shape.offsets[d]];
        if (step_price(terrain, tiles[cell], to) == PF_WALL &&
            pf_tile_price(terrain, to) != PF_WALL && pf_inside(&terrain->shape, pf_moved(at, d, 1)))
            forbidden |= 1U << d;
    }
    return forbidden;
}

/* ---- A unit of any size */

static pf_price dearest_edge(const pf_terrain *terrain, pf_rect cells, unsigned direction) {
    pf_price price = FREE;
    cells = pf_rect_overlap(cells, pf_bounds(&terrain->shape));
    PF_EACH_POINT(at, cells) { price = pf_dearer(price, edge_price(terrain, at, direction)); }
    return price;
}

/* The dearest edge on the way round a diagonal move that begins by turning to `side`. */
static pf_price edges_round(const pf_terrain *terrain, pf_point at, int32_t size, unsigned diagonal,
                            int side) {
    unsigned first = pf_turn(diagonal, side), second = pf_turn(diagonal, -side);
    return pf_dearer(dearest_edge(terrain, pf_footprint(at, size), first),
                     dearest_edge(terrain, pf_footprint(pf_moved(at, first, 1), size), second));
}

static unsigned closed_edges(const pf_terrain *terrain, pf_point at, unsigned directions) {
    unsigned closed = 0;
    for (; directions; directions &= directions - 1) {
        unsigned d = pf_lowest_bit(directions);
        bool is_closed = is_diagonal(terrain, d) ? edges_round(terrain, at, 1, d, -1) == PF_WALL &&
                                                       edges_round(terrain, at, 1, d, 1) == PF_WALL
                                                 : edge_price(terrain, at, d) == PF_WALL;
        closed |= (unsigned)is_closed << d;
    }
    return closed;
}

/* Every edge that a move can cross has a cell among those that the unit covers before or after. */
static bool is_near_edge(const pf_terrain *terrain, pf_point at, int32_t size) {
    if (!pf_has_edges(terrain)) return false;
    pf_rect near =
        pf_rect_overlap(pf_rect_grown(pf_footprint(at, size), 1), pf_bounds(&terrain->shape));
    unsigned flags = 0;
    for (int32_t y = near.top; y <= near.bottom; y++) {
        const uint8_t *row = &terrain->map->flags[pf_cell_at(&terrain->shape, (pf_point){0, y})];
        for (int32_t x = near.left; x <= near.right; x++) flags |= row[x];
    }
    return flags & PF_EDGED;
}

unsigned pf_read_barriers(const pf_terrain *terrain, pf_point at) {
    unsigned barriers = pf_cuts_at(terrain, at);
    unsigned neighbours = pf_neighbour_directions(terrain->shape.lattice, at);
    if (terrain->step_table && terrain->step_table->forbids)
        barriers |= forbidden_steps(terrain, at, neighbours);
    return is_near_edge(terrain, at, 1) ? barriers | closed_edges(terrain, at, neighbours)
                                        : barriers;
}

static bool is_barred_both_ways(const pf_terrain *terrain, pf_point at, unsigned direction) {
    return pf_read_barriers(terrain, at) >> direction & 1 &&
           pf_read_barriers(terrain, pf_moved(at, direction, 1)) >> pf_opposite(direction) & 1;
}

bool pf_straddles_barrier(const pf_terrain *terrain, pf_point at) {
    if (!pf_may_have_barriers(terrain)) return false;
    pf_rect body = pf_footprint(at, terrain->rules.size);
    PF_EACH_POINT(cell, body) {
        if ((cell.x < body.right && is_barred_both_ways(terrain, cell, PF_E)) ||
            (cell.y < body.bottom && is_barred_both_ways(terrain, cell, PF_S)))
            return true;
    }
    return false;
}

unsigned pf_unit_barriers(const pf_terrain *terrain, pf_point at) {
    if (!terrain->barriers) return 0;
    if (terrain->rules.size == 1) return terrain->barriers[pf_cell_at(&terrain->shape, at)];
    pf_rect body =
        pf_rect_overlap(pf_footprint(at, terrain->rules.size), pf_bounds(&terrain->shape));
    unsigned directions = 0;
    PF_EACH_POINT(cell, body) {
        directions |= terrain->barriers[pf_cell_at(&terrain->shape, cell)];
    }
    return directions;
}

unsigned pf_open_ways_round(const pf_terrain *terrain, pf_point at, unsigned diagonal,
                            unsigned around) {
    unsigned ways = 0, unbarred = around & ~pf_unit_barriers(terrain, at);
    for (int side = -1; side <= 1; side += 2) {
        unsigned first = pf_turn(diagonal, side), second = pf_turn(diagonal, -side);
        if (unbarred >> first & 1 &&
            !(pf_unit_barriers(terrain, pf_moved(at, first, 1)) >> second & 1))
            ways |= 1U << first;
    }
    return ways;
}

/* A diagonal move crosses the edges of its cheaper open way round. One that squeezes through with
 * neither open pays for the dearer, so that closing a cell never makes a move cheaper. */
static pf_price edges_crossed(const pf_terrain *terrain, pf_point at, unsigned direction,
                              unsigned around) {
    int32_t size = terrain->rules.size;
    if (!is_diagonal(terrain, direction))
        return dearest_edge(terrain, pf_footprint(at, size), direction);
    unsigned open = pf_open_ways_round(terrain, at, direction, around);
    pf_price cheaper = PF_WALL, dearer = FREE;
    for (int side = -1; side <= 1; side += 2) {
        pf_price price = edges_round(terrain, at, size, direction, side);
        if (price != PF_WALL) dearer = pf_dearer(dearer, price);
        if (open >> pf_turn(direction, side) & 1 && pf_is_dearer(cheaper, price)) cheaper = price;
    }
    return open ? cheaper : dearer;
}

/* Each cell of the unit makes a step of its own, and the unit pays for the dearest. */
PF_INLINE pf_price dearest_step(const pf_terrain *terrain, pf_point at, unsigned direction,
                                int32_t size) {
    const pf_map *map = terrain->map;
    pf_price dearest = FREE;
    for (int32_t y = at.y; y < at.y + size; y++)
        for (int32_t x = at.x; x < at.x + size; x++) {
            pf_cell from = pf_cell_at(&terrain->shape, (pf_point){x, y});
            pf_cell to = from + terrain->shape.offsets[direction];
            pf_price price = size == 1 || pf_inside(&terrain->shape, (pf_point){x, y})
                                 ? step_price(terrain, map->tiles[from], map->tiles[to])
                                 : pf_ground_price_of(terrain, map->tiles[to]);
            dearest = pf_dearer(dearest, price + pf_penalty_at(terrain, to));
        }
    return dearest;
}

PF_INLINE pf_price move_price(const pf_terrain *terrain, pf_point at, unsigned direction,
                              unsigned around, bool near_edge) {
    pf_price price = terrain->rules.size == 1
                         ? dearest_step(terrain, at, direction, 1)
                         : dearest_step(terrain, at, direction, terrain->rules.size);
    return near_edge ? pf_dearer(price, edges_crossed(terrain, at, direction, around)) : price;
}

pf_price pf_read_move_price(const pf_terrain *terrain, pf_point at, unsigned direction,
                            unsigned around) {
    return move_price(terrain, at, direction, around, pf_has_edges(terrain));
}

/* Among cells of one tile, every step costs the ground's price. */
static bool is_near_other_tile(const pf_terrain *terrain, pf_cell cell) {
    const pf_tile *tiles = terrain->map->tiles;
    unsigned differences = terrain->rules.size > 1;
    for (unsigned d = 0; d < PF_DIRECTIONS; d++)
        differences |= tiles[cell] ^ tiles[cell + terrain->shape.offsets[d]];
    return differences;
}

pf_cell_tolls pf_read_tolls(const pf_terrain *terrain, pf_point at, unsigned moves,
                            unsigned around) {
    pf_cell_tolls tolls = {{0}};
    pf_cell cell = pf_cell_at(&terrain->shape, at);
    bool near_edge = is_near_edge(terrain, at, terrain->rules.size);
    if (!near_edge && !(terrain->step_table && is_near_other_tile(terrain, cell))) return tolls;
    for (; moves; moves &= moves - 1) {
        unsigned d = pf_lowest_bit(moves);
        pf_price price = move_price(terrain, at, d, around, near_edge);
        /* A move that would pay more if a query avoided one of its ways round keeps a toll too. */
        if (price != terrain->prices[cell + terrain->shape.offsets[d]] ||
            (near_edge && pf_do_tolls_vary(terrain) && edges_crossed(terrain, at, d, 0) > price))
            tolls.prices[d] = price;
    }
    return tolls;
}
