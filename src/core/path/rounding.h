/* Takes a line that is taut for the square round a circle, and pulls it tight for the circle. */
#ifndef PF_ROUNDING_H
#define PF_ROUNDING_H

#include "core/graph/free_space.h"
#include "core/path/bends.h"
#include "core/path/route.h"

/* Can the circle, which fits at `from`, go straight to `to`? */
bool pf_is_clear_way(const pf_free_space *space, pf_points avoided, pf_vector from, pf_vector to);

/* The circle can go along `bends`, and keeps clear of the `avoided` cells wherever it changes them.
 * False when memory runs out. */
bool pf_write_rounded(const pf_free_space *space, pf_points avoided, const pf_bends *bends,
                      pf_route_buffer *out);

#endif
