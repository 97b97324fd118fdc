#include "core/index/jps_boards.h"

/* The rules that the boards keep, each for a set of directions at once. No jump ends on a wall or
 * starts from one, so here a wall has no moves and is no jump point. */
static inline uint8_t if_open(const pf_terrain *terrain, size_t cell, unsigned directions) {
    return (uint8_t)(directions & (terrain->prices[cell] == PF_WALL ? 0 : 0xFF));
}
static inline uint8_t moves_at(const pf_terrain *terrain, size_t cell) {
    return if_open(terrain, cell, terrain->moves[cell]);
}
PF_INLINE uint8_t stops_at(const pf_jps *jps, pf_graph graph, size_t cell, unsigned around) {
    unsigned irregular = pf_is_irregular(graph, cell) ? 0xFF : 0;
    return if_open(graph.terrain, cell, jps->stops_among[around] | irregular);
}
static inline uint8_t halts_of(unsigned stops, unsigned moves) { return (uint8_t)(stops | ~moves); }
static inline uint8_t live_of(unsigned moves, unsigned next_stops, unsigned next_live) {
    return (uint8_t)(moves & (next_stops | next_live));
}

/* `at` is in the boards' coordinates. */
static uint32_t position_of(const pf_board *board, pf_point at) {
    return pf_number(board->position, pf_xy_of(at));
}

/* ---- Filling. The rules are first worked out in planes of one byte a cell, with a margin so that
 * they can be read in any direction. Then each group of eight cells along a board is packed. */
enum { GROUP = 8, MARGIN = GROUP, CHUNK = 256 };

typedef struct {
    ptrdiff_t pitch;
    uint8_t *moves, *halts, *live; /* each points at cell (0, 0) */
} planes;

static void fill_row(pf_jps *jps, const pf_terrain *terrain, planes all, int32_t y) {
    const pf_terrain view = *terrain; /* a copy, which the stores below cannot alias */
    size_t row = (size_t)y * view.shape.pitch, length = view.shape.pitch;
    uint8_t *restrict stops = &jps->stops[row];
    uint8_t *restrict moves = &all.moves[y * all.pitch];
    uint8_t *restrict halts = &all.halts[y * all.pitch];
    for (size_t x = 0; x < length; x++)
        stops[x] = stops_at(jps, pf_graph_of(&view), row + x, view.around[row + x]);
    uint32_t jump_points = 0;
    for (size_t x = 0; x < length; x++) {
        jump_points += stops[x] != 0;
        moves[x] = moves_at(&view, row + x);
        halts[x] = halts_of(stops[x], moves[x]);
    }
    jps->jump_points += jump_points;
    if (!(jps->rays >> PF_E & 1)) return;
    uint8_t *live = &all.live[y * all.pitch], west = 0, east = 0;
    for (size_t w = 1, e = length - 2; e > 0; w++, e--) {
        live[w] |= west = live_of(moves[w] & 1U << PF_W, stops[w - 1], west);
        live[e] |= east = live_of(moves[e] & 1U << PF_E, stops[e + 1], east);
    }
}

static void fill_vertical_rays(const pf_jps *jps, const pf_shape *shape, planes all, unsigned ray) {
    ptrdiff_t dy = ray == PF_S ? 1 : -1, length = (ptrdiff_t)shape->pitch;
    for (ptrdiff_t y = dy > 0 ? shape->height : 1; y >= 1 && y <= shape->height; y -= dy) {
        uint8_t *restrict live = &all.live[y * all.pitch];
        const uint8_t *next_live = live + dy * all.pitch, *moves = &all.moves[y * all.pitch];
        const uint8_t *next_stops = &jps->stops[(y + dy) * length];
        for (ptrdiff_t x = 0; x < length; x++)
            live[x] |= live_of(moves[x] & 1U << ray, next_stops[x], next_live[x]);
    }
}

/* Where the bits of one board come from: a direction of a plane for each of a cell's bits. */
typedef struct {
    uint8_t *bits;
    const uint8_t *plane;
    unsigned width, directions[2];
} bit_source;

