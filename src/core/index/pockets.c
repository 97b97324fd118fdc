#include "core/index/pockets.h"

enum { MOST_CELLS_KEPT = 4096 };

void pf_pockets_clear(pf_pockets *pockets) {
    if (pockets->nodes.seen.capacity > MOST_CELLS_KEPT) pf_nodes_free(&pockets->nodes);
    if (pockets->nodes.seen.count) pf_nodes_clear(&pockets->nodes);
    pockets->waves.count = pockets->seeds.count = 0;
}

void pf_pockets_free(pf_pockets *pockets) {
    pf_nodes_free(&pockets->nodes);
    PF_CLEAR(pockets->nodes.memory, pockets->waves);
    PF_CLEAR(pockets->nodes.memory, pockets->seeds);
}

static uint32_t root_of(pf_pockets *pockets, pf_cost wave) {
    pf_wave *waves = pockets->waves.items;
    while (waves[wave].parent != wave) wave = waves[wave].parent = waves[waves[wave].parent].parent;
    return (uint32_t)wave;
}

bool pf_pockets_reach(pf_pockets *pockets, pf_cell cell) {
    if (!pf_nodes_reserve(&pockets->nodes, 1, false)) return false;
    pf_wave *waves = pockets->waves.items, *own = &waves[pockets->wave];
    pf_cost found = pf_nodes_cost(&pockets->nodes, cell, false);
    if (found == PF_NO_COST) {
        pf_nodes_reach(&pockets->nodes, cell, pockets->wave, 0, false);
        own->pending++;
        return true;
    }
    pf_wave *other = &waves[root_of(pockets, found)];
    if (other == own) return true;
    PF_ASSERT(other->pending > 0);
    own->pending += other->pending;
    other->parent = pockets->wave;
    pockets->live_waves--;
    return true;
}

/* Starts the waves of one area, and leaves the seeds of the others. */
static bool start_waves(pf_pockets *pockets) {
    size_t kept = 0;
    pockets->area = pockets->seeds.items[0].area;
    pockets->live_waves = 0;
    for (size_t i = 0; i < pockets->seeds.count; i++) {
        pf_wave_seed seed = pockets->seeds.items[kept] = pockets->seeds.items[i];
        kept += seed.area != pockets->area;
        if (seed.area != pockets->area) continue;
        pockets->wave = (uint32_t)pockets->waves.count;
        pockets->live_waves++;
        if (!PF_PUSH(pockets->nodes.memory, pockets->waves, (pf_wave){.parent = pockets->wave}) ||
            !pf_pockets_reach(pockets, seed.cell))
            return false;
    }
    pockets->seeds.count = kept;
    return true;
}

bool pf_pockets_find(pf_pockets *pockets, pf_expand_cell *expand, void *graph) {
    pf_nodes *nodes = &pockets->nodes;
    while (pockets->seeds.count) {
        size_t next = nodes->seen.count;
        if (!start_waves(pockets)) return false;
        while (pockets->live_waves > 1) {
            pf_cell cell = nodes->seen.items[next++];
            pockets->wave = root_of(pockets, pf_nodes_cost(nodes, cell, false));
            if (!expand(graph, pockets, cell)) return false;
            pockets->live_waves -= --pockets->waves.items[pockets->wave].pending == 0;
        }
    }
    return true;
}

pf_wave *pf_pocket_of(pf_pockets *pockets, pf_cell cell) {
    if (!pockets->nodes.seen.count) return NULL;
    pf_cost found = pf_nodes_cost(&pockets->nodes, cell, false);
    pf_wave *wave = found == PF_NO_COST ? NULL : &pockets->waves.items[root_of(pockets, found)];
    return wave && !wave->pending ? wave : NULL;
}
