/* Finds moves that swap two neighbouring units on a small board and leave all the others
 * where they were: the two go to a junction, pushing aside whatever is in the way, pass there, and
 * all retrace their steps. */
#ifndef PF_SWAP_SOLVER_H
#define PF_SWAP_SOLVER_H

#include "core/geom/point.h"

enum { PF_SQUARES = 255, PF_NO_SQUARE = PF_SQUARES, PF_MOST_MOVES = 2048 };

/* Every step on it can be taken back. The two to be swapped are on squares 0 and 1. */
typedef struct {
    unsigned count;
    uint8_t degrees[PF_SQUARES];
    uint8_t neighbours[PF_SQUARES][PF_DIRECTIONS];
    bool taken[PF_SQUARES];
} pf_swap_board;

typedef struct {
    uint8_t from, to;
} pf_move;

/* To be made one after another. */
typedef struct {
    unsigned count;
    pf_move items[PF_MOST_MOVES];
} pf_move_list;

/* False if it finds no way. It adds the squares that it visits to `*work`. */
bool pf_solve_swap(const pf_swap_board *board, pf_move_list *moves, size_t *work);

#endif
