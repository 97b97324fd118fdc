/* An index is derived from a terrain and makes queries faster. All have one lifecycle:
 *
 *     update    makes it ready for use: builds it, or catches up with the journal
 *     repair    follows one edit. It cannot fail: an index that cannot follow is built again
 *     free
 *     is_valid  compares it with the terrain, for assertions
 *
 * An index starts as all zeros. indexes.h applies each stage to all the indexes of a grid. */
#ifndef PF_INDEX_H
#define PF_INDEX_H

#include "core/graph/journal.h"

typedef struct {
    const pf_terrain *terrain; /* built */
    const pf_journal *journal;
    pf_memory *memory;
} pf_index_source;

/* A validator reads the whole map, so on a large one it runs after only some edits. */
static inline bool pf_is_validation_due(pf_index_source source) {
    return source.journal->version % (source.terrain->shape.cells / 1024 + 1) == 0;
}

#endif
