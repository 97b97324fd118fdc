/* Each bend moves to where the tangents to its pulley meet, and a sharp one is then cut off by a
 * third tangent. Every new line is tried with a cast, and where that fails the bend stays. */
#include "core/path/rounding.h"

#include "core/path/pulley.h"

typedef struct {
    const pf_free_space *space;
    pf_points avoided;
} rounder;

bool pf_is_clear_way(const pf_free_space *space, pf_points avoided, pf_vector from, pf_vector to) {
    pf_nook met;
    if (pf_is_point(space)) return pf_is_free_line(space, from, to, &met);
    pf_hit hit;
    return !pf_cast(space->graph.terrain, from, to, space->radius, &hit) &&
           !(avoided.count && pf_cast_at_cells(avoided, from, to, space->radius, &hit));
}

static bool is_clear(const rounder *r, pf_vector from, pf_vector to) {
    return pf_is_clear_way(r->space, r->avoided, from, to);
}

/* Is the way by `better` as cheap as the way by `at`? */
static bool saves(const rounder *r, pf_vector from, pf_vector at, const pf_vector better[2],
                  pf_vector to) {
    const pf_free_space *space = r->space;
    double was = pf_ground_under(space, from, at).cost + pf_ground_under(space, at, to).cost;
    return pf_ground_under(space, from, better[0]).cost +
               pf_ground_under(space, better[0], better[1]).cost +
               pf_ground_under(space, better[1], to).cost <=
           was * (1 + 0x1p-40);
}

/* Goes by two positions, which may be the same, instead of `at`, if that is clear and as cheap. */
static bool go_by(const rounder *r, pf_route *route, pf_vector at, pf_vector first,
                  pf_vector second, pf_vector to) {
    pf_vector from = pf_route_end(route).at;
    if (!saves(r, from, at, (pf_vector[]){first, second}, to) || !is_clear(r, from, first) ||
        !is_clear(r, first, second) || !is_clear(r, second, to))
        return false;
    pf_route_add(route, first, 0);
    pf_route_add(route, second, 0);
    return true;
}

/* Where the tangents to a pulley with two unit headings meet. */
static pf_vector meeting(pf_pulley pulley, pf_vector in, pf_vector out) {
    double scale = -pulley.radius / (1 + pf_dot(in, out));
    return pf_along(pulley.centre, pf_right_of(pf_plus(in, out)), scale);
}

static bool round_bend(const rounder *r, pf_route *route, pf_vector at, pf_pulley pulley,
                       pf_pulley next, pf_vector to) {
    pf_vector from = pf_route_end(route).at;
    if (!pf_touches(from, pulley, next)) return go_by(r, route, at, from, from, to);

    /* Up to a turn of 45°, one bend is within 6% of the length of the arc. */
    pf_vector in = pf_unit(pf_tangent_from(from, pulley)), out = pf_unit(pf_tangent(pulley, next));
    pf_vector middle = pf_unit(pf_plus(in, out));
    double straightness = pf_dot(in, out);
    if (straightness < 0.7 &&
        go_by(r, route, at, meeting(pulley, in, middle), meeting(pulley, middle, out), to))
        return true;
    return straightness > -0.5 &&
           go_by(r, route, at, meeting(pulley, in, out), meeting(pulley, in, out), to);
}

bool pf_write_rounded(const pf_free_space *space, pf_points avoided, const pf_bends *bends,
                      pf_route_buffer *out) {
    const rounder r = {space, avoided};
    size_t count = bends->count;
    if (!pf_route_begin(out, pf_is_point(space) ? count : 2 * count)) return false;
    for (size_t i = 0; i < count; i++) {
        const pf_bend *bend = &bends->items[i];
        bool is_fixed = pf_is_point(space) || i == 0 || i + 1 == count || bend->link_price ||
                        bend[1].link_price;
        if (is_fixed ||
            !round_bend(&r, out->route, bend->at,
                        pf_pulley_at(bends->items, count, i, space->radius),
                        pf_pulley_at(bends->items, count, i + 1, space->radius), bend[1].at))
            pf_route_add(out->route, bend->at, bend->link_price);
    }
    return true;
}