/* Packs the groups that start at `count` cells of a row, `stride` apart. */
PF_INLINE void pack(bit_source from, const uint8_t *start, ptrdiff_t step, ptrdiff_t stride,
                    ptrdiff_t count, uint16_t *restrict groups) {
    uint8_t first = (uint8_t)(1U << from.directions[0]),
            second = (uint8_t)(1U << from.directions[1]);
    for (ptrdiff_t i = 0; i < count; i++) {
        unsigned group = 0;
        for (unsigned k = 0; k < GROUP; k++) {
            uint8_t set = start[i * stride + (ptrdiff_t)k * step];
            group |= set & first ? 1U << k * from.width : 0;
            group |= from.width == 2 && set & second ? 2U << k * 2 : 0;
        }
        groups[i] = (uint16_t)group;
    }
}

PF_INLINE void fill_board(const pf_board *board, bit_source from, const pf_shape *shape,
                          ptrdiff_t pitch) {
    /* Groups start on every eighth row, or for a horizontal board on every eighth column. They
     * cover the ring of walls too. */
    int32_t stride = board->dy ? 1 : GROUP, slant = board->dy ? GROUP - 1 : 0;
    int32_t left = board->dx < 0 ? GROUP - 1 - slant : -board->dx * slant;
    int32_t right = shape->width + 1 + (board->dx < 0 ? GROUP - 1 : 0);
    for (int32_t y = board->dy < 0 ? GROUP - 1 : 0;
         y - (board->dy < 0 ? GROUP - 1 : 0) <= shape->height + 1; y += board->dy ? GROUP : 1)
        for (int32_t x = left; x <= right; x += CHUNK * stride) {
            uint16_t groups[CHUNK];
            int32_t count = pf_min((right - x) / stride + 1, CHUNK);
            const uint8_t *start = &from.plane[y * pitch + x];
            if (board->dy)
                pack(from, start, board->dy * pitch + board->dx, 1, count, groups);
            else
                pack(from, start, board->dx, GROUP, count, groups);
            uint32_t position =
                position_of(board, (pf_point){0, y}) + board->position.per_x * (uint32_t)x;
            for (int32_t i = 0; i < count;
                 i++, position += board->position.per_x * (uint32_t)stride) {
                if (!groups[i]) continue;
                uint32_t bit = position * from.width, shifted = (uint32_t)groups[i] << bit % 8;
                for (unsigned byte = 0; byte <= from.width; byte++)
                    from.bits[bit / 8 + byte] |= (uint8_t)(shifted >> 8 * byte);
            }
        }
}

static bool fill_squares(pf_jps *jps, const pf_terrain *terrain, pf_memory *memory) {
    const pf_shape *shape = &terrain->shape;
    ptrdiff_t pitch = (ptrdiff_t)shape->pitch + MARGIN,
              size = pitch * (shape->height + 2 + 2 * MARGIN);
    uint8_t *block = pf_allocate_zeroed(memory, 3 * (size_t)size), *origin;
    if (!block) return false;
    origin = block + MARGIN * pitch + MARGIN;
    planes all = {pitch, origin, origin + size, origin + 2 * size};

    for (int32_t y = 0; y <= shape->height + 1; y++) fill_row(jps, terrain, all, y);
    fill_vertical_rays(jps, shape, all, PF_N);
    fill_vertical_rays(jps, shape, all, PF_S);
    for (unsigned used = jps->sweeps | jps->rays; used; used &= used - 1) {
        const pf_board board = jps->boards[pf_lowest_bit(used)];
        fill_board(&board, (bit_source){board.halts, all.halts, 1, {board.direction}}, shape,
                   pitch);
        if (!board.live) continue;
        bit_source live = {
            board.live, all.live, 2, {board.rays[0]->direction, board.rays[1]->direction}};
        fill_board(&board, live, shape, pitch);
    }
    pf_free(memory, block);
    return true;
}

/* ---- Repairing. A cursor is one bit of a board, moving back along a ray. */
typedef struct {
    uint8_t *bits;
    uint32_t position, back;
} cursor;

static inline unsigned read_bit(cursor at) {
    return at.bits[at.position / 8] >> at.position % 8 & 1U;
}
static inline void flip_bit(cursor at) {
    at.bits[at.position / 8] ^= (uint8_t)(1U << at.position % 8);
}

