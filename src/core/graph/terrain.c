/* Compiles the terrain. A build and a repair are the same passes, over more or fewer cells. */
#include "core/graph/terrain.h"

#include "core/graph/borders.h"
#include "core/graph/cost_stats.h"

static pf_cell row_start(const pf_terrain *terrain, int32_t y) {
    return (uint32_t)y * terrain->shape.pitch;
}

static void compile_barriers(pf_terrain *terrain, pf_rect area) {
    PF_EACH_POINT(at, area) {
        pf_cell cell = pf_cell_at(&terrain->shape, at);
        unsigned now = pf_read_barriers(terrain, at);
        for (unsigned flipped = now ^ terrain->barriers[cell]; flipped; flipped &= flipped - 1) {
            unsigned d = pf_lowest_bit(flipped);
            unsigned back = terrain->barriers[cell + terrain->shape.offsets[d]] >> pf_opposite(d);
            terrain->one_way_barriers += (now >> d ^ back) & 1 ? 1 : SIZE_MAX;
        }
        terrain->barriers[cell] = (uint8_t)now;
    }
}

static void flag_near_barrier(pf_terrain *terrain, pf_rect area) {
    PF_EACH_POINT(at, area) { terrain->flags[pf_cell_at(&terrain->shape, at)] |= PF_NEAR_BARRIER; }
}

static void flag_links_and_barriers(pf_terrain *terrain, pf_rect area) {
    const pf_map *map = terrain->map;
    uint8_t link_end = terrain->rules.ignore & PF_IGNORE_LINKS ? 0 : PF_LINK_END;
    for (int32_t y = area.top; y <= area.bottom; y++) {
        uint8_t *restrict flags = &terrain->flags[row_start(terrain, y)];
        const uint8_t *restrict map_flags = &map->flags[row_start(terrain, y)];
        for (int32_t x = area.left; x <= area.right; x++)
            flags[x] =
                (uint8_t)((flags[x] & ~(PF_NEAR_BARRIER | PF_LINKED | PF_PINCHED | PF_NEAR_TOLL)) |
                          (map_flags[x] & link_end ? PF_LINKED : 0));
    }
    if (!terrain->barriers) return;

    int32_t size = terrain->rules.size;
    pf_rect sources = {area.left - 1, area.top - 1, area.right + size, area.bottom + size};
    sources = pf_rect_overlap(sources, pf_bounds(&terrain->shape));
    for (int32_t y = sources.top; y <= sources.bottom; y++)
        for (int32_t x = sources.left; x <= sources.right; x++) {
            if (!terrain->barriers[row_start(terrain, y) + (uint32_t)x]) continue;
            pf_rect near = pf_terrain_affected(terrain, (pf_rect){x, y, x, y});
            flag_near_barrier(terrain, pf_rect_overlap(near, area));
        }
}

static inline pf_price ground_price(const pf_terrain *terrain, pf_cell cell) {
    return pf_price_on(terrain, cell, pf_ground_price_of(terrain, terrain->map->tiles[cell]));
}

/* A large unit pays for the dearest cell that it covers. `columns` keeps the dearest of each of its
 * columns, so that moving one cell along the row reads only one new column. */
static pf_price slide_footprint(const pf_terrain *terrain, pf_point at, bool first,
                                pf_price columns[PF_MAX_UNIT_SIZE]) {
    int32_t size = terrain->rules.size;
    for (int32_t x = first ? at.x : at.x + size - 1; x < at.x + size; x++) {
        pf_price column = 1;
        for (int32_t y = at.y; y < at.y + size; y++)
            column =
                pf_inside(&terrain->shape, (pf_point){x, y})
                    ? pf_dearer(column, ground_price(terrain, row_start(terrain, y) + (uint32_t)x))
                    : PF_WALL;
        columns[x % size] = column;
    }
    pf_price price = 1;
    for (int32_t i = 0; i < size; i++) price = pf_dearer(price, columns[i]);
    bool near_barrier = terrain->flags[pf_cell_at(&terrain->shape, at)] & PF_NEAR_BARRIER;
    return near_barrier && price != PF_WALL && pf_straddles_barrier(terrain, at) ? PF_WALL : price;
}

