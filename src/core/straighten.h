/* Takes needless turns out of a cheapest path, at no change in its cost. */
#ifndef PF_STRAIGHTEN_H
#define PF_STRAIGHTEN_H

#include "core/query.h"

/* Straightens the world's corners (see trace.h), and writes them. */
pf_status pf_write_straightened(const pf_grid *grid, pf_exclusions exclusions, pf_path_buffer *out);

#endif
