#include "reference.h"

#include <string.h>

static void *resize(void *context, void *block, size_t old_size, size_t size) {
    (void)context;
    (void)old_size;
    if (size > 0) return realloc(block, size);
    free(block);
    return NULL;
}

void reference_open(reference *r, const pf_grid *grid, pf_points walls) {
    r->memory = (pf_memory){.resize = resize};
    r->unavoided = &grid->terrain;
    r->map = grid->world->map;
    CHECK(r->map.shape.cells <= MAX_CELLS);
    pf_rules rules = grid->terrain.rules;
    uint8_t kept = rules.ignore & PF_IGNORE_OBSTACLES ? (uint8_t)~PF_OBSTACLE : 0xFF;
    rules.ignore &= ~(unsigned)PF_IGNORE_OBSTACLES;
    for (size_t cell = 0; cell < r->map.shape.cells; cell++)
        r->flags[cell] = r->map.flags[cell] & kept;
    r->map.flags = r->flags;
    for (size_t i = 0; i < walls.count; i++)
        r->flags[pf_cell_at(&r->map.shape, walls.items[i])] |= PF_OBSTACLE;

    pf_terrain_init(&r->terrain, &r->map, rules);
    if ((r->terrain.step_table = grid->terrain.step_table)) r->terrain.step_table->references++;
    for (size_t i = 0; i < grid->terrain.own_prices.count; i++) {
        CHECK(PF_PUSH(&r->memory, r->terrain.own_prices, grid->terrain.own_prices.items[i]));
    }
    CHECK(pf_terrain_build(&r->terrain, &r->memory));
}

void reference_close(reference *r) { pf_terrain_free(&r->terrain, &r->memory); }

void reference_spread(reference *r, pf_point from) {
    const pf_shape *shape = &r->map.shape;
    memset(r->costs, 0xFF, shape->cells * sizeof(pf_cost));
    pf_cell open[MAX_CELLS];
    size_t count = 1;
    open[0] = pf_cell_at(shape, from);
    r->costs[open[0]] = 0;

    while (count > 0) {
        size_t cheapest = 0;
        for (size_t i = 1; i < count; i++) {
            if (r->costs[open[i]] < r->costs[open[cheapest]]) cheapest = i;
        }
        pf_cell cell = open[cheapest];
        open[cheapest] = open[--count];

        pf_step step;
        pf_steps steps = pf_steps_from(pf_graph_of(&r->terrain), pf_point_of(shape, cell));
        while (pf_next_step(&steps, &step)) {
            if (r->costs[step.cell] == PF_NO_COST) open[count++] = step.cell;
            r->costs[step.cell] = pf_min_cost(r->costs[step.cell], r->costs[cell] + step.cost);
        }
    }
}

static bool satisfies(const reference *r, const pf_query *query, pf_point at) {
    pf_rect unit = pf_footprint(at, pf_unit_size(&r->terrain));
    for (size_t i = 0; i < query->goals.count; i++) {
        pf_point goal = query->goals.items[i];
        bool must_cover = pf_single_price(r->unavoided, goal) != PF_WALL &&
                          pf_unit_price(r->unavoided, goal) == PF_WALL;
        if (query->within < 0 ? (must_cover ? pf_rect_has(unit, goal) : pf_same_point(at, goal))
                              : pf_is_within(r->map.shape.lattice, query->metric,
                                             pf_rect_nearest(unit, goal), goal, query->within)) {
            return true;
        }
    }
    return false;
}

pf_cost reference_best(const reference *r, const pf_query *query) {
    pf_cost best = PF_NO_COST;
    for (pf_cell cell = 0; cell < r->map.shape.cells; cell++) {
        if (r->costs[cell] < best && satisfies(r, query, pf_point_of(&r->map.shape, cell))) {
            best = r->costs[cell];
        }
    }
    return best;
}

pf_cost reference_walk(const reference *r, const pf_path *path, pf_point start) {
    uint32_t run = 0;
    pf_path_point last = pf_path_get(path, 0, &run);
    CHECK(pf_same_point(last.at, start) && last.cost == 0);
    pf_cost total = 0;
    for (uint32_t i = 1; i < pf_path_length(path); i++) {
        pf_path_point next = pf_path_get(path, i, &run);
        pf_cost cost = pf_cost_between(pf_graph_of(&r->terrain), last.at, next.at, next.by_link);
        CHECK(cost != PF_NO_COST);
        total += cost;
        last = next;
    }
    return total;
}
