/* Takes needless turns out of a cheapest path, at no change in its cost. */
#ifndef PF_STRAIGHTEN_H
#define PF_STRAIGHTEN_H

#include "core/grid/overlay.h"

/* Straightens the world's corners (see trace.h), and writes them. `stepped` says that the search
 * may have made single steps, and not only jumps. */
pf_status pf_write_straightened(const pf_overlay *on, bool stepped, pf_path_buffer *out);

/* Rewrites a path as one straight line of cells, if that joins its ends at the same cost. */
pf_status pf_straighten_whole(const pf_overlay *on, pf_path_buffer *path);

#endif
