/* Dijkstra's method over a whole area: lowers the cost from each cell to the nearest source, or
 * from the nearest source. Fields and landmarks are both made of this. */
#ifndef PF_FLOOD_H
#define PF_FLOOD_H

#include "core/base/nodes.h"
#include "core/base/queue.h"
#include "core/terrain/terrain.h"

typedef struct {
    const pf_terrain *terrain;
    pf_nodes *nodes; /* not traced */
    pf_queue *queue;
    pf_cost max_cost; /* none for an outward flood */
    bool outward;     /* costs are from the sources, not to them */
    pf_cost farthest; /* the last cost to have spread */
} pf_flood;

/* Empties the queue; the costs stay. */
bool pf_flood_begin(pf_flood *flood);

/* Lowers an open cell to `cost`, unless it is that low already or `cost` is over the most. */
bool pf_flood_offer(pf_flood *flood, pf_cell cell, pf_cost cost);

/* Spreads from up to `*work` cells and counts them off. PF_OK when all is settled. */
pf_status pf_flood_run(pf_flood *flood, size_t *work);

#endif
