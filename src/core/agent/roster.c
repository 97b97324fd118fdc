#include "core/agent/roster.h"

size_t pf_roster_index(const pf_roster *roster, uint64_t serial) {
    const pf_roster_entry *entries = roster->entries.items;
    size_t low = 0, high = roster->entries.count;
    /* Until a gap is closed, it is where its number says. */
    if (serial - 1 < high && entries[serial - 1].serial == serial) return (size_t)serial - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (entries[middle].serial < serial)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint64_t pf_roster_add(pf_roster *roster, void *member) {
    PF_ASSERT(roster->entries.count < roster->entries.capacity);
    roster->entries.items[roster->entries.count++] =
        (pf_roster_entry){++roster->last_serial, member};
    return roster->last_serial;
}

void pf_roster_remove(pf_roster *roster, uint64_t serial) {
    roster->entries.items[pf_roster_index(roster, serial)].member = NULL;
}

void pf_roster_close_gaps(pf_roster *roster) {
    pf_roster_entry *entries = roster->entries.items;
    size_t kept = 0;
    for (size_t i = 0; i < roster->entries.count; i++)
        if (entries[i].member) entries[kept++] = entries[i];
    roster->entries.count = kept;
}

void *pf_roster_find(const pf_roster *roster, uint64_t serial) {
    size_t i = pf_roster_index(roster, serial);
    bool is_listed = i < roster->entries.count && roster->entries.items[i].serial == serial;
    return is_listed ? roster->entries.items[i].member : NULL;
}

void *pf_roster_next(const pf_roster *roster, uint64_t *serial) {
    for (size_t i = pf_roster_index(roster, *serial + 1); i < roster->entries.count; i++) {
        if (!roster->entries.items[i].member) continue;
        *serial = roster->entries.items[i].serial;
        return roster->entries.items[i].member;
    }
    return NULL;
}
