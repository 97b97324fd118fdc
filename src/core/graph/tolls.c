#include "core/graph/tolls.h"

/* An entry for each cell of a group, with no tolls. False when memory runs out. */
static bool add_group(pf_tolls *tolls, pf_memory *memory) {
    if (!PF_RESERVE(memory, tolls->cells, tolls->cells.count + PF_TOLL_GROUP)) return false;
    memset(&tolls->cells.items[tolls->cells.count], 0, PF_TOLL_GROUP * sizeof(pf_cell_tolls));
    tolls->cells.count += PF_TOLL_GROUP;
    return true;
}

bool pf_tolls_provide(pf_tolls *tolls, pf_memory *memory, size_t cells) {
    if (tolls->places) return true;
    if (!tolls->cells.count && !add_group(tolls, memory)) return false;
    size_t groups = cells / PF_TOLL_GROUP + 1;
    tolls->places = pf_allocate_zeroed(memory, groups * (sizeof *tolls->places + PF_TOLL_GROUP));
    if (tolls->places) tolls->directions = (uint8_t *)(tolls->places + groups);
    return tolls->places != NULL;
}

/* 0 when memory runs out. */
static uint32_t take_place(pf_tolls *tolls, pf_memory *memory) {
    uint32_t place = tolls->unused;
    if (place) {
        tolls->unused = tolls->cells.items[place].prices[0];
        tolls->cells.items[place].prices[0] = 0;
    } else if (add_group(tolls, memory)) {
        place = (uint32_t)tolls->cells.count - PF_TOLL_GROUP;
    }
    tolls->count += place != 0;
    return place;
}

bool pf_tolls_set(pf_tolls *tolls, pf_memory *memory, pf_cell cell, const pf_cell_tolls *given) {
    static const uint8_t none[PF_TOLL_GROUP] = {0};
    unsigned directions = 0;
    for (unsigned d = 0; d < PF_DIRECTIONS; d++) directions |= given->prices[d] ? 1U << d : 0;
    uint32_t *place = &tolls->places[cell / PF_TOLL_GROUP];
    if (!*place && !directions) return true;
    if (!*place && !(*place = take_place(tolls, memory))) return false;
    tolls->cells.items[*place + cell % PF_TOLL_GROUP] = *given;
    tolls->directions[cell] = (uint8_t)directions;
    if (memcmp(&tolls->directions[cell - cell % PF_TOLL_GROUP], none, sizeof none) != 0)
        return true;
    tolls->cells.items[*place].prices[0] = tolls->unused;
    tolls->unused = *place;
    tolls->count--;
    *place = 0;
    return true;
}

void pf_tolls_free(pf_tolls *tolls, pf_memory *memory) {
    pf_free(memory, tolls->places);
    pf_free(memory, tolls->cells.items);
}
