/* Guesses from which end a search for one cell will expand fewer nodes. */
#ifndef PF_BETTER_END_H
#define PF_BETTER_END_H

#include "core/search/context.h"

/* Both points are on the map, and the goal is open. */
bool pf_is_better_backward(const pf_context *context, pf_point start, pf_point goal);

#endif
