// The fuzzer's bytes, read as a game: a map, two kinds of unit, and a list of edits and questions.
#ifndef FUZZ_GAME_H
#define FUZZ_GAME_H

#include <stdio.h>
#include <stdlib.h>

#include "core/grid/edit.h"
#include "core/query/field.h"
#include "core/query/sliced.h"

#define CHECK(condition)                                                                           \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

enum { MAX_WIDTH = 72, MAX_HEIGHT = 24, MAX_CELLS = 4096 };
enum { VIEWS = 2, TILES = 6, ALWAYS_WALL = 1, MAX_LISTED = 3, MANY_GOALS = 40 };

typedef struct {
    const uint8_t *bytes, *end;
    pf_grid *views[VIEWS]; // the grid and a profile
    pf_shape shape;
    pf_path_buffer path;

    // These live on while the map is edited.
    pf_field *field;
    pf_sliced *search;
    pf_grid *searched;

    size_t held;   // bytes allocated
    unsigned fuse; // the allocation that brings this to 0 fails
    bool starved;  // one has failed during this action
} game;

// A number below `limit`, which is at most 256; 0 once the bytes have run out.
static inline unsigned draw(game *g, unsigned limit) {
    return g->bytes < g->end ? *g->bytes++ % limit : 0;
}

static inline pf_grid *draw_view(game *g) { return g->views[draw(g, VIEWS)]; }

static inline pf_point draw_cell(game *g) {
    int32_t x = 1 + (int32_t)draw(g, (unsigned)g->shape.width);
    return (pf_point){x, 1 + (int32_t)draw(g, (unsigned)g->shape.height)};
}

// True if the call ran out of memory, which it may only do when an allocation failed.
static inline bool gave_up(const game *g, bool out_of_memory) {
    CHECK(!out_of_memory || g->starved);
    return out_of_memory;
}

void edit_at_random(game *g);

// questions.c
void ask_path(game *g);
void ask_nearby(game *g);
void ask_view(game *g);
void ask_reachable(game *g);
void ask_would_block(game *g);
void ask_range(game *g);
void start_field(game *g);
void move_field_goal(game *g);
void ask_field(game *g);
void start_search(game *g);
void step_search(game *g);
void solve_in_slices(game *g);

#endif
