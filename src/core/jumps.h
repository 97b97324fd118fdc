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

#include "core/terrain.h"

/* An unaligned load holds this many bits from any given one on. */
enum { PF_BOARD_REACH = 56 };

typedef struct {
    uint32_t first, per_x, per_y; /* a cell's position, wrapping; a step along adds 1 */
    int32_t dx, dy;
    uint8_t sides[2]; /* sweeps: the directions of their rays */
    uint8_t family;   /* sweeps: the set of those and this direction */
    uint8_t *halts;   /* the cell is a jump point, or the last before a wall */
    uint8_t *live;    /* sweeps: two bits a cell, for whether each ray from it is live */
} pf_board;

typedef struct {
    bool built;
    unsigned sweeps, rays; /* sets of directions */
    uint8_t *stops;        /* per cell: the directions in which it is a jump point */
    pf_board boards[PF_DIRECTIONS];

    /* By the open cells around a regular cell: */
    uint8_t follow[PF_DIRECTIONS][256]; /* the moves worth making after arriving in a direction */
    uint8_t stops_among[256];
    /* By a set of directions: a sweep whose family has some of them. */
    uint8_t sweep_for[256];
} pf_jumps;

/* Do jumps exist under these rules, and pay on this ground? */
bool pf_jumps_suit(const pf_terrain *terrain);

bool pf_jumps_build(pf_jumps *jumps, const pf_terrain *terrain, pf_memory *memory);
void pf_jumps_repair(pf_jumps *jumps, const pf_terrain *terrain, pf_rect changed);
void pf_jumps_free(pf_jumps *jumps, pf_memory *memory);

PF_INLINE uint32_t pf_board_position(const pf_board *board, pf_point at) {
    return board->first + board->per_x * (uint32_t)at.x + board->per_y * (uint32_t)at.y;
}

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
PF_INLINE int32_t pf_ray_length(const pf_board *board, pf_point from, int32_t most) {
    uint32_t next = pf_board_position(board, from) + 1;
    for (int32_t passed = 0;; passed += PF_BOARD_REACH) {
        uint64_t halts = pf_bits_from(board->halts, next + (uint32_t)passed);
        if (__builtin_expect(halts != 0, 1)) return passed + 1 + (int32_t)pf_lowest_bit(halts);
        if (passed + PF_BOARD_REACH >= most) return most + 1;
    }
}

#endif
