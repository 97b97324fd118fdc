/* Paths at any angle. */
#ifndef PF_SMOOTH_H
#define PF_SMOOTH_H

#include "core/path/path.h"

/* Writes those of the path's points that cannot be dropped on this graph. Links are kept. The
 * result has a `one` of its own. PF_OK or PF_NO_MEMORY. */
pf_status pf_smooth(pf_graph graph, pf_memory *memory, const pf_path *path, pf_path_buffer *out);

#endif
