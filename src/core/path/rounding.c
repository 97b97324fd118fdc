/* The shortest way of a circle runs along tangents to circles of its radius round the corners. Each
 * bend moves to where its two tangents meet, and a sharp one is then cut off by a third. Every new
 * line is tried with a cast, and where that fails the bend stays. */
#include "core/path/rounding.h"

typedef struct {
    const pf_free_space *space;
    pf_points avoided;
} rounder;

/* A circle round a corner. Its radius is negative if the way turns left there, and 0 for a point.
 */
typedef struct {
    pf_vector centre;
    double radius;
} pulley;

bool pf_is_clear_way(const pf_free_space *space, pf_points avoided, pf_vector from, pf_vector to) {
    pf_nook met;
    if (space->radius == PF_SKIN) return pf_is_free_line(space, from, to, &met);
    pf_hit hit;
    return !pf_cast(space->graph.terrain, from, to, space->radius, &hit) &&
           !(avoided.count && pf_cast_at_cells(avoided, from, to, space->radius, &hit));
}

static double cost_by(const rounder *r, pf_vector from, pf_vector by, pf_vector to) {
    return pf_ground_under(r->space, from, by).cost + pf_ground_under(r->space, by, to).cost;
}

/* Can the way from `from` to `to` go by `better` instead of `by`? */
static bool improves(const rounder *r, pf_vector from, pf_vector by, pf_vector better,
                     pf_vector to) {
    return pf_is_clear_way(r->space, r->avoided, from, better) &&
           pf_is_clear_way(r->space, r->avoided, better, to) &&
           cost_by(r, from, better, to) <= cost_by(r, from, by, to) * (1 + 0x1p-40);
}

static pulley pulley_at(const rounder *r, const pf_bends *bends, size_t i) {
    const pf_bend *bend = &bends->items[i];
    if (bend->corner == PF_NO_DIRECTION || i + 1 == bends->count) return (pulley){bend->at, 0};
    /* The short line to a tied end says nothing of the side on which the corner is passed. */
    pf_vector in = pf_minus(bend->at, bend[-1].at), out = pf_minus(bend[1].at, bend->at);
    pf_vector corner = pf_times(pf_heading(bend->corner), r->space->radius);
    bool on_right = pf_cross(pf_square(in) > pf_square(out) ? in : out, corner) > 0;
    return (pulley){pf_plus(bend->at, corner), on_right ? r->space->radius : -r->space->radius};
}

/* The heading of a string from one pulley to the next. */
static pf_vector tangent(pulley from, pulley to) {
    pf_vector apart = pf_minus(to.centre, from.centre);
    double aside = to.radius - from.radius;
    double along = sqrt(pf_greater(pf_square(apart) - aside * aside, 0));
    return pf_unit(pf_along(pf_times(apart, along), pf_right_of(apart), -aside));
}

/* Where the tangents to a pulley with two headings meet. They are less than a half turn apart. */
static pf_vector meeting(pulley round, pf_vector in, pf_vector out) {
    return pf_along(round.centre, pf_right_of(pf_plus(in, out)),
                    -round.radius / (1 + pf_dot(in, out)));
}

static void round_bend(const rounder *r, pf_vector at, pulley round, pulley next, pf_vector to,
                       pf_route *route) {
    pf_vector from = pf_route_end(route).at;
    pf_vector in = tangent((pulley){from, 0}, round), out = tangent(round, next);
    bool touches = pf_cross(in, out) * round.radius > 0;
    if (!touches && improves(r, from, at, from, to)) return;

    double straightness = pf_dot(in, out);
    if (touches && straightness > -0.5 && improves(r, from, at, meeting(round, in, out), to)) {
        at = meeting(round, in, out);
        /* Up to a turn of 45°, one bend is within 6% of the length of the arc. */
        pf_vector middle = pf_unit(pf_plus(in, out));
        pf_vector first = meeting(round, in, middle), second = meeting(round, middle, out);
        if (straightness < 0.7 && improves(r, from, at, first, second) &&
            improves(r, first, at, second, to)) {
            pf_route_add(route, first, 0);
            at = second;
        }
    }
    pf_route_add(route, at, 0);
}

bool pf_write_rounded(const pf_free_space *space, pf_points avoided, const pf_bends *bends,
                      pf_route_buffer *out) {
    const rounder r = {space, avoided};
    bool is_point = space->radius == PF_SKIN;
    if (!pf_route_begin(out, bends->count * (is_point ? 1 : 2))) return false;
    pf_route *route = out->route;
    for (size_t i = 0; i < bends->count; i++) {
        const pf_bend *bend = &bends->items[i];
        if (is_point || i == 0 || i + 1 == bends->count || bend->link_price || bend[1].link_price)
            pf_route_add(route, bend->at, bend->link_price);
        else
            round_bend(&r, bend->at, pulley_at(&r, bends, i), pulley_at(&r, bends, i + 1),
                       bend[1].at, route);
    }
    return true;
}
