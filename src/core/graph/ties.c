#include "core/graph/ties.h"

#include "core/graph/distance.h"

/* With more ends than this, finding the nearest is not worth the time. */
enum { MOST_ENDS = 8 };

/* Straight moves come first, unless two of them cost no more than a diagonal one. */
unsigned pf_tie_rank(const pf_terrain *terrain, pf_point from, pf_point to) {
    pf_point offset = pf_axial_offset(terrain->shape.lattice, from, to);
    unsigned direction = pf_direction(offset.x, offset.y);
    return (direction + pf_diagonal_saves_nothing(terrain)) % 2 * 4 + direction / 2;
}

/* The nearest open end. With none, or too many to look at, it is the cell itself. */
static pf_point nearest_end(const pf_terrain *terrain, pf_point at, pf_points ends) {
    if (ends.count == 0 || ends.count > MOST_ENDS) return at;
    pf_point end = ends.items[0];
    int64_t least = INT64_MAX;
    for (size_t i = 0; ends.count > 1 && i < ends.count; i++) {
        int64_t distance = pf_squared_distance(terrain->shape.lattice, at, ends.items[i]);
        bool open = pf_single_price(terrain, ends.items[i]) != PF_WALL;
        if (open && distance < least) least = distance, end = ends.items[i];
    }
    return end;
}

/* The same order as pf_tie_rank, without a loop. */
static unsigned break_square_tie(const pf_terrain *terrain, pf_point at, unsigned directions,
                                 pf_point end) {
    unsigned toward = pf_direction(end.x - at.x, end.y - at.y);
    if (pf_are_in_line(PF_SQUARE, at, end) && directions >> toward & 1) return toward;
    unsigned first =
        directions & (pf_diagonal_saves_nothing(terrain) ? PF_DIAGONALS : PF_STRAIGHTS);
    return pf_lowest_bit(first ? first : directions);
}

unsigned pf_break_tie(const pf_terrain *terrain, pf_point at, unsigned directions, pf_points ends) {
    unsigned best = pf_lowest_bit(directions);
    if (directions == 1U << best) return best;
    pf_lattice lattice = terrain->shape.lattice;
    pf_point end = nearest_end(terrain, at, ends);
    if (lattice == PF_SQUARE) return break_square_tie(terrain, at, directions, end);
    unsigned in_line =
        pf_are_in_line(lattice, at, end) ? pf_tie_rank(terrain, at, end) : PF_NO_DIRECTION;
    for (uint64_t least = UINT64_MAX; directions; directions &= directions - 1) {
        pf_point to = pf_moved(at, pf_lowest_bit(directions), 1);
        unsigned rank = pf_tie_rank(terrain, at, to);
        uint64_t gap = (uint64_t)pf_squared_distance(lattice, to, end);
        uint64_t order = gap * 16 + (rank == in_line ? 0 : rank + 1);
        if (order < least) least = order, best = pf_lowest_bit(directions);
    }
    return best;
}
