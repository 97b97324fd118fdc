#include "core/swarm/avoidance.h"

#include "core/swarm/pack.h"

/* The cosine above which two headings count as one way, and below which they are opposed. */
static const double SAME_WAY = 0.7, OPPOSED = -0.1;

/* In legs: how far beyond its own it looks, and how soon a collision must be to step aside. */
static const double LOOK = 0.5, HORIZON = 3;

/* How much of its leader's swerve a follower takes on. */
static const double CONTAGION = 0.9;

/* The share of the smaller radius by which two may overlap and be left in peace. */
static const double TOLERATED = 0.06;

enum { MOST_SHUFFLES = 400, MOST_EVICTION_LEGS = 24 };

typedef struct {
    pf_body *body;
    pf_vector normal; /* towards it */
    double gap;       /* between the rims */
} contact;

static bool outranks(pf_priority a, pf_priority b) {
    return a.mass != b.mass ? a.mass > b.mass : a.remaining < b.remaining;
}

static bool is_nudged(const pf_mover *mover) { return pf_square(mover->nudge.move) > 0; }

/* One that is only going back to its place gives way to all who are travelling. */
static pf_priority priority_of(const pf_mover *mover) {
    if (is_nudged(mover)) return mover->nudge.priority;
    if (pf_square(mover->body->heading) == 0) return (pf_priority){0, INFINITY};
    /* The serial number breaks ties. */
    double remaining = mover->body->remaining + (double)mover->serial * 1e-9;
    return mover->returns ? (pf_priority){0, remaining}
                          : (pf_priority){mover->options.mass, remaining};
}

/* Of two on one spot, each has a direction of its own to leave in. */
static pf_vector scatter(const pf_mover *mover) {
    uint32_t bits = ((uint32_t)mover->serial + (mover->legs << 16)) * 2654435769U;
    bits = (bits ^ bits >> 15) * 2246822519U;
    return pf_unit((pf_vector){(double)(bits >> 16) - 32767.5, (double)(bits & 0xFFFF) - 32767.5});
}

static contact contact_with(const pf_mover *mover, pf_vector at, pf_body *other) {
    pf_vector offset = pf_minus(other->at, at);
    double distance = pf_length(offset);
    return (contact){other, distance > 0 ? pf_times(offset, 1 / distance) : scatter(mover),
                     distance - mover->body->radius - other->radius};
}

static void nudge(pf_mover *other, pf_nudge request) {
    bool was_nudged = is_nudged(other);
    if (was_nudged && !outranks(request.priority, other->nudge.priority)) return;
    other->nudge = request;
    /* Passing traffic is no reason to give up. */
    if (request.priority.mass > 0 && request.priority.remaining > 4) other->futile_legs = 0;
    if (request.priority.mass > 0 && other->returns) other->returns = 1;
    if (pf_same_vector(other->body->at, other->body->end)) pf_mover_interrupt(other);
}

/* ---- Stepping aside */

/* Where its route leads over the next few cells. */
static pf_vector course_ahead(const pf_mover *mover) {
    const pf_route *route = pf_route_of(mover);
    if (!mover->lines.next) return mover->body->heading;
    double walked = pf_route_end(route).distance - mover->body->remaining;
    return pf_minus(pf_route_position(route, walked + 20 * pf_leg_length(mover->body->radius)),
                    mover->body->at);
}

/* Two that face each other may only be converging on one door. */
static bool is_oncoming(const pf_mover *mover, const pf_mover *other) {
    return !pf_is_same_pack(mover, other) && pf_dot(course_ahead(mover), course_ahead(other)) < 0;
}

typedef struct {
    double legs; /* until the two would be nearest */
    pf_vector move;
} sidestep;

static void anticipate(const pf_mover *mover, const pf_encounter *encounter, const pf_body *other,
                       sidestep *soonest) {
    const pf_body *body = mover->body;
    pf_vector offset = pf_minus(other->at, body->at);
    bool moves = other->left > 0;
    pf_vector relative = pf_along(encounter->move, other->velocity, moves ? -encounter->time : 0);
    double closing = pf_dot(relative, offset), square = pf_square(relative);
    double aside = pf_cross(relative, offset), berth = 1.05 * (body->radius + other->radius);
    if (closing <= 0 || closing >= soonest->legs * square ||
        aside * aside >= berth * berth * square)
        return;
    if (pf_dot(offset, body->heading) <= 0 || pf_dot(offset, body->heading) > body->remaining ||
        other->mover == pf_quarry_of(mover))
        return;
    if (pf_dot(body->heading, other->heading) > SAME_WAY &&
        other->mover->options.speed >= 0.9 * mover->options.speed)
        return;
    double speed = sqrt(square), miss = aside / speed;
    /* At a tie, both go to their right. */
    double side = miss > 1e-6 ? -1 : 1;
    if (mover->is_at_wall) side = pf_cross(relative, mover->wall_normal) > 0 ? 1 : -1;
    double needed = (berth + side * miss) * (pf_square(other->heading) > 0 ? 0.5 : 1);
    soonest->legs = closing / square;
    soonest->move =
        pf_times(pf_right_of(relative), side * needed / (speed * pf_greater(soonest->legs - 1, 1)));
}