/* Whether a ray is live is stored twice: on the board of the sweep to either side of it. */
static cursor live_cursor(const pf_jps *jps, unsigned ray, unsigned side, pf_point at) {
    const pf_board *board = &jps->boards[jps->beside[ray][!side]];
    uint32_t position = position_of(board, at), ahead = position_of(board, pf_moved(at, ray, 1));
    return (cursor){board->live, position * 2 + side, (position - ahead) * 2};
}

/* Applies the rule for one live bit, given that of the next cell along the ray. */
PF_INLINE unsigned is_live(const pf_jps *jps, const pf_terrain *terrain, pf_point at, unsigned ray,
                           unsigned next_live) {
    const pf_shape *shape = &terrain->shape;
    pf_point here = pf_jps_cell(shape->lattice, at);
    if (pf_is_wall(terrain, pf_cell_at(shape, here))) return 0;
    pf_cell next = pf_cell_at(shape, pf_jps_cell(shape->lattice, pf_moved(at, ray, 1)));
    return live_of(pf_jps_moves(jps, terrain, here) >> ray, (unsigned)jps->stops[next] >> ray,
                   next_live) &
           1;
}

/* Repairs the live bits of one line of cells, backward from `front`: through the `length` cells
 * that changed, and on until a bit is found to be right already. */
static void repair_ray(pf_jps *jps, const pf_terrain *terrain, unsigned ray, pf_point front,
                       int32_t length) {
    pf_point at = pf_jps_point(terrain->shape.lattice, front);
    cursor left = live_cursor(jps, ray, 0, at), right = live_cursor(jps, ray, 1, at);
    cursor halt = {jps->boards[ray].halts, position_of(&jps->boards[ray], at), UINT32_MAX};
    unsigned live = read_bit((cursor){left.bits, left.position - left.back, 0});
    for (int32_t steps = 0, inherits = false;; steps++) {
        /* Between halts a cell is as live as the next, and its bytes need not be read. */
        bool halts = steps < length || read_bit(halt);
        if (halts || !inherits) live = is_live(jps, terrain, pf_moved(at, ray, -steps), ray, live);
        inherits = !halts;
        if (live != read_bit(left))
            flip_bit(left), flip_bit(right);
        else if (steps >= length)
            return;
        left.position += left.back, right.position += right.back, halt.position += halt.back;
    }
}

PF_INLINE unsigned stops_of_point(const pf_jps *jps, pf_graph graph, pf_point at) {
    const pf_shape *shape = &graph.terrain->shape;
    pf_cell cell = pf_cell_at(shape, at);
    return stops_at(jps, graph, cell,
                    pf_jps_directions(jps, shape->lattice, at, graph.terrain->around[cell]));
}

PF_INLINE unsigned halts_of_point(const pf_jps *jps, const pf_terrain *terrain, pf_point at) {
    pf_cell cell = pf_cell_at(&terrain->shape, at);
    return halts_of(jps->stops[cell], if_open(terrain, cell, pf_jps_moves(jps, terrain, at)));
}

/* `directions` are the boards whose bits may be wrong. */
PF_INLINE void write_halts(pf_jps *jps, pf_point at, unsigned halts, unsigned directions) {
    for (directions &= jps->sweeps | jps->rays; directions; directions &= directions - 1) {
        const pf_board *board = &jps->boards[pf_lowest_bit(directions)];
        uint32_t position = position_of(board, at);
        uint8_t *byte = &board->halts[position / 8];
        *byte = (uint8_t)((*byte & ~(1U << position % 8)) | (halts >> board->direction & 1)
                                                                << position % 8);
    }
}

/* With `blank`, all bits are 0 so far. */
PF_INLINE void write_cells(pf_jps *jps, pf_graph graph, pf_rect area, bool blank) {
    const pf_shape *shape = &graph.terrain->shape;
    for (int32_t y = area.top; y <= area.bottom; y++)
        for (pf_point at = {area.left, y}; at.x <= area.right; at.x++) {
            uint8_t *stops = &jps->stops[pf_cell_at(shape, at)];
            jps->jump_points -= *stops != 0;
            *stops = (uint8_t)stops_of_point(jps, graph, at);
            jps->jump_points += *stops != 0;
            unsigned halts = halts_of_point(jps, graph.terrain, at);
            write_halts(jps, pf_jps_point(shape->lattice, at), halts, blank ? halts : 0xFF);
        }
}

