/* The engine's inner loop. */
#ifndef PF_EXPAND_H
#define PF_EXPAND_H

#include "core/engine.h"

enum { PF_BUCKETS_PER_STEP = 16 };

/* As pf_engine_run, by steps alone or with jumps that are built and up to date. */
pf_status pf_expand(pf_engine *engine, bool jumping, size_t budget);

#endif
