#include "core/crowd/reservations.h"

bool pf_reservations_grow(pf_reservations *table, pf_memory *memory, size_t cells,
                          size_t map_cells) {
    if (table->direct || 2 * cells < table->capacity) return true;
    pf_reservations grown = {.capacity = 64};
    while (grown.capacity <= 2 * cells) grown.capacity *= 2;
    if (map_cells <= 16 * grown.capacity)
        grown = (pf_reservations){.capacity = map_cells, .direct = true};
    grown.items = pf_allocate_zeroed(memory, grown.capacity * sizeof(pf_claims));
    if (!grown.items) return false;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->items[i].cell) *pf_claims_on(&grown, table->items[i].cell) = table->items[i];
    pf_free(memory, table->items);
    *table = grown;
    return true;
}

/* Later entries move up into the gap, where a look-up would otherwise stop short of them. */
void pf_reservations_remove(pf_reservations *table, pf_claims *claims) {
    size_t gap = (size_t)(claims - table->items), mask = table->capacity - 1;
    for (size_t i = (gap + 1) & mask; table->items[i].cell; i = (i + 1) & mask) {
        size_t home = pf_claims_home(table, table->items[i].cell);
        if (((i - home) & mask) < ((i - gap) & mask)) continue;
        table->items[gap] = table->items[i];
        gap = i;
    }
    table->items[gap] = (pf_claims){0};
}
