#include "core/swarm/avoidance.h"

#include <float.h>

#include "core/swarm/anticipation.h"
#include "core/swarm/free_move.h"
#include "core/swarm/pack.h"
#include "core/swarm/retreat.h"
#include "core/swarm/right_of_way.h"

/* In legs: how far beyond its own it looks. */
static const double LOOK = 0.3;

/* As shares of the smaller radius: by how much two may overlap and be left in peace, at rest and
 * under way, and how much room one leaves another that need not give way to it. */
static const double TOLERATED = 0.06, TOLERATED_WALKING = 0.2;
static const double COURTESY = 0.24;

/* Only the game can put two deeper into each other than this. */
static const double LARGEST_TOLERATED = PF_DEEPEST_OVERLAP + 0.01;

/* One that follows another closely chooses up to so many times as often. */
static const double MOST_HASTE = 4;

/* In cells: a mover with no more to go does not count as passing traffic. */
static const double NEARLY_THERE = 4;

/* A packed throng takes very long to spread. So after a few shuffles, one at rest puts up with any
 * overlap that is allowed, and after many with any at all. */
enum { FEW_SHUFFLES = 30, MOST_SHUFFLES = 400 };

/* ---- Contacts */

/* Of two on one spot, each has a direction of its own to leave in. */
PF_INLINE pf_contact contact_with(const pf_mover *mover, pf_vector at, pf_body *other) {
    pf_vector offset = pf_minus(other->at, at);
    double distance = pf_length(offset);
    return (pf_contact){other,
                        distance > 0 ? pf_times(offset, 1 / distance) : pf_random_heading(mover),
                        distance - mover->body->radius - other->radius,
                        {{0, 0}, INFINITY}};
}

static pf_contacts list_contacts(const pf_mover *mover, size_t found, double length) {
    const pf_swarm *swarm = mover->swarm;
    const pf_body *body = mover->body;
    pf_contacts contacts = {swarm->contacts.items, 0};
    for (size_t i = 0; i < found; i++) {
        pf_body *other = &swarm->bodies.items[swarm->hash.found[i]];
        if (other == body) continue;
        pf_contact contact = contact_with(mover, body->at, other);
        contact.safe = pf_clear_of(body, other, length);
        contacts.items[contacts.count] = contact;
        contacts.count += (contact.safe.most < INFINITY) | (contact.gap < length);
    }
    return contacts;
}

/* Passing traffic is no reason for one near its place to give that up. If it has been there
 * before, it lets the traffic pass. Its own pack is not passing, but coming to stay. */
static void wait_for_traffic(pf_mover *mover, pf_encounter *encounter, size_t found) {
    const pf_swarm *swarm = mover->swarm;
    for (size_t i = 0; i < found; i++) {
        const pf_body *other = &swarm->bodies.items[swarm->hash.found[i]];
        if (other == mover->body || !other->travels || other->is_stuck ||
            pf_is_same_pack(mover, other->mover))
            continue;
        if (mover->returns > 1) mover->returns = 1;
        if (other->remaining <= NEARLY_THERE) continue;
        mover->futile_legs = 0;
        if (mover->returns) encounter->move = pf_times(encounter->move, 0.01);
        return;
    }
}

/* ---- Overlaps */

static bool minds_overlap(const pf_mover *mover, double gap, double smaller_radius) {
    double tolerated = pf_walks(mover->body)            ? TOLERATED_WALKING
                       : mover->shuffles < FEW_SHUFFLES ? TOLERATED
                                                        : LARGEST_TOLERATED;
    return gap < -tolerated * smaller_radius;
}

/* The move that takes the mover's share out of its overlaps. */
static pf_vector separation(const pf_mover *mover, pf_contacts contacts) {
    pf_vector apart = {0, 0};
    for (const pf_contact *contact = contacts.items; contact < contacts.items + contacts.count;
         contact++) {
        double smaller = pf_lesser(mover->body->radius, contact->body->radius);
        if (!minds_overlap(mover, contact->gap, smaller)) continue;
        pf_mover *other = contact->body->mover;
        if (pf_quarry_of(other) == mover && !other->is_settled) continue;
        /* Only an overlap that the game has made moves a guard, or a throng would edge it away. */
        bool stays = other->options.pinned ||
                     (pf_stands_firm(other, mover) && contact->gap > -LARGEST_TOLERATED * smaller);
        if (contact->body->is_resting && mover->shuffles < MOST_SHUFFLES && !stays &&
            other->shuffles < MOST_SHUFFLES && minds_overlap(other, contact->gap, smaller))
            pf_mover_wake(other);
        double share =
            stays ? 1 : other->options.mass / (other->options.mass + mover->options.mass);
        apart = pf_along(apart, contact->normal, contact->gap * 1.1 * share);
    }
    return apart;
}

static bool holds_ground(const pf_mover *mover, const pf_encounter *encounter) {
    bool is_rooted =
        mover->options.pinned || pf_holds_spot(mover) || mover->shuffles >= MOST_SHUFFLES;
    return pf_claims_spot(mover->body) || (is_rooted && pf_square(encounter->move) == 0);
}

/* ---- Choosing the move */

/* The half-plane assumes that a contact which is moving away goes on doing so. In case it does not,
 * `safe_share` ends the leg early. */
static pf_half_plane plane_for(const pf_contact *contact, double time, double margin) {
    const pf_body *other = contact->body;
    pf_half_plane safe = contact->safe;
    double leaving = pf_greater(pf_dot(other->velocity, safe.normal), 0) * time * (other->left > 0);
    return (pf_half_plane){safe.normal,
                           pf_clamp(safe.most - margin + leaving, 0, MOST_HASTE * safe.most)};
}

