#include "core/swarm/free_leg.h"

#include "core/swarm/retreat.h"

enum { STAGGER = 61 }; /* first legs have so many lengths, so that choices spread over frames */

/* In cells: the radius of the turn that a creeping mover can make. */
static const double CREEP = 0.05;

static double top_speed(pf_mover *mover) {
    /* Beyond these limits, a leg's time or its square would not be finite. */
    double speed = mover->options.speed > 0 ? pf_clamp(mover->options.speed, 1e-100, 1e100) : 0;
    if (!mover->options.terrain_speed) return speed;
    pf_point cell = pf_cell_holding(mover->body->at);
    if (!pf_same_point(cell, mover->cell)) mover->came_from = mover->cell;
    mover->cell = cell;
    return speed / pf_step_slowness(&mover->walls->terrain, mover->came_from, cell);
}

/* With `terrain_speed` a leg ends just inside the next cell, where the speed may differ. */
static double distance_to_next_cell(pf_vector at, pf_vector way) {
    pf_vector offset = pf_minus(at, pf_vector_of(pf_cell_holding(at)));
    double across = way.x != 0 ? (0.5 - (way.x > 0 ? offset.x : -offset.x)) / fabs(way.x) : 2;
    double down = way.y != 0 ? (0.5 - (way.y > 0 ? offset.y : -offset.y)) / fabs(way.y) : 2;
    return pf_lesser(across, down) + 1e-6;
}

/* The speed at which it can round the corner ahead without swinging wide. */
static double corner_speed(const pf_mover *mover, const pf_wish *wish) {
    const pf_route *route = pf_route_of(mover);
    if (!mover->lines.next || mover->lines.next + 1 >= route->count || pf_retreats(mover))
        return INFINITY;
    const pf_route_stop *corner = &route->stops[mover->lines.next];
    double swing = pf_leg_length(mover->options.radius), acceleration = mover->options.acceleration;
    pf_vector onward = pf_minus(pf_route_position(route, corner->distance + 4 * swing), corner->at);
    double turn = corner[1].link_price ? 2 : 1 - pf_dot(pf_unit(onward), wish->way);
    return sqrt(acceleration * (swing / pf_greater(turn, 1e-9) + 2 * wish->reach));
}

/* With acceleration it can overshoot a narrow gap again and again. Then it creeps, slowly enough
 * to turn on the spot. */
static bool creeps(const pf_mover *mover, const pf_wish *wish) {
    return pf_goes_to_and_fro(mover) && wish->remaining < mover->least_remaining + 3;
}

/* A mover that others hold back keeps its drive, to press them with. That is no momentum, so it can
 * drop it at once. */
static pf_vector momentum_of(const pf_mover *mover, pf_vector wanted) {
    double square = pf_square(mover->drive);
    if (!mover->swarm || square == 0) return mover->drive;
    double kept =
        pf_greater(pf_dot(mover->body->velocity, mover->drive), pf_dot(wanted, mover->drive));
    return pf_times(mover->drive, pf_clamp(kept / square, 0, 1));
}

/* The velocity for a leg of `time`: as near to the wish as it can get, and slow enough to stop. */
static pf_vector accelerate(const pf_mover *mover, const pf_wish *wish, double speed, double time) {
    double acceleration = mover->options.acceleration, most = acceleration * time;
    if (creeps(mover, wish)) {
        speed = pf_lesser(speed, sqrt(acceleration * CREEP));
        return pf_times(wish->way, pf_clamp(wish->reach / time, 0, speed));
    }
    double remaining = pf_greater(wish->remaining, 0);
    double braking = sqrt(most * most / 4 + 2 * acceleration * remaining) - most / 2;
    braking = pf_lesser(braking, remaining / time) + wish->receding;
    speed = pf_lesser(pf_lesser(speed, braking), corner_speed(mover, wish));
    pf_vector wanted = pf_times(wish->way, speed), momentum = momentum_of(mover, wanted);
    pf_vector change = pf_minus(wanted, momentum);
    double size = pf_length(change);
    return size <= most ? wanted : pf_along(momentum, change, most / size);
}

pf_encounter pf_free_leg(pf_mover *mover, const pf_wish *wish, double time) {
    double speed = top_speed(mover), length = pf_leg_length(mover->options.radius);
    if (speed == 0)
        return mover->drive = (pf_vector){0, 0}, (pf_encounter){.time = time, .share = 1};
    pf_encounter leg = {.time = length / speed, .share = 1};
    if (mover->swarm) mover->swarm->pace = pf_greater(mover->swarm->pace, speed / length);
    if (mover->swarm && !mover->legs) leg.time *= (double)(1 + mover->serial % STAGGER) / STAGGER;
    /* A search that is spread over frames has to be asked for in each. */
    if (wish->is_pending && (mover->plan.request.is_long || !mover->lines.next) && time > 0)
        leg.time = pf_lesser(leg.time, time);

    bool walks = pf_square(wish->way) > 0;
    if (mover->options.acceleration < INFINITY && (walks || pf_square(mover->drive) > 0)) {
        double fastest = pf_greater(speed, pf_length(mover->drive));
        leg.time =
            pf_lesser(pf_lesser(length / fastest, time), fastest / mover->options.acceleration / 8);
        if (leg.time > 0) mover->drive = accelerate(mover, wish, speed, leg.time);
        leg.move = pf_times(mover->drive, leg.time);
        leg.length = fastest * leg.time;
        mover->is_displaced = true;
        return leg;
    }
    double reach = pf_greater(wish->reach + wish->receding * leg.time, 0);
    if (mover->options.terrain_speed)
        reach = pf_lesser(reach, distance_to_next_cell(mover->body->at, wish->way));
    if (walks && wish->receding == 0 && reach > 0 && !(mover->swarm && mover->stalls))
        leg.time = pf_lesser(leg.time, reach / speed);
    leg.move = pf_times(wish->way, pf_lesser(speed * leg.time, reach));
    leg.length = speed * leg.time;
    return leg;
}
