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

/* Adds what keeps a move of up to `length` clear of the rest of another's leg. Two that the game
 * has put on top of each other are left free to pass. */
static inline void pf_keep_clear_of(pf_half_planes *planes, const pf_body *body,
                                    const pf_body *other, double length) {
    double least = pf_least_distance(body->radius, other->radius);
    pf_vector offset = pf_minus(other->at, body->at), leg = pf_minus(other->end, other->at);
    if (pf_square(offset) < 0.98 * least * least) return;
    double closing = -pf_dot(offset, leg);
    if (closing > 0) offset = pf_along(offset, leg, pf_lesser(closing / pf_square(leg), 1));
    double square = pf_square(offset);
    if (square >= (least + length) * (least + length) || square == 0) return;
    double distance = sqrt(square);
    planes->items[planes->count++] =
        (pf_half_plane){pf_times(offset, 1 / distance), pf_greater(distance - least, 0)};
}

/* Where the safe move nearest to `move` ends. It is no longer than that. Sets `met_wall`. */
pf_vector pf_free_end(pf_mover *mover, pf_half_planes *planes, pf_vector move);

bool pf_is_in_planes(const pf_half_planes *planes, pf_vector move);

/* Would it be clear of every other's leg, if it were there? */
bool pf_is_vacant(const pf_mover *mover, pf_vector at);

#endif
