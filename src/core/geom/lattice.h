/* The lattice: its size, how cells are numbered, which are neighbours and how far apart. */
#ifndef PF_LATTICE_H
#define PF_LATTICE_H

#include "core/geom/vector.h"

typedef enum { PF_SQUARE, PF_ODD_R, PF_EVEN_R, PF_ODD_Q, PF_EVEN_Q } pf_lattice;
typedef enum { PF_EUCLIDEAN, PF_MANHATTAN, PF_CHEBYSHEV } pf_metric;

/* Hexagons use the square directions: each cell has six of the eight, by its row or column. */
typedef struct {
    int32_t width, height;
    pf_lattice lattice;
    uint32_t pitch;
    size_t cells;                   /* the length of a per-cell array */
    pf_cell offsets[PF_DIRECTIONS]; /* added to a cell, wrapping, they give its neighbours */
} pf_shape;

pf_shape pf_shape_make(int32_t width, int32_t height, pf_lattice lattice);

static inline pf_rect pf_bounds(const pf_shape *shape) {
    return (pf_rect){1, 1, shape->width, shape->height};
}
static inline bool pf_inside(const pf_shape *shape, pf_point at) {
    return pf_rect_has(pf_bounds(shape), at);
}
/* The map's outer edges count as inside. */
static inline bool pf_is_position_inside(const pf_shape *shape, pf_vector at) {
    return pf_box_has(pf_box_of(pf_bounds(shape)), at);
}
static inline pf_cell pf_cell_at(const pf_shape *shape, pf_point at) {
    PF_ASSERT(pf_rect_has(pf_rect_grown(pf_bounds(shape), 1), at));
    return (uint32_t)at.y * shape->pitch + (uint32_t)at.x;
}
static inline pf_point pf_point_of(const pf_shape *shape, pf_cell cell) {
    return (pf_point){(int32_t)(cell % shape->pitch), (int32_t)(cell / shape->pitch)};
}

static inline bool pf_hex_rows(pf_lattice lattice) {
    return lattice == PF_ODD_R || lattice == PF_EVEN_R;
}

/* Offset less axial coordinate, for the hexagons of row (or column) `line`. */
static inline int32_t pf_hex_slide(pf_lattice lattice, int32_t line) {
    return (line - (lattice == PF_ODD_R || lattice == PF_ODD_Q)) >> 1;
}

/* In axial coordinates every hexagon has the same six steps: the straight ones, NE and SW. Square
 * cells keep their coordinates. */
static inline pf_point pf_to_axial(pf_lattice lattice, pf_point at) {
    if (lattice == PF_SQUARE) return at;
    if (pf_hex_rows(lattice)) return (pf_point){at.x - pf_hex_slide(lattice, at.y), at.y};
    return (pf_point){at.x, at.y - pf_hex_slide(lattice, at.x)};
}
static inline pf_point pf_from_axial(pf_lattice lattice, pf_point at) {
    if (lattice == PF_SQUARE) return at;
    if (pf_hex_rows(lattice)) return (pf_point){at.x + pf_hex_slide(lattice, at.y), at.y};
    return (pf_point){at.x, at.y + pf_hex_slide(lattice, at.x)};
}
static inline pf_point pf_axial_offset(pf_lattice lattice, pf_point from, pf_point to) {
    pf_point a = pf_to_axial(lattice, from), b = pf_to_axial(lattice, to);
    return (pf_point){b.x - a.x, b.y - a.y};
}

/* Do two different cells lie on one straight line of cells, diagonals included? */
static inline bool pf_are_in_line(pf_lattice lattice, pf_point a, pf_point b) {
    pf_point d = pf_axial_offset(lattice, a, b);
    return !pf_same_point(a, b) &&
           (!d.x || !d.y || d.x == -d.y || (d.x == d.y && lattice == PF_SQUARE));
}

static inline int32_t pf_hex_steps(pf_lattice lattice, pf_point from, pf_point to) {
    pf_point d = pf_axial_offset(lattice, from, to);
    return (pf_abs(d.x) + pf_abs(d.y) + pf_abs(d.x + d.y)) / 2;
}

/* Between centres, where those of straight or hexagonal neighbours are 1 apart. */
static inline int64_t pf_squared_distance(pf_lattice lattice, pf_point from, pf_point to) {
    pf_point d = pf_axial_offset(lattice, from, to);
    int64_t x = d.x, y = d.y;
    return x * x + y * y + (lattice == PF_SQUARE ? 0 : x * y);
}

/* The set of directions in which a cell has neighbours. */
unsigned pf_neighbour_directions(pf_lattice lattice, pf_point at);

bool pf_are_neighbours(pf_lattice lattice, pf_point a, pf_point b);

/* Hexagons count steps, whatever the metric. */
double pf_cell_distance(pf_lattice lattice, pf_metric metric, pf_point a, pf_point b);

/* The square of a rounded root can fall just short: sqrt(13) must still reach (2, 3). */
static inline double pf_squared_within(double distance) {
    return distance * distance * (1 + 1e-14);
}

/* At most, and at least, that far apart. */
static inline bool pf_is_within(pf_lattice lattice, pf_metric metric, pf_point a, pf_point b,
                                double distance) {
    if (lattice != PF_SQUARE) return pf_hex_steps(lattice, a, b) <= distance;
    int32_t dx = pf_abs(b.x - a.x), dy = pf_abs(b.y - a.y);
    if (metric == PF_MANHATTAN) return dx + dy <= distance;
    if (metric == PF_CHEBYSHEV) return pf_max(dx, dy) <= distance;
    return (double)pf_squared_distance(lattice, a, b) <= pf_squared_within(distance);
}
bool pf_is_beyond(pf_lattice lattice, pf_metric metric, pf_point a, pf_point b, double distance);

/* The cells that a unit of `size` covers when it stands on `at`. */
static inline pf_rect pf_footprint(pf_point at, int32_t size) {
    return (pf_rect){at.x, at.y, at.x + size - 1, at.y + size - 1};
}

/* Where a unit of `size` can stand to cover some of `area`. */
static inline pf_rect pf_covering(pf_rect area, int32_t size) {
    return (pf_rect){area.left - size + 1, area.top - size + 1, area.right, area.bottom};
}

#endif
