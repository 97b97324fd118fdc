/* A wave spreads from each loose end under a label of its own, all in step. Waves that meet become
 * one; a wave that dies out has covered a part that came away. The last wave left is the rest of
 * the piece, and need go no further. A wave's `group` counts its cells that are still to spread. */
#include "core/index/split.h"

enum { LARGEST_KEPT_FRONTIER = 4096 };

typedef struct {
    pf_regions *regions;
    pf_memory *memory;
    uint32_t piece;      /* the one that may have split */
    uint32_t first_wave; /* labels from here on are waves */
    size_t spreading;
} waves;

static bool claim(waves *state, pf_cell cell, uint32_t wave) {
    state->regions->labels[cell] = wave;
    state->regions->pieces.items[wave].group++;
    return PF_PUSH(state->memory, state->regions->frontier, cell);
}

/* Starts the waves of one piece, and leaves the loose ends of the others. */
static bool start_waves(waves *state) {
    pf_regions *regions = state->regions;
    size_t kept = 0;
    for (size_t i = 0; i < regions->loose_ends.count; i++) {
        pf_cell cell = regions->loose_ends.items[i];
        uint32_t piece = pf_piece_of(regions, regions->labels[cell]);
        if (!piece || piece >= state->first_wave) continue;
        if (!state->piece) state->piece = piece;
        if (piece != state->piece) {
            regions->loose_ends.items[kept++] = cell;
            continue;
        }
        uint32_t wave = pf_new_piece(regions, state->memory);
        if (!wave || !claim(state, cell, wave)) return false;
        state->spreading++;
    }
    regions->loose_ends.count = kept;
    return true;
}

static bool spread(waves *state, const pf_shape *shape, pf_cell cell) {
    pf_regions *regions = state->regions;
    pf_piece *pieces = regions->pieces.items;
    uint32_t wave = pf_piece_of(regions, regions->labels[cell]);
    for (unsigned joins = regions->joins[cell]; joins; joins &= joins - 1) {
        pf_cell next = cell + shape->offsets[pf_lowest_bit(joins)];
        uint32_t other = pf_piece_of(regions, regions->labels[next]);
        if (other == state->piece) {
            if (!claim(state, next, wave)) return false;
        } else if (other >= state->first_wave && other != wave) {
            pieces[other].parent = wave;
            pieces[wave].group += pieces[other].group;
            pieces[other].group = 0;
            state->spreading--;
        }
    }
    state->spreading -= --pieces[wave].group == 0;
    return true;
}

/* The last wave's cells go back to the old piece. The labels of waves that died out stay. */
static void settle(const waves *state) {
    pf_regions *regions = state->regions;
    uint32_t highest_kept = state->first_wave - 1;
    for (size_t i = 0; i < regions->frontier.count; i++) {
        uint32_t *label = &regions->labels[regions->frontier.items[i]];
        uint32_t wave = pf_piece_of(regions, *label);
        *label = regions->pieces.items[wave].group ? state->piece : wave;
        if (*label > highest_kept) highest_kept = *label;
    }
    regions->pieces.count = (size_t)highest_kept + 1;
    for (uint32_t wave = state->first_wave; wave <= highest_kept; wave++)
        regions->pieces.items[wave] = (pf_piece){.parent = wave};
}

bool pf_split_pieces(pf_regions *regions, const pf_shape *shape, pf_memory *memory) {
    while (regions->loose_ends.count) {
        waves state = {regions, memory, .first_wave = (uint32_t)regions->pieces.count};
        regions->frontier.count = 0;
        if (!start_waves(&state)) return false;
        for (size_t next = 0; state.spreading > 1; next++)
            if (!spread(&state, shape, regions->frontier.items[next])) return false;
        settle(&state);
    }
    if (regions->frontier.capacity > LARGEST_KEPT_FRONTIER) {
        pf_free(memory, regions->frontier.items);
        regions->frontier.items = NULL;
        regions->frontier.capacity = 0;
    }
    return true;
}
