/* Takes needless turns out of a cheapest path, at no change in its cost. */
#ifndef PF_STRAIGHTEN_H
#define PF_STRAIGHTEN_H

#include "core/path/trace.h"

/* Straightens the writer's corners, and writes them. `stepped` says that the search
 * may have made single steps, and not only jumps. */
pf_status pf_write_straightened(const pf_path_writer *writer, bool stepped, pf_path_buffer *out);

/* Writes the way by at most two straight lines, if one is clear and at the least cost there could
 * be; else PF_BLOCKED. For two cells of a square grid that has no links and no cells cheaper than
 * usual. */
pf_status pf_write_direct(const pf_path_writer *writer, pf_point from, pf_point to,
                          pf_path_buffer *out);

/* Rewrites a path as one straight line of cells, if that joins its ends at the same cost. */
pf_status pf_straighten_whole(const pf_path_writer *writer, pf_path_buffer *path);

#endif
