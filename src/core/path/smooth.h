/* Paths at any angle. */
#ifndef PF_SMOOTH_H
#define PF_SMOOTH_H

#include "core/path/clearance.h"
#include "core/path/path.h"

#define PF_DEFAULT_CLEARANCE 0.35

typedef PF_ARRAY(pf_vertex) pf_vertices;

/* The points of a path from `first` to `last`, for a unit that is `offset` from the first one's
 * centre. */
typedef struct {
    const pf_path *path;
    uint32_t first, last;
    pf_vector offset;
} pf_stretch;

/* Lists the unit's position, and then every point. */
bool pf_list_vertices(pf_graph graph, pf_memory *memory, pf_stretch stretch, pf_vertices *vertices);

/* Drops the vertices that straight lines can do without, at no more cost. Links are kept. */
bool pf_drop_vertices(pf_graph graph, pf_memory *memory, double clearance, pf_vertices *vertices);

/* Writes vertices of `original` as a path, which has a `one` of its own. */
pf_status pf_write_vertices(const pf_path *original, const pf_vertex *vertices, size_t count,
                            pf_path_buffer *out);

/* All three, for a whole path. */
pf_status pf_smooth(pf_graph graph, pf_memory *memory, const pf_path *path, double clearance,
                    pf_path_buffer *out);

#endif
