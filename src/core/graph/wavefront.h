/* Dijkstra's method, or A*, by blocks of cells (after Yap and others' Block A*). It lowers the cost
 * of each cell from the nearest source, or to it. Fields, landmarks, ranges and searches over rough
 * ground are all made of this.
 *
 * Neighbouring blocks overlap by one row or column, so every move lies within some block. A *visit*
 * relaxes one block, copies the border cells that fell to the blocks that share them, and queues
 * those by the least such cost. A block may be visited again, and most are once or twice. Blocks
 * are made as the wavefront reaches them, and it can stop after any visit and go on later. */
#ifndef PF_WAVEFRONT_H
#define PF_WAVEFRONT_H

#include "core/base/nodes.h"
#include "core/base/tournament.h"
#include "core/graph/block.h"

enum {
    PF_BLOCK_STRIDE = PF_BLOCK_SIDE - 1,
    PF_VISIT_WORK = 8, /* a visit takes about as long as A* takes over this many nodes */
};

/* A block's first seven rows and columns. Each cell of the map is among those of one block. */
#define PF_OWN_LANES UINT64_C(0x007F7F7F7F7F7F7F)

/* Start it as all zeros but for `memory`. */
typedef struct {
    pf_memory *memory;
    bool backward; /* costs are of the ways to the sources, not from them */
    pf_cost_unit unit;
    bool is_dear;       /* the usual price seldom fits a narrow block; this bears only on speed */
    uint32_t columns;   /* of blocks */
    pf_nodes directory; /* by a block's number, its index in `blocks` */
    PF_ARRAY(pf_block) blocks;
    pf_tournament queue; /* of those indexes */
} pf_wavefront;

/* Makes A* of a wavefront: a block's key is then its cells' least cost plus heuristic. */
typedef struct {
    /* Calls pf_key_border_cell for each of a set of open cells on a block's border. */
    void (*key_border)(const void *context, const pf_block *block, uint64_t lanes,
                       pf_cost keys[PF_DIRECTIONS]);
    pf_cost (*heuristic)(const void *context, pf_point at);
    const void *context;
    /* NULL, or starts the loads that key_border will wait for. */
    void (*fetch_border)(const void *context, const pf_block *block);
} pf_guide;

/* Forgets all costs. After an edit that pf_unit_holds does not survive, it has to begin again. */
bool pf_wavefront_begin(pf_wavefront *front, const pf_terrain *terrain, bool backward);
void pf_wavefront_free(pf_wavefront *front);

/* After beginning, takes memory for the whole map, so that nothing below can run out of it. */
bool pf_wavefront_reserve_all(pf_wavefront *front);

/* Lowers a cell to `cost`, unless it is that low already. `guide` may be NULL. A wall can be a
 * source only going forward. Like a visit, it returns false when memory runs out, and the wavefront
 * then has to begin again. */
bool pf_wavefront_lower(pf_wavefront *front, pf_point at, pf_cost cost, const pf_guide *guide);

/* A cost times a factor in the units of a price, rounded down. It stops at 2^61. */
static inline pf_cost pf_scaled_cost(pf_cost cost, pf_price factor) {
    pf_cost wholes = pf_min_cost(cost / PF_PRICE_ONE, ((pf_cost)1 << 61) / factor);
    pf_cost rest = wholes == cost / PF_PRICE_ONE ? cost % PF_PRICE_ONE : 0;
    return wholes * factor + rest * factor / PF_PRICE_ONE;
}

/* Turns the costs below `bound` upside down: the dearer a cell was, the cheaper it is. */
typedef struct {
    pf_cost bound;
    pf_cost top; /* what 0 becomes; no cost may fall below 0 */
    pf_price factor;
} pf_mirror;

static inline pf_cost pf_mirrored_cost(pf_mirror mirror, pf_cost cost) {
    return mirror.top - pf_scaled_cost(cost, mirror.factor);
}

/* Straight after beginning, makes a source of each cell that `from` has reached, at its mirrored
 * cost. `top` is the scaled cost of some cell. */
bool pf_wavefront_mirror(pf_wavefront *front, const pf_wavefront *from, pf_mirror mirror);

/* Bounds the blocks that have been made. */
pf_rect pf_wavefront_bounds(const pf_wavefront *front);

