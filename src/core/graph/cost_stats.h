/* Keeps a terrain's `cost_stats` and `checksum`. */
#ifndef PF_COST_STATS_H
#define PF_COST_STATS_H

#include "core/graph/terrain.h"

/* Of the whole terrain, with a new usual price or with the one given. */
pf_cost_stats pf_count_costs(const pf_terrain *terrain);
pf_cost_stats pf_count_costs_with(const pf_terrain *terrain, pf_price usual);

/* Adds the cells of an area to the statistics and the checksum, or with a `sign` of -1 takes them
 * out. */
void pf_tally(pf_terrain *terrain, pf_rect area, int sign);

/* Takes note that the link from one cell to another went from one price to another. */
void pf_tally_link(pf_terrain *terrain, pf_cell from, pf_cell to, pf_price was, pf_price is);

/* For assertions. */
bool pf_are_cost_stats_valid(const pf_terrain *terrain);

#endif
