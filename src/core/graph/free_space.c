#include "core/graph/free_space.h"

/* Lines are tested against a slightly smaller space's walls, so that they may graze. */
static double margin_of(const pf_free_space *space) { return 0.5 - space->play - PF_SLOP / 4; }

static bool has_plain_moves(const pf_free_space *space) {
    return !space->graph.overlay && space->dearest == PF_WALL;
}

static unsigned moves_of(const pf_free_space *space, pf_cell cell) {
    const pf_terrain *terrain = space->graph.terrain;
    unsigned moves = pf_moves(space->graph, cell), affordable = 0;
    if (space->dearest == PF_WALL || !(terrain->flags[cell] & PF_UNEVEN)) return moves;
    for (unsigned d = 0; d < PF_DIRECTIONS; d++)
        affordable |= (unsigned)(pf_move_price(space->graph, cell, cell + terrain->shape.offsets[d],
                                               d) <= space->dearest)
                      << d;
    return moves & pf_moves_among(PF_BOTH_WAYS_ROUND, affordable);
}

bool pf_is_free(const pf_free_space *space, pf_vector at) {
    const pf_shape *shape = &space->graph.terrain->shape;
    pf_vector from_nodes = {at.x - space->offset, at.y - space->offset};
    pf_rect nodes = pf_cells_in_box(pf_box_round(from_nodes, margin_of(space)));
    PF_EACH_POINT(node, nodes) {
        if (!pf_inside(shape, node) || !pf_is_open(space->graph, pf_cell_at(shape, node)))
            return false;
    }
    pf_nook met;
    return pf_is_free_line(space, at, at, &met);
}

/* The moves of eight nodes in a row, from `first` on by steps of `dx`, in one word. The terrain's
 * other arrays lie on either side of its moves, so reading past an end is safe. */
PF_INLINE uint64_t eight_moves(const uint8_t *moves, pf_cell first, int32_t dx) {
    return pf_load_little_endian(moves + first - (dx < 0 ? 7 : 0));
}

PF_INLINE uint64_t in_every_byte(unsigned direction) { return 0x0101010101010101U << direction; }

/* How many of `count` such nodes have a move before one lacks it. */
PF_INLINE int32_t count_moves(const pf_free_space *space, bool plain, pf_cell first, int32_t dx,
                              int32_t count, unsigned direction) {
    int32_t done = 0;
    for (; plain && done < count; done += 8) {
        uint64_t lacking =
            in_every_byte(direction) &
            ~eight_moves(space->graph.terrain->moves, first + (pf_cell)(done * dx), dx);
        if (!lacking) continue;
        unsigned bit = dx < 0 ? 63 - pf_highest_bit(lacking) : pf_lowest_bit(lacking);
        return pf_min(done + (int32_t)bit / 8, count);
    }
    while (done < count && moves_of(space, first + (pf_cell)(done * dx)) >> direction & 1) done++;
    return pf_min(done, count);
}

/* A line mirrored to run right and down, in coordinates where node (i, j) is the nearest from (i,
 * j) to (i + 1, j + 1). It passes through rows of nodes, where it needs their moves across, and the
 * gaps between rows, where it needs a move down or those along the diagonal. */
typedef struct {
    pf_vector start, size;
    double slope, margin;
    unsigned down, diagonal;
    pf_cell pitch;
    int32_t row, last_row;
    pf_cell origin; /* of that row */
    int32_t first;  /* the first node of it that the line touches */
} row_walk;

/* Where the line leaves the gap after its row. */
PF_INLINE double gap_exit(const row_walk *w, int32_t row) {
    return w->start.x + pf_lesser((row + 1 - w->start.y + w->margin) * w->slope, w->size.x);
}

/* Passes the rows where a whole rectangle round the line is free, at one load each. That is most of
 * them. It counts in fixed point, and widens the line by more than that can be out. */
