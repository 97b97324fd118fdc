/* The way out of a tangle: two neighbours trade places by a fixed series of moves, for which the
 * cells and members that it takes are set aside. Each exchange puts one pair in the right order and
 * disturbs no other, so a dead end is sure to sort itself out. */
#ifndef PF_CROWD_EXCHANGE_H
#define PF_CROWD_EXCHANGE_H

#include "core/crowd/member.h"

/* False if there is no room for it, and then nothing has changed. */
bool pf_begin_exchange(pf_member *member, pf_member *other);

/* Starts the moves that are ready, and sets when those who take part are next due. */
void pf_continue_exchange(pf_exchange *exchange);

/* Ends the member's exchange, if it is in one. The others go on from where they are. */
void pf_end_exchange(pf_member *member);

/* Would it cover a cell that is set aside at `at`? */
bool pf_is_set_aside(const pf_member *member, pf_point at);

#endif
