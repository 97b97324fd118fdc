#include "core/path/tie.h"

static bool joins_node(const pf_free_space *space, pf_vector at, pf_point node, bool is_start) {
    pf_vector anchor = pf_anchor(space, node);
    pf_nook met;
    return pf_is_free(space, at) &&
           pf_is_free_line(space, is_start ? at : anchor, is_start ? anchor : at, &met);
}

static bool joins_end(const pf_free_space *space, pf_vector at, pf_vector end, bool is_start) {
    pf_hit hit;
    return !pf_cast(space->graph.terrain, is_start ? end : at, is_start ? at : end, space->radius,
                    &hit);
}

pf_bend pf_nearest_tie(const pf_free_space *space, pf_vector end, pf_point node, bool is_start) {
    pf_vector near = pf_nearest_in_play(space, node, end), inward = pf_minus(end, near);
    if (pf_same_vector(near, end) || joins_node(space, end, node, is_start)) return pf_bend_at(end);
    if (inward.x == 0 || inward.y == 0) return pf_bend_at(near);
    return (pf_bend){near, 0, (uint8_t)pf_direction(inward.x < 0 ? -1 : 1, inward.y < 0 ? -1 : 1)};
}

bool pf_tie(const pf_free_space *space, pf_vector end, pf_point node, bool is_start, pf_bend *tie) {
    *tie = pf_nearest_tie(space, end, node, is_start);
    pf_vector near = tie->at;
    if ((pf_same_vector(near, end) || joins_end(space, near, end, is_start)) &&
        (!space->may_straddle || joins_node(space, near, node, is_start)))
        return true;

    /* From the bay between two corners, the way out is sideways, onto a strip. */
    const pf_vector sideways[] = {{near.x, end.y}, {end.x, near.y}};
    for (unsigned i = 0; i < 2; i++)
        if (joins_node(space, sideways[i], node, is_start) &&
            joins_end(space, sideways[i], end, is_start)) {
            *tie = pf_bend_at(sideways[i]);
            return true;
        }
    *tie = pf_bend_at(pf_anchor(space, node));
    return joins_end(space, tie->at, end, is_start);
}
