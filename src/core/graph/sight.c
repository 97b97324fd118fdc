#include "core/graph/sight.h"

bool pf_is_sight_cut(const pf_terrain *terrain, pf_point a, pf_point b) {
    if (!terrain->map->cuts || !pf_inside(&terrain->shape, a) || !pf_inside(&terrain->shape, b))
        return false;
    unsigned direction = pf_direction(b.x - a.x, b.y - a.y);
    return (pf_cuts_at(terrain, a) >> direction & 1) ||
           (pf_cuts_at(terrain, b) >> pf_opposite(direction) & 1);
}

static bool sees_past(const pf_terrain *terrain, const pf_crossing *crossing, pf_point side) {
    bool squeezes = terrain->rules.diagonal == PF_SQUEEZE;
    return (squeezes || !pf_blocks_sight(terrain, side)) &&
           !pf_is_sight_cut(terrain, crossing->from, side) &&
           !pf_is_sight_cut(terrain, side, crossing->to);
}

bool pf_sees_across(const pf_terrain *terrain, const pf_crossing *crossing) {
    bool neighbours = !crossing->between || terrain->shape.lattice == PF_SQUARE;
    if (neighbours && pf_is_sight_cut(terrain, crossing->from, crossing->to)) return false;
    return !crossing->between || sees_past(terrain, crossing, crossing->sides[0]) ||
           sees_past(terrain, crossing, crossing->sides[1]);
}

bool pf_line_of_sight(const pf_terrain *terrain, pf_point from, pf_point to) {
    if (!pf_inside(&terrain->shape, from) || !pf_inside(&terrain->shape, to)) return false;
    pf_line line = pf_line_between(terrain->shape.lattice, from, to);
    for (pf_crossing crossing; pf_next_crossing(&line, &crossing);) {
        if (!pf_sees_across(terrain, &crossing)) return false;
        if (!pf_same_point(crossing.to, to) && pf_blocks_sight(terrain, crossing.to)) return false;
    }
    return true;
}