/* For loading: makes a block that it lacks, with no cell seen. NULL when memory runs out. */
pf_block *pf_wavefront_add_block(pf_wavefront *front, pf_point origin, bool is_wide);

/* Makes a cell unseen. */
void pf_wavefront_forget(pf_wavefront *front, pf_point at);

/* The lowest key in the queue, or PF_NO_COST. Without a guide, every cost up to it is final. */
static inline pf_cost pf_wavefront_key(const pf_wavefront *front) {
    return pf_tournament_least(&front->queue);
}

/* Visits the block with that key, and returns it; or NULL. */
const pf_block *pf_wavefront_visit(pf_wavefront *front, pf_graph graph, const pf_guide *guide);

/* Visits blocks, without a guide, until every cost up to `limit` is final. */
bool pf_wavefront_run(pf_wavefront *front, pf_graph graph, pf_cost limit);

/* Rows and columns of blocks count from 1, as those of cells do. */
PF_INLINE pf_cell pf_block_number(const pf_wavefront *front, pf_point at) {
    return (uint32_t)(at.y + PF_BLOCK_STRIDE - 1) / PF_BLOCK_STRIDE * front->columns +
           (uint32_t)(at.x + PF_BLOCK_STRIDE - 1) / PF_BLOCK_STRIDE;
}

/* The block that has a cell among its PF_OWN_LANES, or NULL if that has not been made. */
PF_INLINE const pf_block *pf_wavefront_block(const pf_wavefront *front, pf_point at) {
    pf_cost index = pf_nodes_cost(&front->directory, pf_block_number(front, at), false);
    return index == PF_NO_COST ? NULL : &front->blocks.items[index];
}

/* The least cost found so far for a cell of the map, or PF_NO_COST. */
PF_INLINE pf_cost pf_wavefront_cost(const pf_wavefront *front, pf_point at) {
    const pf_block *block = pf_wavefront_block(front, at);
    return block ? pf_block_cost(block, front->unit.size, pf_block_lane(block, at)) : PF_NO_COST;
}

/* The same, and faster where the cell is in `*block`, which may be NULL. Else that is replaced. */
PF_INLINE pf_cost pf_wavefront_cost_near(const pf_wavefront *front, const pf_block **block,
                                         pf_point at) {
    const pf_block *near = *block;
    if (!near || (uint32_t)((at.x - near->origin.x) | (at.y - near->origin.y)) >= PF_BLOCK_SIDE) {
        if (!(near = pf_wavefront_block(front, at))) return PF_NO_COST;
        *block = near;
    }
    return pf_block_cost(near, front->unit.size, pf_block_lane(near, at));
}

/* The cheapest ways back from a cell toward the sources, by one step and the cost found there. */
typedef struct {
    pf_cost cost;   /* PF_NO_COST if there is none */
    unsigned moves; /* the directions of all the neighbours that give that cost */
    pf_point link;  /* if none does, the far end of the link that does */
} pf_ways_back;

pf_ways_back pf_wavefront_ways_back(const pf_wavefront *front, pf_graph graph, pf_point at);

/* The same where there is one source, which may be a wall. */
pf_ways_back pf_wavefront_ways_to(const pf_wavefront *front, pf_graph graph, pf_point at,
                                  pf_point source);

/* Looping over the cells that cost less than `bound`, block by block. Start with all else zero. */
typedef struct {
    pf_cost bound;
    size_t next;    /* block */
    uint64_t lanes; /* of the last, that are still to come */
    pf_point at;
    pf_cost cost;
} pf_reached;

static inline bool pf_next_reached(const pf_wavefront *front, pf_reached *cell) {
    while (!cell->lanes) {
        if (cell->next == front->blocks.count) return false;
        const pf_block *block = &front->blocks.items[cell->next++];
        if (block->origin.x)
            cell->lanes = pf_block_lanes_below(block, front->unit.size, cell->bound) & PF_OWN_LANES;
    }
    const pf_block *block = &front->blocks.items[cell->next - 1];
    unsigned lane = pf_lowest_bit(cell->lanes);
    cell->lanes &= cell->lanes - 1;
    cell->at = pf_block_point(block, lane);
    cell->cost = pf_block_cost(block, front->unit.size, lane);
    return true;
}

#endif
