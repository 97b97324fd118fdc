#include "core/path/cursor.h"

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
