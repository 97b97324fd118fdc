/* What is solid in each cell, for the files behind circle.h. */
#ifndef PF_SOLIDS_H
#define PF_SOLIDS_H

#include "core/graph/circle.h"

/* A cell's solids are a set: its barred sides, by their straight directions, or the whole cell. */
enum { PF_WHOLE_CELL = PF_DIRECTIONS };

/* For a cell of the map, or of the ring round it. */
PF_INLINE unsigned pf_solids_at(const pf_terrain *terrain, pf_point at) {
    pf_cell cell = pf_cell_at(&terrain->shape, at);
    bool wall = terrain->rules.size == 1
                    ? pf_is_wall(terrain, cell)
                    : !pf_inside(&terrain->shape, at) || pf_cell_price(terrain, cell) == PF_WALL;
    if (wall) return 1U << PF_WHOLE_CELL;
    return PF_RARELY(terrain->barriers) ? terrain->barriers[cell] & PF_STRAIGHTS : 0;
}

PF_INLINE pf_box pf_solid_box(pf_point at, unsigned solid) {
    pf_box cell = pf_box_of(pf_rect_at(at));
    if (solid == PF_WHOLE_CELL) return cell;
    pf_vector beyond = pf_vector_of(pf_moved(at, solid, 1));
    pf_box next = pf_box_round(beyond, 0.5);
    return (pf_box){pf_box_nearest(next, cell.low), pf_box_nearest(next, cell.high)};
}

static inline bool pf_is_one_way(const pf_terrain *terrain, pf_point at, unsigned solid) {
    if (solid == PF_WHOLE_CELL) return false;
    pf_cell beyond = pf_cell_at(&terrain->shape, pf_moved(at, solid, 1));
    return !(terrain->barriers[beyond] >> pf_opposite(solid) & 1);
}

/* The cells of the map and its ring that a box near the map overlaps. */
PF_INLINE pf_rect pf_cells_to_test(const pf_terrain *terrain, pf_box box) {
    return pf_rect_overlap(pf_cells_in_box(box), pf_rect_grown(pf_bounds(&terrain->shape), 1));
}

PF_INLINE bool pf_is_on_map(const pf_terrain *terrain, pf_vector at) {
    return at.x > 0.5 && at.y > 0.5 && at.x < terrain->shape.width + 0.5 &&
           at.y < terrain->shape.height + 0.5;
}

/* A circle's surroundings, where they are simple: the box that it sweeps lies within the nine cells
 * round an open one, and no cut is near. */
typedef struct {
    pf_vector centre; /* of that cell */
    unsigned walls;   /* the directions of the walls among the neighbours that the box overlaps */
    unsigned overlapped; /* the directions of all those neighbours */
} pf_surroundings;

PF_INLINE bool pf_find_surroundings(const pf_terrain *terrain, pf_vector from, pf_vector to,
                                    double radius, pf_surroundings *near) {
    if (terrain->rules.size != 1 || !pf_is_on_map(terrain, from)) return false;
    pf_point at = pf_cell_holding(from);
    pf_cell cell = pf_cell_at(&terrain->shape, at);
    near->centre = pf_vector_of(at);
    pf_box swept = pf_box_between(pf_minus(from, near->centre), pf_minus(to, near->centre));
    double east = swept.high.x, south = swept.high.y, west = -swept.low.x, north = -swept.low.y;
    double inner = 0.5 - radius;
    if (pf_greater(pf_greater(east, south), pf_greater(west, north)) > inner + 1 ||
        pf_is_wall(terrain, cell) || terrain->flags[cell] & PF_NEAR_BARRIER)
        return false;
    unsigned sides = (unsigned)(east > inner) << PF_E | (unsigned)(south > inner) << PF_S |
                     (unsigned)(west > inner) << PF_W | (unsigned)(north > inner) << PF_N;
    near->overlapped = sides | (pf_turn_all(sides, 1) & pf_turn_all(sides, 7));
    near->walls = near->overlapped & ~(unsigned)terrain->around[cell];
    return true;
}

#endif
