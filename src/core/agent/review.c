#include "core/agent/review.h"

#include "core/graph/distance.h"
#include "core/graph/segment.h"
#include "core/query/reach.h"
#include "core/search/context.h"

/* Past these, looking closely would cost more than the search that it might save. */
enum { MOST_CELLS = 64, MOST_LINKS = 64, MOST_GOALS = 256 };

/* ---- Steps that closed or got dearer */

static pf_rect run_bounds(const pf_path *path, uint32_t run) {
    pf_point from = pf_waypoint_point(path->waypoints[run - 1]).at;
    pf_point to = pf_waypoint_point(path->waypoints[run]).at;
    /* On hexagons a straight line can stray a cell outside the box of its ends. */
    return pf_rect_grown(pf_rect_union(pf_rect_at(from), pf_rect_at(to)), path->smoothed);
}

/* The first run from `run` on that lies ahead and touches `area`, or 0. */
static uint32_t next_run_in(const pf_route *route, uint32_t run, pf_rect area) {
    const pf_path *path = route->path;
    for (; path && run < path->count; run++)
        if (pf_waypoint_index(path->waypoints[run]) > route->passed &&
            !pf_rect_empty(pf_rect_overlap(run_bounds(path, run), area)))
            return run;
    return 0;
}

bool pf_route_touches(const pf_route *route, pf_rect area) { return next_run_in(route, 1, area); }

static bool is_step_intact(pf_graph graph, const pf_path *path, pf_path_point from,
                           pf_path_point to) {
    const pf_terrain *terrain = graph.terrain;
    pf_cost planned = to.cost - from.cost;
    if (!path->smoothed) return pf_cost_between(graph, from.at, to.at, to.by_link) <= planned;
    double now = to.by_link
                     ? pf_cost_value(pf_cost_between(graph, from.at, to.at, true), terrain->one)
                     : pf_segment_cost(graph, from.at, to.at);
    return now <= pf_cost_value(planned, path->one) + 1e-5;
}

static bool is_intact(const pf_review *review, pf_rect area) {
    pf_route *route = review->route;
    uint32_t run = next_run_in(route, 1, area);
    if (!run) return true;
    bool intact = true;
    pf_context context;
    if (pf_context_open(&context, review->grid, review->query.exclusions) != PF_OK) return false;
    for (; run && intact; run = next_run_in(route, run + 1, area)) {
        uint32_t index = pf_waypoint_index(route->path->waypoints[run - 1]);
        uint32_t end = pf_waypoint_index(route->path->waypoints[run]);
        for (index = index > route->passed ? index : route->passed; index < end && intact; index++)
            intact = is_step_intact(context.graph, route->path, pf_route_point(route, index),
                                    pf_route_point(route, index + 1));
    }
    pf_context_close(&context);
    return intact;
}

/* ---- Steps that opened or got cheaper. Lengths are in straight steps, and never too long. */

static double open_length(const pf_review *review, pf_point from, pf_point to) {
    const pf_terrain *terrain = &review->grid->terrain;
    if (review->route->path && review->route->path->smoothed)
        return sqrt((double)pf_squared_distance(terrain->shape.lattice, from, to));
    return (double)pf_open_cost(pf_open_ground_at(terrain, 1), from, to) /
           (double)pf_even_cost(terrain, 1, PF_E);
}

/* A way that takes links still has to walk to the first of them, and from the last. */
static double least_length(const pf_review *review, pf_point from, pf_point to) {
    const pf_terrain *terrain = &review->grid->terrain;
    double direct = open_length(review, from, to), before = direct, after = direct;
    if (!pf_has_links(terrain)) return direct;
    const pf_links *links = &terrain->map->links;
    if (links->live > MOST_LINKS) return 0;
    for (const pf_link *link = links->items; link < links->items + links->count; link++) {
        if (link->price == PF_WALL) continue;
        pf_point entry = pf_point_of(&terrain->shape, link->ends[PF_LINK_FROM]);
        pf_point exit = pf_point_of(&terrain->shape, link->ends[PF_LINK_TO]);
        before = fmin(before, open_length(review, from, entry));
        after = fmin(after, open_length(review, exit, to));
    }
    return fmin(direct, before + after);
}

/* How many rows or columns from a goal the way may end. */
static int32_t goal_radius(const pf_review *review) {
    if (review->query.within < 0) return 0;
    return (int32_t)fmin(review->query.within, PF_MAX_SIDE) + pf_unit_size(&review->grid->terrain) -
           1;
}

