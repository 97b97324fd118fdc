/* From a search's nodes to a path, by way of a list of corners. */
#ifndef PF_TRACE_H
#define PF_TRACE_H

#include "core/graph/wavefront.h"
#include "core/index/jump_table.h"
#include "core/path/path.h"

typedef struct {
    pf_graph graph;
    pf_exclusions exclusions; /* those in the graph's overlay; the path keeps a copy */
    const pf_jps *jps;        /* if it is built, it speeds up walking along a line */
    pf_corners *corners;
    pf_memory *memory; /* of the corners */
} pf_path_writer;

/* Lists the corners of the way to the node at `end`; or of the way from it, after a search that ran
 * backward. `table` is the one that the search used, or NULL. */
bool pf_trace(const pf_path_writer *writer, const pf_nodes *nodes, const pf_jump_table *table,
              pf_cell end, bool backward);

/* The same for a wavefront from one source. PF_BLOCKED if edits have left its costs with no way. */
pf_status pf_trace_wavefront(const pf_path_writer *writer, const pf_wavefront *front, pf_point end,
                             pf_point source);

/* Turns corners that were listed back from the end of a search into those of its path. */
void pf_orient_corners(pf_corners *corners, bool backward);

/* Writes the corners as they are. The steps between two must all be alike. */
pf_status pf_write_corners(const pf_path_writer *writer, pf_path_buffer *out);

/* Writes the path that walking the corners gives on the graph as it is now; or PF_BLOCKED. */
pf_status pf_walk_corners(const pf_path_writer *writer, pf_path_buffer *out);

/* The parts of that: begin at the first corner, walk to each of the others, and pf_path_finish. */
pf_status pf_begin_walk(const pf_path_writer *writer, pf_path_buffer *out);
pf_status pf_walk_to_corner(const pf_path_writer *writer, pf_path_point to, pf_path_buffer *out);

/* What the straight line of cells from one point to another costs; PF_NO_COST if it is blocked. */
pf_cost pf_line_cost(const pf_path_writer *writer, pf_point from, pf_point to);

#endif
