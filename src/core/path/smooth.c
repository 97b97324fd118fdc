#include "core/path/smooth.h"

#include <math.h>

#include "core/graph/segment.h"

typedef struct {
    pf_point at;
    bool by_link;
    double cost; /* of the segment that leads here */
} waypoint;

static bool costs_no_more(double shortcut, double detour) {
    return shortcut <= detour * (1 + 1e-12);
}

/* A link, and a step that has been blocked since the path was found, keep the cost they had. */
static void measure(pf_graph graph, const pf_path *path, waypoint *points) {
    pf_path_point last = {0};
    for (uint32_t i = 0, run = 0; i < pf_path_length(path); i++) {
        pf_path_point point = pf_path_get(path, i, &run);
        double cost =
            i == 0 || point.by_link ? INFINITY : pf_segment_cost(graph, last.at, point.at);
        if (isinf(cost)) cost = pf_cost_value(point.cost - last.cost, path->one);
        points[i] = (waypoint){point.at, point.by_link, cost};
        last = point;
    }
}

/* Makes `*shortcut` the straight way to points[to], if that is as good as the way by the others. */
static bool try_shortcut(pf_graph graph, pf_point from, const waypoint *points, size_t to,
                         waypoint *shortcut) {
    double detour = 0;
    for (size_t i = 0; i <= to; i++) {
        if (points[i].by_link) return false;
        detour += points[i].cost;
    }
    double cost = pf_segment_cost(graph, from, points[to].at);
    if (!costs_no_more(cost, detour)) return false;
    *shortcut = (waypoint){points[to].at, false, cost};
    return true;
}

/* Finds a far point among those ahead to go straight to, and returns how many that passes. Trying
 * every one would take quadratic time, so it doubles its reach and then halves the gap. */
static size_t pull_straight(pf_graph graph, pf_point from, const waypoint *ahead, size_t count,
                            waypoint *reached) {
    *reached = ahead[0];
    size_t good = 0, bad = count;
    while (bad - good > 1) {
        size_t doubled = 2 * good + 1 < count ? 2 * good + 1 : count - 1;
        size_t next = bad == count ? doubled : (good + bad) / 2;
        *(try_shortcut(graph, from, ahead, next, reached) ? &good : &bad) = next;
    }
    return good + 1;
}

/* Works in place, and returns how many points are left. */
static size_t drop_points(pf_graph graph, waypoint *points, size_t count) {
    size_t kept = 1;
    for (size_t next = 1; next < count; kept++) {
        waypoint reached;
        next += pull_straight(graph, points[kept - 1].at, points + next, count - next, &reached);
        points[kept] = reached;

        /* A farther point can be in sight where a nearer one was not. */
        while (kept >= 2 &&
               try_shortcut(graph, points[kept - 2].at, &points[kept - 1], 1, &reached))
            points[--kept] = reached;
    }
    return kept;
}

/* True lengths are irrational, so costs are kept as finely as their sum leaves room for. */
static pf_cost finest_unit(const waypoint *points, size_t count) {
    double total = 1;
    for (size_t i = 0; i < count; i++) total += points[i].cost;
    pf_cost one = (pf_cost)PF_PRICE_ONE << 32;
    while (total * (double)one > 0x1p62) one /= 2;
    return one;
}

static bool write_path(const pf_path *original, const waypoint *points, size_t count,
                       pf_path_buffer *out) {
    pf_cost one = finest_unit(points, count), cost = 0;
    if (!pf_path_begin(out, count, points[0].at, one, original->unit_size)) return false;
    for (size_t i = 1; i < count; i++) {
        cost += (pf_cost)(points[i].cost * (double)one + 0.5);
        pf_path_add_run(out->path, (pf_path_point){points[i].at, cost, points[i].by_link}, 1);
    }
    if (!pf_path_finish(out, pf_path_exclusions(original))) return false;
    out->path->partial = original->partial;
    out->path->smoothed = true;
    return true;
}

pf_status pf_smooth(pf_graph graph, pf_memory *memory, const pf_path *path, pf_path_buffer *out) {
    PF_ASSERT(out->path != path);
    size_t count = pf_path_length(path);
    waypoint *points = pf_allocate(memory, count * sizeof *points);
    if (!points) return PF_NO_MEMORY;
    measure(graph, path, points);
    bool written = write_path(path, points, drop_points(graph, points, count), out);
    pf_free(memory, points);
    return written ? PF_OK : PF_NO_MEMORY;
}
