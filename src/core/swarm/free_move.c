#include "core/swarm/free_move.h"

#include "core/graph/circle.h"

static const double ROUNDING = 1e-12;

static bool holds(pf_half_plane plane, pf_vector move) {
    return pf_dot(move, plane.normal) <= plane.most + ROUNDING;
}

bool pf_is_in_planes(const pf_half_planes *planes, pf_vector move) {
    for (size_t i = 0; i < planes->count; i++)
        if (!holds(planes->items[i], move)) return false;
    return true;
}

/* The best move on the edge of one half-plane, within those before it. */
static pf_vector best_on_edge(const pf_half_plane *planes, size_t index, pf_vector wish) {
    pf_vector foot = pf_times(planes[index].normal, planes[index].most);
    pf_vector edge = pf_right_of(planes[index].normal);
    double low = -INFINITY, high = INFINITY;
    for (size_t i = 0; i < index; i++) {
        double rate = pf_dot(edge, planes[i].normal);
        double room = planes[i].most - pf_dot(foot, planes[i].normal);
        if (fabs(rate) < ROUNDING) continue;
        high = pf_lesser(high, rate > 0 ? room / rate : (double)INFINITY);
        low = pf_greater(low, rate < 0 ? room / rate : -(double)INFINITY);
    }
    if (low > high) return (pf_vector){0, 0};
    return pf_along(foot, edge, pf_clamp(pf_dot(wish, edge), low, high));
}

/* Seidel's method: `best` is the answer for the half-planes before `first`. */
static pf_vector solve(const pf_half_planes *planes, size_t first, pf_vector wish, pf_vector best) {
    for (size_t i = first; i < planes->count; i++)
        if (!holds(planes->items[i], best)) best = best_on_edge(planes->items, i, wish);
    return best;
}

pf_vector pf_free_end(pf_mover *mover, pf_half_planes planes, pf_vector move, unsigned *walls) {
    const pf_body *body = mover->body;
    pf_vector best = solve(&planes, 0, move, move);
    for (int met = 0;; met++) {
        pf_vector end = pf_plus(body->at, best);
        pf_hit hit;
        if (pf_square(best) == 0 ||
            !pf_cast(&mover->walls->terrain, body->at, end, body->radius, &hit))
            return end;
        ++*walls;
        mover->met_wall = true;
        mover->wall_normal = hit.normal;
        if (met == PF_WALL_PLANES) return hit.at;
        pf_vector inward = pf_times(hit.normal, -1);
        planes.items[planes.count++] =
            (pf_half_plane){inward, pf_greater(pf_dot(pf_minus(hit.at, body->at), inward), 0)};
        best = solve(&planes, planes.count - 1, move, best);
    }
}

bool pf_is_vacant(const pf_mover *mover, pf_vector at) {
    pf_swarm *swarm = mover->swarm;
    double radius = mover->options.radius;
    for (size_t i = swarm ? pf_hash_find(&swarm->hash, at, radius) : 0; i-- > 0;) {
        const pf_body *other = &swarm->bodies.items[swarm->hash.found[i]];
        pf_vector nearest =
            pf_lerp(other->at, other->end, pf_share_nearest(other->at, other->end, at));
        if (other != mover->body &&
            pf_distance(nearest, at) < pf_least_distance(radius, other->radius))
            return false;
    }
    return true;
}
