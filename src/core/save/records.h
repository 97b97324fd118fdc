/* How each type is synced. A function that returns its subject takes the one to save, or NULL. When
 * loading it returns a new one, which may be NULL or unfinished after a fault, but can be freed. */
#ifndef PF_RECORDS_H
#define PF_RECORDS_H

#include "core/agent/walker.h"
#include "core/crowd/crowd.h"
#include "core/query/range.h"
#include "core/query/sliced.h"
#include "core/save/archive.h"
#include "core/swarm/swarm.h"

/* ---- map.c */

void pf_sync_layout(pf_archive *archive, pf_layout *layout);

/* Adds a map, and makes it the one at hand. Its content comes with its first grid. */
bool pf_begin_map(pf_archive *archive, pf_layout *layout, pf_point *size);
void pf_sync_map(pf_archive *archive);

/* ---- grid.c. Grids are shared, so these results are borrowed */

pf_grid *pf_sync_grid(pf_archive *archive, pf_grid *grid);
pf_grid *pf_sync_any_grid(pf_archive *archive, pf_grid *grid); /* or NULL */

/* For what takes it for granted that the grid has been built at some time. NULL after a fault. */
pf_grid *pf_sync_used_grid(pf_archive *archive, pf_grid *grid);

void pf_sync_grid_progress(pf_archive *archive, pf_grid *grid);

/* One that the grid's journal has had. */
void pf_sync_version(pf_archive *archive, uint64_t *version, const pf_grid *grid);

/* ---- landmarks.c */

void pf_sync_preparation(pf_archive *archive, pf_grid *grid);

/* ---- path.c. A head tells how many bytes its path or route takes, or 0 after a fault. To load the
 * body, put the head at the start of that many zeros. */

size_t pf_sync_path_head(pf_archive *archive, pf_path *head);
void pf_sync_path_body(pf_archive *archive, pf_path *path);
size_t pf_sync_route_head(pf_archive *archive, pf_route *head);
void pf_sync_route_body(pf_archive *archive, pf_route *route);

/* NULL, or a path in the map's memory. */
void pf_sync_any_path(pf_archive *archive, pf_path **path);
void pf_sync_cursor(pf_archive *archive, pf_cursor *cursor);

/* ---- query.c. Sets and fields are shared, and a loaded query borrows all its parts */

pf_cell_set *pf_sync_set(pf_archive *archive, pf_cell_set *set);
void pf_sync_set_progress(pf_archive *archive, pf_cell_set *set);

void pf_sync_options(pf_archive *archive, pf_query *query); /* without start and goals */
void pf_sync_query(pf_archive *archive, pf_query *query);

pf_field *pf_sync_field(pf_archive *archive, pf_field *field);
void pf_sync_field_progress(pf_archive *archive, pf_field *field);

/* The whole of a field that is itself progress, and is not shared. */
pf_field *pf_sync_own_field(pf_archive *archive, pf_field *field);

/* ---- range.c */

pf_range *pf_sync_range(pf_archive *archive, pf_range *range);

/* ---- search.c */

pf_sliced *pf_sync_search(pf_archive *archive, pf_sliced *search);
void pf_sync_search_progress(pf_archive *archive, pf_sliced *search);

/* ---- plan.c */

void pf_sync_own_quarry(pf_archive *archive, pf_quarry **quarry);
void pf_sync_quarry_progress(pf_archive *archive, pf_quarry *quarry);

/* A loaded one borrows its parts. */
void pf_sync_target_options(pf_archive *archive, pf_target *target);

/* Loading needs one that is PF_NO_TARGET. */
void pf_sync_target(pf_archive *archive, pf_target *owned);

void pf_sync_planner(pf_archive *archive);
void pf_sync_shortcut_cache(pf_archive *archive, pf_grid *grid);
void pf_sync_plan(pf_archive *archive, pf_plan *plan);

/* `plan` is the one whose path they stand for, or NULL if they are out of date. */
void pf_sync_lines(pf_archive *archive, pf_lines *lines, const pf_plan *plan);

/* ---- agent.c, crowd.c, mover.c and swarm.c. A group's members come before it */

void pf_sync_stride(pf_archive *archive, pf_stride *stride);
pf_agent *pf_sync_agent(pf_archive *archive, pf_agent *agent, pf_walker *walker);
void pf_sync_agent_progress(pf_archive *archive, pf_agent *agent);
void pf_restart_agent(pf_archive *archive, pf_agent *agent);

pf_crowd *pf_sync_crowd(pf_archive *archive, pf_crowd *crowd);
void pf_sync_membership(pf_archive *archive, pf_crowd *crowd, pf_agent *agent);
void pf_sync_serials(pf_stream *stream, pf_roster *roster, bool with_gaps);
void pf_sync_crowd_progress(pf_archive *archive, pf_crowd *crowd);
void pf_restart_member(pf_agent *agent);

pf_mover *pf_sync_mover(pf_archive *archive, pf_mover *mover);
void pf_sync_mover_progress(pf_archive *archive, pf_mover *mover);
void pf_restart_mover(pf_archive *archive, pf_mover *mover);

pf_swarm *pf_sync_swarm(pf_archive *archive, pf_swarm *swarm);
void pf_sync_swarm_membership(pf_archive *archive, pf_swarm *swarm, pf_mover *mover);
void pf_sync_swarm_progress(pf_archive *archive, pf_swarm *swarm);

/* ---- progress.c: before and after that of searches, units and groups */

void pf_begin_progress(pf_archive *archive);
void pf_end_progress(pf_archive *archive);

#endif
