/* pf_cast: a circle against each solid near its way, or a point through the cells on its way. */
#include "core/geom/cell_set.h"
#include "core/graph/solids.h"

/* No way across a map is longer. */
#define LONGEST_CAST (2.0 * PF_MAX_SIDE)

static const pf_vector NO_LEDGE = {0, 0};

typedef struct {
    pf_vector from, heading; /* the heading has length 1 */
    double radius;
    double reach; /* how far it gets, as far as is known */
    bool stopped;
    pf_box solid; /* what stopped it */
    pf_point cell;
    pf_vector ledge; /* if that is a one-way cut, the direction that it forbids; else (0, 0) */
} cast;

/* Narrows the distances at which the centre is between two bounds on one axis. */
PF_INLINE void clip(double from, double heading, double low, double high, double span[2]) {
    if (heading == 0) {
        if (from <= low || from >= high) span[1] = -1;
        return;
    }
    span[0] = pf_greater(span[0], ((heading > 0 ? low : high) - from) / heading);
    span[1] = pf_lesser(span[1], ((heading > 0 ? high : low) - from) / heading);
}

/* How far a circle goes before it overlaps a box, or INFINITY. The box grown by the radius has
 * round corners: a centre that enters the square round one can go on only through the round part.
 */
PF_INLINE double distance_to_box(const cast *c, pf_box box, double radius) {
    pf_box grown = pf_box_grown(box, radius);
    double span[2] = {0, c->reach};
    clip(c->from.x, c->heading.x, grown.low.x, grown.high.x, span);
    clip(c->from.y, c->heading.y, grown.low.y, grown.high.y, span);
    if (span[0] >= span[1]) return INFINITY;

    pf_vector entry = pf_along(c->from, c->heading, span[0]), nearest = pf_box_nearest(box, entry);
    if (pf_dot(pf_minus(entry, nearest), c->heading) >= -radius * PF_SLOP) return INFINITY;
    if (nearest.x == entry.x || nearest.y == entry.y) return span[0];

    pf_vector corner = pf_minus(nearest, c->from);
    double aside = pf_cross(c->heading, corner), half_chord = radius * radius - aside * aside;
    if (half_chord <= 0) return INFINITY;
    return pf_greater(pf_dot(c->heading, corner) - sqrt(half_chord), 0);
}

/* A slightly smaller circle decides whether there is a hit, and the true one where. */
static void meet(cast *c, pf_box box, pf_point cell, pf_vector ledge) {
    if (distance_to_box(c, box, c->radius - PF_SLOP) >= c->reach) return;
    c->reach = pf_lesser(distance_to_box(c, box, c->radius), c->reach);
    c->stopped = true;
    c->solid = box;
    c->cell = cell;
    c->ledge = ledge;
}

/* A circle wider than a cell plans as a square, which may stand across a one-way cut. The circle
 * must then be free to move about inside that square. */
static bool is_astride(const cast *c, pf_point at, unsigned side) {
    pf_vector offset = pf_minus(pf_box_nearest(pf_solid_box(at, side), c->from), c->from);
    return pf_dot(offset, pf_heading(side)) <= (pf_planning_size(c->radius) - 1) / 2.0 &&
           pf_length(offset) < c->radius - PF_SLOP;
}

static void meet_cuts(cast *c, const pf_terrain *terrain, pf_point at, unsigned cuts) {
    for (unsigned side = PF_E; side < PF_DIRECTIONS; side += 2) {
        if (!(cuts >> side & 1)) continue;
        pf_vector out = pf_heading(side);
        bool from_within = pf_dot(pf_minus(c->from, pf_vector_of(at)), out) < 0.5;
        if (!pf_is_one_way(terrain, at, side))
            meet(c, pf_solid_box(at, side), from_within ? pf_moved(at, side, 1) : at, NO_LEDGE);
        else if (from_within && pf_dot(c->heading, out) > 0 && !is_astride(c, at, side))
            meet(c, pf_solid_box(at, side), pf_moved(at, side, 1), out);
    }
}

/* Meets the solids of each row in turn. A hit shortens the way, and so the rest of the work. */
static void sweep_rows(cast *c, const pf_terrain *terrain) {
    double radius = c->radius - PF_SLOP;
    double per_row = fabs(c->heading.y) > 1e-30 ? 1 / fabs(c->heading.y) : 1e30;
    int32_t dx = c->heading.x < 0 ? -1 : 1, dy = c->heading.y < 0 ? -1 : 1;
    int32_t y = pf_line_holding(c->from.y - dy * radius);
    for (y = pf_min(pf_max(y, 0), terrain->shape.height + 1);
         y >= 0 && y <= terrain->shape.height + 1; y += dy) {
        double ahead = (y - c->from.y) * dy;
        double enters = pf_greater((ahead - 0.5 - radius) * per_row, 0);
        double leaves = pf_lesser((ahead + 0.5 + radius) * per_row, c->reach);
        if (enters > c->reach) return;
        int32_t x = pf_line_holding(c->from.x + c->heading.x * enters - dx * radius);
        int32_t last = pf_line_holding(c->from.x + c->heading.x * leaves + dx * radius);
        x = pf_min(pf_max(x, 0), terrain->shape.width + 1);
        last = pf_min(pf_max(last, 0), terrain->shape.width + 1);
        for (; (last - x) * dx >= 0; x += dx) {
            pf_point at = {x, y};
            unsigned solids = pf_solids_at(terrain, at);
            if (!solids) continue;
            if (solids >> PF_WHOLE_CELL)
                meet(c, pf_solid_box(at, PF_WHOLE_CELL), at, NO_LEDGE);
            else
                meet_cuts(c, terrain, at, solids);
            if ((x - c->from.x) * dx - 0.5 - radius > c->reach * fabs(c->heading.x)) break;
        }
    }
}

