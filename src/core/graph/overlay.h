/* What one query adds to a terrain, which itself stays as it is: cells to avoid, cells not to stop
 * on, and goals. A terrain together with an overlay is the graph that the query sees. */
#ifndef PF_OVERLAY_H
#define PF_OVERLAY_H

#include "core/graph/terrain.h"

/* The cells that a search was told to avoid, and not to stop on. They may be off the map. */
typedef struct {
    pf_points avoid, pass_only;
} pf_exclusions;

enum {
    PF_AVOIDED = 1,      /* a wall to this query */
    PF_NEAR_AVOIDED = 2, /* it or a neighbour is PF_AVOIDED, so the terrain's moves may not hold */
    PF_PASS_ONLY = 4,
    PF_GOAL = 8,
};

typedef struct {
    const pf_terrain *terrain; /* built */
    const uint8_t *overlay;    /* those flags for each cell, or NULL if there are none */
} pf_graph;

static inline pf_graph pf_graph_of(const pf_terrain *terrain) { return (pf_graph){terrain, NULL}; }

PF_INLINE unsigned pf_overlay_at(pf_graph graph, pf_cell cell) {
    return PF_RARELY(graph.overlay) ? graph.overlay[cell] : 0;
}

PF_INLINE bool pf_is_open(pf_graph graph, pf_cell cell) {
    return !pf_is_wall(graph.terrain, cell) && !(pf_overlay_at(graph, cell) & PF_AVOIDED);
}

static inline bool pf_may_stop_on(pf_graph graph, pf_cell cell) {
    return pf_is_open(graph, cell) && !(pf_overlay_at(graph, cell) & PF_PASS_ONLY);
}

/* Sets or clears flags over an area of the map. */
void pf_overlay_flag(uint8_t *overlay, const pf_shape *shape, pf_rect area, unsigned flags,
                     bool on);

/* Sets or clears the flags of all the exclusions, wherever the unit would cover one. */
void pf_overlay_exclude(uint8_t *overlay, const pf_terrain *terrain, pf_exclusions exclusions,
                        bool on);

#endif
