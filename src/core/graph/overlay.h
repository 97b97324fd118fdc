/* What one query adds to a terrain, which itself stays as it is: cells to avoid, cells not to stop
 * on, and goals. A terrain together with an overlay is the graph that the query sees.
 *
 * Lists are laid on the overlay at once. A large set is laid a *patch* of 8 x 8 cells at a time, as
 * they are first read, so that its size costs a query nothing. */
#ifndef PF_OVERLAY_H
#define PF_OVERLAY_H

#include "core/geom/cell_set.h"
#include "core/graph/terrain.h"

/* The cells that a search was told to avoid, and not to stop on. They may be off the map. */
typedef struct {
    pf_points avoid, pass_only;
} pf_exclusions;

enum {
    PF_AVOIDED = 1,      /* a wall to this query */
    PF_NEAR_AVOIDED = 2, /* it or a neighbour is closed, so the terrain's moves may not hold */
    PF_PASS_ONLY = 4,
    PF_GOAL = 8,
    PF_NO_ENTRY = 16, /* as PF_AVOIDED, but diagonal moves pass its corners */
    PF_LAID = 32,     /* its patch has the flags of the large sets */
};

/* Start it as all zeros. */
typedef struct {
    uint8_t *flags; /* for each cell; all zeros while nothing is laid */
    const pf_terrain *terrain;
    pf_exclusions exclusions;
    unsigned awaited; /* PF_LAID if there is a large set, else 0 */
    pf_cell *patches; /* the first cells of those laid; it has room for all */
    size_t patch_count;
} pf_overlay;

typedef struct {
    const pf_terrain *terrain; /* built */
    pf_overlay *overlay;       /* or NULL */
} pf_graph;

static inline pf_graph pf_graph_of(const pf_terrain *terrain) { return (pf_graph){terrain, NULL}; }

/* Gives it its memory, unless it has that. */
bool pf_overlay_provide(pf_overlay *overlay, pf_memory *memory, const pf_shape *shape);
static inline void pf_overlay_free(pf_overlay *overlay, pf_memory *memory) {
    pf_free(memory, overlay->patches);
}

/* Flags the exclusions wherever the unit would cover one. They must last until they are lifted. */
void pf_overlay_lay(pf_overlay *overlay, const pf_terrain *terrain, pf_exclusions exclusions);
void pf_overlay_lift(pf_overlay *overlay);

/* Sets or clears flags over an area of the map. */
void pf_overlay_flag(pf_overlay *overlay, const pf_shape *shape, pf_rect area, unsigned flags,
                     bool on);

/* Lays the patch of a cell, and returns the cell's flags. */
unsigned pf_overlay_lay_patch(pf_overlay *overlay, pf_cell cell);

/* The flags of all cells, of which those in an area of up to 8 x 8 can be trusted. */
const uint8_t *pf_overlay_flags_in(pf_overlay *overlay, pf_rect area);

PF_INLINE unsigned pf_overlay_at(pf_graph graph, pf_cell cell) {
    if (!PF_RARELY(graph.overlay)) return 0;
    unsigned flags = graph.overlay->flags[cell];
    return PF_RARELY(graph.overlay->awaited & ~flags) ? pf_overlay_lay_patch(graph.overlay, cell)
                                                      : flags;
}

PF_INLINE bool pf_is_open(pf_graph graph, pf_cell cell) {
    return !pf_is_wall(graph.terrain, cell) &&
           !(pf_overlay_at(graph, cell) & (PF_AVOIDED | PF_NO_ENTRY));
}

static inline bool pf_may_stop_on(pf_graph graph, pf_cell cell) {
    return pf_is_open(graph, cell) && !(pf_overlay_at(graph, cell) & PF_PASS_ONLY);
}

#endif
