/* Which cells are joined by steps, whatever their direction. Where every step is two-way, that is
 * exactly which cells reach each other.
 *
 * Each cell is labelled with a *component*, which is connected by moves. Components are grouped
 * into *regions* by links and by *doors*: the last cells to have joined two components by opening.
 * A door can close again without a search of what lies on either side of it. */
#ifndef PF_REGIONS_H
#define PF_REGIONS_H

#include "core/index/index.h"
#include "core/index/pockets.h"

enum { PF_MAX_DOORS = 64 };

typedef struct {
    uint32_t parent; /* a union-find of labels that have become one component */
    uint32_t group; /* a union-find of components into regions, undone at every edit; 0 at a root */
} pf_component;

typedef struct {
    bool built, grouped;
    uint32_t *labels; /* per cell; 0 where it has no neighbour to step to or from */
    uint8_t *joins;   /* per cell: the directions of those neighbours, as last repaired */
    PF_ARRAY(pf_component) components;
    size_t most_components;       /* beyond this, building afresh clears out the unused ones */
    PF_ARRAY(uint32_t) in_groups; /* the components whose `group` is set */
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

bool pf_same_region(pf_regions *regions, const pf_terrain *terrain, pf_cell a, pf_cell b);

#endif
