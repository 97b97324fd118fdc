#include "core/graph/step_table.h"

pf_step_table *pf_step_table_new(pf_memory *memory) {
    pf_step_table *table = pf_allocate_zeroed(memory, sizeof *table);
    if (table) table->references = 1;
    return table;
}

void pf_step_table_release(pf_step_table *table, pf_memory *memory) {
    if (!table || --table->references) return;
    pf_free(memory, table->ranks.items);
    pf_free(memory, table->prices.items);
    pf_free(memory, table);
}

bool pf_step_table_add(pf_step_table *table, pf_memory *memory, pf_tile tile,
                       const pf_price *prices) {
    PF_ASSERT(!pf_step_rank(table, tile) && table->last_rank < PF_MAX_STEP_TILES);
    size_t count = 2 * (size_t)table->last_rank + 1;
    if (!PF_RESERVE(memory, table->ranks, (size_t)tile + 1) ||
        !PF_RESERVE(memory, table->prices, table->prices.count + count))
        return false;
    while (table->ranks.count <= tile) table->ranks.items[table->ranks.count++] = 0;
    table->ranks.items[tile] = ++table->last_rank;
    for (size_t i = 0; i < count; i++) {
        table->prices.items[table->prices.count++] = prices[i];
        table->forbids |= prices[i] == PF_WALL;
    }
    return true;
}
