#include "core/search/heuristic.h"

enum {
    MOST_LINKS_CHAINED = 32,
    MOST_DISCOUNT_STEPS = 64,
    SHORT_WAY = 32, /* steps: a shorter search is over before cheap areas would pay */
};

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

/* The least of pf_cost_by_box over an area. */
static pf_cost least_by_box(const pf_heuristic *heuristic, pf_goal_box box, pf_rect area) {
    pf_point nearest = pf_rect_nearest(area, (pf_point){box.area.left, box.area.top});
    pf_cost walk = pf_cost_by_box(heuristic, box, nearest) - box.rest;
    /* Rows of hexagons are staggered, so the cell beside that one may be a step nearer. */
    bool is_staggered = heuristic->ground.lattice != PF_SQUARE && pf_rect_area(area) > 1;
    return box.rest + walk - (is_staggered && walk ? heuristic->ground.straight : 0);
}

pf_cost pf_least_by_boxes(const pf_heuristic *heuristic, pf_rect area) {
    pf_cost least = PF_NO_COST;
    for (unsigned i = 0; i < heuristic->count; i++)
        least = pf_min_cost(least, least_by_box(heuristic, heuristic->boxes[i], area));
    return least;
}

/* A few cheap cells would drag the price of every move down to theirs. Where it gives a higher
 * bound, this keeps the usual price instead, and returns all that those cells could save. */
static pf_cost choose_price(pf_heuristic *heuristic, const pf_terrain *terrain, pf_point start) {
    const pf_cost_stats *stats = &terrain->cost_stats;
    if (!stats->cheaper || stats->discount > MOST_DISCOUNT_STEPS * (pf_cost)stats->usual) return 0;
    pf_cost discount =
        stats->discount * pf_even_cost(terrain, 1, pf_is_four_way(terrain) ? PF_E : PF_SE);
    pf_cost by_cheapest = pf_open_bound(heuristic, start);
    heuristic->ground = pf_open_ground_at(terrain, stats->usual);
    if (pf_open_bound(heuristic, start) > by_cheapest + discount) return discount;
    heuristic->ground = pf_open_ground_at(terrain, stats->cheapest);
    return 0;
}

/* ---- Shortcuts: links, and cheap areas, which count as free to cross */

typedef struct {
    pf_rect from, to;
    pf_cost cost, rest; /* of the shortcut; of the way on from its far end, at least */
} shortcut;

typedef struct {
    unsigned count;
    shortcut items[MOST_LINKS_CHAINED + 1 + PF_MOST_CHEAP_AREAS];
} shortcut_list;

/* False for a link that cannot be used, or that costs as much as walking would. */
static bool read_link(const pf_heuristic *heuristic, const pf_terrain *terrain, uint32_t index,
                      shortcut *out) {
    const pf_link *link = &terrain->map->links.items[index];
    pf_price price = pf_fare_price(terrain, link->fare);
    if (price == PF_WALL || pf_is_wall(terrain, link->ends[PF_LINK_TO])) return false;
    pf_point from = pf_point_of(&terrain->shape, link->ends[PF_LINK_FROM]);
    pf_point to = pf_point_of(&terrain->shape, link->ends[PF_LINK_TO]);
    *out = (shortcut){pf_rect_at(from), pf_rect_at(to), pf_link_cost(terrain, price), 0};
    return out->cost < pf_open_cost(heuristic->ground, from, to);
}

/* False if there are too many to chain. `merged` then stands for them all: any way through them
 * costs at least the walk to their bounds, one link, and the walk from its far end. */
static bool list_links(shortcut_list *list, const pf_heuristic *heuristic,
                       const pf_terrain *terrain, pf_point start, pf_goal_box *merged) {
    pf_cost direct = pf_least_by_boxes(heuristic, pf_rect_at(start));
    *merged = (pf_goal_box){PF_EMPTY_RECT, PF_NO_COST};
    uint32_t saving = 0;
    for (uint32_t i = 0; pf_has_links(terrain) && i < terrain->map->links.count; i++) {
        shortcut *link = &list->items[list->count];
        if (!read_link(heuristic, terrain, i, link)) continue;
        link->rest = pf_least_by_boxes(heuristic, link->to);
        *merged = (pf_goal_box){pf_rect_union(merged->area, link->from),
                                pf_min_cost(merged->rest, link->cost + link->rest)};
        list->count += ++saving <= MOST_LINKS_CHAINED;
        /* Once the box says next to nothing, the landmarks will do without it. */
        if (saving > MOST_LINKS_CHAINED && heuristic->alt.table &&
            pf_cost_by_box(heuristic, *merged, start) < direct / 8) {
            *merged = (pf_goal_box){pf_bounds(&terrain->shape), 0};
            break;
        }
    }
    return saving <= MOST_LINKS_CHAINED;
}

/* Dijkstra's method over the shortcuts, back from the goals. Links that save nothing get no box.
 * Shortcuts that leave more than `far_away` to pay share one box, as large as the map. */
