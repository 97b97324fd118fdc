/* The next stretch of a mover's way, whatever it follows, as points a third of a cell apart. */
#ifndef PF_WAY_AHEAD_H
#define PF_WAY_AHEAD_H

#include "core/swarm/mover.h"

enum { PF_WAY_POINTS = 96 };

typedef struct {
    pf_vector points[PF_WAY_POINTS]; /* the first is where it is */
    size_t count;
    bool is_whole; /* the last is where it will stay */
} pf_way_ahead;

/* PF_OK or PF_NO_MEMORY. */
pf_status pf_list_way_ahead(const pf_mover *mover, pf_way_ahead *way);

#endif
