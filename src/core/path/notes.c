#include "core/path/notes.h"

static const pf_path_note BLANK = {0, PF_NO_TILE};

static size_t notes_offset(const pf_path *path) {
    return pf_path_bytes(path) - path->note_count * sizeof(pf_path_note);
}

pf_path_note *pf_path_provide_notes(pf_path_buffer *out) {
    size_t offset = notes_offset(out->path);
    if (!pf_path_reserve(out, offset + out->path->count * sizeof(pf_path_note))) return NULL;
    pf_path_note *notes = (pf_path_note *)((char *)out->path + offset);
    while (out->path->note_count < out->path->count) notes[out->path->note_count++] = BLANK;
    return notes;
}

pf_path_note pf_path_note_at(const pf_path *path, uint32_t run) {
    return path->note_count ? ((const pf_path_note *)((const char *)path + notes_offset(path)))[run]
                            : BLANK;
}

bool pf_path_note_tile(pf_path_buffer *out, uint32_t run, pf_tile tile) {
    if (tile == PF_NO_TILE) return true;
    pf_path_note *notes = pf_path_provide_notes(out);
    if (notes) notes[run].tile = tile;
    return notes != NULL;
}

bool pf_path_inherit_notes(pf_path_buffer *out, const pf_path *source) {
    if (!source->note_count) return true;
    pf_path_note *notes = pf_path_provide_notes(out);
    for (uint32_t i = 0, index = 0, run = 0; notes && i < out->path->count; index++) {
        pf_path_point wanted = pf_waypoint_point(out->path->waypoints[i]),
                      point = pf_path_get(source, index, &run);
        if (pf_same_point(point.at, wanted.at) && point.by_link >= wanted.by_link)
            notes[i++] = pf_path_note_at(source, run);
    }
    return notes != NULL;
}
