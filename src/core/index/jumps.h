/* Jump point search, on rows of bits.
 *
 * Of all the equally cheap ways over even ground, a search needs only one: first a *sweep* (a
 * diagonal; without diagonals, a horizontal), then a *ray* to one side of it. Either ends at a
 * *jump point*: a cell past which a wall or irregular ground opens a way that no other sweep or ray
 * covers. A ray that meets a wall first is dead, and is never cast.
 *
 * Each direction has bit boards laid out along it, so one load shows how far a ray goes, or every
 * live ray of a sweep. */
#ifndef PF_JUMPS_H
#define PF_JUMPS_H

#include <string.h>

#include "core/base/xy.h"
#include "core/terrain/terrain.h"

enum {
    PF_BOARD_REACH = 56, /* an unaligned load holds this many bits from any given one on */
    PF_SWEEP_REACH = PF_BOARD_REACH / 2 - 1,
};

typedef struct pf_board {
    pf_numbering position; /* a step along adds 1 */
    pf_xy step;
    uint32_t direction;
    int32_t dx, dy;
    uint8_t *halts; /* the cell is a jump point, or has no move this way */

    /* For sweeps: */
    uint8_t *live; /* two bits a cell, for whether each of its rays is live */
    const struct pf_board *rays[2];
} pf_board;

/* How to take on a set of directions: some of them with one sweep, and then the rest. */
typedef struct {
    uint8_t sweep;
    uint8_t reach;      /* 0 where only the rays are in the set, else all ones */
    uint8_t first_rays; /* the two bits of `live` that count at the sweep's first cell */
    uint8_t rest;
} pf_opening;

typedef struct {
    bool built;
    unsigned sweeps, rays; /* sets of directions */
    uint8_t *stops;        /* per cell: the directions in which it is a jump point */
    pf_board boards[PF_DIRECTIONS];
    pf_opening openings[256];

    /* By the open cells around a regular cell: the moves worth making after each arrival. */
    uint8_t follow[PF_NO_DIRECTION + 1][256];
    uint8_t stops_among[256];
} pf_jumps;

/* Do jumps exist under these rules, and pay on this ground? */
bool pf_jumps_suit(const pf_terrain *terrain);

bool pf_jumps_build(pf_jumps *jumps, const pf_terrain *terrain, pf_memory *memory);
void pf_jumps_repair(pf_jumps *jumps, const pf_terrain *terrain, pf_rect changed);
void pf_jumps_free(pf_jumps *jumps, pf_memory *memory);

PF_INLINE uint64_t pf_bits_from(const uint8_t *bits, uint32_t position) {
    uint64_t word;
    memcpy(&word, bits + position / 8, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word >> position % 8;
}

/* The steps from a cell that has this move to the next halt; or, if there is none within `most`
 * steps, some number above that. */
PF_INLINE uint32_t pf_ray_length(const pf_board *board, pf_xy from, uint32_t most) {
    uint32_t position = pf_number(board->position, from), length = 1;
    uint64_t halts;
    while (PF_RARELY(!(halts = pf_bits_from(board->halts, position + length))))
        if ((length += PF_BOARD_REACH) > most) return length;
    return length + pf_lowest_bit(halts);
}

#endif
