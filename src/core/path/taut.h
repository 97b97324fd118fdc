/* Pulls a line through free space taut, as a string is pulled. */
#ifndef PF_TAUT_H
#define PF_TAUT_H

#include "core/graph/free_space.h"
#include "core/path/bends.h"

/* `slack` lists free positions with free lines or links between them, last to first, and is used
 * up. `taut` gets them first to last, with the same ends and links, at no higher cost. False when
 * memory runs out. */
bool pf_pull_taut(const pf_free_space *space, pf_memory *memory, pf_bends *slack, pf_bends *taut);

#endif
