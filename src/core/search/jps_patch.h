/* The one place where a query changes an index. A jump must stop beside avoided cells, and the JPS
 * boards skip rays that meet no jump point. So those cells are made jump points for the length of
 * one call. Searching round them by single steps instead is up to a hundred times slower. */
#ifndef PF_JPS_PATCH_H
#define PF_JPS_PATCH_H

#include "core/search/astar.h"

/* As pf_astar_run, with JPS built. It leaves the boards as it found them. */
pf_status pf_jump_under_overlay(pf_astar *astar, const pf_context *context, size_t budget);

#endif
