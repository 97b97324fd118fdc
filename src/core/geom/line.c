#include "core/geom/line.h"

/* A cell is bounded by pairs of parallel borders: two pairs for a square, three for a hexagon. Each
 * pair has a linear `measure` of the offset from the centre, which is -1 and 1 on its borders. */
typedef struct {
    pf_point measure; /* the factors of x and y */
    pf_point step;    /* to the neighbour beyond the border where the measure is 1 */
} border_pair;

static const border_pair SQUARE[3] = {{{2, 0}, {1, 0}}, {{0, 2}, {0, 1}}, {{0, 0}, {0, 0}}};
static const border_pair HEXAGON[3] = {{{2, 1}, {1, 0}}, {{1, 2}, {0, 1}}, {{1, -1}, {1, -1}}};

static int32_t dot(pf_point a, pf_point b) { return a.x * b.x + a.y * b.y; }
static pf_point sum(pf_point a, pf_point b) { return (pf_point){a.x + b.x, a.y + b.y}; }
static pf_point times(pf_point a, int32_t n) { return (pf_point){a.x * n, a.y * n}; }

pf_line pf_line_from(pf_lattice lattice, pf_point from, pf_vector offset, pf_point to) {
    pf_line line = {
        .lattice = lattice, .at = pf_to_axial(lattice, from), .end = pf_to_axial(lattice, to)};
    pf_point centres = pf_axial_offset(lattice, from, to);
    const border_pair *pairs = lattice == PF_SQUARE ? SQUARE : HEXAGON;
    for (int i = 0; i < 3; i++) {
        double head_start = pairs[i].measure.x * offset.x + pairs[i].measure.y * offset.y;
        double rate = dot(pairs[i].measure, centres) - head_start;
        if (rate == 0) continue;
        int32_t sign = rate > 0 ? 1 : -1;
        line.borders[line.count++] =
            (pf_border){times(pairs[i].measure, sign), times(pairs[i].step, sign), rate * sign,
                        1 - head_start * sign};
    }
    return line;
}

pf_line pf_line_between(pf_lattice lattice, pf_point from, pf_point to) {
    return pf_line_from(lattice, from, (pf_vector){0, 0}, to);
}

/* Negative if the line meets `a` first, and 0 if it meets both at once. */
static double compare(const pf_border *a, const pf_border *b) {
    return a->distance * b->rate - b->distance * a->rate;
}

bool pf_next_crossing(pf_line *line, pf_crossing *crossing) {
    if (pf_same_point(line->at, line->end)) return false;
    const pf_border *first = line->borders, *tied = NULL;
    for (const pf_border *other = first + 1; other < line->borders + line->count; other++) {
        double order = compare(other, first);
        if (order == 0) tied = other;
        if (order < 0) first = other, tied = NULL;
    }

    /* At a corner of hexagons the line goes on into the one it is heading for more directly. */
    if (tied && line->lattice != PF_SQUARE && tied->rate != first->rate) {
        if (tied->rate > first->rate) first = tied;
        tied = NULL;
    }

    pf_point step = tied ? sum(first->step, tied->step) : first->step;
    crossing->from = pf_from_axial(line->lattice, line->at);
    crossing->leaves = crossing->enters = first->distance / first->rate;
    crossing->between = tied != NULL;
    if (tied) {
        crossing->sides[0] = pf_from_axial(line->lattice, sum(line->at, first->step));
        crossing->sides[1] = pf_from_axial(line->lattice, sum(line->at, tied->step));
        if (line->lattice != PF_SQUARE) crossing->enters = (first->distance + 1.0) / first->rate;
    }
    line->at = sum(line->at, step);
    crossing->to = pf_from_axial(line->lattice, line->at);
    for (int i = 0; i < line->count; i++)
        line->borders[i].distance += dot(line->borders[i].measure, step);
    return true;
}
