#include "core/index/jump_table.h"

enum {
    CELLS_PER_DELAY = 16, /* after an edit, searches skip a unit of work for so many cells */
    GROUPS_PER_WORK = 8,
    MOST_BYTES_PER_CELL = 6,
    BYTES_ALWAYS_ALLOWED = 1 << 17,
    MOST_JUMPS = (1 << 24) - 1,
    MOST_LISTED = 255, /* of one state */
};

typedef struct {
    pf_jump_table *table;
    const pf_jps *jps;
    const pf_terrain *terrain;
} builder;

static size_t group_count(const pf_terrain *terrain) { return (terrain->shape.cells + 7) / 8; }

void pf_jump_table_free(pf_jump_table *table, pf_memory *memory) {
    pf_free(memory, table->ranks);
    table->ranks = NULL;
    PF_CLEAR(memory, table->states);
    PF_CLEAR(memory, table->jumps);
}

/* `sweep` counts its own steps in the low half of a cost, and those of its rays in the high. */
static pf_jump *list_rays(builder with, const pf_sweep *sweep, pf_jump *jump) {
    for (uint64_t live = sweep->live; live; live &= live - 1) {
        pf_node end = pf_cast_ray(sweep, pf_lowest_bit(live));
        pf_cell cell = pf_cell_at(&with.terrain->shape, pf_xy_point(end.xy));
        unsigned ray = pf_parent_direction(end.parent);
        *jump++ = (pf_jump){end.xy,
                            ray & 7,
                            sweep->board->direction & 7,
                            (uint8_t)end.cost,
                            (uint16_t)(end.cost >> 32),
                            pf_look_up_jumps(with.table, with.jps, with.terrain, cell, ray)};
    }
    return jump;
}

/* Counts the jumps of a state, and writes them unless `jumps` is NULL. A state whose sweeps end in
 * nodes is left to the boards. */
static pf_jump_list follow_state(builder with, pf_cell cell, unsigned arrival, pf_jump *jumps) {
    const pf_terrain *terrain = with.terrain;
    pf_jump_list list = {.first = with.table->jump_count & MOST_JUMPS};
    pf_node from = {.xy = pf_xy_of(pf_point_of(&terrain->shape, cell))};
    unsigned directions = with.jps->follow[arrival][terrain->around[cell]], count = 0;
    do {
        pf_sweep_plan plan = with.jps->plans[directions];
        pf_sweep sweep = {from, &with.jps->boards[plan.sweep], 0, 1, (pf_cost)1 << 32};
        pf_sweep_stretch stretch = {0};
        do {
            pf_read_stretch(&stretch, &sweep, plan, with.jps, &terrain->shape, PF_SQUARE, true);
            if (stretch.ends_in_node) return (pf_jump_list){0};
            count += pf_count_bits(sweep.live);
            if (jumps) jumps = list_rays(with, &sweep, jumps);
        } while (pf_sweep_on(&sweep, &plan, &stretch));
        int32_t dx = sweep.board->dx, dy = sweep.board->dy;
        list.reach[pf_quadrant(dx, dy)] |= (uint8_t)stretch.last.cost;
        if (!dy) list.reach[pf_quadrant(dx, -1)] |= (uint8_t)stretch.last.cost;
        directions = plan.rest;
    } while (directions);
    list.count = (uint8_t)count;
    return count <= MOST_LISTED ? list : (pf_jump_list){0};
}

static bool fits(const pf_jump_table *table, const pf_terrain *terrain) {
    size_t bytes = group_count(terrain) * sizeof *table->ranks +
                   table->states.capacity * sizeof(pf_jump_list) +
                   table->jump_count * sizeof(pf_jump);
    return table->jump_count < MOST_JUMPS &&
           bytes <= BYTES_ALWAYS_ALLOWED + MOST_BYTES_PER_CELL * terrain->shape.cells;
}

static bool count_group(builder with, pf_memory *memory, size_t group, uint64_t states) {
    pf_jump_table *table = with.table;
    table->ranks[group] = (uint32_t)table->states.count;
    for (; states; states &= states - 1) {
        unsigned bit = pf_lowest_bit(states);
        pf_jump_list list = follow_state(with, (pf_cell)(8 * group + bit / 8), bit % 8, NULL);
        table->jump_count += list.count;
        if (!PF_PUSH(memory, table->states, list) || !fits(table, with.terrain)) return false;
    }
    return true;
}

static void list_group(builder with, size_t group, uint64_t states) {
    pf_jump_table *table = with.table;
    for (size_t rank = table->ranks[group]; states; states &= states - 1, rank++) {
        unsigned bit = pf_lowest_bit(states);
        pf_jump_list list = table->states.items[rank];
        if (list.count)
            follow_state(with, (pf_cell)(8 * group + bit / 8), bit % 8,
                         &table->jumps.items[list.first]);
    }
}

static bool enter_next_stage(pf_jump_table *table, pf_index_source source) {
    table->progress = 0;
    if (table->stage++ == PF_TABLE_WAITING) {
        pf_jump_table_free(table, source.memory);
        table->jump_count = 1; /* no list starts at 0 */
        table->ranks = pf_allocate(source.memory, group_count(source.terrain) * sizeof(uint32_t));
        return table->ranks != NULL;
    }
    return PF_RESERVE(source.memory, table->jumps, table->jump_count);
}

/* One group of a pass, or the change to the next stage. False if there is no room for the table. */
static bool build_next_group(builder with, pf_index_source source, size_t *spent) {
    pf_jump_table *table = with.table;
    if (table->stage == PF_TABLE_WAITING || table->progress == group_count(with.terrain))
        return pf_is_even(with.terrain) && with.terrain->shape.lattice == PF_SQUARE &&
               enter_next_stage(table, source);
    size_t group = table->progress++;
    uint64_t states = pf_states_among(with.jps, with.terrain, group);
    *spent += group % GROUPS_PER_WORK == 0;
    if (states) *spent += pf_count_bits(states);
    if (table->stage == PF_TABLE_COUNTING) return count_group(with, source.memory, group, states);
    list_group(with, group, states);
    return true;
}

void pf_jump_table_build(pf_jump_table *table, const pf_jps *jps, pf_index_source source,
                         size_t work, bool is_delayed) {
    PF_ASSERT(jps->built);
    if (is_delayed && table->stage == PF_TABLE_WAITING &&
        (table->progress += work) < source.terrain->shape.cells / CELLS_PER_DELAY)
        return;
    for (size_t spent = 0; table->stage < PF_TABLE_READY && spent < work;)
        if (!build_next_group((builder){table, jps, source.terrain}, source, &spent)) {
            pf_jump_table_free(table, source.memory);
            table->stage = PF_TABLE_REFUSED;
        }
}
