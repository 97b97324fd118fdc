#include "core/geom/lattice.h"

#include <math.h>

pf_shape pf_shape_make(int32_t width, int32_t height, pf_lattice lattice) {
    PF_ASSERT(width >= 1 && height >= 1 && (int64_t)width * height <= PF_MAX_CELLS);
    pf_shape shape = {width, height, lattice, .pitch = (uint32_t)width + 2};
    shape.cells = (size_t)shape.pitch * ((size_t)height + 2);
    for (unsigned d = 0; d < PF_DIRECTIONS; d++)
        shape.offsets[d] = (uint32_t)PF_DY[d] * shape.pitch + (uint32_t)PF_DX[d];
    return shape;
}

unsigned pf_neighbour_directions(pf_lattice lattice, pf_point at) {
    if (lattice == PF_SQUARE) return PF_STRAIGHTS | PF_DIAGONALS;
    int32_t line = pf_hex_rows(lattice) ? at.y : at.x;
    bool shifted = pf_hex_slide(lattice, line + 1) != pf_hex_slide(lattice, line);
    unsigned ahead = 1U << (pf_hex_rows(lattice) ? PF_NE : PF_SW) | 1U << PF_SE;
    return PF_STRAIGHTS | (shifted ? ahead : PF_DIAGONALS ^ ahead);
}

bool pf_are_neighbours(pf_lattice lattice, pf_point a, pf_point b) {
    return !pf_same_point(a, b) && pf_is_within(lattice, PF_CHEBYSHEV, a, b, 1);
}

double pf_cell_distance(pf_lattice lattice, pf_metric metric, pf_point a, pf_point b) {
    if (lattice != PF_SQUARE) return pf_hex_steps(lattice, a, b);
    int32_t dx = pf_abs(b.x - a.x), dy = pf_abs(b.y - a.y);
    if (metric == PF_MANHATTAN) return dx + dy;
    if (metric == PF_CHEBYSHEV) return pf_max(dx, dy);
    return sqrt((double)pf_squared_distance(lattice, a, b));
}

bool pf_is_beyond(pf_lattice lattice, pf_metric metric, pf_point a, pf_point b, double distance) {
    if (lattice != PF_SQUARE || metric != PF_EUCLIDEAN)
        return pf_cell_distance(lattice, metric, a, b) >= distance;
    return (double)pf_squared_distance(lattice, a, b) >= distance * distance * (1 - 1e-14);
}
