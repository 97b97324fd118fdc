/* The members of a crowd or a swarm, in the order of joining. Each has a serial number, so a loop
 * over them can go on while others come and go. */
#ifndef PF_ROSTER_H
#define PF_ROSTER_H

#include "core/base/memory.h"

typedef struct {
    uint64_t serial; /* from 1 */
    void *member;    /* NULL once it has left */
} pf_roster_entry;

/* It starts as all zeros. Its owner reserves and frees the entries. */
typedef struct {
    PF_ARRAY(pf_roster_entry) entries;
    uint64_t last_serial;
} pf_roster;

/* There must be room. Returns the member's serial number. */
uint64_t pf_roster_add(pf_roster *roster, void *member);

/* Leaves a gap. */
void pf_roster_remove(pf_roster *roster, uint64_t serial);
void pf_roster_close_gaps(pf_roster *roster);

/* Of the first entry whose serial number is `serial` or more. */
size_t pf_roster_index(const pf_roster *roster, uint64_t serial);

/* NULL if it has left. */
void *pf_roster_find(const pf_roster *roster, uint64_t serial);

/* The first member that joined after `*serial`, which starts as 0 and is moved on; or NULL. */
void *pf_roster_next(const pf_roster *roster, uint64_t *serial);

#endif
