#include "core/swarm/right_of_way.h"

#include "core/swarm/pack.h"
#include "core/swarm/retreat.h"

/* One that gives way goes farther than it must, or the push would fade within a throng. */
static const double OVERSHOOT = 1.35;

enum { LONGEST_CHAIN = 30 };

/* Has `mover` come up behind `other`, which has arrived in its pack? Round a bend, the one ahead
 * need not be nearer as the crow flies. One that it cannot get past is ahead, wherever that is. */
static bool joins_behind(const pf_mover *mover, const pf_mover *other) {
    pf_vector centre = pf_target_position(mover);
    double distance = pf_distance(mover->body->at, centre);
    if (distance < pf_kept_distance(mover, &mover->order) || pf_claims_spot(mover->body))
        return false;
    return mover->order.field || pf_goes_to_and_fro(mover) ||
           pf_distance(other->body->at, centre) < distance ||
           mover->body->remaining + pf_greater(pf_arrival_distance(mover, &mover->order), 0) >
               distance + mover->options.radius;
}

bool pf_may_press(const pf_mover *mover, const pf_body *other) {
    const pf_mover *pressed = other->mover;
    if (pressed == pf_quarry_of(mover)) return false;
    if (pf_walks(other))
        return other->speed > 0 && !(pf_claims_spot(other) && pf_is_same_pack(mover, pressed));
    if (pf_stands_firm(pressed, mover)) return false;
    if (!pressed->is_settled || !pf_is_same_pack(mover, pressed)) return true;
    return !pf_holds_spot(pressed) &&
           (mover->body->chain || mover->has_slot || !joins_behind(mover, pressed));
}

void pf_note_blocker(const pf_mover *mover, pf_encounter *encounter, const pf_contact *blocker) {
    pf_mover *other = blocker->body->mover;
    if (other == pf_quarry_of(mover)) return;
    bool claims = pf_claims_spot(blocker->body);
    if ((other->is_settled || claims) && pf_is_same_pack(mover, other)) {
        bool joins = claims || pf_holds_spot(other) || joins_behind(mover, other);
        if (joins && blocker->gap < 0.25 * mover->options.radius) encounter->packmate = other;
        if (joins) return;
    }
    if (claims) return;
    if (pf_stands_firm(other, mover))
        encounter->obstacle = other;
    else
        encounter->rester = other;
}

/* The one with the longest streak keeps it up, so a stream that has a door holds it. Between two
 * that have none, the one with less to go is first, and then the older. One that is only going back
 * to its place gives way to all who are travelling. */
pf_priority pf_own_priority(const pf_mover *mover) {
    if (pf_retreats(mover)) return mover->retreat.priority;
    if (!pf_walks(mover->body)) return PF_LOWEST_PRIORITY;
    double remaining = pf_lesser(mover->body->remaining, mover->least_remaining);
    return (pf_priority){mover->returns ? 0 : mover->options.mass,
                         remaining / 100 - mover->streak + (double)mover->serial * 1e-9};
}

/* How far another means to come into the mover's room within this leg. */
static double intrusion(const pf_contact *contact, double time) {
    return -pf_dot(contact->body->intent, contact->normal) * time - pf_greater(contact->gap, 0);
}

/* Of those that press it, the one with the highest priority; or NULL. */
static const pf_contact *find_presser(const pf_mover *mover, const pf_encounter *encounter,
                                      pf_contacts contacts) {
    const pf_contact *top = NULL;
    bool stands = !pf_walks(mover->body);
    for (const pf_contact *contact = contacts.items; contact < contacts.items + contacts.count;
         contact++) {
        const pf_body *other = contact->body;
        double depth = intrusion(contact, encounter->time);
        double closing = depth + pf_dot(encounter->move, contact->normal);
        bool presses = (other->insists | stands) & (depth > PF_LEAST_PRESS * encounter->length) &
                       (closing > 0);
        if (presses && other->chain < LONGEST_CHAIN &&
            pf_has_right_of_way(other, mover->body, pf_times(contact->normal, -1)) &&
            (!top || pf_outranks(other->priority, top->body->priority)) &&
            pf_may_press(other->mover, mover->body))
            top = contact;
    }
    return top;
}

void pf_give_way(pf_mover *mover, pf_encounter *encounter, pf_contacts contacts) {
    pf_body *body = mover->body;
    body->priority = pf_own_priority(mover);
    if (pf_retreats(mover)) body->priority.rank = -INFINITY;
    body->chain = (uint8_t)(pf_retreats(mover) + pf_is_rear_of_pair(mover));
    const pf_contact *contact = find_presser(mover, encounter, contacts);
    if (!contact) return;

    /* Before the first of a chain it steps aside as well as back, or it would be driven along. */
    const pf_body *presser = contact->body;
    pf_vector way = pf_unit(presser->intent), away = pf_times(contact->normal, -1);
    double aside = presser->chain ? 0 : 0.7;
    away = pf_unit(pf_along(away, pf_right_of(way), pf_cross(way, away) > 0 ? aside : -aside));

    double depth = intrusion(contact, encounter->time);
    double needed = OVERSHOOT * depth / pf_greater(-pf_dot(away, contact->normal), 0.1);
    needed *= pf_clamp(pf_greater(presser->priority.mass, presser->mover->options.mass) /
                           mover->options.mass,
                       0.05, 1);
    /* The harder it is pressed, the less it keeps of its own move. */
    pf_vector own = pf_times(encounter->move, pf_greater(1 - 2 * depth / encounter->length, 0));
    encounter->move = pf_limited(pf_along(own, away, pf_greater(needed - pf_dot(own, away), 0)),
                                 encounter->length);
    if (pf_outranks(presser->priority, body->priority)) {
        body->priority = presser->priority;
        if (presser->priority.rank > -INFINITY) mover->streak = 0;
    }
    body->chain = (uint8_t)(presser->chain + 1);
}
