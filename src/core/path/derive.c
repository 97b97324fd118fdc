#include "core/path/derive.h"

bool pf_path_begin_with(pf_path_buffer *out, const pf_path *path, uint32_t first, uint32_t last) {
    pf_point start = pf_path_get(path, first, &(uint32_t){0}).at;
    if (!pf_path_begin_like(out, path, path->count + 1, start)) return false;
    out->path->partial = path->partial;
    out->path->smoothed = path->smoothed;
    return pf_path_append(out, path, first, last);
}

bool pf_path_append(pf_path_buffer *out, const pf_path *path, uint32_t first, uint32_t last) {
    uint32_t run = 0;
    pf_path_point from = pf_path_get(path, first, &run);
    PF_ASSERT(pf_same_point(pf_path_end(out->path).at, from.at));
    pf_cost base = pf_path_end(out->path).cost - from.cost;
    for (uint32_t i = run; first < last; i++) {
        uint32_t end = pf_waypoint_index(path->waypoints[i]);
        end = end < last ? end : last;
        if (end <= first) continue;
        pf_path_point to = pf_path_get(path, end, &run);
        to.cost += base;
        if (!pf_path_add_steps(out, to, end - first)) return false;
        first = end;
    }
    return true;
}

static bool is_corner(pf_lattice lattice, pf_path_point before, pf_path_point at,
                      pf_path_point after) {
    pf_point in = pf_axial_offset(lattice, before.at, at.at),
             on = pf_axial_offset(lattice, at.at, after.at);
    return at.by_link || after.by_link || (int64_t)in.x * on.y != (int64_t)in.y * on.x ||
           (int64_t)in.x * on.x + (int64_t)in.y * on.y < 0;
}

pf_status pf_path_corners(const pf_path *path, pf_path_buffer *out) {
    uint32_t run = 0, last = pf_path_length(path) - 1;
    pf_path_point before = pf_path_get(path, 0, &run);
    if (!pf_path_begin_like(out, path, path->count, before.at)) return PF_NO_MEMORY;
    out->path->partial = path->partial;
    out->path->smoothed = true;
    for (uint32_t i = 1; i <= last; i++) {
        pf_path_point at = pf_path_get(path, i, &run);
        bool kept =
            i == last || is_corner(path->lattice, before, at, pf_path_get(path, i + 1, &run));
        if (kept && !pf_path_add_step(out, at)) return PF_NO_MEMORY;
        before = at;
    }
    return pf_path_finish(out, pf_path_exclusions(path)) ? PF_OK : PF_NO_MEMORY;
}

static bool covers_any(const pf_path *path, uint32_t index, pf_points cells) {
    pf_point at = pf_path_get(path, index, &(uint32_t){0}).at;
    return pf_any_point_in(cells, pf_footprint(at, path->unit_size));
}

/* Moves an index back to a point where the unit may stop, or to the start. The pass-only cells go
 * into a set, so that a long queue of them is not read once for each point. */
static bool back_up_to_stop(const pf_path *path, pf_memory *memory, uint32_t *index) {
    pf_points pass_only = pf_path_exclusions(path).pass_only;
    if (!covers_any(path, *index, pass_only)) return true;
    pf_rect area =
        pf_rect_overlap(pf_path_surroundings(path), (pf_rect){1, 1, PF_MAX_SIDE, PF_MAX_SIDE});
    pf_cell_set *set = pf_set_new(memory);
    bool is_made = set != NULL;
    for (pf_scan scan = pf_points_in(pass_only, area); is_made && pf_scan_next(&scan);)
        is_made = pf_set_add(&set, pf_one_point(&scan.at));
    while (is_made && *index > 0 && covers_any(path, *index, pf_set_points(set))) --*index;
    pf_set_release(set);
    return is_made;
}

pf_status pf_path_truncate(const pf_path *path, double budget, pf_path_buffer *out) {
    pf_cost most = pf_cost_within(budget, path->one);
    uint32_t last = 0, run = 0;
    for (uint32_t beyond = pf_path_length(path); beyond - last > 1;) {
        uint32_t middle = (last + beyond) / 2;
        if (pf_path_get(path, middle, &run).cost <= most)
            last = middle;
        else
            beyond = middle;
    }
    if (!back_up_to_stop(path, out->memory, &last)) return PF_NO_MEMORY;

    pf_path_point end = pf_path_get(path, last, &run);
    if (!pf_path_begin_like(out, path, (size_t)run + 1, end.at)) return PF_NO_MEMORY;
    out->path->count = run ? run : 1;
    memcpy(out->path->waypoints, path->waypoints, out->path->count * sizeof(pf_waypoint));
    out->path->smoothed = path->smoothed;
    out->path->partial = path->partial || last + 1 < pf_path_length(path);
    if (last > 0) pf_path_add_run(out->path, end, last + 1 - pf_path_length(out->path));
    return pf_path_finish(out, pf_path_exclusions(path)) ? PF_OK : PF_NO_MEMORY;
}

pf_status pf_path_reprice(const pf_path *path, pf_graph graph, pf_bend_rule bends,
                          pf_path_buffer *out) {
    PF_ASSERT(!path->smoothed && out->path != path);
    pf_path_point here = pf_waypoint_point(path->waypoints[0]);
    if (!pf_path_begin_like(out, path, path->count, here.at)) return PF_NO_MEMORY;
    unsigned heading = pf_heading_of(bends.facing);
    for (uint32_t i = 1, run = 0; i < pf_path_length(path); i++) {
        pf_path_point next = pf_path_get(path, i, &run);
        pf_cost cost = pf_cost_between(graph, here.at, next.at, next.by_link);
        if (cost == PF_NO_COST) return PF_BLOCKED;
        unsigned before = heading;
        heading = pf_heading_between(path->lattice, here.at, next.at, next.by_link);
        cost += pf_bend_cost(graph.terrain, bends.price, before, heading);
        here = (pf_path_point){next.at, here.cost + cost, next.by_link};
        if (!pf_path_add_step(out, here)) return PF_NO_MEMORY;
    }
    out->path->partial = path->partial;
    return pf_path_finish(out, pf_path_exclusions(path)) ? PF_OK : PF_NO_MEMORY;
}
