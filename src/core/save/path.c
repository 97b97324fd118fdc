/* Paths and routes, which are all facts. */
#include <math.h>

#include "core/path/notes.h"
#include "core/save/records.h"

enum { MOST_POINTS = 1 << 30 };

/* A run of several steps keeps to one of the eight directions. */
static bool is_run(const pf_path *path, pf_point from, pf_path_point to, uint64_t steps) {
    if (to.by_link || path->smoothed) return steps == 1;
    uint64_t across = (uint64_t)pf_abs(to.at.x - from.x), down = (uint64_t)pf_abs(to.at.y - from.y);
    return (across || down) && (!across || across == steps) && (!down || down == steps);
}

static void sync_waypoints(pf_archive *archive, pf_path *path) {
    pf_stream *s = &archive->stream;
    pf_path_point last = {.cost = 0};
    uint32_t index = 0;
    for (pf_waypoint *each = path->waypoints; each < path->waypoints + path->count; each++) {
        pf_path_point point = pf_waypoint_point(*each);
        pf_sync_place(archive, &point.at);
        if (each > path->waypoints) {
            uint64_t steps =
                pf_sync_number(s, pf_waypoint_index(*each) - index, MOST_POINTS - index);
            pf_sync_flag(s, &point.by_link);
            point.cost =
                last.cost + pf_sync_number(s, point.cost - last.cost, PF_NO_COST - 1 - last.cost);
            pf_require(s, is_run(path, last.at, point, steps));
            index += (uint32_t)steps;
        }
        *each = pf_waypoint_make(last = point, index);
    }
}

static void sync_notes(pf_archive *archive, pf_path *path) {
    pf_path_note *notes = (pf_path_note *)((char *)path + pf_path_bytes(path)) - path->note_count;
    for (uint32_t i = 0; i < path->note_count; i++) {
        PF_SYNC(&archive->stream, notes[i].turn, INT32_MAX);
        pf_sync_any_tile(archive, &notes[i].tile);
    }
}

size_t pf_sync_path_head(pf_archive *archive, pf_path *head) {
    pf_stream *s = &archive->stream;
    head->count = (uint32_t)pf_sync_count(s, head->count, MOST_POINTS / 64);
    head->avoid_count = (uint32_t)pf_sync_count(s, head->avoid_count, MOST_POINTS / 16);
    head->pass_only_count = (uint32_t)pf_sync_count(s, head->pass_only_count, MOST_POINTS / 16);
    head->note_count = pf_sync_truth(s, head->note_count) ? head->count : 0;
    PF_SYNC(s, head->one, PF_MOST_COUNTED);
    PF_SYNC(s, head->unit_size, PF_MAX_UNIT_SIZE);
    head->lattice = (uint8_t)archive->map->shape.lattice;
    pf_sync_flag(s, &head->partial);
    pf_sync_flag(s, &head->smoothed);
    return pf_require(s, head->count && head->one && head->unit_size) ? pf_path_bytes(head) : 0;
}

void pf_sync_path_body(pf_archive *archive, pf_path *path) {
    sync_waypoints(archive, path);
    pf_point *excluded = (pf_point *)&path->waypoints[path->count];
    for (size_t i = 0; i < (size_t)path->avoid_count + path->pass_only_count; i++)
        pf_sync_point(archive, &excluded[i]);
    sync_notes(archive, path);
}

void pf_sync_any_path(pf_archive *archive, pf_path **path) {
    pf_stream *s = &archive->stream;
    if (!pf_sync_truth(s, *path)) return;
    pf_path head = {0};
    size_t bytes = pf_sync_path_head(archive, s->is_loading ? &head : *path);
    if (pf_has_loaded(s)) {
        *path = pf_allocate_zeroed(pf_map_memory(archive), bytes);
        if (pf_require_memory(s, *path != NULL)) **path = head;
    }
    if (!s->fault) pf_sync_path_body(archive, *path);
}

void pf_sync_cursor(pf_archive *archive, pf_cursor *cursor) {
    pf_stream *s = &archive->stream;
    pf_sync_any_path(archive, &cursor->path);
    if (!cursor->path || s->fault) return;
    PF_SYNC(s, cursor->passed, pf_cursor_last(cursor));
}

size_t pf_sync_route_head(pf_archive *archive, pf_route *head) {
    pf_stream *s = &archive->stream;
    head->count = (uint32_t)pf_sync_count(s, head->count, MOST_POINTS / 32);
    pf_sync_flag(s, &head->partial);
    return pf_require(s, head->count > 0) ? pf_route_bytes(head->count) : 0;
}

void pf_sync_route_body(pf_archive *archive, pf_route *route) {
    pf_stream *s = &archive->stream;
    double distance = 0;
    for (pf_route_stop *stop = route->stops; stop < route->stops + route->count; stop++) {
        pf_sync_vector(archive, &stop->at, PF_MAX_SIDE + 1);
        pf_sync_real(s, &stop->distance, distance,
                     stop > route->stops ? (double)PF_MOST_COUNTED : 0);
        distance = stop->distance;
        PF_SYNC(s, stop->link_price, PF_MAX_PRICE);
    }
}
