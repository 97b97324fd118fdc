#include "core/swarm/anticipation.h"

#include "core/swarm/pack.h"
#include "core/swarm/right_of_way.h"
#include "core/swarm/wish.h"

/* The cosine below which two headings are opposed. */
static const double OPPOSED = -0.1;

/* In legs: how soon a collision must be to step aside. */
static const double HORIZON = 3;

/* How much of its leader's swerve a follower takes on. */
static const double CONTAGION = 0.95;

/* The tangent of the angle of a full swerve. */
static const double SHARPEST_SWERVE = 1.6;

enum { HELD_UP = 3 }; /* stalls in a row. A brush between two lanes must not start a swerve */

typedef struct {
    double legs; /* until the two would be nearest */
    pf_vector move;
} sidestep;

static void note_collision(const pf_mover *mover, const pf_encounter *encounter,
                           const pf_body *other, sidestep *soonest) {
    const pf_body *body = mover->body;
    pf_vector offset = pf_minus(other->at, body->at);
    bool moves = other->left > 0;
    pf_vector relative = pf_along(encounter->move, other->velocity, moves ? -encounter->time : 0);
    double closing = pf_dot(relative, offset), square = pf_square(relative);
    double aside = pf_cross(relative, offset), berth = 1.05 * (body->radius + other->radius);
    if (closing <= 0 || closing >= soonest->legs * square ||
        aside * aside >= berth * berth * square)
        return;
    /* To step aside from one that stands on its target would be to circle that. */
    if (pf_dot(offset, body->heading) > body->remaining - (pf_walks(other) ? 0 : berth) ||
        other->mover == pf_quarry_of(mover))
        return;
    /* Nor does it get past one that rests in a gap, which has to be pushed. */
    if (!pf_walks(other) && pf_goes_to_and_fro(mover) && !pf_stands_firm(other->mover, mover))
        return;
    double speed = sqrt(square), miss = aside / speed;
    /* At a tie, both go to their right. */
    double side = miss > 1e-6 ? -1 : 1;
    if (mover->is_at_wall) side = pf_cross(relative, mover->wall_normal) > 0 ? 1 : -1;
    double needed = (berth + side * miss) * (pf_walks(other) ? 0.5 : 1);
    soonest->legs = closing / square;
    soonest->move =
        pf_times(pf_right_of(relative), side * needed / (speed * pf_greater(soonest->legs - 1, 1)));
}

/* For two whose headings are opposed. Those of one pack are only closing in on their target. */
static bool is_oncoming(const pf_mover *mover, const pf_body *other) {
    return other->travels && mover->body->travels && !pf_is_same_pack(mover, other->mover);
}

void pf_anticipate(pf_mover *mover, pf_encounter *encounter, size_t count) {
    const pf_swarm *swarm = mover->swarm;
    pf_body *body = mover->body;
    sidestep soonest = {HORIZON, {0, 0}};
    /* In a throng, stepping aside from one that is only merging would cost more than it saves. */
    double swerve = 0, same_way = body->insists ? 0 : PF_SAME_WAY;
    for (size_t i = 0; i < count; i++) {
        const pf_body *other = &swarm->bodies.items[swarm->hash.found[i]];
        bool is_ahead = pf_dot(pf_minus(other->at, body->at), body->heading) > 0;
        double along = pf_dot(body->heading, other->heading);
        swerve = pf_greater(swerve, other->swerve * CONTAGION * (is_ahead & (along > 0.5)));
        if (!(is_ahead & ((along <= same_way) | (other->speed < 0.9 * body->speed)))) continue;
        note_collision(mover, encounter, other, &soonest);
        if (mover->stalls >= HELD_UP && along < OPPOSED && swerve < 1 && is_oncoming(mover, other))
            swerve = 1;
    }
    body->swerve += (swerve - body->swerve) * (swerve > body->swerve ? 0.5 : 0.3);
    if (body->swerve < 0.02 || mover->is_at_wall || count == 1 || body->remaining < 2)
        body->swerve = 0;
    /* At a corner that has room beside it, the stream on the inside keeps its line. */
    double bend = encounter->hugs_right ? 0 : body->swerve * SHARPEST_SWERVE;
    if (bend == 0 && soonest.legs == HORIZON) return;
    pf_vector move = pf_along(encounter->move, pf_right_of(encounter->move), bend);
    encounter->move = pf_limited(pf_plus(move, soonest.move), encounter->length);
}
