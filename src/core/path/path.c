#include "core/path/path.h"

#include <string.h>

static size_t bytes_for(size_t waypoints, size_t excluded) {
    return sizeof(pf_path) + waypoints * sizeof(pf_waypoint) + excluded * sizeof(pf_point);
}

size_t pf_path_bytes(const pf_path *path) {
    return bytes_for(path->count, (size_t)path->avoid_count + path->pass_only_count) +
           path->note_count * sizeof(pf_path_note);
}

pf_rect pf_path_bounds(const pf_path *path) {
    pf_rect bounds = PF_EMPTY_RECT;
    for (uint32_t i = 0; i < path->count; i++)
        bounds = pf_rect_union(bounds, pf_rect_at(pf_waypoint_point(path->waypoints[i]).at));
    return bounds;
}

bool pf_same_path(const pf_path *a, const pf_path *b) {
    uint32_t length = pf_path_length(a), runs[2] = {0, 0};
    if (length != pf_path_length(b) || a->smoothed != b->smoothed) return false;
    /* Between the waypoints of both, each path keeps to one direction. */
    for (uint32_t i = 0; i < a->count + b->count; i++) {
        uint32_t index =
            pf_waypoint_index(i < a->count ? a->waypoints[i] : b->waypoints[i - a->count]);
        pf_path_point one = pf_path_get(a, index, &runs[0]),
                      other = pf_path_get(b, index, &runs[1]);
        if (!pf_same_point(one.at, other.at) || one.by_link != other.by_link) return false;
    }
    return true;
}

pf_exclusions pf_path_exclusions(const pf_path *path) {
    const pf_point *points = (const pf_point *)&path->waypoints[path->count];
    return (pf_exclusions){pf_points_of(points, path->avoid_count),
                           pf_points_of(points + path->avoid_count, path->pass_only_count)};
}