static void compile_prices(pf_terrain *terrain, pf_rect area, pf_change *change) {
    /* Copies, which the stores below cannot alias. */
    const pf_map map = *terrain->map;
    pf_terrain view = *terrain;
    view.map = &map;
    pf_price columns[PF_MAX_UNIT_SIZE] = {0};
    bool better = false, worse = false;
    for (int32_t y = area.top; y <= area.bottom; y++)
        for (int32_t x = area.left; x <= area.right; x++) {
            pf_cell cell = row_start(&view, y) + (uint32_t)x;
            pf_price price = view.rules.size == 1 ? ground_price(&view, cell)
                                                  : slide_footprint(terrain, (pf_point){x, y},
                                                                    x == area.left, columns);
            better |= pf_is_dearer(view.prices[cell], price);
            worse |= pf_is_dearer(price, view.prices[cell]);
            view.prices[cell] = price;
        }
    change->better |= better;
    change->worse |= worse;
}

static void compile_neighbours(const pf_price *restrict prices, ptrdiff_t pitch,
                               uint8_t *restrict around, uint8_t *restrict flags, int32_t left,
                               int32_t right) {
    for (int32_t x = left; x <= right; x++) {
        unsigned open = 0, uneven = 0;
        for (unsigned d = 0; d < PF_DIRECTIONS; d++) {
            pf_price other = prices[x + PF_DX[d] + PF_DY[d] * pitch];
            open |= other != PF_WALL ? 1U << d : 0;
            uneven |= other != PF_WALL ? other ^ prices[x] : 0;
        }
        bool irregular = (uneven != 0) & (prices[x] != PF_WALL);
        around[x] = (uint8_t)open;
        flags[x] = (uint8_t)((flags[x] & ~PF_UNEVEN) | (irregular ? PF_UNEVEN : 0));
    }
}

static unsigned moves_near_barrier(const pf_terrain *terrain, pf_point at, unsigned around) {
    unsigned unbarred = around & ~pf_unit_barriers(terrain, at);
    if (terrain->shape.lattice != PF_SQUARE) return unbarred;
    unsigned moves = unbarred & PF_STRAIGHTS;
    for (unsigned left = terrain->rules.diagonal ? unbarred & PF_DIAGONALS : 0; left;
         left &= left - 1) {
        unsigned d = pf_lowest_bit(left), ways = pf_open_ways_round(terrain, at, d, around);
        moves |= pf_moves_among(terrain->rules.diagonal, ways | 1U << d) & 1U << d;
    }
    return moves;
}

PF_INLINE unsigned moves_of(const pf_terrain *terrain, pf_lattice lattice, pf_diagonal mode,
                            pf_point at, unsigned flags, unsigned around) {
    unsigned moves = PF_RARELY(flags & PF_NEAR_BARRIER)
                         ? moves_near_barrier(terrain, at, around)
                         : pf_moves_among(lattice == PF_SQUARE ? mode : PF_SQUEEZE, around);
    return lattice == PF_SQUARE ? moves : moves & pf_neighbour_directions(lattice, at);
}

unsigned pf_moves_with(const pf_terrain *terrain, pf_cell cell, unsigned around) {
    return moves_of(terrain, terrain->shape.lattice, terrain->rules.diagonal,
                    pf_point_of(&terrain->shape, cell), terrain->flags[cell], around);
}

