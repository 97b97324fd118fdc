/* How a member finds its place among those who wait round its target.
 *
 * It walks on until only their slots lie ahead. If a cell on the pack's edge is much less remote
 * than its own, the fellows in between each shift up by one step. If they cannot, it walks round.
 * Either makes the pack's total remoteness less, so the pack comes to rest, and is round. */
#ifndef PF_PACK_H
#define PF_PACK_H

#include "core/crowd/member.h"

/* PF_UNFINISHED if it has to wait for others to finish shifting; PF_UNREACHABLE if there is no
 * room. */
pf_status pf_seek_slot(pf_member *member);

#endif