/* The first waypoint at or after a point. */
static uint32_t run_of(const pf_path *path, uint32_t index, uint32_t guess) {
    const pf_waypoint *waypoints = path->waypoints;
    uint32_t low = 0, high = path->count - 1;
    if (guess < high) guess += pf_waypoint_index(waypoints[guess]) < index;
    if (guess - 1 < high && pf_waypoint_index(waypoints[guess - 1]) < index &&
        index <= pf_waypoint_index(waypoints[guess]))
        return guess;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (pf_waypoint_index(waypoints[middle]) < index)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

pf_path_point pf_path_get(const pf_path *path, uint32_t index, uint32_t *run) {
    PF_ASSERT(index < pf_path_length(path));
    *run = run_of(path, index, *run);
    const pf_waypoint *end = &path->waypoints[*run], *start = end - (*run > 0);
    pf_path_point point = pf_waypoint_point(*end);
    uint32_t back = pf_waypoint_index(*end) - index;
    if (*run == 0) return point;
    /* Without branches, as the ends of runs cannot be predicted. */
    uint32_t steps = pf_waypoint_index(*end) - pf_waypoint_index(*start);
    point.at.x -= pf_sign(end->x - start->x) * (int32_t)back;
    point.at.y -= pf_sign(end->y - start->y) * (int32_t)back;
    point.cost -= (end->cost - start->cost) / steps * back;
    return point;
}

bool pf_path_reserve(pf_path_buffer *out, size_t bytes) {
    return bytes <= out->capacity || pf_grow(out->memory, &out->path, &out->capacity, bytes, 1);
}

bool pf_path_begin_like(pf_path_buffer *out, const pf_path *model, size_t waypoints,
                        pf_point start) {
    if (!pf_path_reserve(out, bytes_for(waypoints ? waypoints : 1, 0))) return false;
    *out->path = (pf_path){
        .one = model->one, .count = 1, .unit_size = model->unit_size, .lattice = model->lattice};
    out->path->waypoints[0] = (pf_waypoint){.x = (uint16_t)start.x, .y = (uint16_t)start.y};
    return true;
}

bool pf_path_begin(pf_path_buffer *out, const pf_terrain *terrain, size_t waypoints,
                   pf_point start) {
    pf_path model = {.one = terrain->one,
                     .unit_size = (uint8_t)pf_unit_size(terrain),
                     .lattice = (uint8_t)terrain->shape.lattice};
    return pf_path_begin_like(out, &model, waypoints, start);
}

static bool continues_run(const pf_path *path, pf_path_point end, uint32_t more) {
    if (path->count < 2 || path->smoothed || end.by_link) return false;
    const pf_waypoint *last = &path->waypoints[path->count - 1], *start = last - 1;
    uint32_t steps = pf_waypoint_index(*last) - pf_waypoint_index(*start);
    return !pf_waypoint_point(*last).by_link &&
           pf_sign(end.at.x - last->x) == pf_sign(last->x - start->x) &&
           pf_sign(end.at.y - last->y) == pf_sign(last->y - start->y) &&
           (end.cost - last->cost) * steps == (last->cost - start->cost) * more;
}

bool pf_path_add_steps(pf_path_buffer *out, pf_path_point end, uint32_t steps) {
    if (!pf_path_reserve(out, bytes_for((size_t)out->path->count + 1, 0))) return false;
    pf_path *path = out->path;
    uint32_t length = pf_path_length(path);
    path->count -= continues_run(path, end, steps);
    pf_path_add_run(path, end, length + steps - pf_path_length(path));
    return true;
}

bool pf_path_touches(const pf_path *path, pf_points cells) {
    PF_ASSERT(!path->smoothed);
    for (uint32_t i = 1; i < path->count; i++) {
        pf_path_point to = pf_waypoint_point(path->waypoints[i]);
        pf_point from = to.by_link ? to.at : pf_waypoint_point(path->waypoints[i - 1]).at;
        pf_rect box = pf_rect_union(pf_footprint(from, path->unit_size),
                                    pf_footprint(to.at, path->unit_size));
        int32_t dx = pf_sign(to.at.x - from.x), dy = pf_sign(to.at.y - from.y);
        for (const pf_point *cell = cells.items; cell < cells.items + cells.count; cell++)
            if (pf_rect_has(box, *cell) &&
                pf_abs(dx * (cell->y - from.y) - dy * (cell->x - from.x)) < 2 * path->unit_size)
                return true;
    }
    return false;
}

pf_rect pf_path_surroundings(const pf_path *path) {
    pf_rect bounds = pf_path_bounds(path);
    bounds.right += path->unit_size - 1;
    bounds.bottom += path->unit_size - 1;
    return pf_rect_grown(bounds, PF_PATH_MARGIN);
}

/* Adds cells after the `before` that already follow the waypoints, and counts them in `*kept`. */
static bool keep_cells(pf_path_buffer *out, size_t before, pf_points cells, size_t *kept) {
    size_t start = bytes_for(out->path->count, before);
    if (!pf_is_large_set(cells)) {
        *kept = cells.count;
        if (!cells.count) return true;
        if (!pf_path_reserve(out, start + cells.count * sizeof(pf_point))) return false;
        memcpy((char *)out->path + start, cells.items, cells.count * sizeof(pf_point));
        return true;
    }
    *kept = 0;
    for (pf_scan scan = pf_points_in(cells, pf_path_surroundings(out->path));
         pf_scan_next(&scan);) {
        size_t place = start + (*kept)++ * sizeof(pf_point);
        if (!pf_path_reserve(out, place + sizeof(pf_point))) return false;
        memcpy((char *)out->path + place, &scan.at, sizeof(pf_point));
    }
    return true;
}

bool pf_path_finish(pf_path_buffer *out, pf_exclusions exclusions) {
    size_t avoided = 0, passed = 0;
    if ((exclusions.avoid.count || exclusions.pass_only.count) &&
        !(keep_cells(out, 0, exclusions.avoid, &avoided) &&
          keep_cells(out, avoided, exclusions.pass_only, &passed)))
        return false;
    out->path->avoid_count = (uint32_t)avoided;
    out->path->pass_only_count = (uint32_t)passed;
    out->path->note_count = 0;
    return true;
}

void pf_path_buffer_free(pf_path_buffer *buffer) {
    pf_free(buffer->memory, buffer->path);
    *buffer = (pf_path_buffer){.memory = buffer->memory};
}
