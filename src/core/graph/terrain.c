/* Compiles the terrain. A build and a repair are the same passes, over more or fewer cells. */
#include "core/graph/terrain.h"

static pf_cell row_start(const pf_terrain *terrain, int32_t y) {
    return (uint32_t)y * terrain->shape.pitch;
}

static void flag_near_cut(pf_terrain *terrain, pf_rect area) {
    PF_EACH_POINT(at, area) { terrain->flags[pf_cell_at(&terrain->shape, at)] |= PF_NEAR_CUT; }
}

static void flag_links_and_cuts(pf_terrain *terrain, pf_rect area) {
    const pf_map *map = terrain->map;
    uint8_t link_end = terrain->rules.ignore & PF_IGNORE_LINKS ? 0 : PF_LINK_END;
    for (int32_t y = area.top; y <= area.bottom; y++) {
        uint8_t *restrict flags = &terrain->flags[row_start(terrain, y)];
        const uint8_t *restrict map_flags = &map->flags[row_start(terrain, y)];
        for (int32_t x = area.left; x <= area.right; x++)
            flags[x] = (uint8_t)((flags[x] & ~(PF_NEAR_CUT | PF_LINKED | PF_PINCHED)) |
                                 (map_flags[x] & link_end ? PF_LINKED : 0));
    }
    if (!pf_has_cuts(terrain)) return;

    int32_t size = terrain->rules.size;
    pf_rect sources = {area.left - 1, area.top - 1, area.right + size, area.bottom + size};
    sources = pf_rect_overlap(sources, pf_bounds(&terrain->shape));
    for (int32_t y = sources.top; y <= sources.bottom; y++)
        for (int32_t x = sources.left; x <= sources.right; x++) {
            if (!map->cuts[row_start(terrain, y) + (uint32_t)x]) continue;
            pf_rect near = pf_terrain_affected(terrain, (pf_rect){x, y, x, y});
            flag_near_cut(terrain, pf_rect_overlap(near, area));
        }
}

/* A large unit pays for the dearest cell that it covers. `columns` keeps the dearest of each of its
 * columns, so that moving one cell along the row reads only one new column. */
static pf_price slide_footprint(const pf_terrain *terrain, pf_point at, bool first,
                                pf_price columns[PF_MAX_UNIT_SIZE]) {
    int32_t size = terrain->rules.size;
    for (int32_t x = first ? at.x : at.x + size - 1; x < at.x + size; x++) {
        pf_price column = 1;
        for (int32_t y = at.y; y < at.y + size; y++)
            column = pf_dearer(column, pf_single_price(terrain, (pf_point){x, y}));
        columns[x % size] = column;
    }
    pf_price price = 1;
    for (int32_t i = 0; i < size; i++) price = pf_dearer(price, columns[i]);
    bool near_cut = terrain->flags[pf_cell_at(&terrain->shape, at)] & PF_NEAR_CUT;
    return near_cut && price != PF_WALL && pf_straddles_cut(terrain, at) ? PF_WALL : price;
}

