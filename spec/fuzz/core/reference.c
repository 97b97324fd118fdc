#include "reference.h"

#include <string.h>

#include "core/graph/sight.h"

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

static bool satisfies(const reference *r, const pf_query *query, pf_point goal, pf_point at) {
    pf_rect unit = pf_footprint(at, pf_unit_size(&r->terrain));
    if (query->within < 0) {
        bool must_cover = pf_single_price(r->unavoided, goal) != PF_WALL &&
                          pf_unit_price(r->unavoided, goal) == PF_WALL;
        return must_cover ? pf_rect_has(unit, goal) : pf_same_point(at, goal);
    }
    pf_point nearest = pf_rect_nearest(unit, goal);
    double distance = pf_cell_distance(r->map.shape.lattice, query->metric, nearest, goal);
    return distance <= query->within && distance >= query->beyond &&
           (!query->sight || pf_line_of_sight(&query->sight->terrain, nearest, goal));
}

int64_t reference_offset(const reference *r, const pf_query *query, pf_point at) {
    int64_t least = NO_WAY;
    for (size_t i = 0; i < query->goals.count; i++) {
        int64_t offset = query->offsets ? llround(query->offsets[i] * (double)r->terrain.one) : 0;
        if (offset < least && satisfies(r, query, query->goals.items[i], at)) least = offset;
    }
    return least;
}

int64_t reference_best(const reference *r, const pf_query *query, pf_cost most) {
    int64_t best = NO_WAY;
    for (pf_cell cell = 0; cell < r->map.shape.cells; cell++) {
        pf_cost cost = r->costs[cell];
        if (cost == PF_NO_COST || cost > most || (!query->offsets && (int64_t)cost >= best))
            continue;
        int64_t offset = reference_offset(r, query, pf_point_of(&r->map.shape, cell));
        if (offset != NO_WAY && (int64_t)cost + offset < best) best = (int64_t)cost + offset;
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
