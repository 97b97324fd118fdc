#include "core/path/smooth.h"

#include <math.h>

/* A link, and a step that has been blocked since the path was found, keep the cost they had. */
bool pf_list_vertices(pf_graph graph, pf_memory *memory, pf_stretch stretch,
                      pf_vertices *vertices) {
    if (!PF_RESERVE(memory, *vertices, (size_t)(stretch.last - stretch.first) + 2)) return false;
    uint32_t run = 0;
    pf_path_point last = pf_path_get(stretch.path, stretch.first, &run);
    pf_vertex *vertex = vertices->items;
    *vertex = (pf_vertex){last.at, stretch.offset, stretch.first, false, 0};
    bool centred = stretch.offset.x == 0 && stretch.offset.y == 0;
    for (uint32_t i = stretch.first + centred; i <= stretch.last; i++, vertex++) {
        pf_path_point point = pf_path_get(stretch.path, i, &run);
        vertex[1] = (pf_vertex){point.at, {0, 0}, i, point.by_link && i > stretch.first, INFINITY};
        if (!vertex[1].by_link)
            vertex[1].cost = pf_cost_along(graph, pf_segment_of(vertex, vertex + 1));
        if (isinf(vertex[1].cost))
            vertex[1].cost = pf_cost_value(point.cost - last.cost, stretch.path->one);
        last = point;
    }
    vertices->count = (size_t)(vertex - vertices->items) + 1;
    return true;
}

/* A vertex that is kept, with the cost from the one kept before it. */
typedef struct {
    const pf_vertex *vertex;
    double cost;
} kept_bend;

/* Makes `*shortcut` the line from `from` to `to`, if that is clear and costs no more than `detour`.
 */
static bool try_shortcut(pf_graph graph, double clearance, const pf_vertex *from,
                         const pf_vertex *to, double detour, kept_bend *shortcut) {
    double cost = pf_cost_along(graph, pf_segment_of(from, to));
    if (cost > detour * (1 + 1e-12) || !pf_keeps_clear(graph, from, to, clearance)) return false;
    *shortcut = (kept_bend){to, cost};
    return true;
}

/* Finds a far vertex, up to `last`, to go straight to. Trying each would take quadratic time, so
 * this doubles its reach and then halves the gap. */
static kept_bend pull_straight(pf_graph graph, double clearance, const pf_vertex *from,
                               const pf_vertex *last) {
    kept_bend reached = {from + 1, from[1].cost};
    ptrdiff_t count = last - from, good = 1, bad = count + 1;
    while (bad - good > 1) {
        ptrdiff_t next = bad <= count ? (good + bad) / 2 : 2 * good < count ? 2 * good : count;
        double detour = 0;
        bool linked = false;
        for (ptrdiff_t i = 1; i <= next; i++) detour += from[i].cost, linked |= from[i].by_link;
        if (!linked && try_shortcut(graph, clearance, from, from + next, detour, &reached))
            good = next;
        else
            bad = next;
    }
    return reached;
}

bool pf_drop_vertices(pf_graph graph, pf_memory *memory, double clearance, pf_vertices *vertices) {
    kept_bend *kept = pf_allocate(memory, vertices->count * sizeof *kept), *top = kept;
    if (!kept) return false;
    const pf_vertex *last = vertices->items + vertices->count - 1;
    for (*top = (kept_bend){vertices->items, 0}; top->vertex < last;) {
        top[1] = pull_straight(graph, clearance, top->vertex, last);
        /* A farther vertex can be in sight where a nearer one was not. */
        for (top++; top - kept >= 2 && !top->vertex->by_link && !top[-1].vertex->by_link; top--)
            if (!try_shortcut(graph, clearance, top[-2].vertex, top->vertex,
                              top[-1].cost + top->cost, top - 1))
                break;
    }
    vertices->count = (size_t)(top - kept) + 1;
    for (size_t i = 0; i < vertices->count; i++) {
        vertices->items[i] = *kept[i].vertex;
        vertices->items[i].cost = kept[i].cost;
    }
    pf_free(memory, kept);
    return true;
}

/* True lengths are irrational, so costs are kept as finely as their sum leaves room for. */
static pf_cost finest_unit(const pf_vertex *vertices, size_t count) {
    double total = 1;
    for (size_t i = 1; i < count; i++) total += vertices[i].cost;
    pf_cost one = (pf_cost)PF_PRICE_ONE << 32;
    while (total * (double)one > 0x1p62) one /= 2;
    return one;
}

pf_status pf_write_vertices(const pf_path *original, const pf_vertex *vertices, size_t count,
                            pf_path_buffer *out) {
    if (!pf_path_begin_like(out, original, count, vertices[0].at)) return PF_NO_MEMORY;
    pf_cost one = out->path->one = finest_unit(vertices, count), cost = 0;
    for (size_t i = 1; i < count; i++) {
        if (pf_same_point(vertices[i].at, vertices[i - 1].at)) continue;
        cost += (pf_cost)(vertices[i].cost * (double)one + 0.5);
        pf_path_add_run(out->path, (pf_path_point){vertices[i].at, cost, vertices[i].by_link}, 1);
    }
    out->path->partial = original->partial;
    out->path->smoothed = true;
    return pf_path_finish(out, pf_path_exclusions(original)) ? PF_OK : PF_NO_MEMORY;
}

pf_status pf_smooth(pf_graph graph, pf_memory *memory, const pf_path *path, double clearance,
                    pf_path_buffer *out) {
    PF_ASSERT(out->path != path);
    pf_vertices vertices = {0};
    bool smoothed =
        pf_list_vertices(graph, memory, (pf_stretch){path, .last = pf_path_length(path) - 1},
                         &vertices) &&
        pf_drop_vertices(graph, memory, clearance, &vertices);
    pf_status status =
        smoothed ? pf_write_vertices(path, vertices.items, vertices.count, out) : PF_NO_MEMORY;
    pf_free(memory, vertices.items);
    return status;
}
