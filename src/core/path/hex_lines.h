/* On hexagons, a way in two directions looks straight only if it takes them in turn. With one after
 * the other, the way down a column would bow out to the side. */
#ifndef PF_HEX_LINES_H
#define PF_HEX_LINES_H

#include "core/path/trace.h"

/* As pf_walk_corners, but it draws a line of hexagons in place of each bend where that is as cheap.
 */
pf_status pf_walk_hex_lines(const pf_path_writer *writer, pf_path_buffer *out);

#endif
