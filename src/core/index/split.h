/* Pieces of regions: naming them, and finding how they fall apart. */
#ifndef PF_SPLIT_H
#define PF_SPLIT_H

#include "core/index/regions.h"

static inline uint32_t pf_piece_of(pf_regions *regions, uint32_t label) {
    pf_piece *pieces = regions->pieces.items;
    while (pieces[label].parent != label)
        label = pieces[label].parent = pieces[pieces[label].parent].parent;
    return label;
}

/* 0 when memory runs out. */
static inline uint32_t pf_new_piece(pf_regions *regions, pf_memory *memory) {
    pf_piece piece = {.parent = (uint32_t)regions->pieces.count};
    return PF_PUSH(memory, regions->pieces, piece) ? piece.parent : 0;
}

/* `loose_ends` are the cells that lost a join within their piece. Gives each part that has come
 * away a piece of its own, in time that goes with the smaller parts. The pieces must be ungrouped.
 */
bool pf_split_pieces(pf_regions *regions, const pf_shape *shape, pf_memory *memory);

#endif