static void chain(pf_heuristic *heuristic, const pf_terrain *terrain, shortcut_list *list,
                  pf_cost far_away) {
    shortcut *left = list->items;
    while (list->count) {
        shortcut *best = left;
        for (shortcut *each = left; each < left + list->count; each++)
            if (each->cost + each->rest < best->cost + best->rest) best = each;
        pf_goal_box box = {best->from, best->cost + best->rest};
        if (box.rest > far_away) {
            pf_heuristic_add(heuristic, (pf_goal_box){pf_bounds(&terrain->shape), box.rest});
            return;
        }
        bool saves =
            pf_rect_area(box.area) > 1 || box.rest < pf_least_by_boxes(heuristic, box.area);
        *best = left[--list->count];
        if (!saves) continue;
        pf_heuristic_add(heuristic, box);
        for (shortcut *each = left; each < left + list->count; each++)
            each->rest = pf_min_cost(each->rest, least_by_box(heuristic, box, each->to));
    }
}

/* For a goal nearby, reading many links would cost more than it saves. */
static bool does_reading_links_pay(const pf_heuristic *heuristic, const pf_terrain *terrain,
                                   pf_point start) {
    const pf_links *links = &terrain->map->links;
    if (!pf_has_links(terrain) || links->live <= MOST_LINKS_CHAINED) return true;
    pf_cost steps = pf_open_bound(heuristic, start) / heuristic->ground.straight;
    return steps * steps * 8 > links->count;
}

/* `cheap` may be NULL. */
static void add_shortcuts(pf_heuristic *heuristic, const pf_terrain *terrain, pf_point start,
                          const pf_cheap_areas *cheap) {
    shortcut_list list;
    list.count = 0;
    pf_goal_box merged = {pf_bounds(&terrain->shape), 0};
    if (!does_reading_links_pay(heuristic, terrain, start) ||
        !list_links(&list, heuristic, terrain, start, &merged)) {
        /* A way may also go from a link through a cheap area. */
        pf_heuristic_add(heuristic, cheap ? (pf_goal_box){pf_bounds(&terrain->shape), 0} : merged);
        return;
    }
    for (unsigned i = 0; cheap && i < cheap->count; i++)
        list.items[list.count++] = (shortcut){cheap->areas[i], cheap->areas[i], 0,
                                              pf_least_by_boxes(heuristic, cheap->areas[i])};
    pf_cost direct = cheap ? pf_least_by_boxes(heuristic, pf_rect_at(start)) : PF_NO_COST;
    chain(heuristic, terrain, &list, pf_saturated_sum(direct, direct));
}

/* Every move costs the cheapest price, and outside the cheap areas the rest of the usual price too.
 * Links do not pay the first part, so with links it is 0. */
static void aim_by_cheap_areas(pf_heuristic *heuristic, const pf_terrain *terrain, pf_point start,
                               const pf_cheap_areas *cheap) {
    pf_price base = pf_has_links(terrain) ? 0 : terrain->cost_stats.cheapest;
    heuristic->base = pf_open_ground_at(terrain, base);
    heuristic->ground = pf_open_ground_at(terrain, terrain->cost_stats.usual - base);
    heuristic->goals = PF_EMPTY_RECT;
    for (unsigned i = 0; i < heuristic->count; i++)
        heuristic->goals = pf_rect_union(heuristic->goals, heuristic->boxes[i].area);
    add_shortcuts(heuristic, terrain, start, cheap);
}

bool pf_wants_cheap_areas(const pf_heuristic *heuristic, const pf_terrain *terrain,
                          pf_point start) {
    const pf_cost_stats *stats = &terrain->cost_stats;
    return stats->cheaper && stats->cheaper < stats->open / 8 && !heuristic->alt.table &&
           pf_open_bound(heuristic, start) > SHORT_WAY * heuristic->ground.straight;
}

void pf_heuristic_finish(pf_heuristic *heuristic, const pf_terrain *terrain, pf_point start,
                         bool consistent) {
    PF_ASSERT(heuristic->count > 0);
    pf_cost discount = consistent ? 0 : choose_price(heuristic, terrain, start);
    if (pf_has_links(terrain)) add_shortcuts(heuristic, terrain, start, NULL);
    heuristic->discount = discount;
}

void pf_heuristic_finish_with(pf_heuristic *heuristic, const pf_terrain *terrain, pf_point start,
                              const pf_cheap_areas *cheap) {
    pf_heuristic other = *heuristic;
    pf_heuristic_finish(heuristic, terrain, start, false);
    if (!cheap->count) return;
    aim_by_cheap_areas(&other, terrain, start, cheap);
    /* More boxes make every node dearer, so they have to say clearly more. */
    if (pf_open_bound(&other, start) / 17 * 16 > pf_open_bound(heuristic, start))
        *heuristic = other;
}