static double safe_share(pf_contacts contacts, pf_vector move) {
    double share = 1;
    for (const pf_contact *contact = contacts.items; contact < contacts.items + contacts.count;
         contact++) {
        double closing = pf_dot(move, contact->safe.normal);
        if (closing * share > contact->safe.most + 1e-9) share = contact->safe.most / closing;
    }
    return share;
}

/* Adds the half-planes of those that need not give way. The others come first in the list from now
 * on, and their number is returned. */
static size_t sort_contacts(pf_mover *mover, pf_encounter *encounter, pf_contacts contacts,
                            pf_half_planes *planes) {
    const pf_body *body = mover->body;
    size_t pressed = 0;
    double deepest = 0;
    /* A retreat has been planned with no room to spare. */
    double courtesy = mover->stalls && pf_retreats(mover) ? 0 : COURTESY;
    for (size_t i = 0; i < contacts.count; i++) {
        const pf_contact contact = contacts.items[i];
        const pf_body *other = contact.body;
        double depth = pf_dot(encounter->move, contact.normal) - contact.gap;
        if ((!other->travels || pf_claims_spot(other)) && depth > 0)
            pf_note_blocker(mover, encounter, &contact);
        encounter->blocker = depth > deepest ? other->mover : encounter->blocker;
        deepest = pf_greater(deepest, depth);
        if (pf_has_right_of_way(body, other, contact.normal) && pf_may_press(mover, other)) {
            contacts.items[i] = contacts.items[pressed];
            contacts.items[pressed++] = contact;
        } else {
            pf_add_plane(planes, plane_for(&contact, encounter->time,
                                           courtesy * pf_lesser(body->radius, other->radius)));
        }
    }
    return pressed;
}

/* Has a contact that is in the way choose a new leg now, if it would not do so soon. */
static void alert(const pf_mover *mover, const pf_encounter *encounter, const pf_contact *contact,
                  pf_vector move) {
    const pf_body *other = contact->body;
    if (pf_dot(move, contact->normal) > contact->gap + PF_LEAST_PRESS * encounter->length &&
        (other->is_resting ||
         other->left * mover->options.speed > 2 * pf_leg_length(mover->body->radius)))
        pf_mover_interrupt(other->mover);
}

/* Others expect it to keep that up for a whole leg, so it is less for a short last one. */
static pf_vector intent_of(const pf_body *body, const pf_encounter *encounter, pf_vector move) {
    double length = pf_leg_length(body->radius), time = encounter->time;
    if (time <= 1e-300) return (pf_vector){0, 0};
    bool is_last = pf_walks(body) && !body->chain && encounter->length < length;
    double most = pf_greater(body->remaining, encounter->length);
    return pf_times(move, (is_last ? pf_lesser(most / length, 1) : 1) / time);
}

pf_vector pf_avoid(pf_mover *mover, pf_encounter *encounter) {
    pf_swarm *swarm = mover->swarm;
    pf_body *body = mover->body;
    double look = mover->stalls ? 0 : LOOK * pf_leg_length(body->radius);
    size_t found = pf_hash_find(&swarm->hash, pf_along(body->at, body->heading, look),
                                body->radius + encounter->length + look);
    if (!pf_retreats(mover)) pf_anticipate(mover, encounter, found);
    if ((mover->returns || body->remaining <= NEARLY_THERE) && !pf_retreats(mover))
        wait_for_traffic(mover, encounter, found);
    pf_contacts contacts = list_contacts(mover, found, encounter->length);
    pf_give_way(mover, encounter, contacts);

    pf_half_planes planes = {swarm->planes.items, 0};
    size_t pressed = sort_contacts(mover, encounter, contacts, &planes);
    pf_vector end = pf_free_end(mover, planes, encounter->move, &encounter->walls),
              move = pf_minus(end, body->at);
    body->intent = intent_of(body, encounter, move);
    for (const pf_contact *contact = contacts.items; contact < contacts.items + pressed;
         contact++) {
        pf_add_plane(&planes, plane_for(contact, encounter->time, 0));
        alert(mover, encounter, contact, move);
    }
    if (pressed && !pf_is_in_planes(&planes, move))
        end = pf_free_end(mover, planes, encounter->move, &encounter->walls);

    pf_vector apart = separation(mover, contacts);
    if (pf_square(apart) > 0 && !holds_ground(mover, encounter)) {
        if (!pf_walks(body)) { /* it may squeeze, or a heap could not spread among those at rest */
            planes.count = 0;
            for (size_t i = 0; i < contacts.count; i++)
                pf_add_plane(&planes, contacts.items[i].safe);
        }
        move = pf_limited(pf_plus(pf_minus(end, body->at), apart), encounter->length);
        end = pf_free_end(mover, planes, move, &encounter->walls);
    }
    move = pf_minus(end, body->at);
    bool is_held_up = pf_dot(move, encounter->move) < pf_square(encounter->move) / 2;
    body->insists = is_held_up || body->chain || mover->berth > 2 * body->radius;
    encounter->share = safe_share(contacts, move);
    return end;
}

void pf_clear_place(pf_mover *mover, pf_vector at) {
    pf_swarm *swarm = mover->swarm;
    for (size_t i = pf_hash_find(&swarm->hash, at, mover->options.radius); i-- > 0;) {
        pf_contact contact = contact_with(mover, at, &swarm->bodies.items[swarm->hash.found[i]]);
        pf_mover *other = contact.body->mover;
        if (other == mover || contact.gap >= 0 || pf_stands_firm(other, mover)) continue;
        pf_vector *stop =
            pf_begin_retreat(other, 1, (pf_priority){other->options.mass, -DBL_MAX}, 0);
        if (stop) *stop = pf_along(contact.body->at, contact.normal, PF_NEAR_STOP - contact.gap);
    }
}