PF_INLINE void skip_free_rows(row_walk *w, const uint8_t *moves, int32_t dx) {
    enum { FRACTION = 44, WIDEST = 8 };
    const double one = (double)((int64_t)1 << FRACTION);
    int32_t row = w->row, first = w->first;
    if (w->slope >= WIDEST || row == w->last_row) return;
    int64_t x = (int64_t)(gap_exit(w, row) * one), step = (int64_t)(w->slope * one);
    int64_t margin = (int64_t)((w->margin + PF_SLOP / 16) * one) + (w->last_row - row);
    for (; row < w->last_row; row++, w->origin += w->pitch, x += step) {
        unsigned bits = 8 * (unsigned)((int32_t)((x + margin) >> FRACTION) - first);
        if (bits >= 8 * WIDEST) break;
        uint64_t before_last = dx < 0 ? ~(UINT64_MAX >> bits) : ~(UINT64_MAX << bits);
        uint64_t wanted = (in_every_byte(w->diagonal) & before_last) |
                          (uint64_t)1 << (w->down + (dx < 0 ? 56 - bits : bits));
        if (wanted & ~eight_moves(moves, w->origin + (pf_cell)(first * dx), dx)) break;
        first = (int32_t)((x - margin) >> FRACTION);
    }
    if (row > w->row) w->first = (int32_t)(gap_exit(w, row - 1) - w->margin);
    w->row = row;
}

PF_INLINE bool walk_rows(const pf_free_space *space, bool plain, int32_t dx, pf_vector from,
                         pf_vector to, pf_nook *met) {
    enum { SHIFT = 1 << 16 }; /* keeps mirrored coordinates positive, so that casts round down */
    int32_t dy = to.y < from.y ? -1 : 1;
    row_walk w = {.start = {(from.x - space->offset) * dx + (SHIFT + 0.5),
                            (from.y - space->offset) * dy + (SHIFT + 0.5)},
                  .size = {fabs(to.x - from.x), fabs(to.y - from.y)},
                  .margin = margin_of(space),
                  .down = dy < 0 ? PF_N : PF_S,
                  .diagonal = pf_direction(dx, dy),
                  .pitch = (pf_cell)dy * space->graph.terrain->shape.pitch};
    w.slope = w.size.x / pf_greater(w.size.y, 1e-100);
    w.row = (int32_t)(w.start.y - w.margin);
    w.last_row = (int32_t)(w.start.y + w.size.y + w.margin);
    w.first = (int32_t)(w.start.x - w.margin);
    w.origin = (pf_cell)(w.row - SHIFT) * w.pitch - (pf_cell)(SHIFT * dx);

    for (;; w.row++, w.origin += w.pitch) {
        if (plain) skip_free_rows(&w, space->graph.terrain->moves, dx);
        double entry = (w.row + 1 - w.start.y - w.margin) * w.slope;
        entry = w.start.x + (w.row == w.last_row ? w.size.x : pf_clamp(entry, 0, w.size.x));
        int32_t count = (int32_t)(entry + w.margin) - w.first;
        int32_t good = count_moves(space, plain, w.origin + (pf_cell)(w.first * dx), dx, count,
                                   dx < 0 ? PF_W : PF_E);
        if (good == count && w.row == w.last_row) return true;
        double out = gap_exit(&w, w.row);
        if (good == count) {
            w.first = (int32_t)(entry - w.margin);
            int32_t beside = (int32_t)(out + w.margin) - w.first;
            count = pf_max(beside, 1);
            good = count_moves(space, plain, w.origin + (pf_cell)(w.first * dx), dx, count,
                               beside ? w.diagonal : w.down);
        }
        if (good < count) {
            *met = (pf_nook){{(w.first + good - SHIFT) * dx, (w.row - SHIFT) * dy}, w.diagonal};
            return false;
        }
        w.first = (int32_t)(out - w.margin);
    }
}

bool pf_is_free_line(const pf_free_space *space, pf_vector from, pf_vector to, pf_nook *met) {
    bool is_free = !has_plain_moves(space)
                       ? walk_rows(space, false, to.x < from.x ? -1 : 1, from, to, met)
                   : to.x < from.x ? walk_rows(space, true, -1, from, to, met)
                                   : walk_rows(space, true, 1, from, to, met);
    if (!is_free || !space->may_straddle) return is_free;
    pf_hit hit;
    *met = (pf_nook){{0, 0}, PF_SE}; /* off the map: it has no outline to follow */
    return !pf_cast(space->graph.terrain, from, to, space->radius, &hit);
}

/* It walks from nook to nook with one hand on the wall, as in a maze. The outline starts at most
 * three nooks short of the line, and ends where it comes back to the line. */
