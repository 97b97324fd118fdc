/* Which cells reach each other.
 *
 * Each cell is labelled with a *component*, which is connected by two-way moves. *Arcs* lead from
 * one component to another: links, one-way moves, and the moves of *doors*, which are the last
 * cells to have joined two components by opening. A door can close again without a search of what
 * lies on either side of it. A *region* is all the components that arcs join, whatever their
 * direction. */
#ifndef PF_REGIONS_H
#define PF_REGIONS_H

#include "core/index/index.h"
#include "core/index/pockets.h"

enum { PF_MAX_DOORS = 64 };

typedef struct {
    uint32_t parent; /* a union-find of labels that have become one component */

    /* These are made from the arcs, and undone at every edit. */
    uint32_t group;     /* a union-find of components into regions; 0 at a root */
    uint32_t first_arc; /* of those that leave it: an index plus 1, or 0 */
    bool reached;
} pf_component;

typedef struct {
    uint32_t from, to;
    uint32_t next; /* as `first_arc` */
} pf_arc;

typedef struct {
    bool built, grouped;
    uint32_t *labels; /* per cell; 0 where it has no neighbour to step to and from */
    uint8_t *joins;   /* per cell: the directions of those neighbours, as last repaired */
    PF_ARRAY(pf_component) components;
    size_t most_components;   /* beyond this, building afresh clears out the unused ones */
    PF_ARRAY(pf_cell) ledges; /* the open cells that have a one-way move */
    PF_ARRAY(pf_arc) arcs;
    PF_ARRAY(uint32_t) reached; /* the components that the first of them reaches */
    pf_pockets pockets;

    /* Every join between two components has an end among these. */
    pf_cell doors[PF_MAX_DOORS];
    unsigned next_door;
} pf_regions;

bool pf_regions_update(pf_regions *regions, pf_index_source source);
void pf_regions_repair(pf_regions *regions, pf_index_source source, pf_rect changed);
void pf_regions_free(pf_regions *regions, pf_memory *memory);
bool pf_regions_is_valid(pf_regions *regions, pf_index_source source);

/* The two below need an update first. */

/* A number below `components.capacity`; 0 for a wall, or for a cell that is joined to no other. */
uint32_t pf_region_of(pf_regions *regions, const pf_terrain *terrain, pf_cell cell);

/* Does a path lead from an open cell to another cell? */
bool pf_regions_lead(pf_regions *regions, const pf_terrain *terrain, pf_cell from, pf_cell to);

#endif
