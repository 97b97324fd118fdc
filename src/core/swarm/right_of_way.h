/* Who gives way to whom. Of two that go the same way, the one in front goes first, so a queue
 * builds up no pressure. Otherwise, and once both are stuck, their priorities decide. One that
 * gives way inherits the priority of the one that it gives way to, as in PIBT, and so can make room
 * for itself in turn. */
#ifndef PF_RIGHT_OF_WAY_H
#define PF_RIGHT_OF_WAY_H

#include "core/swarm/encounter.h"

/* Nobody gives way for less than this share of a leg. */
#define PF_LEAST_PRESS 0.02

/* The cosine of the widest angle between two headings in one queue. A right angle is within it. */
#define PF_QUEUE_COSINE (-0.25)

static inline bool pf_outranks(pf_priority a, pf_priority b) {
    return a.mass != b.mass ? a.mass > b.mass : a.rank < b.rank;
}

/* `offset` leads from `a` to `b`. */
static inline bool pf_has_right_of_way(const pf_body *a, const pf_body *b, pf_vector offset) {
    if (a->priority.mass != b->priority.mass) return a->priority.mass > b->priority.mass;
    double lead = pf_dot(offset, pf_plus(a->heading, b->heading));
    bool one_retreats = (a->priority.rank == -INFINITY) != (b->priority.rank == -INFINITY);
    bool a_walks = pf_walks(a), b_walks = pf_walks(b);
    bool is_queue = (pf_dot(a->heading, b->heading) > PF_QUEUE_COSINE) & a_walks & b_walks &
                    (lead != 0) & !(a->is_stuck & b->is_stuck) & !one_retreats;
    bool is_first = (a->priority.rank < b->priority.rank) |
                    ((a->priority.rank == b->priority.rank) & (a->chain < b->chain));
    return (is_queue & (lead < 0)) | (!is_queue & is_first);
}

/* Will `other` stay where it is, whatever `mover` asks? */
static inline bool pf_stands_firm(const pf_mover *other, const pf_mover *mover) {
    return other->options.speed == 0 ||
           (!pf_walks(other->body) &&
            (other->options.pinned || other->options.team != mover->options.team));
}

/* Without what it has inherited by giving way; but in a retreat, that of the one that it is for. */
pf_priority pf_own_priority(const pf_mover *mover);

/* Would `other` give way to `mover`, if that had the right of way? */
bool pf_may_press(const pf_mover *mover, const pf_body *other);

/* Sets the mover's priority, and turns its move out of the way of whoever presses it. */
void pf_give_way(pf_mover *mover, pf_encounter *encounter, pf_contacts contacts);

/* Notes in the encounter what it means that one who is not travelling is in the way. */
void pf_note_blocker(const pf_mover *mover, pf_encounter *encounter, const pf_contact *blocker);

#endif
