/* How much of a move is safe. The movers and walls nearby each leave a half-plane of moves, and a
 * small linear program finds the move in all of them that is nearest to the wish, as in ORCA. Here
 * the half-planes always hold standing still, so there is always an answer. */
#ifndef PF_FREE_MOVE_H
#define PF_FREE_MOVE_H

#include "core/swarm/swarm.h"

typedef struct {
    pf_half_plane *items; /* with room for PF_WALL_PLANES more */
    size_t count;
} pf_half_planes;

/* What keeps a move of up to `length` clear of the rest of another's leg. `most` is infinite if any
 * such move is, and for two that the game has put on top of each other, which are free to pass. */
static inline pf_half_plane pf_clear_of(const pf_body *body, const pf_body *other, double length) {
    double least = pf_least_distance(body->radius, other->radius);
    pf_vector offset = pf_minus(other->at, body->at), leg = pf_minus(other->end, other->at);
    double share = pf_clamp(-pf_dot(offset, leg) / (pf_square(leg) + 1e-300), 0, 1);
    pf_vector nearest = pf_along(offset, leg, share);
    double distance = pf_length(nearest), room = pf_greater(distance - least, 0);
    /* In a throng, branches here could not be predicted. */
    bool binds = (pf_square(offset) >= 0.98 * least * least) & (room < length) & (distance > 0);
    const double most[2] = {INFINITY, room};
    return (pf_half_plane){pf_times(nearest, 1 / (distance + 1e-300)), most[binds]};
}

static inline void pf_add_plane(pf_half_planes *planes, pf_half_plane plane) {
    planes->items[planes->count] = plane;
    planes->count += plane.most < INFINITY;
}

/* Where the move ends that is nearest to `move`, in the half-planes and clear of walls. It is no
 * longer than that. `*walls` grows by the number of walls that turn it aside. */
pf_vector pf_free_end(pf_mover *mover, pf_half_planes planes, pf_vector move, unsigned *walls);

bool pf_is_in_planes(const pf_half_planes *planes, pf_vector move);

/* Would it be clear of every other's leg, if it were there? */
bool pf_is_vacant(const pf_mover *mover, pf_vector at);

#endif
