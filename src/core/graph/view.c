/* The plane is divided into *sectors*: four on squares and six on hexagons. A cell of a sector has
 * a depth and a column, and a line from the eye has a slope, column / depth. A *beam* is a range of
 * slopes that nothing has shadowed down to some depth.
 *
 * A wall or a cut shadows the slopes strictly between those of its outermost corners. A line right
 * through a corner is clear if the lines on one side of it are and there are no cuts. Any other
 * such line is left to pf_line_of_sight, so the two can never differ. */
#include "core/graph/view.h"

#include <math.h>

#include "core/graph/sight.h"

typedef struct {
    int32_t column, depth; /* `depth` is positive */
} slope;

typedef struct {
    slope low, high; /* both included */
    int32_t depth;   /* of the next row */
} beam;

typedef struct {
    int32_t first, last;
} span;

enum { FEW_BEAMS = 64 };

typedef struct {
    const pf_terrain *terrain;
    pf_view *view;
    pf_outlook outlook;
    bool is_hex, has_cuts;
    int32_t reach;       /* the radius, in whole cells */
    int64_t squared;     /* the same, squared before it is rounded */
    pf_point eye;        /* axial, as are the next two */
    pf_point out, along; /* one step deeper; one column on */
    span columns;        /* that are on the map */
    ptrdiff_t outward;   /* on squares: `out` between cells, */
    unsigned ahead;      /* and the three directions that lead deeper */
    int32_t last_depth;
    pf_rect lit; /* bounds the sector's cells in view, with columns for x and depths for y */

    pf_memory *memory;
    PF_ARRAY(beam) waiting; /* those for which `few` has no room */
    size_t few_count;
    beam few[FEW_BEAMS];
} caster;

/* ---- Slopes */

static int64_t compare(slope a, slope b) {
    return (int64_t)a.column * b.depth - (int64_t)b.column * a.depth;
}

/* The columns on either side of where a line crosses a row; the same one twice at its centre. No
 * slope of a beam is below -1. */
PF_INLINE span columns_round(slope line, int32_t depth) {
    uint64_t run = (uint64_t)(line.column + line.depth) * (uint32_t)depth;
    int32_t column = (int32_t)(run / (uint32_t)line.depth) - depth;
    return (span){column, column + (run % (uint32_t)line.depth != 0)};
}

/* Corners are given from a cell's centre, in halves of a square or thirds of a hexagon. */
PF_INLINE slope corner_of(bool is_hex, int32_t depth, int32_t column, slope corner) {
    int32_t scale = is_hex ? 3 : 2;
    return (slope){scale * column + corner.column, scale * depth + corner.depth};
}

/* The slope of a cell's outermost corner towards lower columns (`side` is -1) or higher ones (1).
 */
PF_INLINE slope outermost(bool is_hex, int32_t depth, int32_t column, int32_t side) {
    if (!is_hex) return corner_of(false, depth, column, (slope){side, side * column < 0 ? 1 : -1});
    slope a = corner_of(true, depth, column, (slope){side, -side});
    slope b = corner_of(true, depth, column, (slope){2 * side, side});
    return compare(a, b) * side > 0 ? a : b;
}

/* ---- Cells */

PF_INLINE pf_point cell_of(const caster *c, bool plain, int32_t depth, int32_t column) {
    pf_point axial = {c->eye.x + c->out.x * depth + c->along.x * column,
                      c->eye.y + c->out.y * depth + c->along.y * column};
    return plain ? axial : pf_from_axial(c->terrain->shape.lattice, axial);
}

static void light_cell(pf_view *view, pf_point at) {
    *pf_view_word(view, at) |= (uint64_t)1 << (uint32_t)at.x % 64;
}

static void light_row(pf_view *view, pf_point at, int32_t last) {
    for (uint64_t *word = pf_view_word(view, at);; word++, at.x = (at.x | 63) + 1) {
        uint64_t bits = UINT64_MAX << (uint32_t)at.x % 64;
        if (last <= (at.x | 63)) {
            *word |= bits & UINT64_MAX >> (63 - (uint32_t)last % 64);
            return;
        }
        *word |= bits;
    }
}

