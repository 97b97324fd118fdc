/* Walking a line of hexagons, straight or not, step by step. */
#ifndef PF_HEX_WALK_H
#define PF_HEX_WALK_H

#include "core/path/path.h"

/* Bresenham's line between two hexagons. It makes `steps` moves, of which `minor_steps` are `minor`
 * and the rest `major`. Those are axial. */
typedef struct {
    pf_point from, major, minor;
    int32_t steps, minor_steps, error;
} pf_hex_line;

/* A line that runs along an edge between two cells takes the one or the other by `side`, 0 or 1. */
pf_hex_line pf_hex_line_between(const pf_terrain *terrain, pf_point from, pf_point to,
                                int32_t side);

/* PF_NO_COST if it is blocked. */
pf_cost pf_hex_line_cost(pf_graph graph, pf_hex_line line);

/* Adds it to a path that ends where it starts; or PF_BLOCKED. */
pf_status pf_add_hex_line(pf_graph graph, pf_hex_line line, pf_path_buffer *out);

#endif
