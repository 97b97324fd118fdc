#include "core/query/visible.h"

#include "core/graph/sight.h"

/* The cells of a strip that are in view, or have one of the eight round them that is. */
static uint64_t spread(const pf_view *view, pf_point first) {
    const uint64_t *middle = pf_view_word(view, first);
    const uint64_t *above = first.y > view->area.top ? middle - view->pitch : middle;
    const uint64_t *below = first.y < view->area.bottom ? middle + view->pitch : middle;
    uint64_t bits = *above | *middle | *below;
    bits |= bits << 1 | bits >> 1;
    if (first.x > view->area.left) bits |= (above[-1] | middle[-1] | below[-1]) >> 63;
    if (first.x + 63 < view->area.right) bits |= (above[1] | middle[1] | below[1]) << 63;
    return bits;
}

static bool touches_hexagon_in_view(const pf_view *view, pf_lattice lattice, pf_point at) {
    for (unsigned around = pf_neighbour_directions(lattice, at); around; around &= around - 1)
        if (pf_view_has(view, pf_moved(at, pf_lowest_bit(around), 1))) return true;
    return false;
}

/* Those of some cells of a strip that are walls. Without branches, which could not be predicted. */
static uint64_t walls_among(const pf_terrain *terrain, pf_point first, uint64_t cells) {
    const pf_price *prices = &terrain->prices[pf_cell_at(&terrain->shape, first)];
    uint64_t walls = 0;
    for (; cells; cells &= cells - 1) {
        unsigned bit = pf_lowest_bit(cells);
        bool is_wall = pf_unit_size(terrain) == 1
                           ? prices[bit] == PF_WALL
                           : pf_blocks_sight(terrain, (pf_point){first.x + (int32_t)bit, first.y});
        walls |= (uint64_t)is_wall << bit;
    }
    return walls;
}

static uint64_t walls_beside_view(const pf_view *view, const pf_terrain *terrain,
                                  const pf_outlook *outlook, pf_point first) {
    const pf_shape *shape = &terrain->shape;
    uint64_t walls = walls_among(terrain, first, spread(view, first) & ~*pf_view_word(view, first));
    for (uint64_t left = walls; left; left &= left - 1) {
        pf_point at = {first.x + (int32_t)pf_lowest_bit(left), first.y};
        if (!pf_inside(shape, at) ||
            !pf_is_within(shape->lattice, outlook->metric, outlook->eye, at, outlook->radius) ||
            (shape->lattice != PF_SQUARE && !touches_hexagon_in_view(view, shape->lattice, at)))
            walls ^= left & -left;
    }
    return walls;
}

/* Lists the bits of each strip of `area`, in reading order, and then makes the set of them. */
static bool fill_set(pf_cell_set *set, pf_view *view, const pf_terrain *terrain,
                     const pf_outlook *outlook) {
    pf_rect area = pf_rect_overlap(pf_rect_grown(view->bounds, 1), pf_bounds(&terrain->shape));
    pf_rect strips = {area.left / PF_STRIP_CELLS, area.top, area.right / PF_STRIP_CELLS,
                      area.bottom};
    size_t used = view->words.count, cells = 0, filled = 0;
    if (!PF_RESERVE(set->memory, view->words, used + pf_rect_area(strips))) return false;
    uint64_t *next = &view->words.items[used];
    PF_EACH_POINT(strip, strips) {
        pf_point first = {strip.x * PF_STRIP_CELLS, strip.y};
        *next = *pf_view_word(view, first) | walls_beside_view(view, terrain, outlook, first);
        cells += pf_count_bits(*next);
        filled += *next++ != 0;
    }
    if (!pf_set_reserve(set, cells, filled)) return false;
    next = &view->words.items[used];
    PF_EACH_POINT(strip, strips) {
        if (*next) pf_set_add_strip(set, (pf_point){strip.x * PF_STRIP_CELLS, strip.y}, *next);
        next++;
    }
    return true;
}

pf_cell_set *pf_visible_cells(pf_grid *grid, pf_outlook outlook) {
    const pf_terrain *terrain = &grid->terrain;
    pf_view *view = &grid->world->scratch.view;
    pf_cell_set *set = pf_set_new(pf_grid_memory(grid));
    if (!set || !pf_inside(&terrain->shape, outlook.eye)) return set;
    if (pf_grid_update(grid) == PF_OK && pf_cast_view(view, set->memory, terrain, outlook) &&
        fill_set(set, view, terrain, &outlook))
        return set;
    pf_set_release(set);
    return NULL;
}
