/* Pulls a line through free space taut, as a string is pulled. */
#ifndef PF_TAUT_H
#define PF_TAUT_H

#include "core/graph/free_space.h"
#include "core/path/bends.h"

/* `bends` are free positions with free lines or links between them. They keep their ends and links,
 * and cost no more afterwards. `slack` is a list to work in. False when memory runs out. */
bool pf_pull_taut(const pf_free_space *space, pf_memory *memory, pf_bends *bends, pf_bends *slack);

/* Replaces taut bends by the way that passes each obstacle on its nearer side, if that is cheaper.
 */
bool pf_try_nearer_sides(const pf_free_space *space, pf_memory *memory, pf_bends *bends,
                         pf_bends *slack);

/* Is a bend held by its corner? It is if the corner lies inside the turn. */
static inline bool pf_is_held(pf_vector before, pf_bend bend, pf_vector after) {
    if (bend.corner == PF_NO_DIRECTION) return false;
    pf_vector corner = pf_times(pf_heading(bend.corner), pf_turn_at(before, bend.at, after));
    return pf_cross(pf_minus(bend.at, before), corner) > 0 &&
           pf_cross(pf_minus(after, bend.at), corner) > 0;
}

#endif
