/* Whether building on some cells would seal a way, found without building. */
#ifndef PF_WOULD_BLOCK_H
#define PF_WOULD_BLOCK_H

#include "core/search/query.h"

/* Would obstacles on `cells` cover some `from`, or cut it off from every `to` that it reaches now?
 * Points may be off the map. PF_OK or PF_NO_MEMORY. */
pf_status pf_would_block(pf_grid *grid, pf_points cells, pf_points from, pf_points to,
                         bool *blocks);

#endif
