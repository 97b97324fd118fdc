/* Dijkstra's method over a whole area: lowers the cost from each cell to the nearest source, or
 * from the nearest source. Fields and landmarks are both made of this. */
#ifndef PF_DIJKSTRA_H
#define PF_DIJKSTRA_H

#include "core/base/nodes.h"
#include "core/base/queue.h"
#include "core/graph/terrain.h"

typedef struct {
    const pf_terrain *terrain;
    pf_nodes *nodes; /* without parents */
    pf_queue *queue;
    pf_cost max_cost; /* cells that cost more are left out */
    bool outward;     /* costs are from the sources, not to them */
    pf_cost farthest; /* the cost of the last cell to be expanded */
} pf_dijkstra;

/* Empties the queue; the costs stay. */
bool pf_dijkstra_begin(pf_dijkstra *dijkstra);

/* Lowers an open cell to `cost` and queues it, unless it is that low already or over `max_cost`. */
bool pf_dijkstra_relax(pf_dijkstra *dijkstra, pf_cell cell, pf_cost cost);

/* Expands up to `*work` cells and subtracts them from it. PF_OK when all costs are final. */
pf_status pf_dijkstra_run(pf_dijkstra *dijkstra, size_t *work);

#endif