static void flip_cell(pf_view *view, pf_point at) {
    *pf_view_word(view, at) ^= (uint64_t)1 << (uint32_t)at.x % 64;
}

/* Lights each column from one flipped bit down to the next. Beams do not overlap. */
static void fill_columns(pf_view *view) {
    uint64_t *words = view->words.items;
    for (size_t i = view->pitch; i < view->words.count; i++) words[i] ^= words[i - view->pitch];
}

/* `plain` promises squares, no cuts, and a terrain whose prices show the walls. Columns then run
 * east or south, and those that run south are left for fill_columns. */
PF_INLINE void light(caster *c, bool plain, int32_t depth, span columns) {
    if (columns.first > columns.last) return;
    c->lit = pf_rect_union(c->lit, (pf_rect){columns.first, depth, columns.last, depth});
    pf_point at = cell_of(c, plain, depth, columns.first);
    if (plain && c->along.x) {
        light_row(c->view, at, at.x + columns.last - columns.first);
    } else if (plain) {
        flip_cell(c->view, at);
        flip_cell(c->view, (pf_point){at.x, at.y + columns.last - columns.first + 1});
    } else {
        for (int32_t column = columns.first; column <= columns.last; column++) {
            at = cell_of(c, false, depth, column);
            if (pf_inside(&c->terrain->shape, at)) light_cell(c->view, at);
        }
    }
}

/* The first of some columns whose cell is a wall, or is open; else one past the last. */
PF_INLINE int32_t find(const caster *c, bool plain, int32_t depth, span columns, bool wall) {
    const pf_terrain *terrain = c->terrain;
    int32_t column = columns.first;
    if (!plain) {
        while (column <= columns.last &&
               pf_blocks_sight(terrain, cell_of(c, false, depth, column)) != wall)
            column++;
        return column;
    }
    size_t cell = pf_cell_at(&terrain->shape, cell_of(c, true, depth, column));
    size_t stride = c->along.x ? 1 : terrain->shape.pitch;
    if (wall) {
        /* A cell of the row before knows which of the three in front of it are open. */
        const uint8_t *behind = &terrain->around[cell + stride] - c->outward;
        for (; column + 2 <= columns.last && (*behind & c->ahead) == c->ahead; column += 3)
            behind += 3 * stride;
        cell += (size_t)(column - columns.first) * stride;
    }
    for (; column <= columns.last && (terrain->prices[cell] == PF_WALL) != wall; column++)
        cell += stride;
    return column;
}

static int32_t widest_column(const caster *c, int32_t depth) {
    if (c->is_hex || c->outlook.metric == PF_CHEBYSHEV) return depth;
    if (c->outlook.metric == PF_MANHATTAN) return c->reach - depth;
    int64_t left = c->squared - (int64_t)depth * depth;
    return left >= (int64_t)depth * depth ? depth : (int32_t)sqrt((double)left);
}

/* ---- Beams */

/* The edges of a sector are followed cell by cell instead. */
PF_INLINE bool may_light(const caster *c, beam ray) {
    return compare(ray.low, ray.high) <= 0 && ray.depth <= c->last_depth &&
           ray.low.column != ray.low.depth && ray.high.column != (c->is_hex ? 0 : -ray.high.depth);
}

PF_INLINE bool set_aside(caster *c, beam next) {
    if (!may_light(c, next)) return true;
    if (c->few_count == FEW_BEAMS) return PF_PUSH(c->memory, c->waiting, next);
    c->few[c->few_count++] = next;
    return true;
}

/* The borders that a line can cross into a cell: the neighbour beyond each, and its two ends. */
typedef struct {
    slope neighbour, ends[2];
} border;

