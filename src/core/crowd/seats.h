/* Where members come to rest. No two have the same seat, so the pushing comes to an end.
 *
 * A member takes its seat on arrival. If its target is taken, it picks the best free cell at the
 * edge of the pack. Members with one target are fellows: it does not matter which of them sits
 * where, so they trade seats rather than push past each other. */
#ifndef PF_CROWD_SEATS_H
#define PF_CROWD_SEATS_H

#include "core/crowd/member.h"

static inline bool pf_are_fellows(const pf_member *a, const pf_member *b) {
    return a->agent->grid == b->agent->grid && pf_same_order(&a->agent->target, &b->agent->target);
}

/* Takes the seat where it stands, unless someone has a better right to it. */
bool pf_sit_down(pf_member *member);

/* Takes a seat at the edge of the pack round its destination. PF_UNREACHABLE if none is free. */
pf_status pf_seek_seat(pf_member *member);

/* Gives up any seat, and the pack closes up. */
void pf_leave_seat(pf_member *member);

/* The same, for a seat that is of no use to its fellows either. */
void pf_drop_seat(pf_member *member);

/* For neighbouring fellows with seats, `a` being on its way. They trade, bearings and all, if that
 * evens out their ways. */
bool pf_trade_seats(pf_member *a, pf_member *b);

#endif
