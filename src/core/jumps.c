#include "core/jumps.h"

#include "core/pruning.h"

enum { STRIP_WIDTH = 32 }; /* columns whose bits on all the boards fit the nearest cache */

bool pf_jumps_suit(const pf_terrain *terrain) {
    /* Where a diagonal costs as much as the way round, no one order of steps is always cheapest. */
    bool ordered =
        terrain->rules.diagonal == PF_NO_DIAGONALS || terrain->lengths[1] < 2 * terrain->lengths[0];
    return terrain->shape.lattice == PF_SQUARE && ordered &&
           terrain->census.uneven <= terrain->census.open / 2;
}

static inline uint32_t position_of(const pf_board *board, pf_point at) {
    return pf_number(board->position, pf_xy_of(at));
}

/* The eighths of a turn between a sweep and its rays. */
static int spread(const pf_jumps *jumps) { return jumps->sweeps == PF_DIAGONALS ? 1 : 2; }

static unsigned family(const pf_jumps *jumps, unsigned d) {
    if (!(jumps->sweeps >> d & 1)) return 1U << d;
    return 1U << d | 1U << pf_turn(d, spread(jumps)) | 1U << pf_turn(d, -spread(jumps));
}

/* The two bits of `live` that stand for a sweep's rays among `directions`. */
static inline unsigned ray_bits(const pf_board *board, unsigned directions) {
    return (directions >> board->rays[0]->direction & 1) |
           (directions >> board->rays[1]->direction & 1) << 1;
}

static void fill_tables(pf_jumps *jumps, pf_diagonal rule) {
    memset(jumps->stops_among, 0, sizeof jumps->stops_among);
    for (unsigned d = 0; d < PF_DIRECTIONS; d++) {
        unsigned natural = family(jumps, d);
        for (unsigned around = 0; around < 256; around++) {
            unsigned moves = pf_moves_among(rule, around);
            unsigned forced = moves & pf_forced_moves(rule, d, around);
            jumps->follow[d][around] = (uint8_t)((moves & natural) | forced);
            jumps->stops_among[around] |= (uint8_t)((unsigned)(forced != 0) << d);
        }
    }
    for (unsigned set = 0; set < 256; set++) {
        jumps->follow[PF_NO_DIRECTION][set] = (uint8_t)pf_moves_among(rule, set);
        unsigned sweeps = set & jumps->sweeps;
        unsigned d = sweeps
                         ? pf_lowest_bit(sweeps)
                         : pf_turn(pf_lowest_bit((set & jumps->rays) | 1U << PF_N), spread(jumps));
        jumps->openings[set] =
            (pf_opening){(uint8_t)d, sweeps ? 0xFF : 0, (uint8_t)ray_bits(&jumps->boards[d], set),
                         (uint8_t)(set & ~family(jumps, d))};
    }
}

/* Numbers the cells so that a step in direction d adds 1. Returns how many numbers that takes. */
static size_t lay_out(pf_board *board, const pf_shape *shape, unsigned d) {
    int32_t dx = PF_DX[d], dy = PF_DY[d], width = shape->width + 2, height = shape->height + 2;
    int32_t per_x = dy ? height : dx, per_y = dy ? dy : width;
    if (dx && dy) {
        /* Lines are spaced by the shorter side, which no diagonal is longer than. */
        int32_t across = height <= width ? height : 1 - width;
        per_x = across * dx;
        per_y = (1 - across) * dy;
    }
    int32_t first = -pf_min(per_x, 0) * width - pf_min(per_y, 0) * height;
    *board = (pf_board){pf_numbering_make(first, per_x, per_y), pf_xy_of((pf_point){dx, dy}), d,
                        .dx = dx, .dy = dy};
    return (size_t)pf_abs(per_x) * (size_t)width + (size_t)pf_abs(per_y) * (size_t)height;
}

/* Gives the boards their places after `stops` in one zeroed block. */
static bool allocate(pf_jumps *jumps, const pf_terrain *terrain, pf_memory *memory) {
    size_t bytes[PF_DIRECTIONS] = {0}, total = terrain->shape.cells;
    for (unsigned d = 0; d < PF_DIRECTIONS; d++) {
        if (!((jumps->sweeps | jumps->rays) >> d & 1)) continue;
        bytes[d] = lay_out(&jumps->boards[d], &terrain->shape, d) / 8 + 2 * sizeof(uint64_t);
        total += bytes[d] * (jumps->sweeps >> d & 1 ? 3 : 1);
    }
    pf_jumps_free(jumps, memory);
    jumps->stops = pf_allocate_zeroed(memory, total);
    if (!jumps->stops) return false;

    uint8_t *next = jumps->stops + terrain->shape.cells;
    for (unsigned d = 0; d < PF_DIRECTIONS; d++) {
        pf_board *board = &jumps->boards[d];
        board->halts = next;
        next += bytes[d];
        if (!(jumps->sweeps >> d & 1)) continue;
        board->live = next;
        next += 2 * bytes[d];
        board->rays[0] = &jumps->boards[pf_turn(d, -spread(jumps))];
        board->rays[1] = &jumps->boards[pf_turn(d, spread(jumps))];
    }
    return true;
}

