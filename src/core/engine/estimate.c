#include "core/engine/estimate.h"

enum { MOST_LINKS_CHAINED = 32 };

static void set_price(pf_estimate *estimate, const pf_terrain *terrain, pf_price price) {
    estimate->straight = (pf_cost)price * terrain->lengths[0];
    estimate->extra = (pf_cost)price * (terrain->lengths[1] - terrain->lengths[0]);
}

void pf_estimate_begin(pf_estimate *estimate, const pf_terrain *terrain) {
    estimate->lattice = terrain->shape.lattice;
    estimate->discount = 0;
    estimate->count = 0;
    estimate->guide.table = NULL;
    set_price(estimate, terrain, terrain->census.cheapest);
}

/* Beacons beyond the most are merged into the one that grows least by it. */
void pf_estimate_add(pf_estimate *estimate, pf_beacon beacon) {
    if (estimate->count < PF_MAX_BEACONS) {
        estimate->beacons[estimate->count++] = beacon;
        return;
    }
    pf_beacon *host = estimate->beacons;
    size_t least = SIZE_MAX;
    for (pf_beacon *each = host; each < estimate->beacons + PF_MAX_BEACONS; each++) {
        size_t growth =
            pf_rect_area(pf_rect_union(each->area, beacon.area)) - pf_rect_area(each->area);
        if (growth < least) least = growth, host = each;
    }
    *host =
        (pf_beacon){pf_rect_union(host->area, beacon.area), pf_min_cost(host->rest, beacon.rest)};
}

/* A few cheap cells would drag the price of every step down to theirs. Where it gives more, keep
 * the usual price instead, and take off all that those cells could save. */
static pf_cost choose_price(pf_estimate *estimate, const pf_terrain *terrain, pf_point start) {
    const pf_census *census = &terrain->census;
    if (!census->cheaper || census->discount > 64 * (pf_cost)census->usual) return 0;
    unsigned longest = terrain->rules.diagonal != PF_NO_DIAGONALS;
    pf_cost discount = census->discount * terrain->lengths[longest];
    pf_cost by_cheapest = pf_open_bound(estimate, start);
    set_price(estimate, terrain, census->usual);
    if (pf_open_bound(estimate, start) > by_cheapest + discount) return discount;
    set_price(estimate, terrain, census->cheapest);
    return 0;
}

typedef struct {
    pf_point from, to;
    pf_cost cost, rest; /* of the link; of the way on from its far end, at least */
} shortcut;

static bool read_shortcut(const pf_estimate *estimate, const pf_terrain *terrain, uint32_t index,
                          shortcut *out) {
    const pf_link *link = &terrain->map->links.items[index];
    if (link->price == PF_WALL || terrain->prices[link->ends[PF_LINK_TO]] == PF_WALL) return false;
    out->from = pf_point_of(&terrain->shape, link->ends[PF_LINK_FROM]);
    out->to = pf_point_of(&terrain->shape, link->ends[PF_LINK_TO]);
    out->cost = (pf_cost)link->price * terrain->lengths[0];
    out->rest = pf_open_bound(estimate, out->to);
    return true;
}

/* Dijkstra's method over the links, back from the goals. Those that save nothing get no beacon. */
static void chain_links(pf_estimate *estimate, const pf_terrain *terrain) {
    shortcut left[MOST_LINKS_CHAINED + 1];
    unsigned count = 0;
    for (uint32_t i = 0; i < terrain->map->links.count; i++)
        count += read_shortcut(estimate, terrain, i, &left[count]);
    while (count) {
        shortcut *best = left;
        for (shortcut *each = left; each < left + count; each++)
            if (each->cost + each->rest < best->cost + best->rest) best = each;
        pf_beacon beacon = {pf_rect_at(best->from), best->cost + best->rest};
        bool saves = beacon.rest < pf_open_bound(estimate, best->from);
        *best = left[--count];
        if (!saves) continue;
        pf_estimate_add(estimate, beacon);
        for (shortcut *each = left; each < left + count; each++)
            each->rest = pf_min_cost(each->rest, pf_cost_by_beacon(estimate, beacon, each->to));
    }
}

/* Any way through links costs at least the walk to where links are, the last link, and the walk
 * from its far end. For a goal nearby, reading the links would cost more than it saves. */
static void merge_links(pf_estimate *estimate, const pf_terrain *terrain, pf_point start) {
    uint32_t count = terrain->map->links.count;
    pf_cost steps = pf_open_bound(estimate, start) / estimate->straight;
    pf_beacon merged = {pf_bounds(&terrain->shape), 0};
    if (steps * steps * 8 > count) {
        merged = (pf_beacon){PF_EMPTY_RECT, PF_NO_COST};
        shortcut link;
        for (uint32_t i = 0; i < count; i++)
            if (read_shortcut(estimate, terrain, i, &link))
                merged = (pf_beacon){pf_rect_union(merged.area, pf_rect_at(link.from)),
                                     pf_min_cost(merged.rest, link.cost + link.rest)};
    }
    if (!pf_rect_empty(merged.area)) pf_estimate_add(estimate, merged);
}

void pf_estimate_finish(pf_estimate *estimate, const pf_terrain *terrain, pf_point start,
                        bool may_discount) {
    pf_cost discount = may_discount ? choose_price(estimate, terrain, start) : 0;
    if (pf_has_links(terrain)) {
        if (terrain->map->links.live <= MOST_LINKS_CHAINED)
            chain_links(estimate, terrain);
        else
            merge_links(estimate, terrain, start);
    }
    estimate->discount = discount;
}