static cast begin(pf_vector from, pf_vector to, double radius, double *length) {
    *length = pf_distance(from, to);
    return (cast){.from = from,
                  .heading = pf_unit(pf_minus(to, from)),
                  .radius = radius,
                  .reach = pf_lesser(*length, LONGEST_CAST)};
}

static bool finish(const cast *c, double length, pf_hit *hit) {
    if (!c->stopped) return false;
    pf_vector at = pf_along(c->from, c->heading, c->reach), touched = pf_box_nearest(c->solid, at);
    pf_vector normal = pf_unit(pf_minus(at, touched));
    /* Measuring from the wall leaves no rounding error across it. */
    *hit = (pf_hit){c->reach > 0 ? pf_along(touched, normal, c->radius) : at, normal, c->cell,
                    c->reach / length};
    /* A one-way cut stops one direction only. A circle that meets its end can slide round that or
     * on across it, and takes whichever is nearer to its heading. */
    double forbidden = pf_dot(c->heading, c->ledge);
    if (forbidden > 0 && forbidden < -pf_dot(c->heading, normal))
        hit->normal = pf_times(c->ledge, -1);
    return true;
}

static bool may_leave(const pf_terrain *terrain, pf_point at, unsigned side) {
    return !(pf_solids_at(terrain, at) >> side & 1) &&
           !(pf_solids_at(terrain, pf_moved(at, side, 1)) >> PF_WHOLE_CELL);
}

static bool may_go_round(const pf_terrain *terrain, pf_point at, unsigned first, unsigned second) {
    return may_leave(terrain, at, first) && may_leave(terrain, pf_moved(at, first, 1), second);
}

/* A point that is stopped by one side of the cell it is in; or not, if it ends short of that. It
 * may end on a wall's face, but not on a cut, where nobody could tell its side. */
static bool stop_point(const pf_terrain *terrain, pf_vector from, pf_vector way, pf_point at,
                       unsigned side, pf_hit *hit) {
    pf_vector out = pf_heading(side), centre = pf_vector_of(at);
    double gap = 0.5 - pf_dot(pf_minus(from, centre), out), closing = pf_dot(way, out);
    bool cut = pf_solids_at(terrain, at) >> side & 1;
    if (closing <= gap + (cut ? PF_SLOP - PF_SKIN : PF_SLOP)) return false;
    double fraction = pf_lesser(gap / closing, 1);
    pf_box inside = pf_box_round(centre, 0.5 - PF_SKIN);
    *hit = (pf_hit){pf_box_nearest(inside, pf_along(from, way, fraction)), pf_times(out, -1),
                    pf_moved(at, side, 1), fraction};
    return true;
}

/* Amanatides and Woo's traversal. Exactly through a corner, either way round it will do. */
static bool cast_point(const pf_terrain *terrain, pf_vector from, pf_vector to, pf_hit *hit) {
    pf_vector way = pf_minus(to, from), size = {fabs(way.x), fabs(way.y)};
    unsigned across = way.x < 0 ? PF_W : PF_E, down = way.y < 0 ? PF_N : PF_S;
    double graze = (size.x + size.y) * PF_SKIN;
    for (pf_point at = pf_cell_holding(from);;) {
        pf_vector gap = {(at.x - from.x) * PF_DX[across] + 0.5,
                         (at.y - from.y) * PF_DY[down] + 0.5};
        bool crosses = gap.x < size.x + PF_SKIN / 2, descends = gap.y < size.y + PF_SKIN / 2;
        if (!crosses && !descends) return false;
        double lead = gap.y * size.x - gap.x * size.y;
        unsigned side = !descends || (crosses && lead > 0) ? across : down;
        unsigned other = across + down - side;
        if (crosses && descends && fabs(lead) <= graze && !may_go_round(terrain, at, side, other) &&
            may_go_round(terrain, at, other, side))
            at = pf_moved(pf_moved(at, other, 1), side, 1);
        else if (may_leave(terrain, at, side))
            at = pf_moved(at, side, 1);
        else if (stop_point(terrain, from, way, at, side, hit))
            return true;
        else
            *(side == across ? &size.x : &size.y) = 0; /* it ends on that face */
    }
}

bool pf_cast(const pf_terrain *terrain, pf_vector from, pf_vector to, double radius, pf_hit *hit) {
    PF_ASSERT(pf_is_on_map(terrain, from) && radius >= 0 && radius <= PF_MAX_RADIUS);
    if (radius < PF_SKIN) return cast_point(terrain, from, to, hit);
    pf_surroundings near;
    if (pf_find_surroundings(terrain, from, to, radius - PF_SLOP, &near) && !near.walls)
        return false;
    double length;
    cast c = begin(from, to, radius, &length);
    sweep_rows(&c, terrain);
    return finish(&c, length, hit);
}

bool pf_cast_at_cells(pf_points cells, pf_vector from, pf_vector to, double radius, pf_hit *hit) {
    double length;
    cast c = begin(from, to, pf_greater(radius, PF_SKIN), &length);
    pf_box near = pf_box_grown(pf_box_between(from, to), c.radius + 0.5);
    for (pf_scan scan = pf_points_in(cells, pf_cells_in_box(near)); pf_scan_next(&scan);)
        if (pf_box_has(near, pf_vector_of(scan.at)))
            meet(&c, pf_solid_box(scan.at, PF_WHOLE_CELL), scan.at, NO_LEDGE);
    return finish(&c, length, hit);
}