/* Hexagons are filled as they are repaired. Only the rays that end on a jump point come alive. */
static void fill_hexagons(pf_jps *jps, const pf_terrain *terrain) {
    pf_rect bounds = pf_bounds(&terrain->shape);
    write_cells(jps, pf_graph_of(terrain), pf_rect_grown(bounds, 1), true);
    PF_EACH_POINT(at, bounds) {
        unsigned stops = jps->stops[pf_cell_at(&terrain->shape, at)] & jps->rays;
        for (; stops; stops &= stops - 1) repair_ray(jps, terrain, pf_lowest_bit(stops), at, 1);
    }
}

bool pf_jps_fill_boards(pf_jps *jps, const pf_terrain *terrain, pf_memory *memory) {
    jps->jump_points = 0;
    if (terrain->shape.lattice == PF_SQUARE) return fill_squares(jps, terrain, memory);
    fill_hexagons(jps, terrain);
    return true;
}

void pf_jps_repair_boards(pf_jps *jps, pf_graph graph, pf_rect changed) {
    const pf_terrain *terrain = graph.terrain;
    write_cells(jps, graph, changed, false);
    if (terrain->shape.lattice != PF_SQUARE) {
        PF_EACH_POINT(at, changed) {
            for (unsigned rays = jps->rays; rays; rays &= rays - 1)
                repair_ray(jps, terrain, pf_lowest_bit(rays), at, 1);
        }
        return;
    }
    int32_t width = changed.right - changed.left + 1, height = changed.bottom - changed.top + 1;
    for (int32_t x = changed.left; x <= changed.right; x++) {
        repair_ray(jps, terrain, PF_N, (pf_point){x, changed.top}, height);
        repair_ray(jps, terrain, PF_S, (pf_point){x, changed.bottom}, height);
    }
    for (int32_t y = changed.top; jps->rays >> PF_E & 1 && y <= changed.bottom; y++) {
        repair_ray(jps, terrain, PF_W, (pf_point){changed.left, y}, width);
        repair_ray(jps, terrain, PF_E, (pf_point){changed.right, y}, width);
    }
}

#ifdef PF_CHECKED
static bool is_cell_valid(const pf_jps *jps, const pf_terrain *terrain, pf_point cell) {
    if (jps->stops[pf_cell_at(&terrain->shape, cell)] !=
        stops_of_point(jps, pf_graph_of(terrain), cell))
        return false;
    unsigned halts = halts_of_point(jps, terrain, cell);
    pf_point at = pf_jps_point(terrain->shape.lattice, cell);
    for (unsigned used = jps->sweeps | jps->rays; used; used &= used - 1) {
        unsigned d = pf_lowest_bit(used);
        const pf_board *board = &jps->boards[d];
        if (read_bit((cursor){board->halts, position_of(board, at), 0}) != (halts >> d & 1))
            return false;
        for (unsigned side = 0; jps->rays >> d & 1 && side < 2; side++) {
            unsigned next_live = read_bit(live_cursor(jps, d, side, pf_moved(at, d, 1)));
            if (read_bit(live_cursor(jps, d, side, at)) != is_live(jps, terrain, at, d, next_live))
                return false;
        }
    }
    return true;
}

bool pf_jps_is_valid(const pf_jps *jps, pf_index_source source) {
    pf_rect bounds = jps->built ? pf_bounds(&source.terrain->shape) : PF_EMPTY_RECT;
    size_t jump_points = 0;
    PF_EACH_POINT(at, bounds) {
        if (!is_cell_valid(jps, source.terrain, at)) return false;
        jump_points += jps->stops[pf_cell_at(&source.terrain->shape, at)] != 0;
    }
    return !jps->built || jump_points == jps->jump_points;
}
#endif