static const border SQUARE_BORDERS[] = {{{0, -1}, {{-1, -1}, {1, -1}}},
                                        {{-1, 0}, {{-1, -1}, {-1, 1}}},
                                        {{1, 0}, {{1, -1}, {1, 1}}},
                                        {{-1, -1}, {{-1, -1}, {-1, -1}}},
                                        {{1, -1}, {{1, -1}, {1, -1}}}};
static const border HEX_BORDERS[] = {{{0, -1}, {{-1, -2}, {1, -1}}},
                                     {{-1, -1}, {{-2, -1}, {-1, -2}}},
                                     {{-1, 0}, {{-2, -1}, {-1, 1}}},
                                     {{1, 0}, {{1, -1}, {2, 1}}}};

static bool is_near_cut(const pf_terrain *terrain, pf_point at) {
    if (!pf_inside(&terrain->shape, at)) return false;
    const uint8_t *middle = &terrain->map->cuts[pf_cell_at(&terrain->shape, at)];
    const uint8_t *above = middle - terrain->shape.pitch, *below = middle + terrain->shape.pitch;
    return above[-1] | above[0] | above[1] | middle[-1] | middle[0] | middle[1] | below[-1] |
           below[0] | below[1];
}

/* Finds the shadow of a cut in the beam's next row that divides or narrows the beam. */
static bool find_cut(const caster *c, beam ray, span columns, slope shadow[2]) {
    const border *borders = c->is_hex ? HEX_BORDERS : SQUARE_BORDERS;
    size_t count = (c->is_hex ? sizeof HEX_BORDERS : sizeof SQUARE_BORDERS) / sizeof *borders;
    for (int32_t column = columns.first; column <= columns.last; column++) {
        pf_point at = cell_of(c, false, ray.depth, column);
        if (!is_near_cut(c->terrain, at)) continue;
        for (const border *each = borders; each < borders + count; each++) {
            slope a = corner_of(c->is_hex, ray.depth, column, each->ends[0]);
            slope b = corner_of(c->is_hex, ray.depth, column, each->ends[1]);
            shadow[0] = compare(a, b) < 0 ? a : b;
            shadow[1] = compare(a, b) < 0 ? b : a;
            pf_point beyond = cell_of(c, false, ray.depth + each->neighbour.depth,
                                      column + each->neighbour.column);
            if (compare(shadow[0], ray.high) < 0 && compare(shadow[1], ray.low) > 0 &&
                pf_is_sight_cut(c->terrain, at, beyond))
                return true;
        }
    }
    return false;
}

static bool has_line(const caster *c, int32_t depth, int32_t column) {
    return pf_line_of_sight(c->terrain, c->outlook.eye, cell_of(c, false, depth, column));
}

PF_INLINE span overlap(span a, span b) {
    return (span){pf_max(a.first, b.first), pf_min(a.last, b.last)};
}

/* Leaves out a cell at either end that the line passes through a corner to reach, and fails. */
PF_NOINLINE span test_ends(const caster *c, beam ray, span centres) {
    span low = columns_round(ray.low, ray.depth), high = columns_round(ray.high, ray.depth);
    if (centres.first == low.first && !has_line(c, ray.depth, low.first)) centres.first++;
    if (centres.first <= centres.last && centres.last == high.last &&
        !has_line(c, ray.depth, high.last))
        centres.last--;
    return centres;
}

/* Follows a beam row by row. Where it divides, it goes on with the highest part and sets the others
 * aside. */