static inline unsigned open_moves(const pf_terrain *terrain, pf_cell cell) {
    return terrain->prices[cell] == PF_WALL ? 0 : terrain->moves[cell];
}

/* A wall is neither a stop nor a halt: nothing ever arrives there. */
static inline unsigned stops_at(const pf_jumps *jumps, const pf_terrain *terrain, pf_cell cell) {
    unsigned stops = jumps->stops_among[terrain->around[cell]];
    stops |= terrain->flags[cell] & PF_IRREGULAR ? 0xFF : 0;
    return stops & (terrain->prices[cell] == PF_WALL ? 0 : 0xFF);
}

static inline unsigned halts_at(const pf_jumps *jumps, const pf_terrain *terrain, pf_cell cell) {
    unsigned used = terrain->prices[cell] == PF_WALL ? 0 : jumps->sweeps | jumps->rays;
    return (jumps->stops[cell] | ~(unsigned)terrain->moves[cell]) & used;
}

static inline void write_bit(uint8_t *bits, uint32_t position, unsigned value) {
    uint8_t *byte = &bits[position / 8];
    *byte = (uint8_t)((*byte & ~(1U << position % 8)) | value << position % 8);
}

/* Gives each cell the set of directions in which its ray is live: that is, it may step that way,
 * to a cell that is a stop or has a live ray itself. */
static void find_live_rays(const pf_jumps *jumps, const pf_terrain *terrain, uint8_t *live) {
    size_t pitch = terrain->shape.pitch, last = terrain->shape.cells - pitch;
    const uint8_t *restrict moves = terrain->moves, *restrict stops = jumps->stops;
    unsigned west = 0, east = 0;
    for (size_t i = pitch, j = last - 1; jumps->rays >> PF_E & 1 && i < last; i++, j--) {
        west = moves[i] & (stops[i - 1] | west) & 1U << PF_W;
        east = moves[j] & (stops[j + 1] | east) & 1U << PF_E;
        live[i] |= (uint8_t)west;
        live[j] |= (uint8_t)east;
    }
    for (size_t down = pitch, up = last - pitch; down < last; down += pitch, up -= pitch) {
        for (size_t i = down; i < down + pitch; i++)
            live[i] |= moves[i] & (stops[i - pitch] | live[i - pitch]) & 1U << PF_N;
        for (size_t i = up; i < up + pitch; i++)
            live[i] |= moves[i] & (stops[i + pitch] | live[i + pitch]) & 1U << PF_S;
    }
}

static void fill_strip(pf_jumps *jumps, const pf_terrain *terrain, const uint8_t *live,
                       pf_rect strip) {
    for (int32_t y = strip.top; y <= strip.bottom; y++) {
        pf_point start = {strip.left, y};
        pf_cell first = pf_cell_at(&terrain->shape, start);
        unsigned count = (unsigned)(strip.right - strip.left + 1), any_halts = 0, any_live = 0;
        uint8_t halts[STRIP_WIDTH], rays[STRIP_WIDTH];
        for (unsigned i = 0; i < count; i++) {
            any_halts |= halts[i] = (uint8_t)halts_at(jumps, terrain, first + i);
            any_live |= rays[i] = terrain->prices[first + i] == PF_WALL ? 0 : live[first + i];
        }
        for (unsigned d = 0; d < PF_DIRECTIONS; d++) {
            const pf_board board = jumps->boards[d];
            uint32_t position = position_of(&board, start);
            if (any_halts >> d & 1)
                for (uint32_t i = 0, at = position; i < count; i++, at += board.position.per_x)
                    board.halts[at / 8] |= (uint8_t)((halts[i] >> d & 1U) << at % 8);
            if (board.live && ray_bits(&board, any_live))
                for (uint32_t i = 0, at = position; i < count; i++, at += board.position.per_x) {
                    unsigned pair = ray_bits(&board, rays[i]);
                    board.live[at / 4] |= (uint8_t)(pair << at % 4 * 2);
                }
        }
    }
}

