/* Writes the bits of jps.h: all of them, or those that an edit has changed. */
#ifndef PF_JPS_BOARDS_H
#define PF_JPS_BOARDS_H

#include "core/index/jps.h"

/* The boards are laid out and zero, and the tables are filled. */
bool pf_jps_fill_boards(pf_jps *jps, const pf_terrain *terrain, pf_memory *memory);

void pf_jps_repair_boards(pf_jps *jps, pf_graph graph, pf_rect changed);

#endif
