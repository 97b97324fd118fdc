// The entry point: builds the map, then edits it and asks questions until the bytes run out.
#include "game.h"

static void *resize(void *context, void *block, size_t old_size, size_t size) {
    game *g = context;
    if (size > old_size && g->fuse > 0 && --g->fuse == 0) {
        g->starved = true;
        return NULL;
    }
    g->held += size - (block ? old_size : 0);
    if (size > 0) return realloc(block, size);
    free(block);
    return NULL;
}

static pf_price draw_price(game *g) {
    static const pf_price prices[] = {3000, 6000, 3003, 2997, 1500, 15000, 1000, 3, PF_MAX_PRICE};
    return prices[draw(g, sizeof prices / sizeof *prices)];
}

static pf_price draw_price_or_wall(game *g) { return draw(g, 4) == 3 ? PF_WALL : draw_price(g); }

static pf_rules draw_rules(game *g) {
    pf_rules rules = PF_DEFAULT_RULES;
    if (draw(g, 4) == 3) rules.ignore = draw(g, 32);
    if (g->shape.lattice != PF_SQUARE) return rules;
    rules.diagonal = (pf_diagonal)draw(g, PF_SQUEEZE + 1);
    if (draw(g, 4) == 3) rules.diagonal_cost = 1 + draw(g, 11) / 10.0;
    if (draw(g, 4) == 3) rules.size = 2 + (int32_t)draw(g, 3);
    return rules;
}

// Tiles are scattered by a seed, since a map drawn byte by byte would crowd out the actions.
static void scatter_tiles(game *g, pf_map *map) {
    uint32_t random = draw(g, 256), walls = draw(g, 128), others = draw(g, 2) * draw(g, 128);
    for (int32_t y = 1; y <= g->shape.height; y++) {
        pf_tile row[MAX_WIDTH];
        for (int32_t x = 0; x < g->shape.width; x++) {
            random = random * 1664525 + 1013904223;
            uint32_t roll = random >> 24;
            row[x] = (pf_tile)(roll < walls            ? ALWAYS_WALL
                               : roll < walls + others ? roll % TILES
                                                       : 0);
        }
        pf_map_load_row(map, y, row);
    }
}

static void give_step_table(game *g, pf_grid *grid) {
    CHECK(pf_grid_replace_step_table(grid, true));
    for (unsigned tile = 0; tile < TILES; tile++) {
        pf_price prices[2 * TILES];
        for (unsigned i = 0; i <= 2 * tile; i++)
            prices[i] = draw(g, 2) ? draw_price_or_wall(g) : PF_TILE_PRICE;
        CHECK(pf_step_table_add(grid->terrain.step_table, pf_grid_memory(grid), (pf_tile)tile,
                                prices));
    }
}

static void set_up(game *g) {
    int32_t width = 1 + (int32_t)draw(g, MAX_WIDTH), height = 1 + (int32_t)draw(g, MAX_HEIGHT);
    unsigned lattice = draw(g, 16);
    g->shape = pf_shape_make(width, height, lattice <= PF_EVEN_Q ? (pf_lattice)lattice : PF_SQUARE);
    g->views[0] = pf_grid_new((pf_memory){.resize = resize, .context = g}, g->shape, draw_rules(g));
    CHECK(g->views[0]);
    pf_world *world = g->views[0]->world;
    world->map.use_avx2 = pf_has_avx2();
    for (unsigned tile = 0; tile < TILES; tile++) {
        CHECK(pf_map_add_tile(&world->map, &world->memory,
                              tile == ALWAYS_WALL ? PF_WALL : draw_price(g)));
    }
    scatter_tiles(g, &world->map);
    g->views[1] = pf_grid_profile(g->views[0], draw_rules(g));
    CHECK(g->views[1]);
    for (int i = 0; i < VIEWS; i++)
        if (draw(g, 4) == 3) give_step_table(g, g->views[i]);
    g->path.memory = &world->memory;
}

static void tear_down(game *g) {
    pf_path_buffer_free(&g->path);
    for (int i = 0; i < VIEWS; i++) pf_grid_release(g->views[i]);
    if (g->field) pf_field_release(g->field);
    if (g->search) pf_sliced_free(g->search);
    CHECK(g->held == 0);
}

