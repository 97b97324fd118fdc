/* Finds the *pockets* that are cut off when a connected area loses some of its steps, in time that
 * goes with the size of the pockets and not of the area.
 *
 * A breadth-first search, a *wave*, starts from each cell that lost a step, and all advance in
 * turn. Waves that meet merge. A wave that runs out of cells has covered a pocket. The last wave
 * left is in the main part of the area, and need go no further. */
#ifndef PF_POCKETS_H
#define PF_POCKETS_H

#include "core/base/nodes.h"

typedef struct {
    uint32_t parent;  /* a union-find of merged waves */
    uint32_t pending; /* cells that it has reached and not yet expanded */
    uint32_t label;   /* free for the caller's use; it starts as 0 */
} pf_wave;

typedef struct {
    pf_cell cell;
    uint32_t area;
} pf_wave_seed;

/* Start it with pf_pockets_make. */
typedef struct {
    pf_nodes nodes; /* a cell's "cost" is its wave, and `seen` is the queue of all the waves */
    PF_ARRAY(pf_wave) waves;
    PF_ARRAY(pf_wave_seed) seeds;
    uint32_t area, wave; /* being searched; being expanded */
    size_t live_waves;
} pf_pockets;

static inline pf_pockets pf_pockets_make(pf_memory *memory, size_t cells) {
    return (pf_pockets){.nodes = {.memory = memory, .cells = cells, .has_parents = true}};
}
void pf_pockets_clear(pf_pockets *pockets);
void pf_pockets_free(pf_pockets *pockets);

/* Adds a cell that has lost a step. `area` is any number that tells the connected areas apart. */
static inline bool pf_pockets_seed(pf_pockets *pockets, pf_cell cell, uint32_t area) {
    return PF_PUSH(pockets->nodes.memory, pockets->seeds, ((pf_wave_seed){cell, area}));
}

/* Calls pf_pockets_reach for each neighbour of `cell` in `pockets->area`. Being neighbours must be
 * mutual. */
typedef bool pf_expand_cell(void *graph, pf_pockets *pockets, pf_cell cell);
bool pf_pockets_reach(pf_pockets *pockets, pf_cell cell);

/* Uses up the seeds. False when memory runs out. */
bool pf_pockets_find(pf_pockets *pockets, pf_expand_cell *expand, void *graph);

/* The wave that covered the pocket of `cell`, or NULL if the cell is in no pocket. */
pf_wave *pf_pocket_of(pf_pockets *pockets, pf_cell cell);

#endif
