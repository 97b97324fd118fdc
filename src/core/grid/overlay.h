/* Marks that one call lays on a built terrain and lifts before it returns: cells to avoid, which
 * become walls; cells not to stop on; and goals. Nothing else ever sees them. */
#ifndef PF_OVERLAY_H
#define PF_OVERLAY_H

#include "core/grid/query.h"

typedef struct {
    pf_grid *grid;
    pf_exclusions exclusions;
    const pf_query *goals; /* whose goal areas may hold PF_GOAL flags, or NULL */
    bool in_jumps, goals_in_jumps;
} pf_overlay;

/* Neither fails. Whoever reads the regions under an overlay has them built before laying it. */
pf_overlay pf_overlay_lay(pf_grid *grid, pf_exclusions exclusions);
void pf_overlay_lift(pf_overlay *overlay);

/* Lifts only the goals, so that another search can flag its own. */
void pf_overlay_lift_goals(pf_overlay *overlay);

/* Jumps and regions are dearer to change than the terrain, so they follow only on request. */
pf_status pf_overlay_reach_jumps(pf_overlay *overlay);
pf_status pf_overlay_reach_regions(pf_overlay *overlay);

/* How many places the jumps have yet to follow. */
static inline size_t pf_overlay_backlog(const pf_overlay *overlay) {
    return (overlay->in_jumps ? 0 : overlay->exclusions.avoid.count) +
           (overlay->goals && !overlay->goals_in_jumps ? overlay->goals->goals.count : 0);
}

#endif