static void set_tile(game *g) {
    pf_rect cell = pf_rect_at(draw_cell(g));
    pf_fill(g->views[0], cell, (pf_tile)draw(g, TILES));
}

static void fill(game *g) {
    pf_rect corner = pf_rect_at(draw_cell(g));
    pf_rect area = pf_rect_union(corner, pf_rect_at(draw_cell(g)));
    pf_fill(g->views[1], area, (pf_tile)draw(g, TILES));
}

static void set_obstacle(game *g) {
    pf_point at = draw_cell(g);
    pf_set_obstacle(g->views[0], at, draw(g, 2));
}

static void set_penalty(game *g) {
    pf_point at = draw_cell(g);
    gave_up(g, pf_set_penalty(g->views[0], at, draw_price_or_wall(g)) == PF_NO_MEMORY);
}

static void set_price(game *g) {
    pf_tile tile = (pf_tile)draw(g, TILES);
    if (tile == ALWAYS_WALL) return;
    if (draw(g, 2)) {
        pf_set_tile_price(g->views[0], tile, draw_price_or_wall(g));
    } else if (!gave_up(g, pf_reserve_own_prices(g->views[1], TILES) == PF_NO_MEMORY)) {
        pf_set_own_price(g->views[1], tile, draw_price_or_wall(g));
    }
}

// Links, cuts, edges or restores, mostly between neighbours.
static void rewire(game *g) {
    pf_point from = draw_cell(g);
    unsigned direction = draw(g, 12), kind = draw(g, 6);
    pf_point to = direction < PF_DIRECTIONS ? pf_moved(from, direction, 1) : draw_cell(g);
    if (!pf_inside(&g->shape, to) || pf_same_point(from, to)) return;
    bool one_way = draw(g, 2);
    if (kind == 0) {
        pf_restore(g->views[0], from, to);
    } else if (kind > 3 && pf_share_border(g->shape.lattice, from, to)) {
        unsigned tile = draw(g, TILES + 1);
        gave_up(g, pf_set_edge(g->views[0], from, to,
                               (pf_tile)(tile < TILES ? tile : PF_NO_TILE)) == PF_NO_MEMORY);
    } else if (kind > 1 && pf_are_neighbours(g->shape.lattice, from, to)) {
        gave_up(g, pf_add_cut(g->views[0], from, to, one_way) == PF_NO_MEMORY);
    } else {
        pf_fare fare =
            draw(g, 4) == 3 ? pf_tile_fare((pf_tile)draw(g, TILES), 1 + draw(g, 3)) : draw_price(g);
        gave_up(g, pf_add_link(g->views[0], from, to, fare, one_way) == PF_NO_MEMORY);
    }
}

static void prepare(game *g) {
    size_t work = draw(g, 2) ? SIZE_MAX : 1 + 16 * draw(g, 256);
    gave_up(g, pf_grid_prepare(draw_view(g), work) == PF_NO_MEMORY);
}

void edit_at_random(game *g) {
    static void (*const edits[])(game *) = {set_tile,    set_tile,  fill,   set_obstacle,
                                            set_penalty, set_price, rewire, prepare};
    edits[draw(g, sizeof edits / sizeof *edits)](g);
}

static void (*const ACTIONS[])(game *) = {
    ask_path,       ask_path,        ask_path,       ask_reachable,  ask_nearby,
    ask_view,       ask_would_block, ask_range,      start_field,    move_field_goal,
    ask_field,      ask_field,       start_search,   step_search,    solve_in_slices,
    edit_at_random, edit_at_random,  edit_at_random, edit_at_random, edit_at_random,
    edit_at_random, edit_at_random,  edit_at_random,
};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    game g = {.bytes = bytes, .end = bytes + size};
    set_up(&g);
    while (g.bytes < g.end) {
        unsigned fuse = draw(&g, 256);
        g.fuse = fuse >= 232 ? fuse - 231 : 0;
        g.starved = false;
        ACTIONS[draw(&g, sizeof ACTIONS / sizeof *ACTIONS)](&g);
    }
    tear_down(&g);
    return 0;
}
