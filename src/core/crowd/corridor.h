/* Passing in corridors one cell wide, where pushing would only drive the other deeper in. One of
 * the two backs out to a junction instead, and draws the other after it. */
#ifndef PF_CROWD_CORRIDOR_H
#define PF_CROWD_CORRIDOR_H

#include "core/crowd/member.h"

/* The neighbour that the member should back away from and draw along, rather than step to `best`;
 * or NULL. A `courteous` one also lets a neighbour by that has to get further in than itself. */
pf_member *pf_partner_to_draw_out(const pf_member *member, pf_point best, bool courteous);

/* Is its neighbour one that will not get out of its way by itself? */
bool pf_must_pass(const pf_member *member, const pf_member *ahead);

#endif