static double least_length_via(const pf_review *review, pf_point via) {
    const pf_path *path = review->route->path;
    pf_points goals = review->query.goals;
    double there = least_length(review, review->query.start, via), onward = INFINITY;
    /* Any cell may turn out to be a closer stand-in. */
    if ((path && path->partial) || goals.count > MOST_GOALS) return there;
    for (size_t i = 0; i < goals.count; i++)
        onward = fmin(onward, least_length(review, via, goals.items[i]));
    return there + fmax(0, onward - 2.0 * goal_radius(review));
}

/* Could a way of this length be of use? It pays the usual price, but for each cheaper cell once. */
static bool is_short_enough(const pf_review *review, double length) {
    const pf_cost_stats *cost_stats = &review->grid->terrain.cost_stats;
    double least = fmax(length * cost_stats->cheapest,
                        length * cost_stats->usual - 2.0 * (double)cost_stats->discount) /
                   PF_PRICE_ONE;
    const pf_path *path = review->route->path;
    if (!path || path->partial) return least <= review->query.max_cost + 1e-6;
    return least < pf_cost_value(review->remaining, path->one) - 1e-5;
}

/* False only where that is known without a search. */
static bool may_reach(const pf_review *review, pf_point to) {
    bool reachable = true;
    return !pf_is_two_way(&review->grid->terrain) ||
           pf_is_reachable(review->grid, review->query.start, to, &reachable) != PF_OK || reachable;
}

static bool may_reach_a_goal(const pf_review *review) {
    const pf_query *query = &review->query;
    if (query->within >= 0 || query->closest) return true;
    for (size_t i = 0; i < query->goals.count; i++)
        if (may_reach(review, query->goals.items[i])) return true;
    return false;
}

static bool may_gain(const pf_review *review, pf_rect area) {
    area = pf_rect_overlap(area, pf_bounds(&review->grid->terrain.shape));
    if (!is_short_enough(review, least_length_via(review, review->query.start))) return false;

    /* No cell is more than half the area's width and height from its middle, there and back. */
    pf_point middle = {(area.left + area.right) / 2, (area.top + area.bottom) / 2};
    int32_t spread = area.right - area.left + area.bottom - area.top + 2;
    if (!is_short_enough(review, least_length_via(review, middle) - spread)) return false;
    if (pf_rect_area(area) > MOST_CELLS) return true;

    for (pf_point at = {area.left, area.top}; at.y <= area.bottom; at.y++)
        for (at.x = area.left; at.x <= area.right; at.x++)
            if (is_short_enough(review, least_length_via(review, at)) && may_reach(review, at))
                return true;
    return false;
}

pf_verdict pf_review_opening(const pf_review *review, pf_rect area) {
    if (!may_gain(review, area)) return PF_SOUND;
    if (review->route->path) return PF_BEATABLE;
    return may_reach_a_goal(review) ? PF_BROKEN : PF_SOUND;
}

/* ---- The journals */

static bool is_near_a_goal(const pf_review *review, pf_rect area) {
    pf_rect near = pf_rect_grown(area, goal_radius(review) + 1);
    for (size_t i = 0; i < review->query.goals.count; i++)
        if (pf_rect_has(near, review->query.goals.items[i])) return true;
    return false;
}

static bool has_sight_changed(const pf_review *review) {
    pf_grid *sight = review->query.sight;
    if (!sight) return false;
    if (pf_grid_update(sight) != PF_OK) return true;
    uint64_t version = review->route->sight_version;
    review->route->sight_version = sight->journal.version;
    if (!pf_journal_reaches(&sight->journal, version)) return true;
    for (; version < sight->journal.version; version++)
        if (is_near_a_goal(review, pf_journal_at(&sight->journal, version).area)) return true;
    return false;
}

pf_verdict pf_review_edits(const pf_review *review) {
    const pf_journal *journal = &review->grid->journal;
    uint64_t version = review->route->version;
    review->route->version = journal->version;
    if (has_sight_changed(review) || !pf_journal_reaches(journal, version)) return PF_BROKEN;

    pf_verdict verdict = PF_SOUND;
    for (; version < journal->version && verdict != PF_BROKEN; version++) {
        pf_change change = pf_journal_at(journal, version);
        if (change.worse && !is_intact(review, change.area)) return PF_BROKEN;
        if (change.better && verdict == PF_SOUND) verdict = pf_review_opening(review, change.area);
    }
    return verdict;
}