/* ---- Contacts */

static pf_vector separation(pf_mover *mover, contact touch) {
    pf_mover *other = touch.body->mover;
    if (pf_quarry_of(other) == mover && !other->is_settled) return (pf_vector){0, 0};
    if (mover->shuffles < MOST_SHUFFLES && touch.body->is_resting && !other->options.pinned &&
        other->shuffles < MOST_SHUFFLES)
        pf_mover_wake(other);
    double share = other->options.pinned
                       ? 1
                       : other->options.mass / (other->options.mass + mover->options.mass);
    return pf_times(touch.normal, touch.gap * 1.1 * share);
}

static bool is_in_pack(const pf_mover *mover) {
    double distance =
        mover->body->remaining + pf_greater(pf_arrival_distance(mover, &mover->order), 0);
    return distance <= pf_pack_radius(mover) + mover->options.radius;
}

static bool is_further_in(const pf_mover *other, const pf_mover *mover) {
    pf_vector centre =
        mover->order.quarry ? mover->order.quarry->mover->body->at : mover->order.position;
    return mover->order.field || pf_square(pf_minus(other->body->at, centre)) <
                                     pf_square(pf_minus(mover->body->at, centre));
}

/* It is on a target that has room for one only, and the rest of its pack leave it there. */
static bool holds_spot(const pf_mover *mover) {
    return mover->is_settled && !mover->partial && mover->order.kind == PF_TO_CELL &&
           mover->order.options.query.within < 0;
}

/* Returns whether the other will make way. */
static bool ask_for_way(pf_mover *mover, pf_encounter *encounter, contact touch, double depth) {
    pf_mover *other = touch.body->mover;
    if (other == pf_quarry_of(mover)) return false;
    if (other->is_settled && pf_is_same_pack(mover, other)) {
        bool joins = !is_nudged(mover) && is_further_in(other, mover);
        encounter->touches_pack |= joins && touch.gap < 0.25 * mover->options.radius;
        if (joins && is_in_pack(mover)) return encounter->is_in_pack = true, false;
        if (holds_spot(other)) return false;
    }
    if (pf_stands_firm(other, mover)) {
        encounter->obstacle = other;
        return false;
    }
    if (pf_square(touch.body->heading) == 0 || other->returns) encounter->rester = other;
    pf_priority priority = priority_of(mover);
    if (!outranks(priority, priority_of(other))) return false;
    /* Two that are both under way slide past each other, until that fails. */
    if (!mover->stalls && !is_nudged(mover) && pf_square(touch.body->heading) > 0) return true;
    pf_vector way = pf_unit(encounter->move);
    if (pf_dot(way, touch.body->heading) > SAME_WAY &&
        (pf_dot(touch.normal, touch.body->heading) > 0 || mover->stalls < 2))
        return false;
    /* A little more than is needed, or a nudge would fade before it got through a throng. */
    depth = 1.2 * depth + (is_nudged(mover) ? 0 : 0.2 * encounter->length);
    double side = pf_cross(way, touch.normal) > 0 ? 1 : -1;
    pf_vector away = pf_along(touch.normal, pf_right_of(way),
                              is_nudged(mover) && !mover->eviction_legs ? 0 : side * 0.7);
    double share =
        pf_clamp(pf_greater(priority.mass, mover->options.mass) / other->options.mass, 0.05, 1);
    nudge(other,
          (pf_nudge){pf_times(away, depth * share), encounter->length / encounter->time, priority});
    return true;
}

static pf_vector limited(pf_vector move, double length) {
    double square = pf_square(move);
    return square > length * length ? pf_times(move, length / sqrt(square)) : move;
}

/* Its own move will do if that takes it as far as it is asked to go. */
static pf_vector give_way(pf_vector own, pf_vector asked) {
    return pf_dot(own, asked) < pf_square(asked) ? asked : own;
}

/* How far another has it bear right, from 0 to 1. One that is held up by oncoming traffic does, and
 * those behind follow suit, which turns a jam into lanes or a roundabout. */
static double swerve_for(const pf_mover *mover, const pf_body *other, double so_far) {
    const pf_body *body = mover->body;
    if (so_far == 1 || pf_dot(pf_minus(other->at, body->at), body->heading) <= 0) return so_far;
    double along = pf_dot(body->heading, other->heading);
    if (along > 0.5) return pf_greater(so_far, other->swerve * CONTAGION);
    return along < OPPOSED && mover->stalls && is_oncoming(mover, other->mover) ? 1 : so_far;
}

/* Sets the half-planes, and bends the move round those ahead. It leaves listed only those that the
 * mover could touch in this leg, and returns their number. */
