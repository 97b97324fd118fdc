#include "core/swarm/berth.h"

#include "core/graph/circle.h"

/* In radii. */
static const double WIDEST_BERTH = 15;

/* The berth that wears off over each cell. */
static const double WEAR = 0.05;

void pf_adjust_berth(pf_mover *mover, const pf_wish *wish, double loss, double length) {
    bool meets_far_wall =
        mover->is_at_wall && pf_cross(wish->way, mover->wall_normal) * wish->open_side < 0;
    double berth = meets_far_wall ? mover->berth / 2 : mover->berth;
    mover->berth =
        pf_clamp(berth + (loss - WEAR) * length, 0, WIDEST_BERTH * mover->options.radius);
}

static double room_beside(const pf_mover *mover, pf_vector corner, pf_vector way, double side) {
    double most = 2 * WIDEST_BERTH * mover->options.radius;
    pf_vector end = pf_along(corner, pf_right_of(pf_unit(way)), side * most);
    pf_hit hit;
    return pf_cast(&mover->walls->terrain, corner, end, mover->options.radius, &hit)
               ? hit.fraction * most
               : most;
}

void pf_survey_corner(pf_mover *mover, pf_vector corner, pf_vector in, pf_vector out, double side) {
    mover->surveyed_corner = corner;
    mover->corner_room = !pf_fits(&mover->walls->terrain, corner, mover->options.radius)
                             ? 0
                             : pf_lesser(room_beside(mover, corner, in, side),
                                         room_beside(mover, corner, out, side));
}

bool pf_is_corner_open(const pf_mover *mover) {
    return mover->corner_room > 1.7 * WIDEST_BERTH * mover->options.radius;
}

/* It goes no farther out than the middle of a door, and does not circle the corner. */
pf_vector pf_aim_wide(const pf_mover *mover, pf_vector corner, double side) {
    pf_vector way = pf_minus(corner, mover->body->at);
    double distance = pf_length(way), ahead = distance - pf_leg_length(mover->options.radius);
    double berth = pf_lesser(mover->berth, pf_lesser(mover->corner_room / 2, 0.7 * ahead));
    return berth > 0 ? pf_along(corner, pf_right_of(way), side * berth / distance) : corner;
}
