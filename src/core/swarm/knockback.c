#include "core/swarm/knockback.h"

#include "core/graph/circle.h"
#include "core/swarm/arrival.h"
#include "core/swarm/free_move.h"
#include "core/swarm/motion.h"

enum {
    LONGEST_CHAIN = 24, /* of movers that shove each other */
    MOST_SHOVED = 12,   /* by one mover in one step */
};

/* A step that is no longer than a leg, and has been made room for as far as that can be done. */
static void make_step(pf_mover *mover, pf_vector move) {
    pf_swarm *swarm = mover->swarm;
    pf_body *body = mover->body;
    pf_half_planes planes = {swarm->planes.items, 0};
    double length = pf_length(move);
    for (size_t i = pf_hash_find(&swarm->hash, body->at, body->radius + length); i-- > 0;) {
        pf_body *other = &swarm->bodies.items[swarm->hash.found[i]];
        if (other == body) continue;
        pf_mover_interrupt(other->mover);
        pf_add_plane(&planes, pf_clear_of(body, other, length));
    }
    pf_unsettle(mover);
    pf_vector was = body->was;
    pf_put(mover, pf_free_end(mover, planes, move, &(unsigned){0}));
    body->was = was;
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than LONGEST_CHAIN */
static void shove(pf_mover *mover, pf_vector move, double mass, int chain) {
    pf_swarm *swarm = mover->swarm;
    const pf_body *body = mover->body;
    struct {
        pf_mover *mover;
        pf_vector move;
    } shoved[MOST_SHOVED];
    size_t count = 0;
    size_t found = chain ? pf_hash_find(&swarm->hash, body->at, body->radius + pf_length(move)) : 0;
    mover->visit = swarm->visits;
    while (found-- > 0 && count < MOST_SHOVED) {
        const pf_body *other = &swarm->bodies.items[swarm->hash.found[found]];
        pf_vector offset = pf_minus(other->at, body->at), normal = pf_unit(offset);
        double gap = pf_greater(pf_length(offset) - body->radius - other->radius, 0);
        double depth = pf_dot(move, normal) - gap;
        if (depth <= 0 || other->mover->visit == swarm->visits || other->mover->options.pinned)
            continue;
        other->mover->visit = swarm->visits;
        shoved[count].mover = other->mover;
        shoved[count++].move =
            pf_times(normal, depth * pf_lesser(mass / other->mover->options.mass, 1));
    }
    for (size_t i = 0; i < count; i++) shove(shoved[i].mover, shoved[i].move, mass, chain - 1);
    make_step(mover, move);
}

void pf_knock(pf_mover *mover, pf_vector move) {
    pf_body *body = mover->body;
    const pf_terrain *terrain = &mover->walls->terrain;
    if (!mover->swarm) {
        pf_vector was = body->was;
        pf_put(mover, pf_slide(terrain, body->at, move, body->radius));
        body->was = was;
        return;
    }
    /* Sliding along every wall of the map is less far than this. */
    double length =
        pf_lesser(pf_length(move), 4.0 * (terrain->shape.width + terrain->shape.height));
    int32_t steps = (int32_t)(length / (pf_leg_length(body->radius) / 2)) + 1;
    pf_vector step = pf_times(pf_unit(move), length / steps);
    while (steps-- > 0) {
        pf_vector from = body->at;
        mover->swarm->visits++;
        shove(mover, step, mover->options.mass, LONGEST_CHAIN);
        if (pf_distance(from, body->at) < PF_SKIN) return;
    }
}
