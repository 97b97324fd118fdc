/* Marks that one call lays on a built terrain and lifts before it returns: cells to avoid, which
 * become walls, and cells not to stop on. Nothing else ever sees them, and neither step fails. */
#ifndef PF_OVERLAY_H
#define PF_OVERLAY_H

#include "core/grid.h"

typedef struct {
    pf_grid *grid;
    pf_exclusions exclusions;
    bool in_jumps, in_regions;
} pf_overlay;

pf_overlay pf_overlay_lay(pf_grid *grid, pf_exclusions exclusions);
void pf_overlay_lift(pf_overlay *overlay);

/* Jumps and regions are dearer to change than the terrain, so they follow only on request. */
void pf_overlay_reach_jumps(pf_overlay *overlay);
void pf_overlay_reach_regions(pf_overlay *overlay);

#endif
