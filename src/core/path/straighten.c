#include "core/path/straighten.h"

#include "core/graph/distance.h"
#include "core/path/hex_lines.h"

/* The longest part of a path that is straightened, which keeps the work linear. The path as a whole
 * is tried too. */
enum { LONGEST_STRETCH = 48 };

/* Tries to replace the corners from `first` to `last` by fewer. Returns the new last corner. */
static pf_path_point *shorten(const pf_path_writer *writer, pf_path_point *first,
                              pf_path_point *last) {
    const pf_terrain *terrain = writer->graph.terrain;
    pf_lattice lattice = terrain->shape.lattice;
    pf_cost cost = last->cost - first->cost;
    pf_point from = pf_to_axial(lattice, first->at), to = pf_to_axial(lattice, last->at);
    pf_point line = pf_first_leg(terrain, (pf_point){to.x - from.x, to.y - from.y});
    pf_point bends[2] = {pf_from_axial(lattice, (pf_point){from.x + line.x, from.y + line.y}),
                         pf_from_axial(lattice, (pf_point){to.x - line.x, to.y - line.y})};
    bool straight = pf_same_point(bends[0], first->at) || pf_same_point(bends[0], last->at);
    if (last - first <= (straight ? 1 : 2)) return last;
    /* Two legs can match the cost only if it is that of open ground. */
    pf_price price = pf_open_price(terrain, pf_cell_at(&terrain->shape, last->at));
    if (!straight && cost != pf_open_cost(pf_open_ground_at(terrain, price), first->at, last->at))
        return last;

    for (unsigned i = 0; i < (straight ? 1U : 2U); i++) {
        pf_cost before = pf_line_cost(writer, first->at, bends[i]);
        if (before > cost || pf_line_cost(writer, bends[i], last->at) != cost - before) continue;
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
static pf_path_point *shorten_tail(const pf_path_writer *writer, pf_path_point *start,
                                   pf_path_point *last) {
    for (ptrdiff_t lines = 2; lines <= 3 && last - start >= lines; lines++) {
        pf_path_point *first = last - lines;
        if (pf_abs(last->at.x - first->at.x) + pf_abs(last->at.y - first->at.y) > LONGEST_STRETCH)
            break;
        pf_path_point *shorter = shorten(writer, first, last);
        if (shorter != last) last = shorter, lines = 1;
    }
    return last;
}

pf_status pf_write_straightened(const pf_path_writer *writer, bool stepped, pf_path_buffer *out) {
    const pf_terrain *terrain = writer->graph.terrain;
    pf_corners *corners = writer->corners;
    pf_path_point *start = corners->items, *end = start + corners->count - 1;
    pf_path_point *last = end - start > 1 ? shorten(writer, start, end) : end;

    /* Jumps make no zigzags, and on ground that is uneven throughout, ties are rare. Neither holds
     * where a diagonal is as cheap as a straight step. */
    bool rough =
        terrain->cost_stats.uneven > terrain->cost_stats.open - terrain->cost_stats.open / 32;
    bool has_no_zigzags = (!stepped || rough) && !pf_diagonal_adds_nothing(terrain);
    if (last == end && !has_no_zigzags) {
        last = start;
        for (pf_path_point *next = start + 1; next <= end; next++) {
            bool extends = last > start && in_line(terrain->shape.lattice, last, next);
            if (!extends) last = shorten_tail(writer, start, last) + 1;
            *last = *next;
        }
        last = shorten_tail(writer, start, last);
    }
    corners->count = (size_t)(last - start) + 1;
    if (terrain->shape.lattice != PF_SQUARE) return pf_walk_hex_lines(writer, out);
    bool runs_alike = last == end || !terrain->cost_stats.unusual;
    return runs_alike ? pf_write_corners(writer, out) : pf_walk_corners(writer, out);
}

pf_status pf_straighten_whole(const pf_path_writer *writer, pf_path_buffer *path) {
    pf_corners *corners = writer->corners;
    pf_path_point start = pf_waypoint_point(path->path->waypoints[0]),
                  end = pf_path_end(path->path);
    if (!pf_are_in_line(writer->graph.terrain->shape.lattice, start.at, end.at) ||
        pf_line_cost(writer, start.at, end.at) != end.cost)
        return PF_OK;
    end.by_link = false;
    corners->count = 0;
    if (!PF_PUSH(writer->memory, *corners, start) || !PF_PUSH(writer->memory, *corners, end))
        return PF_NO_MEMORY;
    return pf_walk_corners(writer, path);
}

pf_status pf_write_direct(const pf_path_writer *writer, pf_point from, pf_point to,
                          pf_path_buffer *out) {
    const pf_terrain *terrain = writer->graph.terrain;
    PF_ASSERT(!terrain->cost_stats.cheaper && !pf_has_links(terrain));
    pf_corners *corners = writer->corners;
    if (!PF_RESERVE(writer->memory, *corners, 4)) return PF_NO_MEMORY;
    pf_path_point *start = corners->items,
                  *end = start + 3; /* so that two legs count as fewer corners */
    *start = (pf_path_point){.at = from};
    *end = (pf_path_point){
        to, pf_open_cost(pf_open_ground_at(terrain, terrain->cost_stats.usual), from, to), false};
    pf_path_point *last = shorten(writer, start, end);
    corners->count = (size_t)(last - start) + 1;
    return last == end ? PF_BLOCKED : pf_write_corners(writer, out);
}