/* `is_plain` is for squares with no barriers, whose loop is vectorised. */
PF_INLINE void compile_moves(pf_terrain *terrain, pf_rect area, bool is_plain, pf_change *change) {
    pf_lattice lattice = is_plain ? PF_SQUARE : terrain->shape.lattice;
    pf_diagonal mode = terrain->rules.diagonal;
    uint8_t gained = 0, lost = 0;
    for (int32_t y = area.top; y <= area.bottom; y++) {
        pf_cell row = row_start(terrain, y);
        uint8_t *around = &terrain->around[row], *flags = &terrain->flags[row];
        uint8_t *moves = &terrain->moves[row];
        compile_neighbours(&terrain->prices[row], (ptrdiff_t)terrain->shape.pitch, around, flags,
                           area.left, area.right);
        for (int32_t x = area.left; x <= area.right; x++) {
            uint8_t now = (uint8_t)moves_of(terrain, lattice, mode, (pf_point){x, y},
                                            is_plain ? 0 : flags[x], around[x]);
            gained |= (uint8_t)(now & ~moves[x]);
            lost |= (uint8_t)(moves[x] & ~now);
            moves[x] = now;
        }
        for (int32_t x = area.left; pf_has_pinches(terrain) && x <= area.right; x++)
            if (moves[x] & ~pf_moves_among(PF_ONE_WAY_ROUND, around[x])) flags[x] |= PF_PINCHED;
    }
    change->better |= gained != 0;
    change->worse |= lost != 0;
}

static bool compile_tolls(pf_terrain *terrain, pf_memory *memory, pf_change *change) {
    PF_EACH_POINT(at, change->area) {
        pf_cell cell = pf_cell_at(&terrain->shape, at);
        pf_cell_tolls now = pf_read_tolls(terrain, at, terrain->moves[cell], terrain->around[cell]);
        const pf_cell_tolls *old = pf_tolls_at(&terrain->tolls, cell);
        if (memcmp(old, &now, sizeof now) == 0) continue;
        /* A toll that comes or goes is compared with the cell's new price. If that has changed too,
         * compile_prices has said which way. */
        for (unsigned d = 0; d < PF_DIRECTIONS; d++) {
            pf_price ground = terrain->prices[cell + terrain->shape.offsets[d]];
            pf_price was = old->prices[d] ? old->prices[d] : ground;
            pf_price is = now.prices[d] ? now.prices[d] : ground;
            bool is_legal = terrain->moves[cell] >> d & 1;
            change->better |= is_legal && is < was;
            change->worse |= is_legal && is > was;
        }
        if (!pf_tolls_set(&terrain->tolls, memory, cell, &now)) return false;
    }
    return true;
}

/* JPS prunes a cell's moves by the other ways between its neighbours, so a toll on one of those
 * makes it irregular too. */
static void flag_near_tolls(pf_terrain *terrain, pf_rect area) {
    const ptrdiff_t pitch = (ptrdiff_t)terrain->shape.pitch;
    for (int32_t y = area.top; y <= area.bottom; y++) {
        const uint8_t *restrict tolled = &terrain->tolls.directions[row_start(terrain, y)];
        const pf_price *restrict prices = &terrain->prices[row_start(terrain, y)];
        uint8_t *restrict flags = &terrain->flags[row_start(terrain, y)];
        for (int32_t x = area.left; x <= area.right; x++) {
            unsigned near = tolled[x];
            /* From the east, the moves that stay among the nine are S to N; from the SE, W to N. */
            for (unsigned d = 0; d < PF_DIRECTIONS; d++)
                near |=
                    tolled[x + PF_DX[d] + PF_DY[d] * pitch] & pf_turn_all(d & 1 ? 0x38 : 0x7C, d);
            if (near) flags[x] |= prices[x] == PF_WALL ? PF_NEAR_TOLL : PF_NEAR_TOLL | PF_UNEVEN;
        }
    }
}

static bool provide_for_borders(pf_terrain *terrain, pf_memory *memory) {
    size_t cells = terrain->shape.cells + PF_ROW_OVERRUN;
    if (pf_may_have_tolls(terrain) && !pf_tolls_provide(&terrain->tolls, memory, cells))
        return false;
    if (terrain->barriers || !pf_may_have_barriers(terrain)) return true;
    return (terrain->barriers = pf_allocate_zeroed(memory, cells)) != NULL;
}

