/* Which cells are joined by steps, whatever their direction. Where every step is two-way, that is
 * exactly which cells reach each other.
 *
 * Cells carry the label of a *piece*, which is connected by itself. Pieces are grouped into
 * *regions* by links and by the cells that opened most recently, so a door can close again without
 * a walk over what lies on either side of it. */
#ifndef PF_REGIONS_H
#define PF_REGIONS_H

#include "core/terrain/terrain.h"

enum { PF_MAX_DOORS = 64 };

typedef struct {
    uint32_t parent; /* a union-find of labels that have become one piece */
    uint32_t group;  /* a union-find of pieces, undone at every change; in a split, a count */
} pf_piece;

typedef struct {
    bool built, grouped;
    bool overlaid;    /* they follow the overlay that is laid: see overlay.h */
    uint32_t *labels; /* per cell; 0 where it has no neighbour to step to or from */
    uint8_t *joins;   /* per cell: the directions of those neighbours, as last repaired */
    PF_ARRAY(pf_piece) pieces;
    size_t most_pieces; /* beyond this, building afresh clears out the dead ones */
    PF_ARRAY(uint32_t) in_groups;
    PF_ARRAY(pf_cell) frontier, loose_ends;

    /* Every join between two pieces has an end among these. */
    pf_cell doors[PF_MAX_DOORS];
    unsigned next_door;
} pf_regions;

/* Builds as needed, and makes room for grouping. The questions below need it to have returned true.
 */
bool pf_regions_update(pf_regions *regions, const pf_terrain *terrain, pf_memory *memory);
void pf_regions_repair(pf_regions *regions, const pf_terrain *terrain, pf_memory *memory,
                       pf_rect changed);
void pf_regions_free(pf_regions *regions, pf_memory *memory);

/* A number below `pieces.capacity`; 0 for a wall, or a cell on its own. */
uint32_t pf_region_of(pf_regions *regions, const pf_terrain *terrain, pf_cell cell);

/* False only if no path leads from one cell of the map to the other. `from` may be a wall. */
bool pf_may_reach(pf_regions *regions, const pf_terrain *terrain, pf_point from, pf_cell to);

#endif
