/* A search that is under way. Edits during a search leave its costs wrong, so the solver already
 * copes with any costs. What it takes for granted is that its nodes form a tree. */
#ifndef PF_SAVED_SOLVER_H
#define PF_SAVED_SOLVER_H

#include "core/save/archive.h"
#include "core/search/solver.h"

/* Of one that has been initialised. Unless it `goes_on`, only its nodes will be read. */
void pf_sync_solver(pf_archive *archive, pf_solver *solver, const pf_terrain *terrain,
                    bool goes_on);

#endif
