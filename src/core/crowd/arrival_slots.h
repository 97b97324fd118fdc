/* Where members come to rest. No two have the same slot, so the pushing comes to an end.
 *
 * A member takes its slot on arrival. If its target is taken it joins the *pack* round that (see
 * pack.h), and is a *waiter* until its turn comes. Then it is the *heir* of the one that left. */
#ifndef PF_ARRIVAL_SLOTS_H
#define PF_ARRIVAL_SLOTS_H

#include "core/crowd/member.h"

/* Remoteness is counted in sixteenths of a cell. */
enum { PF_REMOTENESS_OF_CELL = 16 };

static inline bool pf_is_waiter(const pf_member *member) {
    return member && member->slot.remoteness > 0;
}

/* Gives it a ticket unless it has one, and takes that away. The lowest ticket goes first. */
void pf_join_queue(pf_member *member);
void pf_leave_queue(pf_member *member);

/* Takes a traveller's ticket away if nobody holds the cell where its way ends. A ticket costs it
 * its rank and spreads to those behind, so a jam at a door would never be served in turn. */
void pf_leave_queue_if_free(pf_member *member);

/* The cell where its way ends, or (0, 0) if it has no way. */
pf_point pf_end_of_way(const pf_member *member);

/* Are they of one team, and on their way to the same place? */
bool pf_share_target(const pf_member *a, const pf_member *b);

/* Have they the same target, options and profile? */
bool pf_are_sent_alike(const pf_member *a, const pf_member *b);

/* *Fellows* are both of those, so it does not matter which of them stands where. */
bool pf_are_fellows(const pf_member *a, const pf_member *b);

/* Is `other`, which may be NULL, part of the pack round the member's target? The member gets no
 * nearer than its slot by walking. */
bool pf_is_in_pack(const pf_member *member, const pf_member *other);

/* Is `other`, which may be NULL, held up by the pack that the member is making for too? */
static inline bool pf_is_queueing(const pf_member *other, const pf_member *member) {
    return other && other->ticket && other->agent->state == PF_STATE_WAITING &&
           !member->slot.taken && pf_share_target(member, other);
}

/* Would it have arrived at `at`, on its target or on the stand-in that its way leads to? */
bool pf_would_arrive_on(const pf_member *member, pf_point at);

/* Gives it a slot in place of any that it has. Those whose slots are in the way lose them. */
void pf_take_slot(pf_member *member, pf_point at, uint32_t remoteness);

/* Takes the slot where it stands, unless someone has a better right to it. */
bool pf_take_slot_here(pf_member *member);

/* Gives up any slot. The next in turn gets it, and the pack closes up. */
void pf_leave_slot(pf_member *member);

/* Is it on its way to its target because its turn has come? */
static inline bool pf_is_heir(const pf_member *member) {
    return member->slot.is_reserved && member->ticket;
}

/* An heir that cannot get past a fellow lets that one go first, and keeps its place in the queue.
 */
void pf_cede_slot(pf_member *heir, pf_member *fellow);

/* As pf_leave_slot, for a slot that is of no use to its fellows either. */
void pf_drop_slot(pf_member *member);

/* A member with a slot has no more use for its plan's path, so edits to that do not concern it. */
void pf_finish_plan(pf_member *member);

#endif