PF_INLINE bool cast_beam(caster *c, bool plain, beam ray) {
    bool is_hex = !plain && c->is_hex, has_cuts = !plain && c->has_cuts;
    while (may_light(c, ray)) {
        int32_t depth = ray.depth, widest = widest_column(c, depth);
        span low = columns_round(ray.low, depth), high = columns_round(ray.high, depth);
        span touched =
            overlap((span){low.first, high.last}, overlap(c->columns, (span){-widest, widest}));
        if (touched.first > touched.last) break;
        slope shadow[2];
        if (has_cuts && find_cut(c, ray, touched, shadow)) {
            if (!set_aside(c, (beam){ray.low, shadow[0], depth})) return false;
            ray.low = shadow[1];
            continue;
        }

        span inner = {is_hex ? 1 : 1 - depth, depth - 1};
        span centres = overlap((span){low.last, high.first}, overlap(touched, inner));
        bool is_one_line = compare(ray.low, ray.high) == 0;
        if (PF_RARELY(has_cuts || is_one_line) && centres.first <= centres.last) {
            centres = test_ends(c, ray, centres);
            if (is_one_line && centres.first > centres.last) break;
        }
        for (span rest = touched; rest.first <= rest.last;) {
            int32_t wall = find(c, plain, depth, rest, true);
            int32_t open =
                wall > rest.last ? wall : find(c, plain, depth, (span){wall, rest.last}, false);
            span lit = {rest.first, (c->outlook.with_walls ? open : wall) - 1};
            light(c, plain, depth, overlap(centres, lit));
            if (wall > rest.last) break;
            rest.first = open;
            slope before = outermost(is_hex, depth, wall, -1);
            slope after = outermost(is_hex, depth, open - 1, 1);
            if (compare(before, ray.high) >= 0) continue;
            if (!set_aside(c, (beam){ray.low, before, depth + 1})) return false;
            if (compare(after, ray.low) > 0) ray.low = after;
        }
        ray.depth++;
    }
    return true;
}

/* The cells along the sector's last edge, where the column is the depth. */
PF_INLINE void cast_edge(caster *c, bool plain) {
    const pf_terrain *terrain = c->terrain;
    pf_crossing step = {.to = c->outlook.eye, .between = !c->is_hex};
    for (int32_t depth = 1; depth <= c->reach && depth <= widest_column(c, depth); depth++) {
        step.from = step.to;
        step.to = cell_of(c, plain, depth, depth);
        if (!pf_inside(&terrain->shape, step.to)) return;
        step.sides[0] = (pf_point){step.from.x, step.to.y};
        step.sides[1] = (pf_point){step.to.x, step.from.y};
        bool is_clear = plain && !pf_is_wall(terrain, pf_cell_at(&terrain->shape, step.sides[0]));
        if (!is_clear && !pf_sees_across(terrain, &step)) return;
        bool is_wall = plain ? pf_is_wall(terrain, pf_cell_at(&terrain->shape, step.to))
                             : pf_blocks_sight(terrain, step.to);
        if (!is_wall || c->outlook.with_walls) {
            light_cell(c->view, step.to);
            c->view->bounds = pf_rect_union(c->view->bounds, pf_rect_at(step.to));
        }
        if (is_wall) return;
    }
}

PF_INLINE bool cast_beams(caster *c, bool plain) {
    if (!set_aside(c, (beam){{c->is_hex ? 0 : -1, 1}, {1, 1}, 1})) return false;
    while (c->few_count || c->waiting.count) {
        beam ray = c->few_count ? c->few[--c->few_count] : c->waiting.items[--c->waiting.count];
        if (!cast_beam(c, plain, ray)) return false;
    }
    return true;
}

/* ---- Sectors */

/* The values that `at . direction` takes over an area, for a straight direction. */
static span extent(pf_rect area, pf_point direction) {
    int32_t a = area.left * direction.x + area.top * direction.y;
    int32_t b = area.right * direction.x + area.bottom * direction.y;
    return (span){pf_min(a, b), pf_max(a, b)};
}

static void face(caster *c, pf_point out, pf_point along) {
    c->out = out;
    c->along = along;
    c->lit = PF_EMPTY_RECT;
    c->columns = (span){-c->reach, c->reach};
    c->last_depth = c->reach;
    if (c->is_hex) return;
    const pf_shape *shape = &c->terrain->shape;
    pf_rect map = {1 - c->eye.x, 1 - c->eye.y, shape->width - c->eye.x, shape->height - c->eye.y};
    unsigned direction = 1U << pf_direction(out.x, out.y);
    c->outward = out.y * (ptrdiff_t)shape->pitch + out.x;
    c->ahead = pf_turn_all(direction, 7) | direction | pf_turn_all(direction, 1);
    c->columns = extent(map, along);
    c->last_depth = pf_min(c->reach, extent(map, out).last);
}

