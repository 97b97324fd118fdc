#include "core/paths/straighten.h"

#include "core/paths/trace.h"
#include "core/terrain/steps.h"

/* Longer stretches are tried only as the whole path, which keeps the work linear. */
enum { LONGEST_STRETCH = 48 };

/* What the straight line of cells from one point to another costs; PF_NO_COST if it is blocked. */
static pf_cost line_cost(const pf_overlay *on, pf_point from, pf_point to) {
    pf_path_point here = {.at = from};
    while (!pf_same_point(here.at, to))
        if (!pf_walk_run(on, &here, to)) return PF_NO_COST;
    return here.cost;
}

/* On open ground the way is at most two lines. This is one of them, in axial terms. */
static pf_point first_line(const pf_terrain *terrain, pf_point offset) {
    bool diagonal = terrain->shape.lattice == PF_SQUARE ? terrain->rules.diagonal != PF_NO_DIAGONALS
                                                        : (offset.x < 0) != (offset.y < 0);
    int32_t steps = pf_min(pf_abs(offset.x), pf_abs(offset.y));
    if (!diagonal) return (pf_point){offset.x, 0};
    return (pf_point){pf_sign(offset.x) * steps, pf_sign(offset.y) * steps};
}

/* Tries to replace the corners from `first` to `last` by fewer. Returns the new last corner. */
static pf_path_point *shorten(const pf_overlay *on, pf_path_point *first, pf_path_point *last) {
    const pf_terrain *terrain = &on->grid->terrain;
    pf_lattice lattice = terrain->shape.lattice;
    pf_cost cost = last->cost - first->cost;
    pf_point from = pf_to_axial(lattice, first->at), to = pf_to_axial(lattice, last->at);
    pf_point line = first_line(terrain, (pf_point){to.x - from.x, to.y - from.y});
    pf_point bends[2] = {pf_from_axial(lattice, (pf_point){from.x + line.x, from.y + line.y}),
                         pf_from_axial(lattice, (pf_point){to.x - line.x, to.y - line.y})};
    bool straight = pf_same_point(bends[0], first->at) || pf_same_point(bends[0], last->at);
    if (last - first <= (straight ? 1 : 2)) return last;
    /* A bend is worth trying only where the stretch is as short as can be, on ground of one price.
     */
    pf_price price = pf_open_price(terrain, pf_cell_at(&terrain->shape, last->at));
    if (!straight && cost != price * pf_open_length(terrain, first->at, last->at)) return last;

    for (unsigned i = 0; i < (straight ? 1U : 2U); i++) {
        pf_cost before = line_cost(on, first->at, bends[i]);
        if (before > cost || line_cost(on, bends[i], last->at) != cost - before) continue;
        pf_path_point end = {last->at, last->cost, false}, *next = first + 1;
        if (!straight) *next++ = (pf_path_point){bends[i], first->cost + before, false};
        *next = end;
        return next;
    }
    return last;
}

static bool in_line(pf_lattice lattice, const pf_path_point *middle, const pf_path_point *next) {
    pf_point a = pf_axial_offset(lattice, middle[-1].at, middle->at);
    pf_point b = pf_axial_offset(lattice, middle->at, next->at);
    return !middle->by_link && !next->by_link && pf_sign(a.x) == pf_sign(b.x) &&
           pf_sign(a.y) == pf_sign(b.y);
}

/* Shortens the last two or three lines for as long as that works. */
static pf_path_point *shorten_tail(const pf_overlay *on, pf_path_point *start,
                                   pf_path_point *last) {
    for (ptrdiff_t lines = 2; lines <= 3 && last - start >= lines; lines++) {
        pf_path_point *first = last - lines;
        if (pf_abs(last->at.x - first->at.x) + pf_abs(last->at.y - first->at.y) > LONGEST_STRETCH)
            break;
        pf_path_point *shorter = shorten(on, first, last);
        if (shorter != last) last = shorter, lines = 1;
    }
    return last;
}

pf_status pf_write_straightened(const pf_overlay *on, bool stepped, pf_path_buffer *out) {
    const pf_terrain *terrain = &on->grid->terrain;
    pf_corners *corners = &on->grid->world->corners;
    pf_path_point *start = corners->items, *end = start + corners->count - 1;
    pf_path_point *last = end - start > 1 ? shorten(on, start, end) : end;

    /* Jumps make no zigzags, and on ground that is uneven throughout, ties are rare. Neither holds
     * where a diagonal is as cheap as a straight step. */
    bool rough = terrain->census.uneven > terrain->census.open - terrain->census.open / 32;
    bool tidy = (!stepped || rough) && terrain->lengths[0] != terrain->lengths[1];
    if (last == end && !tidy) {
        last = start;
        for (pf_path_point *next = start + 1; next <= end; next++) {
            bool extends = last > start && in_line(terrain->shape.lattice, last, next);
            if (!extends) last = shorten_tail(on, start, last) + 1;
            *last = *next;
        }
        last = shorten_tail(on, start, last);
    }
    corners->count = (size_t)(last - start) + 1;
    bool runs_alike =
        last == end || (!terrain->census.unusual && terrain->shape.lattice == PF_SQUARE);
    return runs_alike ? pf_write_corners(on->grid, on->exclusions, out) : pf_walk_corners(on, out);
}

pf_status pf_straighten_whole(const pf_overlay *on, pf_path_buffer *path) {
    pf_world *world = on->grid->world;
    pf_path_point start = pf_waypoint_point(path->path->waypoints[0]),
                  end = pf_path_end(path->path);
    if (!pf_are_in_line(world->map.shape.lattice, start.at, end.at) ||
        line_cost(on, start.at, end.at) != end.cost)
        return PF_OK;
    end.by_link = false;
    world->corners.count = 0;
    if (!PF_PUSH(&world->memory, world->corners, start) ||
        !PF_PUSH(&world->memory, world->corners, end))
        return PF_NO_MEMORY;
    return pf_walk_corners(on, path);
}

pf_status pf_write_direct(const pf_overlay *on, pf_point from, pf_point to, pf_path_buffer *out) {
    const pf_terrain *terrain = &on->grid->terrain;
    pf_corners *corners = &on->grid->world->corners;
    if (!PF_RESERVE(&on->grid->world->memory, *corners, 4)) return PF_NO_MEMORY;
    pf_path_point *start = corners->items, *end = start + 3; /* more than any two lines need */
    *start = (pf_path_point){.at = from};
    *end = (pf_path_point){to, terrain->census.usual * pf_open_length(terrain, from, to), false};
    pf_path_point *last = shorten(on, start, end);
    corners->count = (size_t)(last - start) + 1;
    return last == end ? PF_BLOCKED : pf_write_corners(on->grid, on->exclusions, out);
}
