/* The latest changes to a terrain. Fields, searches and agents remember a version and catch up when
 * they are next used, so an edit never has to find them. */
#ifndef PF_JOURNAL_H
#define PF_JOURNAL_H

#include "core/graph/terrain.h"

typedef struct {
    pf_change *ring;
    size_t capacity;
    uint64_t oldest;  /* the first change that is still known */
    uint64_t version; /* the number of the next change */
} pf_journal;

static inline void pf_journal_add(pf_journal *journal, pf_change change) {
    journal->ring[journal->version++ % journal->capacity] = change;
    if (journal->version - journal->oldest > journal->capacity) journal->oldest++;
}

/* Records that anything may have changed. */
static inline void pf_journal_forget(pf_journal *journal) { journal->oldest = ++journal->version; }

/* If false, a reader at `version` has to start afresh. */
static inline bool pf_journal_reaches(const pf_journal *journal, uint64_t version) {
    return version >= journal->oldest;
}

static inline pf_change pf_journal_at(const pf_journal *journal, uint64_t version) {
    PF_ASSERT(version >= journal->oldest && version < journal->version);
    return journal->ring[version % journal->capacity];
}

#endif
