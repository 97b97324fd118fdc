#include "core/index/jps_boards.h"

/* The rules that the boards keep, each for a set of directions at once. No jump ends on a wall or
 * starts from one, so here a wall has no moves and is no jump point. */
static inline uint8_t if_open(const pf_terrain *terrain, size_t cell, unsigned directions) {
    return (uint8_t)(directions & (terrain->prices[cell] == PF_WALL ? 0 : 0xFF));
}
static inline uint8_t moves_at(const pf_terrain *terrain, size_t cell) {
    return if_open(terrain, cell, terrain->moves[cell]);
}
PF_INLINE uint8_t stops_at(const pf_jps *jps, pf_graph graph, size_t cell) {
    unsigned irregular = pf_is_irregular(graph, cell) ? 0xFF : 0;
    return if_open(graph.terrain, cell, jps->stops_among[graph.terrain->around[cell]] | irregular);
}
static inline uint8_t halts_of(unsigned stops, unsigned moves) { return (uint8_t)(stops | ~moves); }
static inline uint8_t live_of(unsigned moves, unsigned next_stops, unsigned next_live) {
    return (uint8_t)(moves & (next_stops | next_live));
}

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
    for (size_t x = 0; x < length; x++) stops[x] = stops_at(jps, pf_graph_of(&view), row + x);
    for (size_t x = 0; x < length; x++) {
        moves[x] = moves_at(&view, row + x);
        halts[x] = halts_of(stops[x], moves[x]);
    }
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

bool pf_jps_fill_boards(pf_jps *jps, const pf_terrain *terrain, pf_memory *memory) {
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
    const pf_board *board = &jps->boards[pf_turn(ray, side ? -pf_spread(jps) : pf_spread(jps))];
    uint32_t position = position_of(board, at), ahead = position_of(board, pf_moved(at, ray, 1));
    return (cursor){board->live, position * 2 + side, (position - ahead) * 2};
}

/* Repairs the live bits of one line of cells, backward from `front`: through the `length` cells
 * that changed, and on until a bit is found to be right already. */
static void repair_ray(pf_jps *jps, const pf_terrain *terrain, unsigned ray, pf_point front,
                       int32_t length) {
    cursor left = live_cursor(jps, ray, 0, front), right = live_cursor(jps, ray, 1, front);
    cursor halt = {jps->boards[ray].halts, position_of(&jps->boards[ray], front), UINT32_MAX};
    pf_cell cell = pf_cell_at(&terrain->shape, front), step = terrain->shape.offsets[ray];
    unsigned live = read_bit((cursor){left.bits, left.position - left.back, 0});
    for (bool inherits = false;; length--) {
        /* Between halts a cell is as live as the next, and its bytes need not be read. */
        bool halts = length > 0 || read_bit(halt);
        if (halts || !inherits) {
            unsigned moves = moves_at(terrain, cell);
            live = live_of(moves >> ray, (unsigned)jps->stops[cell + step] >> ray, live) & 1;
        }
        inherits = !halts;
        if (live != read_bit(left))
            flip_bit(left), flip_bit(right);
        else if (length <= 0)
            return;
        cell -= step;
        left.position += left.back, right.position += right.back, halt.position += halt.back;
    }
}

static void repair_cell(pf_jps *jps, pf_graph graph, pf_point at) {
    const pf_terrain *terrain = graph.terrain;
    pf_cell cell = pf_cell_at(&terrain->shape, at);
    jps->stops[cell] = stops_at(jps, graph, cell);
    unsigned halts = halts_of(jps->stops[cell], moves_at(terrain, cell));
    for (unsigned used = jps->sweeps | jps->rays; used; used &= used - 1) {
        const pf_board *board = &jps->boards[pf_lowest_bit(used)];
        uint32_t position = position_of(board, at);
        uint8_t *byte = &board->halts[position / 8];
        *byte = (uint8_t)((*byte & ~(1U << position % 8)) | (halts >> board->direction & 1)
                                                                << position % 8);
    }
}

void pf_jps_repair_boards(pf_jps *jps, pf_graph graph, pf_rect changed) {
    const pf_terrain *terrain = graph.terrain;
    for (int32_t y = changed.top; y <= changed.bottom; y++)
        for (int32_t x = changed.left; x <= changed.right; x++)
            repair_cell(jps, graph, (pf_point){x, y});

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
static bool is_cell_valid(const pf_jps *jps, const pf_terrain *terrain, pf_point at) {
    pf_cell cell = pf_cell_at(&terrain->shape, at);
    unsigned moves = moves_at(terrain, cell), halts = halts_of(jps->stops[cell], moves);
    if (jps->stops[cell] != stops_at(jps, pf_graph_of(terrain), cell)) return false;
    for (unsigned used = jps->sweeps | jps->rays; used; used &= used - 1) {
        unsigned d = pf_lowest_bit(used);
        const pf_board *board = &jps->boards[d];
        if (read_bit((cursor){board->halts, position_of(board, at), 0}) != (halts >> d & 1))
            return false;
        for (unsigned side = 0; jps->rays >> d & 1 && side < 2; side++) {
            unsigned next_live = read_bit(live_cursor(jps, d, side, pf_moved(at, d, 1)));
            unsigned next_stops = jps->stops[cell + terrain->shape.offsets[d]];
            if (read_bit(live_cursor(jps, d, side, at)) !=
                (live_of(moves >> d, next_stops >> d, next_live) & 1U))
                return false;
        }
    }
    return true;
}

bool pf_jps_is_valid(const pf_jps *jps, pf_index_source source) {
    pf_rect bounds = jps->built ? pf_bounds(&source.terrain->shape) : PF_EMPTY_RECT;
    PF_EACH_POINT(at, bounds) {
        if (!is_cell_valid(jps, source.terrain, at)) return false;
    }
    return true;
}
#endif
