/* The indexes of one terrain. A query updates those that it needs: see index.h. */
#ifndef PF_INDEXES_H
#define PF_INDEXES_H

#include "core/index/cheap_areas.h"
#include "core/index/jump_table.h"
#include "core/index/landmarks_build.h"

typedef struct {
    pf_regions regions;
    pf_jps jps;
    pf_jump_table jump_table;
    pf_landmarks landmarks;
    pf_cheap_areas cheap_areas;
    /* How many of the regions and the boards `prepare` has charged its work for. It does so even if
     * a search has built them, so that its progress does not depend on that. */
    unsigned builds_paid;
} pf_indexes;

enum { PF_INDEX_BUILDS = 2 };

/* The terrain has been repaired, and the journal has the change. */
void pf_indexes_repair(pf_indexes *indexes, pf_index_source source, pf_change change);

/* For when the terrain is to be built afresh. */
void pf_indexes_discard(pf_indexes *indexes);

void pf_indexes_free(pf_indexes *indexes, pf_memory *memory);
bool pf_indexes_are_valid(pf_indexes *indexes, pf_index_source source);

/* Builds all that a search could use, in slices of about `work` cells. PF_OK when that is done. */
pf_status pf_indexes_prepare(pf_indexes *indexes, pf_index_source source, size_t work);

/* What compiling a terrain or building one index counts for, as `work`. */
static inline size_t pf_build_work(const pf_terrain *terrain) { return terrain->shape.cells / 16; }

#endif
