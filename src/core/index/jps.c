#include "core/index/jps.h"

#include "core/graph/distance.h"
#include "core/index/jps_boards.h"
#include "core/index/jps_pruning.h"

bool pf_jps_suits(const pf_terrain *terrain) {
    /* Where a diagonal costs as much as the way round, no one order of steps is always cheapest. */
    bool ordered = pf_is_four_way(terrain) || !pf_diagonal_saves_nothing(terrain);
    return terrain->shape.lattice == PF_SQUARE && ordered &&
           terrain->cost_stats.uneven <= terrain->cost_stats.open / 2;
}

/* The directions in which a search goes on, whatever the walls: `d`, and the rays of a sweep. */
static unsigned natural_moves(const pf_jps *jps, unsigned d) {
    if (!(jps->sweeps >> d & 1)) return 1U << d;
    return 1U << d | 1U << pf_turn(d, pf_spread(jps)) | 1U << pf_turn(d, -pf_spread(jps));
}

/* The two bits of `live` that stand for a sweep's rays among `directions`. */
static inline unsigned ray_bits(const pf_board *board, unsigned directions) {
    return (directions >> board->rays[0]->direction & 1) |
           (directions >> board->rays[1]->direction & 1) << 1;
}

static void fill_tables(pf_jps *jps, pf_diagonal rule) {
    memset(jps->stops_among, 0, sizeof jps->stops_among);
    for (unsigned d = 0; d < PF_DIRECTIONS; d++) {
        unsigned natural = natural_moves(jps, d);
        for (unsigned around = 0; around < 256; around++) {
            unsigned moves = pf_moves_among(rule, around);
            unsigned forced = moves & pf_forced_moves(rule, d, around);
            jps->follow[d][around] = (uint8_t)((moves & natural) | forced);
            jps->stops_among[around] |= (uint8_t)((unsigned)(forced != 0) << d);
        }
    }
    for (unsigned set = 0; set < 256; set++) {
        jps->follow[PF_NO_DIRECTION][set] = (uint8_t)pf_moves_among(rule, set);
        unsigned sweeps = set & jps->sweeps;
        unsigned d = sweeps
                         ? pf_lowest_bit(sweeps)
                         : pf_turn(pf_lowest_bit((set & jps->rays) | 1U << PF_N), pf_spread(jps));
        jps->plans[set] =
            (pf_sweep_plan){(uint8_t)d, sweeps ? 0xFF : 0, (uint8_t)ray_bits(&jps->boards[d], set),
                            (uint8_t)(set & ~natural_moves(jps, d))};
    }
}

/* Numbers the cells, from 8 up, so that a step in direction d adds 1. Returns how many numbers that
 * spans. */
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
static bool allocate(pf_jps *jps, const pf_terrain *terrain, pf_memory *memory) {
    size_t bytes[PF_DIRECTIONS] = {0}, total = terrain->shape.cells;
    for (unsigned d = 0; d < PF_DIRECTIONS; d++) {
        if (!((jps->sweeps | jps->rays) >> d & 1)) continue;
        bytes[d] = lay_out(&jps->boards[d], &terrain->shape, d) / 8 + 3 * sizeof(uint64_t);
        total += bytes[d] * (jps->sweeps >> d & 1 ? 3 : 1);
    }
    pf_jps_free(jps, memory);
    jps->stops = pf_allocate_zeroed(memory, total);
    if (!jps->stops) return false;

    uint8_t *next = jps->stops + terrain->shape.cells;
    for (unsigned d = 0; d < PF_DIRECTIONS; d++) {
        pf_board *board = &jps->boards[d];
        board->halts = next;
        next += bytes[d];
        if (!(jps->sweeps >> d & 1)) continue;
        board->live = next;
        next += 2 * bytes[d];
        board->rays[0] = &jps->boards[pf_turn(d, -pf_spread(jps))];
        board->rays[1] = &jps->boards[pf_turn(d, pf_spread(jps))];
    }
    return true;
}

bool pf_jps_update(pf_jps *jps, pf_index_source source) {
    if (jps->built) return true;
    const pf_terrain *terrain = source.terrain;
    pf_memory *memory = source.memory;
    PF_ASSERT(pf_jps_suits(terrain));
    jps->sweeps = pf_is_four_way(terrain) ? 1U << PF_E | 1U << PF_W : PF_DIAGONALS;
    jps->rays = PF_STRAIGHTS & ~jps->sweeps;
    if (!allocate(jps, terrain, memory)) return false;
    fill_tables(jps, pf_diagonal_mode(terrain));
    return jps->built = pf_jps_fill_boards(jps, terrain, memory);
}

void pf_jps_repair(pf_jps *jps, pf_graph graph, pf_rect changed) {
    if (jps->built && !pf_rect_empty(changed)) pf_jps_repair_boards(jps, graph, changed);
}

void pf_jps_free(pf_jps *jps, pf_memory *memory) {
    pf_free(memory, jps->stops);
    jps->stops = NULL;
    jps->built = false;
}
