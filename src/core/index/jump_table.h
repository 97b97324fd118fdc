/* The rays that JPS casts from each jump point, worked out in advance (JPS+). A *state* is a jump
 * point with a direction of arrival, and a *jump* is a sweep and a ray from one state to the next.
 *
 * The table lists just what the boards would give, in the same order, so it changes a search's
 * speed and nothing else. Any edit voids it. `prepare` fills it, and so do searches, a little each,
 * once the map has been left alone for a while. Only even ground of squares gets one, and not if it
 * has too many corners. */
#ifndef PF_JUMP_TABLE_H
#define PF_JUMP_TABLE_H

#include "core/index/jps_sweep.h"

/* The jumps of a state. With `first` 0 they are not listed, and must be read from the boards. */
typedef struct {
    unsigned count : 8, first : 24;
    uint8_t reach[4]; /* how far it sweeps, by pf_quadrant */
} pf_jump_list;

typedef struct {
    pf_xy xy;                    /* of its end */
    unsigned ray : 4, sweep : 4; /* directions */
    unsigned sweep_steps : 8, ray_steps : 16;
    pf_jump_list onward; /* a copy, which spares a search the look-up */
} pf_jump;

typedef struct {
    enum {
        PF_TABLE_WAITING,
        PF_TABLE_COUNTING,
        PF_TABLE_LISTING,
        PF_TABLE_READY,
        PF_TABLE_REFUSED
    } stage;
    size_t progress; /* work offered while waiting; later, the next group of eight cells */
    size_t jump_count;
    uint32_t *ranks; /* for each group, the number of its first state */
    PF_ARRAY(pf_jump_list) states;
    PF_ARRAY(pf_jump) jumps;
} pf_jump_table;

static inline void pf_jump_table_void(pf_jump_table *table) {
    table->stage = PF_TABLE_WAITING;
    table->progress = 0;
}

/* With the boards built, works on about `work` states. If it `is_delayed`, the first work after an
 * edit is only counted, in case more edits follow. Running out of memory only leaves the searches
 * without a table. */
void pf_jump_table_build(pf_jump_table *table, const pf_jps *jps, pf_index_source source,
                         size_t work, bool is_delayed);

void pf_jump_table_free(pf_jump_table *table, pf_memory *memory);

PF_INLINE unsigned pf_quadrant(int32_t dx, int32_t dy) { return (dx < 0) + 2U * (dy < 0); }

/* A bit for each state of a group of eight cells. No jump arrives out of a wall. */
PF_INLINE uint64_t pf_states_among(const pf_jps *jps, const pf_terrain *terrain, size_t group) {
    const uint64_t low = 0x0F0F0F0F0F0F0F0FU;
    uint64_t moves = pf_load_little_endian(&terrain->moves[8 * group]);
    return pf_load_little_endian(&jps->stops[8 * group]) &
           ((moves & low) << 4 | (moves >> 4 & low));
}

PF_INLINE pf_jump_list pf_look_up_jumps(const pf_jump_table *table, const pf_jps *jps,
                                        const pf_terrain *terrain, pf_cell cell, unsigned arrival) {
    uint64_t states = pf_states_among(jps, terrain, cell / 8);
    uint64_t bit = (uint64_t)(arrival < PF_DIRECTIONS) << (cell % 8 * 8 + arrival % PF_DIRECTIONS);
    if (!(states & bit)) return (pf_jump_list){0};
    return table->states.items[table->ranks[cell / 8] + pf_count_bits(states & (bit - 1))];
}

/* A node that was reached by a listed jump has that jump in place of its parent's cell, numbered on
 * from the last cell. NULL for any other node. */
PF_INLINE const pf_jump *pf_jump_to(const pf_jump_table *table, size_t cells, pf_parent parent) {
    pf_cell number = pf_parent_cell(parent);
    return number < cells ? NULL : &table->jumps.items[number - cells];
}

#endif
