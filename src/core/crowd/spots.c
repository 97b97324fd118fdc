#include "core/crowd/spots.h"

bool pf_spots_reserve(pf_spots *spots, pf_memory *memory, size_t cells, size_t map_cells) {
    if (spots->direct || 2 * cells < spots->capacity) return true;
    pf_spots grown = {.capacity = 64};
    while (grown.capacity <= 2 * cells) grown.capacity *= 2;
    if (map_cells <= 16 * grown.capacity) grown = (pf_spots){.capacity = map_cells, .direct = true};
    grown.items = pf_allocate_zeroed(memory, grown.capacity * sizeof(pf_spot));
    if (!grown.items) return false;
    for (size_t i = 0; i < spots->capacity; i++)
        if (spots->items[i].cell) *pf_spot_of(&grown, spots->items[i].cell) = spots->items[i];
    pf_free(memory, spots->items);
    *spots = grown;
    return true;
}

/* Later entries move up into the gap, where a look-up would otherwise stop short of them. */
void pf_spots_remove(pf_spots *spots, pf_spot *spot) {
    size_t gap = (size_t)(spot - spots->items), mask = spots->capacity - 1;
    for (size_t i = (gap + 1) & mask; spots->items[i].cell; i = (i + 1) & mask) {
        size_t home = pf_spot_home(spots, spots->items[i].cell);
        if (((i - home) & mask) < ((i - gap) & mask)) continue;
        spots->items[gap] = spots->items[i];
        gap = i;
    }
    spots->items[gap] = (pf_spot){0};
}
