/* What a path may know of its points besides where they are and what they cost. A finished path
 * has a note for each waypoint, or none at all. A note holds for every point of its run. */
#ifndef PF_NOTES_H
#define PF_NOTES_H

#include "core/path/path.h"

/* Gives the path blank notes, unless it has some, and returns them. NULL when memory runs out. */
pf_path_note *pf_path_provide_notes(pf_path_buffer *out);

/* That of a waypoint, or a blank one. */
pf_path_note pf_path_note_at(const pf_path *path, uint32_t run);

/* These three return false when memory runs out. */
bool pf_path_note_tile(pf_path_buffer *out, uint32_t run, pf_tile tile);

/* Notes the tiles that the path's links have on the map. */
static inline bool pf_path_note_links(pf_path_buffer *out, const pf_map *map) {
    for (uint32_t run = 1; map->links.has_tiles && run < out->path->count; run++) {
        pf_path_point from = pf_waypoint_point(out->path->waypoints[run - 1]),
                      to = pf_waypoint_point(out->path->waypoints[run]);
        if (to.by_link && !pf_path_note_tile(out, run, pf_map_link_tile(map, from.at, to.at)))
            return false;
    }
    return true;
}

/* For a path that keeps some of the points of `source`, in their order. */
bool pf_path_inherit_notes(pf_path_buffer *out, const pf_path *source);

#endif
