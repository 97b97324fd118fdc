#include "core/index/jps.h"

#include "core/index/jps_boards.h"
#include "core/index/jps_pruning.h"

enum {
    HEX_SWEEPS = 1 << PF_E | 1 << PF_SW | 1 << PF_N,
    HEX_RAYS = 1 << PF_S | 1 << PF_W | 1 << PF_NE
};

/* A board of hexagons is a parallelogram round the map, which for a narrow map is mostly empty. */
static bool is_too_slanted(const pf_shape *shape) {
    if (shape->lattice == PF_SQUARE) return false;
    return pf_hex_rows(shape->lattice) ? shape->height > 6 * shape->width
                                       : shape->width > 6 * shape->height;
}

bool pf_jps_suits(const pf_terrain *terrain) {
    return terrain->cost_stats.uneven <= terrain->cost_stats.open / 4 &&
           !is_too_slanted(&terrain->shape);
}

static void choose_directions(pf_jps *jps, const pf_terrain *terrain) {
    bool hex = terrain->shape.lattice != PF_SQUARE, straight = pf_diagonal_saves_nothing(terrain);
    jps->sweeps = hex ? HEX_SWEEPS : straight ? 1U << PF_E | 1U << PF_W : PF_DIAGONALS;
    jps->rays = hex ? HEX_RAYS : PF_STRAIGHTS & ~jps->sweeps;
    jps->prunes_steps = !hex && straight == pf_is_four_way(terrain);
    for (unsigned d = 0; d < PF_DIRECTIONS; d++)
        for (unsigned side = 0; side < 2; side++) {
            unsigned next = pf_turn(d, side ? 1 : -1);
            bool is_used = (jps->sweeps | jps->rays) >> next & 1;
            jps->beside[d][side] = (uint8_t)(is_used ? next : pf_turn(next, side ? 1 : -1));
        }
}

static void fill_axial_sets(pf_jps *jps, pf_lattice lattice) {
    memset(jps->axial, 0, sizeof jps->axial);
    for (int32_t line = 0; line < 2; line++) {
        pf_point at = {line, line};
        for (unsigned left = pf_neighbour_directions(lattice, at); left; left &= left - 1) {
            unsigned d = pf_lowest_bit(left);
            pf_point offset = pf_axial_offset(lattice, at, pf_moved(at, d, 1));
            for (unsigned set = 0; set < 256; set++)
                jps->axial[line][set] |=
                    (uint8_t)((set >> d & 1) << pf_direction(offset.x, offset.y));
        }
    }
}

/* The directions in which a search goes on, whatever the walls: `d`, and the rays of a sweep. After
 * a diagonal step that has no board, it goes on in all. */
static unsigned natural_moves(const pf_jps *jps, unsigned d) {
    if (jps->rays >> d & 1) return 1U << d;
    if (jps->sweeps >> d & 1) return 1U << d | 1U << jps->beside[d][0] | 1U << jps->beside[d][1];
    return jps->sweeps | jps->rays;
}

/* On hexagons only a ray has forced moves: a sweep beside it, if the cell behind that is a wall. */
static unsigned forced_on_hexagons(const pf_jps *jps, unsigned d, unsigned around) {
    unsigned forced = 0;
    for (unsigned side = 0; jps->rays >> d & 1 && side < 2; side++) {
        unsigned sweep = jps->beside[d][side];
        forced |= around >> jps->beside[sweep][side] & 1 ? 0 : 1U << sweep;
    }
    return forced;
}

/* The two bits of `live` that stand for a sweep's rays among `directions`. */
static inline unsigned ray_bits(const pf_board *board, unsigned directions) {
    return (directions >> board->rays[0]->direction & 1) |
           (directions >> board->rays[1]->direction & 1) << 1;
}