static void note_bounds(caster *c) {
    for (unsigned corner = 0; corner < 4 && !pf_rect_empty(c->lit); corner++) {
        pf_point at = cell_of(c, false, corner & 1 ? c->lit.bottom : c->lit.top,
                              corner & 2 ? c->lit.right : c->lit.left);
        c->view->bounds = pf_rect_union(c->view->bounds, pf_rect_grown(pf_rect_at(at), c->is_hex));
    }
}

PF_INLINE bool cast_sector(caster *c, bool plain, pf_point out, pf_point along) {
    face(c, out, along);
    if (!cast_beams(c, plain)) return false;
    note_bounds(c);
    return true;
}

PF_INLINE bool cast_squares(caster *c, bool plain) {
    static const pf_point SIDES[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    for (unsigned i = 0; i < 4; i++) {
        if (!cast_sector(c, plain, SIDES[i], SIDES[i < 2 ? 2 : 0])) return false;
        if (plain && i == 1) fill_columns(c->view);
    }
    for (unsigned i = 0; i < 4; i++) {
        c->out = SIDES[i / 2];
        c->along = SIDES[2 + i % 2];
        cast_edge(c, plain);
    }
    return true;
}

static bool cast_hexagons(caster *c) {
    /* Each direction is a turn on from the last. */
    static const pf_point SIDES[] = {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}};
    for (unsigned i = 0; i < 6; i++) {
        if (!cast_sector(c, false, SIDES[i], SIDES[(i + 2) % 6])) return false;
        cast_edge(c, false);
    }
    return true;
}

static bool clear_view(pf_view *view, pf_memory *memory, pf_rect area) {
    area.left &= -64;
    view->area = area;
    view->pitch = (size_t)(area.right - area.left) / 64 + 1;
    size_t words = view->words.count = view->pitch * (size_t)(area.bottom - area.top + 1);
    if (!PF_RESERVE(memory, view->words, words)) return false;
    memset(view->words.items, 0, words * sizeof *view->words.items);
    return true;
}

bool pf_cast_view(pf_view *view, pf_memory *memory, const pf_terrain *terrain, pf_outlook outlook) {
    const pf_shape *shape = &terrain->shape;
    double radius = fmin(outlook.radius, shape->width + shape->height);
    caster c;
    c.terrain = terrain;
    c.view = view;
    c.outlook = outlook;
    c.is_hex = shape->lattice != PF_SQUARE;
    c.has_cuts = pf_has_cuts(terrain);
    c.squared = (int64_t)pf_squared_within(radius);
    bool is_round = !c.is_hex && outlook.metric == PF_EUCLIDEAN;
    c.reach = (int32_t)(is_round ? sqrt((double)c.squared) : radius);
    c.eye = pf_to_axial(shape->lattice, outlook.eye);
    c.memory = memory;
    c.waiting.items = NULL;
    c.waiting.count = c.waiting.capacity = c.few_count = 0;

    pf_rect area =
        pf_rect_overlap(pf_rect_grown(pf_rect_at(outlook.eye), c.reach), pf_bounds(shape));
    if (!clear_view(view, memory, pf_rect_grown(area, 1))) return false;
    view->bounds = pf_rect_at(outlook.eye);
    bool done = c.is_hex                                  ? cast_hexagons(&c)
                : c.has_cuts || pf_unit_size(terrain) > 1 ? cast_squares(&c, false)
                                                          : cast_squares(&c, true);
    light_cell(view, outlook.eye);
    pf_free(memory, c.waiting.items);
    view->bounds = pf_rect_overlap(view->bounds, area);
    return done;
}
