/* The engine's inner loop. */
#ifndef PF_EXPAND_H
#define PF_EXPAND_H

#include "core/engine/engine.h"

/* Where all nodes are far apart, few are near in cost, and a coarser queue serves. */
static inline bool pf_only_leaps(const pf_terrain *terrain) {
    return !terrain->census.uneven && pf_jumps_suit(terrain);
}

/* As pf_engine_run, by steps alone or with jumps that are built and up to date. */
pf_status pf_expand(pf_engine *engine, bool jumping, size_t budget);

#endif
