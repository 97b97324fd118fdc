/* The index for jump point search (JPS), as rows of bits.
 *
 * Of all the equally cheap ways over even ground, a search needs only one: first a *sweep* (a
 * diagonal; without diagonals, a horizontal), then a *ray* to one side of it. Either ends at a
 * *jump point*: a cell past which a wall or irregular ground opens a way that no other sweep or ray
 * covers. A ray that meets a wall first is dead, and is never cast.
 *
 * On hexagons every other direction is a sweep, and the directions are those of axial coordinates.
 * Where a diagonal costs as much as the way round it, the jumps are those without diagonals.
 *
 * Each direction has bit boards laid out along it, so one load shows how far a ray goes, or every
 * live ray of a sweep. */
#ifndef PF_JPS_H
#define PF_JPS_H

#include "core/geom/xy.h"
#include "core/graph/distance.h"
#include "core/index/index.h"

enum {
    PF_BOARD_REACH = 56, /* an unaligned load holds this many bits from any given one on */
    PF_SWEEP_REACH = PF_BOARD_REACH / 2 - 1,
};

typedef struct pf_board {
    pf_numbering position; /* a step along adds 1 */
    pf_xy step;
    uint32_t direction;
    int32_t dx, dy;
    uint8_t *halts; /* the cell is a jump point, or has no move this way */

    /* For sweeps: */
    uint8_t *live; /* two bits a cell, for whether each of its rays is live */
    const struct pf_board *rays[2];
} pf_board;

/* How to expand a set of directions: one sweep covers some of them, and `rest` is planned next. */
typedef struct {
    uint8_t sweep;
    uint8_t reach;      /* a mask on the sweep's length: 0 if only its rays are in the set */
    uint8_t first_rays; /* the two bits of `live` that count at the sweep's first cell */
    uint8_t rest;
} pf_sweep_plan;

typedef struct {
    bool built;
    bool prunes_steps;                /* pf_surviving_moves holds */
    unsigned sweeps, rays;            /* sets of directions */
    uint8_t beside[PF_DIRECTIONS][2]; /* the rays of a sweep, or the sweeps of a ray: left, right */
    uint8_t *stops;                   /* per cell: the directions in which it is a jump point */
    size_t jump_points;               /* how many cells have any */
    pf_board boards[PF_DIRECTIONS];
    pf_sweep_plan plans[256];

    /* By the open cells around a regular cell: the moves worth making after each arrival. */
    uint8_t follow[PF_NO_DIRECTION + 1][256];
    uint8_t stops_among[256]; /* likewise: the directions in which it is a jump point */

    uint8_t axial[2][256]; /* on hexagons, for even and odd lines: see pf_jps_directions */
} pf_jps;

/* The boards' coordinates: for hexagons the axial ones, moved so that none is negative. */
enum { PF_AXIAL_SHIFT = PF_MAX_SIDE / 2 + 2 };

PF_INLINE pf_point pf_jps_point(pf_lattice lattice, pf_point at) {
    return lattice == PF_SQUARE ? at : pf_moved(pf_to_axial(lattice, at), PF_SE, PF_AXIAL_SHIFT);
}
PF_INLINE pf_point pf_jps_cell(pf_lattice lattice, pf_point at) {
    return lattice == PF_SQUARE ? at : pf_from_axial(lattice, pf_moved(at, PF_NW, PF_AXIAL_SHIFT));
}
PF_INLINE pf_rect pf_jps_area(pf_lattice lattice, pf_rect area) {
    if (lattice == PF_SQUARE) return area;
    pf_point low_left = pf_jps_point(lattice, (pf_point){area.left, area.bottom});
    pf_point top_right = pf_jps_point(lattice, (pf_point){area.right, area.top});
    return (pf_rect){low_left.x, top_right.y, top_right.x, low_left.y};
}

/* A set of the map's directions at a cell, as the boards' directions. */
PF_INLINE unsigned pf_jps_directions(const pf_jps *jps, pf_lattice lattice, pf_point at,
                                     unsigned directions) {
    if (lattice == PF_SQUARE) return directions;
    return jps->axial[(pf_hex_rows(lattice) ? at.y : at.x) & 1][directions];
}
PF_INLINE unsigned pf_jps_moves(const pf_jps *jps, const pf_terrain *terrain, pf_point at) {
    return pf_jps_directions(jps, terrain->shape.lattice, at,
                             terrain->moves[pf_cell_at(&terrain->shape, at)]);
}

/* Is there a board for this direction of the map? */
PF_INLINE bool pf_has_board(const pf_jps *jps, const pf_terrain *terrain, unsigned direction) {
    return jps->built && terrain->shape.lattice == PF_SQUARE &&
           (jps->sweeps | jps->rays) >> direction & 1;
}

/* Does JPS work under these rules, and pay on this ground? */
bool pf_jps_suits(const pf_terrain *terrain);

/* Has it no irregular cell? */
static inline bool pf_is_even(const pf_terrain *terrain) {
    return !terrain->cost_stats.unusual && !terrain->barriers && !pf_has_pinches(terrain) &&
           !pf_has_links(terrain);
}

/* For a terrain that JPS suits. */
bool pf_jps_update(pf_jps *jps, pf_index_source source);

/* A cell that the graph's overlay marks as near an avoided cell becomes a jump point. */
void pf_jps_repair(pf_jps *jps, pf_graph graph, pf_rect changed);

void pf_jps_free(pf_jps *jps, pf_memory *memory);
bool pf_jps_is_valid(const pf_jps *jps, pf_index_source source);

/* Must a search expand the cell by single steps? */
PF_INLINE bool pf_is_irregular(pf_graph graph, size_t cell) {
    return (graph.terrain->flags[cell] & PF_IRREGULAR) |
           (pf_overlay_at(graph, (pf_cell)cell) & PF_NEAR_AVOIDED);
}

/* A jump may be a sweep and then a ray. Returns how many steps the ray has in that case, else 0. */
static inline int32_t pf_ray_after_sweep(const pf_terrain *terrain, pf_point from, pf_point to,
                                         unsigned ray) {
    pf_lattice lattice = terrain->shape.lattice;
    pf_point offset = pf_axial_offset(lattice, from, to);
    int32_t dx = pf_abs(offset.x), dy = pf_abs(offset.y);
    if (!dx || !dy) return 0;
    if (lattice == PF_SQUARE)
        return !pf_diagonal_saves_nothing(terrain) ? pf_abs(dx - dy) : ray & 1 ? 0 : dy;
    if (offset.x == -offset.y) return 0;
    pf_point leg = pf_first_leg(terrain, offset);
    return pf_direction(leg.x, leg.y) == ray ? pf_abs(leg.x)
                                             : pf_hex_steps(lattice, from, to) - pf_abs(leg.x);
}

PF_INLINE uint64_t pf_bits_from(const uint8_t *bits, uint32_t position) {
    return pf_load_little_endian(bits + position / 8) >> position % 8;
}

/* The steps from a cell that has this move to the next halt; or, if there is none within `most`
 * steps, some number above that. */
PF_INLINE uint32_t pf_ray_length(const pf_board *board, pf_xy from, uint32_t most) {
    uint32_t position = pf_number(board->position, from), length = 1;
    uint64_t halts;
    while (PF_RARELY(!(halts = pf_bits_from(board->halts, position + length))))
        if ((length += PF_BOARD_REACH) > most) return length;
    return length + pf_lowest_bit(halts);
}

#endif
