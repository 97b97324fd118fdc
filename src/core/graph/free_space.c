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
        affordable |=
            (unsigned)(terrain->prices[cell + terrain->shape.offsets[d]] <= space->dearest) << d;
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

/* Is the whole rectangle free from `first` to the node `beside` further on in the next row? One
 * load says so for most rows of most lines. */
PF_INLINE bool is_free_block(const uint8_t *moves, pf_cell first, int32_t dx, int32_t beside,
                             unsigned down, unsigned diagonal) {
    if (beside >= 8) return false;
    unsigned bits = 8 * (unsigned)beside;
    uint64_t others = dx < 0 ? ~(UINT64_MAX >> bits) : ~(UINT64_MAX << bits);
    uint64_t last = (uint64_t)1 << (down + (dx < 0 ? 56 - bits : bits));
    return !(((in_every_byte(diagonal) & others) | last) & ~eight_moves(moves, first, dx));
}

/* The line is mirrored to run right and down, in coordinates where node (i, j) is the nearest from
 * (i, j) to (i + 1, j + 1). It passes through rows of nodes, where it needs their moves across, and
 * the gaps between rows, where it needs a move down or those along the diagonal. */
PF_INLINE bool walk_rows(const pf_free_space *space, bool plain, int32_t dx, pf_vector from,
                         pf_vector to, pf_nook *met) {
    enum { SHIFT = 1 << 16 }; /* keeps mirrored coordinates positive, so that casts round down */
    const pf_terrain *terrain = space->graph.terrain;
    int32_t dy = to.y < from.y ? -1 : 1;
    unsigned across = dx < 0 ? PF_W : PF_E, down = dy < 0 ? PF_N : PF_S;
    unsigned diagonal = pf_direction(dx, dy);
    double margin = margin_of(space);
    pf_vector start = {(from.x - space->offset) * dx + (SHIFT + 0.5),
                       (from.y - space->offset) * dy + (SHIFT + 0.5)};
    pf_vector size = {fabs(to.x - from.x), fabs(to.y - from.y)};
    double slope = size.x / pf_greater(size.y, 1e-100);
    int32_t row = (int32_t)(start.y - margin), last_row = (int32_t)(start.y + size.y + margin);
    int32_t first = (int32_t)(start.x - margin);
    pf_cell pitch = (pf_cell)dy * terrain->shape.pitch;
    pf_cell origin = (pf_cell)(row - SHIFT) * pitch - (pf_cell)(SHIFT * dx);

    for (;; row++, origin += pitch) {
        double gap = row + 1 - start.y;
        double leaves = start.x + pf_lesser((gap + margin) * slope, size.x);
        int32_t last = (int32_t)(leaves + margin);
        if (!plain || row == last_row ||
            !is_free_block(terrain->moves, origin + (pf_cell)(first * dx), dx, last - first, down,
                           diagonal)) {
            double enters = row == last_row ? size.x : pf_clamp((gap - margin) * slope, 0, size.x);
            int32_t count = (int32_t)(start.x + enters + margin) - first;
            int32_t good =
                count_moves(space, plain, origin + (pf_cell)(first * dx), dx, count, across);
            if (good == count) {
                if (row == last_row) return true;
                first = (int32_t)(start.x + enters - margin);
                count = pf_max(last - first, 1);
                good = count_moves(space, plain, origin + (pf_cell)(first * dx), dx, count,
                                   last > first ? diagonal : down);
            }
            if (good < count) {
                *met = (pf_nook){{(first + good - SHIFT) * dx, (row - SHIFT) * dy}, diagonal};
                return false;
            }
        }
        first = (int32_t)(leaves - margin);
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
                        int side, pf_leash *leash, pf_nook *corner) {
    const pf_shape *shape = &space->graph.terrain->shape;
    if (!pf_inside(shape, met.node)) return false;
    pf_vector way = pf_times(pf_minus(to, from), side), widest = pf_minus(to, from);
    double graze = (fabs(way.x) + fabs(way.y)) * PF_SLOP / 8;
    bool plain = has_plain_moves(space), found = false;
    int short_of_line = 3;
    pf_cell cell = pf_cell_at(shape, met.node);
    for (pf_nook nook = met; --leash->steps >= 0;) {
        unsigned moves = plain ? space->graph.terrain->moves[cell] : moves_of(space, cell);
        unsigned onward = pf_turn(nook.direction, side), back = pf_turn(nook.direction, -side);
        pf_vector seen = pf_minus(pf_nook_position(space, nook), from);
        if (pf_cross(way, seen) > graze) {
            if (pf_square(seen) > leash->reach * leash->reach) return false;
            short_of_line = 0;
            if (moves >> onward & moves >> back & 1 && pf_cross(widest, seen) * side >= 0)
                *corner = nook, widest = seen, found = true;
        } else if (short_of_line-- == 0) {
            return found;
        }
        if (moves >> onward & 1) {
            cell += shape->offsets[onward];
            nook = (pf_nook){pf_moved(nook.node, onward, 1), pf_turn(nook.direction, -2 * side)};
        } else {
            nook.direction = pf_turn(nook.direction, 2 * side);
        }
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
    for (double entered = 0; entered < 1;) {
        pf_vector exit = pf_minus(pf_along(pf_anchor(space, node), pf_vector_of(step), 0.5), from);
        double across = node.x == end.x ? 2 : exit.x / way.x;
        double down = node.y == end.y ? 2 : exit.y / way.y;
        double left = pf_lesser(pf_lesser(across, down), 1);
        /* A large circle that hugs a corner is nearer to a closed node than to an open one. */
        pf_cell cell = pf_cell_at(&terrain->shape, node);
        if (!pf_is_wall(terrain, cell)) price = terrain->prices[cell];
        ground.cost += (left - entered) * price;
        if (left - entered > PF_SLOP && price > ground.dearest) ground.dearest = price;
        if (left - entered > PF_SLOP && price < ground.cheapest) ground.cheapest = price;
        entered = left;
        if (across < down)
            node.x += step.x;
        else
            node.y += step.y;
    }
    ground.cost *= pf_length(way);
    return ground;
}
