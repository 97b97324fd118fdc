/* pf_slide. */
#include "core/graph/solids.h"

/* Do the walls round a cell make only flat faces and inner corners? An outer corner is a diagonal
 * wall beside two open cells, or a straight one that ends. */
PF_INLINE bool are_flat(const pf_surroundings *near) {
    unsigned before = pf_turn_all(near->walls, 1), after = pf_turn_all(near->walls, 7);
    unsigned outer = (near->walls ^ (before | after)) & ~(before & after);
    return !(outer & near->overlapped & PF_DIAGONALS);
}

/* Among flat faces, sliding only limits each coordinate. */
PF_INLINE pf_box room_between(const pf_surroundings *near, double radius) {
    const double reach[2] = {2, 0.5 - radius};
    unsigned walls = near->walls;
    return (pf_box){
        {near->centre.x - reach[walls >> PF_W & 1], near->centre.y - reach[walls >> PF_N & 1]},
        {near->centre.x + reach[walls >> PF_E & 1], near->centre.y + reach[walls >> PF_S & 1]}};
}

static pf_vector tangent_part(pf_vector move, pf_vector normal) {
    pf_vector tangent = pf_right_of(normal);
    return pf_times(tangent, pf_dot(move, tangent));
}

/* How far to slide before trying the push's own direction again: on a face, to the next corner of
 * a cell, and round a corner, a small part of its arc. */
static double slide_length(const pf_hit *hit, pf_vector tangent, double radius) {
    double arc = radius / 8;
    if (hit->normal.x != 0 && hit->normal.y != 0) return arc;
    double passed = pf_dot(pf_minus(hit->at, pf_vector_of(hit->cell)), pf_unit(tangent));
    return pf_greater(0.5 - passed, arc);
}

/* A tangent leaves its corner, and so is stopped in a door of the circle's own width. This bends
 * its end back onto the arc, no farther round than where the next face begins. */
static bool follow_arc(const pf_terrain *terrain, const pf_hit *hit, double radius,
                       pf_vector *end) {
    if (hit->normal.x == 0 || hit->normal.y == 0) return false;
    pf_vector corner = pf_along(hit->at, hit->normal, -radius), spoke = pf_minus(*end, corner);
    if (spoke.x * hit->normal.x < 0) spoke.x = 0;
    if (spoke.y * hit->normal.y < 0) spoke.y = 0;
    *end = pf_along(corner, pf_unit(spoke), radius);
    /* The chord cuts the arc by 1/512 of the radius at most. */
    pf_hit across;
    return pf_fits(terrain, *end, radius) &&
           !pf_cast(terrain, hit->at, *end, radius * 0.997, &across);
}

PF_NOINLINE pf_vector slide_by_casts(const pf_terrain *terrain, pf_vector at, pf_vector move,
                                     double radius) {
    /* Every slide makes headway, so this bound is only a guard against rounding. */
    int32_t slides = 64 * (terrain->shape.width + terrain->shape.height);
    pf_hit hit;
    for (double left = 1; left > 0 && slides-- > 0;) {
        pf_vector end = pf_along(at, move, left);
        if (!pf_cast(terrain, at, end, radius, &hit)) return end;
        left *= 1 - hit.fraction;

        pf_vector tangent = tangent_part(move, hit.normal);
        double speed = pf_length(tangent);
        if (speed * left < PF_SLOP) return hit.at;
        double time = pf_lesser(left, slide_length(&hit, tangent, radius) / speed);
        at = pf_along(hit.at, tangent, time);
        pf_hit second;
        if (pf_cast(terrain, hit.at, at, radius, &second) &&
            !follow_arc(terrain, &hit, radius, &at)) {
            bool wedged = pf_dot(move, second.normal) >= 0 ||
                          pf_dot(tangent_part(move, second.normal), hit.normal) <= 0;
            if (wedged) return second.at;
            at = second.at;
            time *= second.fraction;
        }
        left -= time;
    }
    return at;
}

pf_vector pf_slide(const pf_terrain *terrain, pf_vector from, pf_vector move, double radius) {
    radius = pf_greater(radius, PF_SKIN);
    pf_vector to = pf_plus(from, move);
    pf_surroundings near;
    if (pf_find_surroundings(terrain, from, to, radius - PF_SLOP / 2, &near)) {
        if (!near.walls) return to;
        pf_box room = room_between(&near, radius);
        if (are_flat(&near) && pf_box_has(pf_box_grown(room, PF_SLOP / 2), from))
            return pf_box_nearest(room, to);
    }
    return pf_move_out(terrain, &from, radius) ? slide_by_casts(terrain, from, move, radius) : from;
}