bool pf_jumps_build(pf_jumps *jumps, const pf_terrain *terrain, pf_memory *memory) {
    const pf_shape *shape = &terrain->shape;
    bool diagonals = terrain->rules.diagonal != PF_NO_DIAGONALS;
    jumps->sweeps = diagonals ? PF_DIAGONALS : 1U << PF_E | 1U << PF_W;
    jumps->rays = PF_STRAIGHTS & ~jumps->sweeps;
    if (!allocate(jumps, terrain, memory)) return false;
    uint8_t *live = pf_allocate_zeroed(memory, shape->cells);
    if (!live) return false;

    fill_tables(jumps, terrain->rules.diagonal);
    const pf_terrain view = *terrain; /* a copy, which the stores below cannot alias */
    uint8_t *stops = jumps->stops;
    for (pf_cell cell = 0; cell < view.shape.cells; cell++)
        stops[cell] = (uint8_t)stops_at(jumps, &view, cell);
    find_live_rays(jumps, terrain, live);
    for (int32_t x = 1; x <= shape->width; x += STRIP_WIDTH)
        fill_strip(jumps, terrain, live,
                   (pf_rect){x, 1, pf_min(x + STRIP_WIDTH - 1, shape->width), shape->height});
    pf_free(memory, live);
    return jumps->built = true;
}

/* One ray direction's bit on the board of one of the two sweeps beside it. */
typedef struct {
    uint8_t *bits;
    uint32_t position, back; /* `back` is added for the cell behind */
} live_cursor;

static live_cursor live_cursor_at(const pf_jumps *jumps, unsigned ray, unsigned side, pf_point at) {
    const pf_board *board = &jumps->boards[pf_turn(ray, side ? -spread(jumps) : spread(jumps))];
    uint32_t position = position_of(board, at);
    uint32_t behind = position_of(board, pf_moved(at, ray, -1));
    return (live_cursor){board->live, position * 2 + side, (behind - position) * 2};
}

/* Works back from `front` through `length` changed cells, and on until a cell is right already. */
static void repair_ray(pf_jumps *jumps, const pf_terrain *terrain, unsigned ray, pf_point front,
                       int32_t length) {
    pf_point ahead = pf_moved(front, ray, 1);
    live_cursor left = live_cursor_at(jumps, ray, 0, ahead);
    live_cursor right = live_cursor_at(jumps, ray, 1, ahead);
    pf_cell cell = pf_cell_at(&terrain->shape, ahead), step = terrain->shape.offsets[ray];
    unsigned live = pf_bits_from(left.bits, left.position) & 1;
    for (;; length--) {
        live |= jumps->stops[cell] >> ray;
        cell -= step;
        live &= open_moves(terrain, cell) >> ray & 1;
        left.position += left.back;
        right.position += right.back;
        if (length <= 0 && live == (left.bits[left.position / 8] >> left.position % 8 & 1U)) return;
        write_bit(left.bits, left.position, live);
        write_bit(right.bits, right.position, live);
    }
}

void pf_jumps_repair(pf_jumps *jumps, const pf_terrain *terrain, pf_rect changed) {
    if (!jumps->built || pf_rect_empty(changed)) return;
    for (int32_t y = changed.top; y <= changed.bottom; y++)
        for (int32_t x = changed.left; x <= changed.right; x++) {
            pf_point at = {x, y};
            pf_cell cell = pf_cell_at(&terrain->shape, at);
            jumps->stops[cell] = (uint8_t)stops_at(jumps, terrain, cell);
            unsigned halts = halts_at(jumps, terrain, cell);
            for (unsigned left = jumps->sweeps | jumps->rays; left; left &= left - 1) {
                unsigned d = pf_lowest_bit(left);
                const pf_board *board = &jumps->boards[d];
                write_bit(board->halts, position_of(board, at), halts >> d & 1);
            }
        }

    int32_t width = changed.right - changed.left + 1, height = changed.bottom - changed.top + 1;
    for (int32_t x = changed.left; x <= changed.right; x++) {
        repair_ray(jumps, terrain, PF_N, (pf_point){x, changed.top}, height);
        repair_ray(jumps, terrain, PF_S, (pf_point){x, changed.bottom}, height);
    }
    for (int32_t y = changed.top; jumps->rays >> PF_E & 1 && y <= changed.bottom; y++) {
        repair_ray(jumps, terrain, PF_W, (pf_point){changed.left, y}, width);
        repair_ray(jumps, terrain, PF_E, (pf_point){changed.right, y}, width);
    }
}

void pf_jumps_free(pf_jumps *jumps, pf_memory *memory) {
    pf_free(memory, jumps->stops);
    jumps->stops = NULL;
    jumps->built = false;
}