static size_t look_round(pf_mover *mover, pf_encounter *encounter) {
    pf_swarm *swarm = mover->swarm;
    pf_body *body = mover->body;
    double length = encounter->length,
           look = mover->stalls ? 0 : LOOK * pf_leg_length(body->radius);
    size_t count = pf_hash_find(&swarm->hash, pf_along(body->at, body->heading, look),
                                body->radius + length + look);
    uint32_t *found = swarm->hash.found;
    bool looks_ahead = pf_square(encounter->move) > 0 && !is_nudged(mover);
    sidestep soonest = {HORIZON, {0, 0}};
    double swerve = 0;
    size_t touching = 0;
    for (size_t i = 0; i < count; i++) {
        const pf_body *other = &swarm->bodies.items[found[i]];
        if (other == body) continue;
        pf_keep_clear_of(&encounter->planes, body, other, length);
        if (looks_ahead) anticipate(mover, encounter, other, &soonest);
        swerve = swerve_for(mover, other, swerve);
        double reach = body->radius + other->radius + length;
        found[touching] = found[i];
        touching += pf_square(pf_minus(other->at, body->at)) < reach * reach;
    }
    body->swerve += (swerve - body->swerve) * (swerve > body->swerve ? 0.5 : 0.3);
    if (body->swerve < 0.02 || mover->is_at_wall || count == 1) body->swerve = 0;
    pf_vector move = encounter->move;
    if (body->swerve > 0) move = pf_along(move, pf_right_of(move), body->swerve);
    if (is_nudged(mover) || body->swerve > 0 || soonest.legs < HORIZON)
        encounter->move = limited(is_nudged(mover) ? give_way(move, mover->nudge.move)
                                                   : pf_plus(move, soonest.move),
                                  length);
    return touching;
}

void pf_avoid(pf_mover *mover, pf_encounter *encounter) {
    pf_swarm *swarm = mover->swarm;
    const pf_body *body = mover->body;
    bool stands = pf_square(encounter->move) == 0 && !is_nudged(mover);
    encounter->planes = (pf_half_planes){swarm->planes.items, 0};
    size_t touching = look_round(mover, encounter);
    const double length = encounter->length;
    pf_vector move = encounter->move, apart = {0, 0};
    size_t hard_planes = encounter->planes.count;
    for (size_t i = 0; i < touching; i++) {
        contact touch = contact_with(mover, body->at, &swarm->bodies.items[swarm->hash.found[i]]);
        double smaller = pf_lesser(body->radius, touch.body->radius);
        if (touch.gap < -TOLERATED * smaller) apart = pf_plus(apart, separation(mover, touch));
        double leaving =
            pf_greater(pf_dot(pf_minus(touch.body->end, touch.body->at), touch.normal), 0);
        double room = pf_greater(touch.gap + leaving - 0.05 * smaller, 0),
               depth = pf_dot(move, touch.normal) - room;
        if (depth <= 1e-3 * length || touch.gap < -0.3 * smaller) continue;
        /* It squeezes past one that makes way, and leaves the rest their room. */
        if (!ask_for_way(mover, encounter, touch, depth) &&
            encounter->planes.count < 2 * hard_planes)
            encounter->planes.items[encounter->planes.count++] =
                (pf_half_plane){touch.normal, room};
    }
    bool holds_ground =
        stands && (mover->options.pinned || holds_spot(mover) || mover->shuffles >= MOST_SHUFFLES);
    if (!holds_ground && pf_square(apart) > 0)
        encounter->move = limited(pf_plus(move, apart), length);
    mover->nudge.move = (pf_vector){0, 0};
}

void pf_evict(pf_mover *rester, const pf_mover *mover) {
    pf_vector out = pf_unit(pf_minus(mover->body->at, rester->body->at));
    rester->eviction = (pf_nudge){pf_times(out, pf_leg_length(rester->options.radius)),
                                  mover->options.speed,
                                  {mover->options.mass, -1}};
    rester->eviction_legs = (int32_t)pf_lesser(mover->futile_legs / 3, MOST_EVICTION_LEGS);
    rester->returns = 0;
    pf_mover_interrupt(rester);
}

void pf_back_off(pf_mover *mover) {
    pf_vector back = pf_unit(pf_minus(pf_times(scatter(mover), 0.7), mover->body->heading));
    mover->eviction = (pf_nudge){
        pf_times(back, pf_leg_length(mover->options.radius)), 0, {mover->options.mass, -1}};
    mover->eviction_legs = 3;
}

void pf_clear_place(pf_mover *mover, pf_vector at) {
    pf_swarm *swarm = mover->swarm;
    for (size_t i = pf_hash_find(&swarm->hash, at, mover->options.radius); i-- > 0;) {
        contact touch = contact_with(mover, at, &swarm->bodies.items[swarm->hash.found[i]]);
        if (touch.body != mover->body && touch.gap < 0 && !pf_stands_firm(touch.body->mover, mover))
            nudge(touch.body->mover, (pf_nudge){pf_times(touch.normal, -touch.gap),
                                                mover->options.speed,
                                                {mover->options.mass, 0}});
    }
}
