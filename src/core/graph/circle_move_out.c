/* pf_fits and pf_move_out. The positions where a circle fits are bounded by lines that run a radius
 * from the sides of cells, and by arcs round their corners. The nearest of those positions is the
 * nearest point of one line or arc, or a point where two of them cross. */
#include "core/graph/solids.h"

/* More corners than can lie a radius from one cell. */
enum { MOST_CORNERS = 128 };

/* The nearest solid point that is less than `reach` from a position on the map, if there is one. */
static bool find_solid(const pf_terrain *terrain, pf_vector at, double reach, pf_vector *solid) {
    pf_rect area = pf_cells_to_test(terrain, pf_box_round(at, reach));
    double least = reach * reach;
    bool found = false;
    for (pf_point cell = {0, area.top}; cell.y <= area.bottom; cell.y++)
        for (cell.x = area.left; cell.x <= area.right; cell.x++)
            for (unsigned solids = pf_solids_at(terrain, cell); solids; solids &= solids - 1) {
                unsigned part = pf_lowest_bit(solids);
                pf_vector nearest = pf_box_nearest(pf_solid_box(cell, part), at);
                double square = pf_square(pf_minus(at, nearest));
                if (square >= least || pf_is_one_way(terrain, cell, part)) continue;
                least = square, *solid = nearest, found = true;
            }
    return found;
}

bool pf_fits(const pf_terrain *terrain, pf_vector at, double radius) {
    double reach = pf_greater(radius, PF_SKIN) - PF_SLOP / 2;
    pf_surroundings near;
    if (pf_find_surroundings(terrain, at, at, reach, &near) && !near.walls) return true;
    pf_vector solid;
    return pf_is_on_map(terrain, at) && !find_solid(terrain, at, reach, &solid);
}

typedef struct {
    const pf_terrain *terrain;
    pf_vector from;
    double radius;
    pf_box cell; /* the one being searched */
    pf_vector best;
    double least; /* the square of its distance */
} search;

static void consider(search *s, pf_vector at) {
    double square = pf_square(pf_minus(at, s->from));
    if (square >= s->least || !pf_box_has(s->cell, at) || !pf_fits(s->terrain, at, s->radius))
        return;
    s->least = square;
    s->best = at;
}

/* Considers the two points of a corner's circle that are `depth` from it along a unit `axis`. */
static void consider_chord(search *s, pf_vector corner, pf_vector axis, double depth) {
    if (fabs(depth) > s->radius) return;
    double half = sqrt(s->radius * s->radius - depth * depth);
    pf_vector middle = pf_along(corner, axis, depth);
    consider(s, pf_along(middle, pf_right_of(axis), half));
    consider(s, pf_along(middle, pf_right_of(axis), -half));
}

/* Lists the corners of cells that something solid ends at, and whose circle may cross the cell. */
static size_t list_corners(const search *s, pf_vector centre, pf_vector corners[MOST_CORNERS]) {
    pf_rect area = pf_cells_to_test(s->terrain, pf_box_round(centre, s->radius + 1));
    area.right--, area.bottom--;
    size_t count = 0;
    PF_EACH_POINT(at, area) {
        pf_vector corner = {at.x + 0.5, at.y + 0.5};
        if (fabs(pf_distance(corner, centre) - s->radius) > 0.71) continue;
        unsigned walls = 0, cuts = 0;
        pf_rect four = pf_footprint(at, 2);
        PF_EACH_POINT(cell, four) {
            unsigned solids = pf_solids_at(s->terrain, cell);
            walls += solids >> PF_WHOLE_CELL;
            cuts |= solids & PF_STRAIGHTS;
        }
        PF_ASSERT(count < MOST_CORNERS);
        if (walls == 1 || cuts) corners[count++] = corner;
    }
    return count;
}

static void search_cell(search *s, pf_point at) {
    pf_vector centre = pf_vector_of(at), solid;
    s->cell = pf_box_round(centre, 0.5 + PF_SLOP);
    if (pf_solids_at(s->terrain, at) >> PF_WHOLE_CELL ||
        pf_square(pf_minus(pf_box_nearest(s->cell, s->from), s->from)) >= s->least ||
        (s->radius > 0.71 && find_solid(s->terrain, centre, s->radius - 0.71, &solid)))
        return;

    /* Of the lines beside the sides of cells, two cross this cell each way. */
    double offset = 0.5 - (s->radius - floor(s->radius));
    const double xs[] = {centre.x - offset, centre.x + offset, s->from.x};
    const double ys[] = {centre.y - offset, centre.y + offset, s->from.y};
    for (unsigned i = 0; i < 8; i++) consider(s, (pf_vector){xs[i % 3], ys[i / 3]});

    pf_vector corners[MOST_CORNERS];
    for (size_t i = list_corners(s, centre, corners); i-- > 0;) {
        pf_vector corner = corners[i], away = pf_unit(pf_minus(s->from, corner));
        consider(s, pf_along(corner, away, s->radius));
        for (unsigned line = 0; line < 2; line++) {
            consider_chord(s, corner, pf_heading(PF_E), xs[line] - corner.x);
            consider_chord(s, corner, pf_heading(PF_S), ys[line] - corner.y);
        }
        for (size_t other = 0; other < i; other++) {
            pf_vector apart = pf_minus(corners[other], corner);
            consider_chord(s, corner, pf_unit(apart), pf_length(apart) / 2);
        }
    }
}

/* Searches ever larger square rings of cells, until none of the next could hold a nearer position.
 */
static bool search_rings(const pf_terrain *terrain, pf_vector *at, double radius) {
    pf_rect bounds = pf_bounds(&terrain->shape);
    /* From much farther off, rounding would make all distances to the map equal. */
    pf_vector from = pf_box_nearest(pf_box_grown(pf_box_of(bounds), 0x1p16), *at);
    pf_vector on_map = pf_box_nearest(pf_box_of(bounds), from);
    pf_point middle = pf_rect_nearest(bounds, pf_cell_holding(on_map));
    search s = {.terrain = terrain, .from = from, .radius = radius, .least = INFINITY};
    double off_map = pf_square(pf_minus(from, on_map));
    search_cell(&s, middle);
    for (int32_t ring = 1; ring < pf_max(bounds.right, bounds.bottom); ring++) {
        if (off_map + (ring - 1.0) * (ring - 1.0) >= s.least) break;
        pf_rect r = pf_rect_grown(pf_rect_at(middle), ring);
        const pf_rect sides[] = {{r.left, r.top, r.right, r.top},
                                 {r.left, r.top + 1, r.left, r.bottom - 1},
                                 {r.right, r.top + 1, r.right, r.bottom - 1},
                                 {r.left, r.bottom, r.right, r.bottom}};
        for (unsigned i = 0; i < 4; i++) {
            pf_rect side = pf_rect_overlap(sides[i], bounds);
            PF_EACH_POINT(cell, side) { search_cell(&s, cell); }
        }
    }
    if (s.least < INFINITY) *at = s.best;
    return s.least < INFINITY;
}

bool pf_move_out(const pf_terrain *terrain, pf_vector *at, double radius) {
    radius = pf_greater(radius, PF_SKIN);
    if (pf_fits(terrain, *at, radius)) return true;

    /* Most often one solid is in the way, and backing straight off it is enough. */
    pf_vector solid;
    if (pf_is_on_map(terrain, *at) && find_solid(terrain, *at, radius, &solid)) {
        pf_vector backed = pf_along(solid, pf_unit(pf_minus(*at, solid)), radius);
        if (pf_fits(terrain, backed, radius)) {
            *at = backed;
            return true;
        }
    }
    return search_rings(terrain, at, radius);
}
