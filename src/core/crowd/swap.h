/* The way out of a deadlock: two neighbours trade places by a fixed series of moves, for which the
 * cells and members that it takes are set aside. Each swap puts one pair in the right order and
 * disturbs no other, so a dead end is sure to sort itself out. */
#ifndef PF_SWAP_H
#define PF_SWAP_H

#include "core/crowd/member.h"
#include "core/crowd/swap_solver.h"

struct pf_swap {
    pf_crowd *crowd;
    pf_swap_board board;
    pf_point cells[PF_SQUARES];
    bool used[PF_SQUARES];
    pf_member *members[PF_SQUARES]; /* by the square that each starts on */
    pf_move_list moves;
    uint8_t movers[PF_MOST_MOVES]; /* an index into `members`; PF_NO_SQUARE once begun */
};

/* An empty one, with room to set its cells aside. NULL when memory runs out. */
pf_swap *pf_swap_new(pf_crowd *crowd);

/* Sets its cells and members aside for `holder`, which is any of those; or with NULL, frees them.
 */
void pf_set_aside(pf_swap *swap, pf_member *holder);

/* False if there is no room for it, and then nothing has changed. */
bool pf_begin_swap(pf_member *member, pf_member *other);

/* Starts the moves that are ready, and sets when those who take part are next due. */
void pf_continue_swap(pf_swap *swap);

/* Ends the member's swap, if it is in one. The others go on from where they are. */
void pf_end_swap(pf_member *member);

/* Would it cover a cell that is set aside at `at`? */
bool pf_is_set_aside(const pf_member *member, pf_point at);

#endif
