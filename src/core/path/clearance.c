#include "core/path/clearance.h"

/* The axial offsets of a cell's neighbours, clockwise. On squares a corner lies under each
 * diagonal, and on hexagons between each neighbour and the next. */
static const pf_point HEX_RING[] = {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}};

/* The cells that meet at one corner, in order round it. */
typedef struct {
    unsigned count;
    pf_point cells[4];
    pf_vector at;
} corner;

static corner corner_of(pf_lattice lattice, pf_point cell, unsigned number) {
    corner found = {lattice == PF_SQUARE ? 4 : 3, {cell}, {0, 0}};
    pf_point axial = pf_to_axial(lattice, cell);
    for (unsigned i = 0; i < found.count; i++) {
        if (i > 0 && lattice == PF_SQUARE) {
            found.cells[i] = pf_moved(cell, pf_turn(2 * number, (int)i - 1), 1);
        } else if (i > 0) {
            pf_point offset = HEX_RING[(number + i - 1) % 6];
            found.cells[i] =
                pf_from_axial(lattice, (pf_point){axial.x + offset.x, axial.y + offset.y});
        }
        pf_vector centre = pf_axial_centre(lattice, found.cells[i]);
        found.at =
            (pf_vector){found.at.x + centre.x / found.count, found.at.y + centre.y / found.count};
    }
    return found;
}

/* The edge of the map does not count: no line between centres leaves it. */
static bool is_solid(pf_graph graph, const corner *at) {
    const pf_shape *shape = &graph.terrain->shape;
    for (unsigned i = 0; i < at->count; i++) {
        pf_point a = at->cells[i], b = at->cells[(i + 1) % at->count];
        if (!pf_inside(shape, a)) continue;
        if (!pf_is_open(graph, pf_cell_at(shape, a))) return true;
        if (pf_inside(shape, b) && pf_cost_between(graph, a, b, false) == PF_NO_COST &&
            pf_cost_between(graph, b, a, false) == PF_NO_COST)
            return true;
    }
    return false;
}

static double distance_from(pf_lattice lattice, pf_segment segment, pf_vector to) {
    pf_vector start = pf_segment_start(lattice, segment);
    pf_vector along = pf_minus(pf_axial_centre(lattice, segment.to), start);
    pf_vector out = pf_minus(to, start);
    double squared = pf_axial_dot(lattice, along, along);
    double fraction = squared > 0 ? pf_clamp(pf_axial_dot(lattice, out, along) / squared, 0, 1) : 0;
    return pf_axial_length(lattice, pf_minus(out, pf_times(along, fraction)));
}

typedef struct {
    pf_graph graph;
    const pf_vertex *first, *last;
    const pf_vertex *nearby; /* where the original way was last found near a corner */
    double clearance;
} shortcut;

/* Corners come in order along the line, so the search starts where the last one ended. */
static bool was_as_near(shortcut *line, pf_vector at, double distance) {
    pf_lattice lattice = line->graph.terrain->shape.lattice;
    for (ptrdiff_t left = line->last - line->first; left > 0; left--) {
        if (distance_from(lattice, pf_segment_of(line->nearby, line->nearby + 1), at) <=
            distance + 1e-9)
            return true;
        if (++line->nearby == line->last) line->nearby = line->first;
    }
    return false;
}

/* The diagonals of a square cell whose corners may be solid and near the line. Most are neither,
 * and this is far quicker to tell. */
static unsigned suspect_corners(const shortcut *line, pf_point at, unsigned open) {
    pf_vector start = pf_plus(pf_vector_of(line->first->at), line->first->offset);
    pf_vector way = pf_minus(pf_vector_of(line->last->at), start);
    double reach = line->clearance * line->clearance * pf_square(way);
    unsigned suspects = PF_DIAGONALS & ~pf_moves_among(PF_BOTH_WAYS_ROUND, open);
    for (unsigned left = suspects; left; left &= left - 1) {
        pf_vector tip = pf_along(pf_vector_of(at), pf_heading(pf_lowest_bit(left)), 0.5);
        double aside = pf_cross(way, pf_minus(tip, start));
        if (aside * aside > reach) suspects ^= left & -left;
    }
    return suspects;
}

static bool is_clear_in(shortcut *line, pf_point at) {
    const pf_terrain *terrain = line->graph.terrain;
    pf_lattice lattice = terrain->shape.lattice;
    pf_cell cell = pf_cell_at(&terrain->shape, at);
    bool is_plain = !(terrain->flags[cell] & PF_NEAR_BARRIER) &&
                    !(pf_overlay_at(line->graph, cell) & PF_NEAR_AVOIDED);
    if (is_plain && terrain->around[cell] == 0xFF) return true;
    unsigned open = is_plain && !pf_is_wall(terrain, cell) ? terrain->around[cell] : 0;
    unsigned suspects = lattice == PF_SQUARE ? suspect_corners(line, at, open) : 0;
    for (unsigned number = 0; number < (lattice == PF_SQUARE ? 4U : 6U); number++) {
        if (lattice == PF_SQUARE && !(suspects >> (2 * number + 1) & 1)) continue;
        corner near = corner_of(lattice, at, number);
        double distance = distance_from(lattice, pf_segment_of(line->first, line->last), near.at);
        if (distance < line->clearance - 1e-9 && is_solid(line->graph, &near) &&
            !was_as_near(line, near.at, distance))
            return false;
    }
    return true;
}

/* A corner within half a cell of the line belongs to a cell that the line passes through. */
bool pf_keeps_clear(pf_graph graph, const pf_vertex *first, const pf_vertex *last,
                    double clearance) {
    PF_ASSERT(first < last && clearance <= 0.5);
    if (clearance == 0) return true;
    shortcut line = {graph, first, last, first, clearance};
    pf_line cells = pf_line_from(graph.terrain->shape.lattice, first->at, first->offset, last->at);
    if (!is_clear_in(&line, first->at)) return false;
    for (pf_crossing crossing; pf_next_crossing(&cells, &crossing);)
        if (!is_clear_in(&line, crossing.to)) return false;
    return true;
}
