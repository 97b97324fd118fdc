/* A circle fits nearer to a corner than the square round it does. So an end of a route that has no
 * free line to its node is *tied* to a position that has, and rounding lets it go again. */
#ifndef PF_TIE_H
#define PF_TIE_H

#include "core/graph/free_space.h"
#include "core/path/bends.h"

/* For an end where the circle fits: the end itself if it needs no tie, and else the nearest
 * position in the node's play, with the corner that is in the way. */
pf_bend pf_nearest_tie(const pf_free_space *space, pf_vector end, pf_point node, bool is_start);

/* The same, or another that the circle can reach in a straight line. False if there is none; `*tie`
 * is then the node's anchor. */
bool pf_tie(const pf_free_space *space, pf_vector end, pf_point node, bool is_start, pf_bend *tie);

#endif
