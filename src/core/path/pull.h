/* From a path of cells to a route. */
#ifndef PF_PULL_H
#define PF_PULL_H

#include "core/graph/free_space.h"
#include "core/path/bends.h"
#include "core/path/path.h"
#include "core/path/route.h"

typedef struct {
    pf_free_space space; /* with the path's avoided cells in its overlay */
    pf_bends *lists;     /* two, to work in */
    pf_memory *memory;   /* of those */
} pf_puller;

/* Writes the route from exactly `from` to exactly `to`. The path is legal on the space's graph. Its
 * first and last nodes can be tied to those two: see tie.h. */
bool pf_pull(const pf_puller *puller, const pf_path *path, pf_vector from, pf_vector to,
             pf_route_buffer *out);

#endif
