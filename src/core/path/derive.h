/* Paths made from other paths. */
#ifndef PF_DERIVE_H
#define PF_DERIVE_H

#include "core/path/path.h"

/* Writes the points from `first` to `last` as a path of their own, to be finished by the caller. */
bool pf_path_begin_with(pf_path_buffer *out, const pf_path *path, uint32_t first, uint32_t last);

/* Adds the points after `first`, up to `last`. The path being written ends on point `first`. */
bool pf_path_append(pf_path_buffer *out, const pf_path *path, uint32_t first, uint32_t last);

/* Writes only the ends, the bends and the ends of links. */
pf_status pf_path_corners(const pf_path *path, pf_path_buffer *out);

/* Writes the longest beginning that fits `budget` and ends where the unit may stop. */
pf_status pf_path_truncate(const pf_path *path, double budget, pf_path_buffer *out);

/* Writes the same points at what their steps cost on `graph`; or PF_BLOCKED if one is not legal. */
pf_status pf_path_reprice(const pf_path *path, pf_graph graph, pf_bend_rule bends,
                          pf_path_buffer *out);

#endif
