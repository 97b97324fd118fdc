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
    uint8_t used[PF_SQUARES];       /* the size of the largest member that uses each, or 0 */
    pf_member *members[PF_SQUARES]; /* by the square that each starts on */
    pf_move_list moves;
    uint8_t movers[PF_MOST_MOVES]; /* an index into `members`; PF_NO_SQUARE once begun */
};

/* An empty one. NULL when memory runs out. */
pf_swap *pf_swap_new(pf_crowd *crowd);

/* Sets its cells and members aside for `holder`, which is any of those. False when memory runs out,
 * and then nothing has changed. */
bool pf_set_aside(pf_swap *swap, pf_member *holder);

/* False if there is no room for it, and then nothing has changed. */
bool pf_begin_swap(pf_member *member, pf_member *other);

static inline bool pf_can_take_part(const pf_member *member) {
    return !member->anchored && !member->swap && !member->is_retreating;
}

typedef struct {
    pf_member *member;
    pf_point from, to;
} pf_planned_step;

/* Carries out steps of members of any size, in the same way. False if they use too many squares,
 * and then nothing has changed. */
bool pf_begin_steps(const pf_planned_step *steps, unsigned count);

/* Starts the moves that are ready, and sets when those who take part are next due. */
void pf_continue_swap(pf_swap *swap);

/* Ends the member's swap, if it is in one. The others go on from where they are. */
void pf_end_swap(pf_member *member);

/* Would it cover a cell that is set aside at `at`? */
bool pf_is_set_aside(const pf_member *member, pf_point at);

#endif