static void fill_tables(pf_jps *jps, const pf_terrain *terrain) {
    bool hex = terrain->shape.lattice != PF_SQUARE;
    pf_diagonal rule =
        pf_diagonal_saves_nothing(terrain) ? PF_NO_DIAGONALS : pf_diagonal_mode(terrain);
    unsigned used = jps->sweeps | jps->rays;
    if (hex) fill_axial_sets(jps, terrain->shape.lattice);
    for (unsigned set = 0; set < 256; set++) {
        unsigned moves = hex ? set & used : pf_moves_among(rule, set), stops = 0;
        for (unsigned d = 0; d < PF_DIRECTIONS; d++) {
            unsigned forced =
                moves & (hex ? forced_on_hexagons(jps, d, set) : pf_forced_moves(rule, d, set));
            jps->follow[d][set] = (uint8_t)((moves & natural_moves(jps, d)) | forced);
            bool can_arrive = set >> pf_opposite(d) & 1;
            stops |= (unsigned)(forced && can_arrive) << d;
        }
        jps->follow[PF_NO_DIRECTION][set] = (uint8_t)moves;
        jps->stops_among[set] = (uint8_t)stops;

        unsigned sweeps = set & jps->sweeps, rays = set & jps->rays ? set & jps->rays : jps->rays;
        unsigned d = sweeps ? pf_lowest_bit(sweeps) : jps->beside[pf_lowest_bit(rays)][1];
        jps->plans[set] =
            (pf_sweep_plan){(uint8_t)d, sweeps ? 0xFF : 0, (uint8_t)ray_bits(&jps->boards[d], set),
                            (uint8_t)(set & ~natural_moves(jps, d))};
    }
}

/* The least and the greatest of a * x + b * y, in the boards' coordinates, over a map of hexagons
 * and its ring of walls. The stagger of the lines adds up to 1 to what the corners give. */
static void measure_hexagons(const pf_shape *shape, int32_t a, int32_t b, int32_t range[2]) {
    range[0] = INT32_MAX, range[1] = INT32_MIN;
    for (int32_t corner = 0; corner < 4; corner++) {
        pf_point at = {corner % 2 * (shape->width + 1), corner / 2 * (shape->height + 1)};
        at = pf_jps_point(shape->lattice, at);
        range[0] = pf_min(range[0], a * at.x + b * at.y - 1);
        range[1] = pf_max(range[1], a * at.x + b * at.y + 1);
    }
}

/* As lay_out. A cell's number is its place along its line, after all the lines before. */
static size_t lay_out_hexagons(pf_board *board, const pf_shape *shape, unsigned d) {
    int32_t dx = PF_DX[d], dy = PF_DY[d], places[2], lines[2];
    bool by_y = pf_hex_rows(shape->lattice) ? dy : !dx;
    pf_point along = {by_y ? 0 : dx, by_y ? dy : 0};
    measure_hexagons(shape, along.x, along.y, places);
    measure_hexagons(shape, dy, -dx, lines);
    int32_t length = places[1] - places[0] + 1;
    pf_numbering position =
        pf_numbering_make(8 - places[0], along.x + dy * length, along.y - dx * length);
    position.first -= (uint32_t)lines[0] * (uint32_t)length;
    *board = (pf_board){position, pf_xy_of((pf_point){dx, dy}), d, .dx = dx, .dy = dy};
    return (size_t)length * (size_t)(lines[1] - lines[0] + 1);
}

/* Numbers the cells, from 8 up, so that a step in direction d adds 1. Returns how many numbers that
 * spans. */
static size_t lay_out(pf_board *board, const pf_shape *shape, unsigned d) {
    if (shape->lattice != PF_SQUARE) return lay_out_hexagons(board, shape, d);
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
    size_t stops = terrain->shape.cells + PF_ROW_OVERRUN, bytes[PF_DIRECTIONS] = {0}, total = stops;
    for (unsigned d = 0; d < PF_DIRECTIONS; d++) {
        if (!((jps->sweeps | jps->rays) >> d & 1)) continue;
        bytes[d] = lay_out(&jps->boards[d], &terrain->shape, d) / 8 + 3 * sizeof(uint64_t);
        total += bytes[d] * (jps->sweeps >> d & 1 ? 3 : 1);
    }
    pf_jps_free(jps, memory);
    jps->stops = pf_allocate_zeroed(memory, total);
    if (!jps->stops) return false;

    uint8_t *next = jps->stops + stops;
    for (unsigned d = 0; d < PF_DIRECTIONS; d++) {
        pf_board *board = &jps->boards[d];
        board->halts = next;
        next += bytes[d];
        if (!(jps->sweeps >> d & 1)) continue;
        board->live = next;
        next += 2 * bytes[d];
        board->rays[0] = &jps->boards[jps->beside[d][0]];
        board->rays[1] = &jps->boards[jps->beside[d][1]];
    }
    return true;
}

bool pf_jps_update(pf_jps *jps, pf_index_source source) {
    if (jps->built) return true;
    const pf_terrain *terrain = source.terrain;
    pf_memory *memory = source.memory;
    PF_ASSERT(pf_jps_suits(terrain));
    choose_directions(jps, terrain);
    if (!allocate(jps, terrain, memory)) return false;
    fill_tables(jps, terrain);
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
