#include "core/graph/tolls.h"

bool pf_tolls_provide(pf_tolls *tolls, pf_memory *memory, size_t cells) {
    if (tolls->places) return true;
    if (!tolls->cells.count && !PF_PUSH(memory, tolls->cells, (pf_cell_tolls){{0}})) return false;
    tolls->places = pf_allocate_zeroed(memory, cells * (sizeof *tolls->places + 1));
    if (tolls->places) tolls->directions = (uint8_t *)(tolls->places + cells);
    return tolls->places != NULL;
}

/* 0 when memory runs out. */
static uint32_t take_place(pf_tolls *tolls, pf_memory *memory) {
    uint32_t place = tolls->unused;
    if (place)
        tolls->unused = tolls->cells.items[place].prices[0];
    else if (PF_RESERVE(memory, tolls->cells, tolls->cells.count + 1))
        place = (uint32_t)tolls->cells.count++;
    tolls->count += place != 0;
    return place;
}

bool pf_tolls_set(pf_tolls *tolls, pf_memory *memory, pf_cell cell, const pf_cell_tolls *given) {
    unsigned directions = 0;
    for (unsigned d = 0; d < PF_DIRECTIONS; d++) directions |= given->prices[d] ? 1U << d : 0;
    uint32_t *place = &tolls->places[cell];
    if (directions) {
        if (!*place && !(*place = take_place(tolls, memory))) return false;
        tolls->cells.items[*place] = *given;
    } else if (*place) {
        tolls->cells.items[*place].prices[0] = tolls->unused;
        tolls->unused = *place;
        tolls->count--;
        *place = 0;
    }
    tolls->directions[cell] = (uint8_t)directions;
    return true;
}

void pf_tolls_free(pf_tolls *tolls, pf_memory *memory) {
    pf_free(memory, tolls->places);
    pf_free(memory, tolls->cells.items);
}
