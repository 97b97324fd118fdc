#include "core/search/heuristic.h"

enum { MOST_LINKS_CHAINED = 32 };

void pf_heuristic_merge(pf_heuristic *heuristic, pf_goal_box box) {
    pf_goal_box *host = heuristic->boxes;
    size_t least = SIZE_MAX;
    for (pf_goal_box *each = host; each < heuristic->boxes + PF_MAX_GOAL_BOXES; each++) {
        size_t growth =
            pf_rect_area(pf_rect_union(each->area, box.area)) - pf_rect_area(each->area);
        if (growth < least) least = growth, host = each;
    }
    *host = (pf_goal_box){pf_rect_union(host->area, box.area), pf_min_cost(host->rest, box.rest)};
}

/* A few cheap cells would drag the price of every move down to theirs. Where it gives a higher
 * bound, this keeps the usual price instead, and returns all that those cells could save. */
static pf_cost choose_price(pf_heuristic *heuristic, const pf_terrain *terrain, pf_point start) {
    const pf_cost_stats *stats = &terrain->cost_stats;
    if (!stats->cheaper || stats->discount > 64 * (pf_cost)stats->usual) return 0;
    pf_cost discount =
        stats->discount * pf_even_cost(terrain, 1, pf_is_four_way(terrain) ? PF_E : PF_SE);
    pf_cost by_cheapest = pf_open_bound(heuristic, start);
    heuristic->ground = pf_open_ground_at(terrain, stats->usual);
    if (pf_open_bound(heuristic, start) > by_cheapest + discount) return discount;
    heuristic->ground = pf_open_ground_at(terrain, stats->cheapest);
    return 0;
}

typedef struct {
    pf_point from, to;
    pf_cost cost, rest; /* of the link; of the way on from its far end, at least */
} shortcut;

static bool read_shortcut(const pf_heuristic *heuristic, const pf_terrain *terrain, uint32_t index,
                          shortcut *out) {
    const pf_link *link = &terrain->map->links.items[index];
    pf_price price = pf_fare_price(terrain, link->fare);
    if (price == PF_WALL || pf_is_wall(terrain, link->ends[PF_LINK_TO])) return false;
    out->from = pf_point_of(&terrain->shape, link->ends[PF_LINK_FROM]);
    out->to = pf_point_of(&terrain->shape, link->ends[PF_LINK_TO]);
    out->cost = pf_link_cost(terrain, price);
    out->rest = pf_open_bound(heuristic, out->to);
    return true;
}

/* Dijkstra's method over the links, back from the goals. Those that save nothing get no box. */
static void chain_links(pf_heuristic *heuristic, const pf_terrain *terrain) {
    shortcut left[MOST_LINKS_CHAINED + 1];
    unsigned count = 0;
    for (uint32_t i = 0; i < terrain->map->links.count; i++)
        count += read_shortcut(heuristic, terrain, i, &left[count]);
    while (count) {
        shortcut *best = left;
        for (shortcut *each = left; each < left + count; each++)
            if (each->cost + each->rest < best->cost + best->rest) best = each;
        pf_goal_box box = {pf_rect_at(best->from), best->cost + best->rest};
        bool saves = box.rest < pf_open_bound(heuristic, best->from);
        *best = left[--count];
        if (!saves) continue;
        pf_heuristic_add(heuristic, box);
        for (shortcut *each = left; each < left + count; each++)
            each->rest = pf_min_cost(each->rest, pf_cost_by_box(heuristic, box, each->to));
    }
}

/* One box for all the links: any way through them costs at least the walk to their bounds, one
 * link, and the walk from its far end. For a goal nearby, reading them would cost more than it
 * saves. */
static void merge_links(pf_heuristic *heuristic, const pf_terrain *terrain, pf_point start) {
    uint32_t count = terrain->map->links.count;
    pf_cost steps = pf_open_bound(heuristic, start) / heuristic->ground.straight;
    pf_goal_box merged = {pf_bounds(&terrain->shape), 0};
    if (steps * steps * 8 > count) {
        merged = (pf_goal_box){PF_EMPTY_RECT, PF_NO_COST};
        shortcut link;
        for (uint32_t i = 0; i < count; i++)
            if (read_shortcut(heuristic, terrain, i, &link))
                merged = (pf_goal_box){pf_rect_union(merged.area, pf_rect_at(link.from)),
                                       pf_min_cost(merged.rest, link.cost + link.rest)};
    }
    if (!pf_rect_empty(merged.area)) pf_heuristic_add(heuristic, merged);
}

void pf_heuristic_finish(pf_heuristic *heuristic, const pf_terrain *terrain, pf_point start,
                         bool consistent) {
    PF_ASSERT(heuristic->count > 0);
    pf_cost discount = consistent ? 0 : choose_price(heuristic, terrain, start);
    if (pf_has_links(terrain)) {
        if (terrain->map->links.live <= MOST_LINKS_CHAINED)
            chain_links(heuristic, terrain);
        else
            merge_links(heuristic, terrain, start);
    }
    heuristic->discount = discount;
}