static bool compile(pf_terrain *terrain, pf_memory *memory, pf_rect edited, pf_change *change) {
    if (!provide_for_borders(terrain, memory)) return false;
    pf_rect area = change->area;
    if (terrain->barriers) compile_barriers(terrain, pf_rect_overlap(edited, area));
    flag_links_and_barriers(terrain, area);
    compile_prices(terrain, pf_rect_overlap(pf_covering(edited, terrain->rules.size), area),
                   change);
    if (terrain->shape.lattice == PF_SQUARE && !terrain->barriers)
        compile_moves(terrain, area, true, change);
    else
        compile_moves(terrain, area, false, change);
    if (pf_may_have_tolls(terrain) && !compile_tolls(terrain, memory, change)) return false;
    if (pf_has_tolls(terrain)) flag_near_tolls(terrain, area);
    return true;
}

pf_rect pf_terrain_affected(const pf_terrain *terrain, pf_rect edited) {
    pf_rect area = pf_rect_grown(pf_covering(edited, terrain->rules.size), 1);
    return pf_rect_overlap(area, pf_bounds(&terrain->shape));
}

bool pf_terrain_build(pf_terrain *terrain, pf_memory *memory) {
    size_t cells = terrain->shape.cells + PF_ROW_OVERRUN;
    if (!terrain->prices) {
        terrain->prices = pf_allocate_zeroed(memory, cells * (sizeof(pf_price) + 3));
        if (!terrain->prices) return false;
        terrain->moves = (uint8_t *)(terrain->prices + cells);
        terrain->around = terrain->moves + cells;
        terrain->flags = terrain->around + cells;
    }
    pf_change change = {.area = pf_bounds(&terrain->shape)};
    if (!compile(terrain, memory, change.area, &change)) return false;
    terrain->cost_stats = pf_count_costs(terrain);
    return true;
}

bool pf_terrain_repair(pf_terrain *terrain, pf_memory *memory, pf_rect edited, pf_change *change) {
    PF_ASSERT(terrain->prices);
    /* A tile or an edge bears on the barriers of the cells round it too. */
    if (pf_may_have_tolls(terrain) && pf_may_have_barriers(terrain))
        edited = pf_rect_grown(edited, 1);
    *change = (pf_change){.area = pf_terrain_affected(terrain, edited)};
    pf_tally(terrain, change->area, -1);
    if (!compile(terrain, memory, edited, change)) return false;
    pf_tally(terrain, change->area, 1);
    return true;
}

void pf_terrain_free(pf_terrain *terrain, pf_memory *memory) {
    pf_free(memory, terrain->own_prices.items);
    pf_free(memory, terrain->prices);
    pf_free(memory, terrain->barriers);
    pf_tolls_free(&terrain->tolls, memory);
    pf_step_table_release(terrain->step_table, memory);
}

#ifdef PF_CHECKED
static bool is_cell_valid(const pf_terrain *terrain, pf_point at) {
    pf_cell cell = pf_cell_at(&terrain->shape, at);
    unsigned around = 0;
    for (unsigned d = 0; d < PF_DIRECTIONS; d++)
        around |= (unsigned)!pf_is_wall(terrain, cell + terrain->shape.offsets[d]) << d;
    unsigned moves = moves_of(terrain, terrain->shape.lattice, terrain->rules.diagonal, at,
                              terrain->barriers ? PF_NEAR_BARRIER : 0, around);
    pf_price price = pf_unit_price(terrain, at);
    if (terrain->step_table && price != PF_WALL)
        price = slide_footprint(terrain, at, true, (pf_price[PF_MAX_UNIT_SIZE]){0});
    if (terrain->prices[cell] != price || terrain->around[cell] != around ||
        terrain->moves[cell] != moves)
        return false;
    if (terrain->barriers && terrain->barriers[cell] != pf_read_barriers(terrain, at)) return false;
    if (!terrain->tolls.places) return true;
    pf_cell_tolls tolls = pf_read_tolls(terrain, at, moves, around);
    return memcmp(&tolls, pf_tolls_at(&terrain->tolls, cell), sizeof tolls) == 0;
}

bool pf_terrain_is_valid(const pf_terrain *terrain) {
    pf_rect bounds = pf_bounds(&terrain->shape);
    PF_EACH_POINT(at, bounds) {
        if (!is_cell_valid(terrain, at)) return false;
    }
    return pf_are_cost_stats_valid(terrain);
}
#endif
