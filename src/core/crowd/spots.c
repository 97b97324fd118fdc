#include "core/crowd/spots.h"

bool pf_spots_reserve(pf_spots *spots, pf_memory *memory, size_t cells) {
    if (2 * cells < spots->capacity) return true;
    pf_spots grown = {.capacity = 64};
    while (grown.capacity <= 2 * cells) grown.capacity *= 2;
    grown.items = pf_allocate_zeroed(memory, grown.capacity * sizeof(pf_spot));
    if (!grown.items) return false;
    for (size_t i = 0; i < spots->capacity; i++)
        if (spots->items[i].cell) *pf_spot_of(&grown, spots->items[i].cell) = spots->items[i];
    pf_free(memory, spots->items);
    *spots = grown;
    return true;
}

/* Later entries move up into the gap, where a look-up would otherwise stop short of them. */
static void remove_entry(pf_spots *spots, size_t gap) {
    size_t mask = spots->capacity - 1;
    for (size_t i = (gap + 1) & mask; spots->items[i].cell; i = (i + 1) & mask) {
        size_t home = pf_spot_home(spots, spots->items[i].cell);
        if (((i - home) & mask) < ((i - gap) & mask)) continue;
        spots->items[gap] = spots->items[i];
        gap = i;
    }
    spots->items[gap] = (pf_spot){0};
}

void pf_spots_set(pf_spots *spots, pf_cell cell, pf_claim claim, pf_member *member) {
    pf_spot *spot = pf_spot_of(spots, cell);
    spot->by[claim] = member;
    if (member)
        spot->cell = cell;
    else if (spot->cell && !spot->by[PF_OWNER] && !spot->by[PF_LEAVER] && !spot->by[PF_SITTER])
        remove_entry(spots, (size_t)(spot - spots->items));
}
