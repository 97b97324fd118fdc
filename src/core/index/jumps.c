#include "core/index/jumps.h"

#include "core/index/boards.h"
#include "core/index/pruning.h"

bool pf_jumps_suit(const pf_terrain *terrain) {
    /* Where a diagonal costs as much as the way round, no one order of steps is always cheapest. */
    bool ordered =
        terrain->rules.diagonal == PF_NO_DIAGONALS || terrain->lengths[1] < 2 * terrain->lengths[0];
    return terrain->shape.lattice == PF_SQUARE && ordered &&
           terrain->census.uneven <= terrain->census.open / 2;
}

static unsigned family(const pf_jumps *jumps, unsigned d) {
    if (!(jumps->sweeps >> d & 1)) return 1U << d;
    return 1U << d | 1U << pf_turn(d, pf_spread(jumps)) | 1U << pf_turn(d, -pf_spread(jumps));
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
        unsigned d =
            sweeps ? pf_lowest_bit(sweeps)
                   : pf_turn(pf_lowest_bit((set & jumps->rays) | 1U << PF_N), pf_spread(jumps));
        jumps->openings[set] =
            (pf_opening){(uint8_t)d, sweeps ? 0xFF : 0, (uint8_t)ray_bits(&jumps->boards[d], set),
                         (uint8_t)(set & ~family(jumps, d))};
    }
}

/* Numbers the cells so that a step in direction d adds 1. Returns how many numbers that takes, but
 * for 8 spare ones at the start. */
static size_t lay_out(pf_board *board, const pf_shape *shape, unsigned d) {
    int32_t dx = PF_DX[d], dy = PF_DY[d], width = shape->width + 2, height = shape->height + 2;
    int32_t per_x = dy ? height : dx, per_y = dy ? dy : width;
    if (dx && dy) {
        /* Lines are spaced by the shorter side, which no diagonal is longer than. */
        int32_t across = height <= width ? height : 1 - width;
        per_x = across * dx;
        per_y = (1 - across) * dy;
    }
    int32_t first = 8 - pf_min(per_x, 0) * width - pf_min(per_y, 0) * height;
    *board = (pf_board){pf_numbering_make(first, per_x, per_y), pf_xy_of((pf_point){dx, dy}), d,
                        .dx = dx, .dy = dy};
    return (size_t)pf_abs(per_x) * (size_t)width + (size_t)pf_abs(per_y) * (size_t)height;
}

/* Gives the boards their places after `stops` in one zeroed block. */
static bool allocate(pf_jumps *jumps, const pf_terrain *terrain, pf_memory *memory) {
    size_t bytes[PF_DIRECTIONS] = {0}, total = terrain->shape.cells;
    for (unsigned d = 0; d < PF_DIRECTIONS; d++) {
        if (!((jumps->sweeps | jumps->rays) >> d & 1)) continue;
        bytes[d] = lay_out(&jumps->boards[d], &terrain->shape, d) / 8 + 3 * sizeof(uint64_t);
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
        board->rays[0] = &jumps->boards[pf_turn(d, -pf_spread(jumps))];
        board->rays[1] = &jumps->boards[pf_turn(d, pf_spread(jumps))];
    }
    return true;
}

bool pf_jumps_build(pf_jumps *jumps, const pf_terrain *terrain, pf_memory *memory) {
    bool diagonals = terrain->rules.diagonal != PF_NO_DIAGONALS;
    jumps->sweeps = diagonals ? PF_DIAGONALS : 1U << PF_E | 1U << PF_W;
    jumps->rays = PF_STRAIGHTS & ~jumps->sweeps;
    if (!allocate(jumps, terrain, memory)) return false;
    fill_tables(jumps, terrain->rules.diagonal);
    return jumps->built = pf_boards_fill(jumps, terrain, memory);
}

void pf_jumps_repair(pf_jumps *jumps, const pf_terrain *terrain, pf_rect changed) {
    if (jumps->built && !pf_rect_empty(changed)) pf_boards_repair(jumps, terrain, changed);
}

void pf_jumps_free(pf_jumps *jumps, pf_memory *memory) {
    pf_free(memory, jumps->stops);
    jumps->stops = NULL;
    jumps->built = false;
}