bool pf_find_silhouette(const pf_free_space *space, pf_vector from, pf_vector to, pf_nook met,
                        int side, pf_outline_limit *limit, pf_nook *corner) {
    const pf_shape *shape = &space->graph.terrain->shape;
    if (!pf_inside(shape, met.node)) return false;
    pf_vector way = pf_times(pf_minus(to, from), side), widest = pf_minus(to, from);
    double graze = (fabs(way.x) + fabs(way.y)) * PF_SLOP / 8;
    bool plain = has_plain_moves(space), found = false;
    int short_of_line = 3;
    pf_cell cell = pf_cell_at(shape, met.node);
    unsigned moves = plain ? space->graph.terrain->moves[cell] : moves_of(space, cell);
    for (pf_nook nook = met; --limit->steps >= 0;) {
        unsigned onward = pf_turn(nook.direction, side), back = pf_turn(nook.direction, -side);
        pf_vector seen = pf_minus(pf_nook_position(space, nook), from);
        if (pf_cross(way, seen) > graze) {
            if (pf_square(seen) > limit->reach * limit->reach) return false;
            short_of_line = 0;
            if (moves >> onward & moves >> back & 1 && pf_cross(widest, seen) * side >= 0)
                *corner = nook, widest = seen, found = true;
        } else if (short_of_line-- == 0) {
            return found;
        }
        if (!(moves >> onward & 1)) {
            nook.direction = pf_turn(nook.direction, 2 * side);
            continue;
        }
        cell += shape->offsets[onward];
        moves = plain ? space->graph.terrain->moves[cell] : moves_of(space, cell);
        nook.node = pf_moved(nook.node, onward, 1);
        /* Where the wall goes straight on, the node's nearer nook says nothing new. */
        if (moves >> back & 1) nook.direction = pf_turn(nook.direction, -2 * side);
    }
    return false;
}

pf_ground pf_ground_under(const pf_free_space *space, pf_vector from, pf_vector to) {
    const pf_terrain *terrain = space->graph.terrain;
    pf_price price = terrain->cost_stats.usual;
    if (space->is_even) return (pf_ground){pf_distance(from, to) * price, price, price};

    pf_point node = pf_node_at(space, from), end = pf_node_at(space, to);
    pf_point step = {pf_sign(end.x - node.x), pf_sign(end.y - node.y)};
    pf_vector way = pf_minus(to, from);
    pf_ground ground = {0, PF_MAP_PRICE, 0};
    pf_cell before = 0;
    unsigned direction = PF_NO_DIRECTION; /* of the move from there */
    double tolls = 0;
    for (double entered = 0; entered < 1;) {
        pf_vector border =
            pf_minus(pf_along(pf_anchor(space, node), pf_vector_of(step), 0.5), from);
        double across = node.x == end.x ? 2 : border.x / way.x;
        double down = node.y == end.y ? 2 : border.y / way.y;
        double left = pf_lesser(pf_lesser(across, down), 1);
        /* A large circle that hugs a corner is nearer to a closed node than to an open one. */
        pf_cell cell = pf_cell_at(&terrain->shape, node);
        if (!pf_is_wall(terrain, cell)) price = terrain->prices[cell];
        if (before && !pf_is_wall(terrain, cell)) {
            pf_line_prices paid = pf_line_prices_of(space->graph, before, direction);
            price = paid.along, tolls += paid.once;
            if (paid.once && price + paid.once > ground.dearest) ground.dearest = price + paid.once;
        }
        before = cell;
        /* Exactly through a corner is a diagonal move, which pays for its cheaper way round. */
        bool is_diagonal = pf_has_tolls(terrain) && left < 1 && fabs(across - down) < PF_SLOP;
        pf_point move = {across < down || is_diagonal ? step.x : 0,
                         across >= down || is_diagonal ? step.y : 0};
        direction = pf_direction(move.x, move.y);
        ground.cost += (left - entered) * price;
        if (left - entered > PF_SLOP && price > ground.dearest) ground.dearest = price;
        if (left - entered > PF_SLOP && price < ground.cheapest) ground.cheapest = price;
        entered = left;
        node = (pf_point){node.x + move.x, node.y + move.y};
    }
    ground.cost = ground.cost * pf_length(way) + tolls;
    return ground;
}
