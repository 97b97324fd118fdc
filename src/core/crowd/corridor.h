/* Passages one cell wide, where pushing alone would drive members into dead ends, or to and fro. */
#ifndef PF_CORRIDOR_H
#define PF_CORRIDOR_H

#include "core/crowd/member.h"

static inline bool pf_is_narrow(const pf_member *member, pf_point at) {
    const pf_terrain *terrain = pf_terrain_of(member);
    unsigned moves = terrain->moves[pf_cell_at(&terrain->shape, at)];
    moves &= moves - 1;
    return !(moves & (moves - 1));
}

/* Is it about to enter a corridor that is in use the other way, or that another has to enter first?
 * The two ends take turns. */
bool pf_must_wait_for_corridor(pf_member *member);

/* It does not matter which of two fellows is in front, unless one's turn has come. Nor does it in a
 * group, whose members trade cells. */
bool pf_needs_no_passing(const pf_member *member, const pf_member *other);

/* Can it get on only by passing the one ahead of it? */
bool pf_must_pass(const pf_member *member, const pf_member *ahead);

/* If a step to `best` would drive another member into a dead end, returns that one, or else NULL.
 * The member then backs out to where the two can pass, and draws its partner along. If `courteous`,
 * that may also be one behind it that has to get further in. */
pf_member *pf_partner_to_draw_out(const pf_member *member, pf_point best, bool courteous);

#endif
