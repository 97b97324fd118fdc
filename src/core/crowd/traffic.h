/* Times the members' strides so that no two centres come closer than 1/sqrt(2).
 *
 * Two steps on the lattice that neither cross nor share a cell are at least that far apart. So it
 * is enough that each cell has one owner, that diagonals never cross, and that whoever enters a
 * cell is no further along than whoever leaves it; round a sharp corner, it waits its turn. */
#ifndef PF_TRAFFIC_H
#define PF_TRAFFIC_H

#include "core/crowd/member.h"

/* A stride at speed 0 takes this long: no update makes a difference to it, and sums stay finite. */
#define PF_AGES 1e30

static inline double pf_time_at_speed(double effort, double speed) {
    return effort < speed * PF_AGES ? effort / speed : PF_AGES;
}

/* How long `effort` takes it. */
static inline double pf_duration(const pf_member *member, double effort) {
    return member->crowd->by_turns ? 1 : pf_time_at_speed(effort, member->agent->speed);
}

/* Does a walk through three cells turn by more than a right angle? */
static inline bool pf_is_sharp(pf_lattice lattice, pf_point from, pf_point corner, pf_point to) {
    if (lattice == PF_SQUARE)
        return (corner.x - from.x) * (to.x - corner.x) + (corner.y - from.y) * (to.y - corner.y) <
               0;
    return pf_squared_distance(lattice, from, to) <
           pf_squared_distance(lattice, from, corner) + pf_squared_distance(lattice, corner, to);
}

/* A legal step from where it stands. */
static inline pf_stride pf_stride_to(const pf_member *member, pf_point to, bool by_link) {
    pf_point from = pf_place(member);
    bool is_timed = by_link || member->agent->terrain_speed;
    if (!is_timed && (from.x == to.x || from.y == to.y))
        return (pf_stride){from, to, .effort = 1, .tile = PF_NO_TILE};
    return pf_stride_make(pf_terrain_of(member), from, to, by_link, member->agent->terrain_speed);
}

/* Might it step between the two cells, by a link if need be? */
bool pf_may_step(const pf_member *member, pf_point from, pf_point to);

/* False unless it may step to `to` from where it stands. */
bool pf_find_stride(const pf_member *member, pf_point to, pf_stride *stride);

/* Starts a stride into cells that nobody else owns. If that is not safe yet, it returns false and
 * lowers `*retry` to when it may be. */
bool pf_try_stride(pf_member *member, const pf_stride *stride, double *retry);

/* For members that all move at once, each into the cell of the next. */
void pf_begin_stride(pf_member *member, const pf_stride *stride, double starts, double ends);

void pf_finish_stride(pf_member *member);

/* Withdraws its claims as an owner and a leaver. */
void pf_vacate(pf_member *member);

/* The two below are for use between updates. */

/* Sends it back to the cell it came from, and with it those that have followed, which it lists
 * through `next`. False, and nothing changes, if that would take one of them into a wall. */
bool pf_turn_back(pf_member *first);

/* Applies a new speed to the stride under way, as far as its neighbours allow. */
void pf_retime(pf_member *member);

#endif