static void compile_prices(pf_terrain *terrain, pf_rect area, pf_change *change) {
    const pf_terrain view = *terrain; /* a copy, which the stores below cannot alias */
    pf_price columns[PF_MAX_UNIT_SIZE] = {0};
    bool better = false, worse = false;
    for (int32_t y = area.top; y <= area.bottom; y++)
        for (int32_t x = area.left; x <= area.right; x++) {
            pf_cell cell = row_start(&view, y) + (uint32_t)x;
            pf_price price = view.rules.size == 1 ? pf_cell_price(&view, cell)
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

static unsigned moves_near_cut(const pf_terrain *terrain, pf_point at, unsigned around) {
    int32_t size = terrain->rules.size;
    unsigned uncut = around & ~pf_cuts_at(terrain, at, size);
    if (terrain->shape.lattice != PF_SQUARE) return uncut;

    unsigned moves = uncut & PF_STRAIGHTS;
    for (unsigned d = PF_SE; d < PF_DIRECTIONS; d += 2) {
        /* A side counts as open only if both steps of the way round by it are uncut. */
        unsigned ways = uncut & 1U << d;
        for (int side = -1; side <= 1; side += 2) {
            unsigned first = pf_turn(d, side), second = pf_turn(d, -side);
            if (!(pf_cuts_at(terrain, pf_moved(at, first, 1), size) >> second & 1))
                ways |= uncut & 1U << first;
        }
        moves |= pf_moves_among(terrain->rules.diagonal, ways) & 1U << d;
    }
    return moves;
}

PF_INLINE unsigned moves_of(const pf_terrain *terrain, pf_lattice lattice, pf_diagonal mode,
                            pf_point at, unsigned flags, unsigned around) {
    unsigned moves = PF_RARELY(flags & PF_NEAR_CUT)
                         ? moves_near_cut(terrain, at, around)
                         : pf_moves_among(lattice == PF_SQUARE ? mode : PF_SQUEEZE, around);
    return lattice == PF_SQUARE ? moves : moves & pf_neighbour_directions(lattice, at);
}

unsigned pf_moves_with(const pf_terrain *terrain, pf_cell cell, unsigned around) {
    return moves_of(terrain, terrain->shape.lattice, terrain->rules.diagonal,
                    pf_point_of(&terrain->shape, cell), terrain->flags[cell], around);
}

static void compile_moves(pf_terrain *terrain, pf_rect area, pf_change *change) {
    pf_lattice lattice = terrain->shape.lattice;
    pf_diagonal mode = terrain->rules.diagonal;
    unsigned gained = 0, lost = 0;
    for (int32_t y = area.top; y <= area.bottom; y++) {
        pf_cell row = row_start(terrain, y);
        uint8_t *around = &terrain->around[row], *flags = &terrain->flags[row];
        uint8_t *moves = &terrain->moves[row];
        compile_neighbours(&terrain->prices[row], (ptrdiff_t)terrain->shape.pitch, around, flags,
                           area.left, area.right);
        for (int32_t x = area.left; x <= area.right; x++) {
            unsigned now = moves_of(terrain, lattice, mode, (pf_point){x, y}, flags[x], around[x]);
            gained |= now & ~(unsigned)moves[x];
            lost |= moves[x] & ~now;
            moves[x] = (uint8_t)now;
        }
        for (int32_t x = area.left; pf_has_pinches(terrain) && x <= area.right; x++)
            if (moves[x] & ~pf_moves_among(PF_ONE_WAY_ROUND, around[x])) flags[x] |= PF_PINCHED;
    }
    change->better |= gained != 0;
    change->worse |= lost != 0;
}

static pf_change compile(pf_terrain *terrain, pf_rect edited) {
    pf_rect priced = pf_covering(edited, terrain->rules.size);
    pf_change change = {.area = pf_terrain_affected(terrain, edited)};
    flag_links_and_cuts(terrain, change.area);
    compile_prices(terrain, pf_rect_overlap(priced, change.area), &change);
    compile_moves(terrain, change.area, &change);
    return change;
}

static void refine_grain(pf_cost_stats *stats, const pf_price *prices, int32_t left,
                         int32_t right) {
    for (int32_t x = left; x <= right; x++)
        if (PF_RARELY(prices[x] % stats->grain)) stats->grain = pf_gcd(stats->grain, prices[x]);
}

/* Adds the cells of an area to the statistics, or with a `sign` of -1 takes them out. */
static void tally(const pf_terrain *terrain, pf_rect area, int sign, pf_cost_stats *stats) {
    pf_price usual = stats->usual;
    for (int32_t y = area.top; y <= area.bottom; y++) {
        const pf_price *prices = &terrain->prices[row_start(terrain, y)];
        const uint8_t *flags = &terrain->flags[row_start(terrain, y)];
        int open = 0, as_usual = 0, cheaper = 0, uneven = 0;
        for (int32_t x = area.left; x <= area.right; x++) {
            open += prices[x] != PF_WALL;
            as_usual += prices[x] == usual;
            cheaper += pf_is_dearer(usual, prices[x]);
            uneven += flags[x] & PF_UNEVEN;
        }
        if (sign > 0 && open != as_usual) refine_grain(stats, prices, area.left, area.right);
        stats->open += (uint32_t)(sign * open);
        stats->unusual += (uint32_t)(sign * (open - as_usual));
        stats->cheaper += (uint32_t)(sign * cheaper);
        stats->uneven += (uint32_t)(sign * uneven);

        for (int32_t x = area.left; cheaper && x <= area.right; x++) {
            pf_price price = pf_is_dearer(usual, prices[x]) ? prices[x] : usual;
            stats->discount += (pf_cost)(sign * (int64_t)(usual - price));
            if (price < stats->cheapest) stats->cheapest = price;
        }
    }
    if (!stats->cheaper) stats->cheapest = usual;
}

/* Two rounds of Steele and others' SplitMix64, so that no pattern of edits cancels out. */
static uint64_t hash_of(uint64_t place, uint64_t value) {
    uint64_t hash = place;
    for (unsigned round = 0; round < 2; round++, hash += value) {
        hash = (hash ^ hash >> 30) * 0xBF58476D1CE4E5B9U;
        hash = (hash ^ hash >> 27) * 0x94D049BB133111EBU;
        hash ^= hash >> 31;
    }
    return hash - value;
}

static uint64_t checksum_of(const pf_terrain *terrain, pf_rect area) {
    uint64_t sum = 0;
    PF_EACH_POINT(at, area) {
        pf_cell cell = pf_cell_at(&terrain->shape, at);
        sum += hash_of(cell, (uint64_t)terrain->prices[cell] << 8 | terrain->moves[cell]);
    }
    return sum;
}

static pf_cost_stats tally_all(const pf_terrain *terrain, pf_price usual) {
    pf_cost_stats stats = {.usual = usual, .cheapest = usual, .grain = usual};
    tally(terrain, pf_bounds(&terrain->shape), 1, &stats);
    const pf_links *links = &terrain->map->links;
    for (uint32_t i = 0; pf_has_links(terrain) && i < links->count; i++)
        stats.grain = pf_gcd(stats.grain, links->items[i].price);
    return stats;
}

void pf_terrain_relink(pf_terrain *terrain, pf_cell from, pf_cell to, pf_price was, pf_price is) {
    uint64_t ends = (uint64_t)from << 32 | to;
    terrain->checksum += hash_of(ends, is) - hash_of(ends, was);
    terrain->cost_stats.grain = pf_gcd(terrain->cost_stats.grain, is);
}

/* A Boyer-Moore majority vote over a sample of the open cells. Without a majority, any price does.
 */
static pf_price usual_price(const pf_terrain *terrain) {
    pf_price leader = PF_PRICE_ONE;
    size_t lead = 0, stride = terrain->shape.cells / 4096 | 1;
    for (size_t cell = 0; cell < terrain->shape.cells; cell += stride) {
        pf_price price = terrain->prices[cell];
        if (price == PF_WALL) continue;
        if (lead == 0) leader = price;
        lead = price == leader ? lead + 1 : lead - 1;
    }
    return leader;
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
    compile(terrain, pf_bounds(&terrain->shape));
    terrain->cost_stats = tally_all(terrain, usual_price(terrain));
    return true;
}

pf_change pf_terrain_repair(pf_terrain *terrain, pf_rect edited) {
    PF_ASSERT(terrain->prices);
    pf_rect area = pf_terrain_affected(terrain, edited);
    tally(terrain, area, -1, &terrain->cost_stats);
    if (terrain->keeps_checksum) terrain->checksum -= checksum_of(terrain, area);
    pf_change change = compile(terrain, edited);
    if (terrain->keeps_checksum) terrain->checksum += checksum_of(terrain, area);
    tally(terrain, change.area, 1, &terrain->cost_stats);
    return change;
}

void pf_terrain_free(pf_terrain *terrain, pf_memory *memory) {
    pf_free(memory, terrain->own_prices.items);
    pf_free(memory, terrain->prices);
}

#ifdef PF_CHECKED
bool pf_terrain_is_valid(const pf_terrain *terrain) {
    pf_rect bounds = pf_bounds(&terrain->shape);
    PF_EACH_POINT(at, bounds) {
        pf_cell cell = pf_cell_at(&terrain->shape, at);
        unsigned around = 0;
        for (unsigned d = 0; d < PF_DIRECTIONS; d++)
            around |= (unsigned)!pf_is_wall(terrain, cell + terrain->shape.offsets[d]) << d;
        unsigned moves = moves_of(terrain, terrain->shape.lattice, terrain->rules.diagonal, at,
                                  pf_has_cuts(terrain) ? PF_NEAR_CUT : 0, around);
        if (terrain->prices[cell] != pf_unit_price(terrain, at) ||
            terrain->around[cell] != around || terrain->moves[cell] != moves)
            return false;
    }
    pf_cost_stats kept = terrain->cost_stats, fresh = tally_all(terrain, kept.usual);
    return kept.open == fresh.open && kept.unusual == fresh.unusual &&
           kept.cheaper == fresh.cheaper && kept.uneven == fresh.uneven &&
           kept.discount == fresh.discount && kept.cheapest <= fresh.cheapest &&
           fresh.grain % kept.grain == 0;
}
#endif
