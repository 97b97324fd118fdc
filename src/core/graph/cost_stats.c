#include "core/graph/cost_stats.h"

#include "core/graph/borders.h"

static void refine_grain(pf_cost_stats *stats, const pf_price *prices, int32_t left,
                         int32_t right) {
    for (int32_t x = left; x <= right; x++)
        if (PF_RARELY(prices[x] % stats->grain)) stats->grain = pf_gcd(stats->grain, prices[x]);
}

static void tally_discount(pf_cost_stats *stats, pf_price price, int sign) {
    stats->discount += (pf_cost)(sign * (int64_t)(stats->usual - price));
    if (price < stats->cheapest) stats->cheapest = price;
}

/* A path leaves a cell once, so only its cheapest toll counts toward the discount. */
static void tally_tolls(pf_cost_stats *stats, const pf_cell_tolls *tolls, int sign) {
    pf_price least = stats->usual;
    for (unsigned d = 0; d < PF_DIRECTIONS; d++)
        if (pf_is_dearer(least, tolls->prices[d])) least = tolls->prices[d];
    if (sign > 0) refine_grain(stats, tolls->prices, 0, PF_DIRECTIONS - 1);
    stats->unusual += (uint32_t)sign;
    stats->cheaper += least < stats->usual ? (uint32_t)sign : 0;
    tally_discount(stats, least, sign);
}

/* A query that avoids cells can come to pay for an edge that no toll shows. */
static void refine_grain_by_edges(pf_cost_stats *stats, const pf_terrain *terrain, pf_rect area) {
    PF_EACH_POINT(at, area) {
        if (!(terrain->map->flags[pf_cell_at(&terrain->shape, at)] & PF_EDGED)) continue;
        for (unsigned d = PF_E; d < PF_W; d++) {
            pf_tile tile = pf_map_edge(terrain->map, at, d);
            if (tile != PF_NO_TILE)
                stats->grain = pf_gcd(stats->grain, pf_tile_price(terrain, tile));
        }
    }
}

static void tally_costs(const pf_terrain *terrain, pf_rect area, int sign, pf_cost_stats *stats) {
    pf_price usual = stats->usual;
    for (int32_t y = area.top; y <= area.bottom; y++) {
        pf_cell row = pf_cell_at(&terrain->shape, (pf_point){0, y});
        const pf_price *prices = &terrain->prices[row];
        const uint8_t *flags = &terrain->flags[row];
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

        for (int32_t x = area.left; cheaper && x <= area.right; x++)
            tally_discount(stats, pf_is_dearer(usual, prices[x]) ? prices[x] : usual, sign);
        for (int32_t x = area.left; pf_has_tolls(terrain) && x <= area.right; x++)
            if (terrain->tolls.directions[row + (uint32_t)x])
                tally_tolls(stats, pf_tolls_at(&terrain->tolls, row + (uint32_t)x), sign);
    }
    if (sign > 0 && pf_do_tolls_vary(terrain)) refine_grain_by_edges(stats, terrain, area);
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
        uint64_t hash = hash_of(cell, (uint64_t)terrain->prices[cell] << 8 | terrain->moves[cell]);
        bool has_tolls = pf_has_tolls(terrain) && terrain->tolls.directions[cell];
        for (unsigned d = 0; has_tolls && d < PF_DIRECTIONS; d++)
            hash = hash_of(hash, pf_tolls_at(&terrain->tolls, cell)->prices[d]);
        sum += hash;
    }
    return sum;
}

void pf_tally(pf_terrain *terrain, pf_rect area, int sign) {
    tally_costs(terrain, area, sign, &terrain->cost_stats);
    if (terrain->keeps_checksum) terrain->checksum += (uint64_t)sign * checksum_of(terrain, area);
}

void pf_tally_link(pf_terrain *terrain, pf_cell from, pf_cell to, pf_price was, pf_price is) {
    uint64_t ends = (uint64_t)from << 32 | to;
    terrain->checksum += hash_of(ends, is) - hash_of(ends, was);
    terrain->cost_stats.grain = pf_gcd(terrain->cost_stats.grain, is);
}

pf_cost_stats pf_count_costs_with(const pf_terrain *terrain, pf_price usual) {
    pf_cost_stats stats = {.usual = usual, .cheapest = usual, .grain = usual};
    tally_costs(terrain, pf_bounds(&terrain->shape), 1, &stats);
    const pf_links *links = &terrain->map->links;
    for (uint32_t i = 0; pf_has_links(terrain) && i < links->count; i++)
        stats.grain = pf_gcd(stats.grain, pf_fare_price(terrain, links->items[i].fare));
    return stats;
}

/* The usual price is a Boyer-Moore majority vote over a sample of the open cells. Without a
 * majority, any price does. */
pf_cost_stats pf_count_costs(const pf_terrain *terrain) {
    pf_price leader = PF_PRICE_ONE;
    size_t lead = 0, stride = terrain->shape.cells / 4096 | 1;
    for (size_t cell = 0; cell < terrain->shape.cells; cell += stride) {
        pf_price price = terrain->prices[cell];
        if (price == PF_WALL) continue;
        if (lead == 0) leader = price;
        lead = price == leader ? lead + 1 : lead - 1;
    }
    return pf_count_costs_with(terrain, leader);
}

#ifdef PF_CHECKED
bool pf_are_cost_stats_valid(const pf_terrain *terrain) {
    pf_cost_stats kept = terrain->cost_stats, fresh = pf_count_costs_with(terrain, kept.usual);
    return kept.open == fresh.open && kept.unusual == fresh.unusual &&
           kept.cheaper == fresh.cheaper && kept.uneven == fresh.uneven &&
           kept.discount == fresh.discount && kept.cheapest <= fresh.cheapest &&
           fresh.grain % kept.grain == 0;
}
#endif
