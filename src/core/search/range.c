#include "core/search/range.h"

#include "core/engine/engine.h"
#include "core/paths/trace.h"

struct pf_range {
    pf_grid *grid;
    pf_kept_query kept;
    pf_nodes nodes; /* `seen` lists the members, and only they are PF_CLOSED */
    pf_cost bound;
};

/* Later edits must not change the paths, so each cell's tidiest parent is chosen now. */
static void tidy_parent(pf_range *range, pf_cell cell, size_t slot) {
    const pf_terrain *terrain = &range->grid->terrain;
    pf_point start = range->kept.query.start, at = pf_point_of(&terrain->shape, cell);
    /* A start in a wall is not among the steps into a cell. */
    if (pf_are_neighbours(terrain->shape.lattice, start, at) &&
        pf_step_cost(terrain, start, at, false) == range->nodes.costs[slot]) {
        range->nodes.trails[slot] = pf_trail_from(pf_cell_at(&terrain->shape, start),
                                                  pf_direction(at.x - start.x, at.y - start.y));
        return;
    }
    pf_step step;
    pf_steps steps = pf_steps_into(terrain, at);
    if (pf_cheapest_step(steps, &range->nodes, (pf_points){&range->kept.query.start, 1}, &step) !=
        range->nodes.costs[slot])
        return;
    unsigned arrival = step.direction == PF_BY_LINK ? PF_BY_LINK : pf_opposite(step.direction);
    range->nodes.trails[slot] = pf_trail_from(step.cell, arrival);
}

static void list_members(pf_range *range) {
    pf_nodes *nodes = &range->nodes;
    size_t members = 1;
    for (size_t i = 1; i < nodes->seen.count; i++) {
        pf_cell cell = nodes->seen.items[i];
        size_t slot = pf_nodes_slot(nodes, cell, false);
        if (nodes->costs[slot] >= range->bound) continue;
        tidy_parent(range, cell, slot);
        bool member = pf_may_stop_on(&range->grid->terrain, cell);
        nodes->trails[slot] =
            (nodes->trails[slot] & ~(pf_trail)PF_CLOSED) | (member ? PF_CLOSED : 0);
        if (member) nodes->seen.items[members++] = cell;
    }
    nodes->seen.count = members;
}

static bool explore(pf_range *range) {
    pf_grid *grid = range->grid;
    const pf_query *query = &range->kept.query;
    if (!pf_inside(&grid->terrain.shape, query->start)) return true;
    if (pf_grid_use(grid) != PF_OK) return false;

    pf_overlay overlay = pf_overlay_lay(grid, query->exclusions);
    pf_engine engine;
    pf_engine_borrow_scratch(&engine, grid);
    engine.nodes = &range->nodes;
    pf_aim_nowhere(&engine.target, query, &grid->terrain);
    bool explored = pf_engine_start(&engine) && pf_engine_walk(&engine, SIZE_MAX) != PF_NO_MEMORY;
    range->bound = engine.bound;
    if (explored) list_members(range);
    pf_overlay_lift(&overlay);
    return explored;
}

pf_range *pf_range_new(pf_grid *grid, const pf_query *query) {
    pf_memory *memory = &grid->world->memory;
    pf_range *range = pf_allocate_zeroed(memory, sizeof *range);
    if (!range) return NULL;
    range->grid = pf_grid_retain(grid);
    range->nodes = (pf_nodes){.memory = memory, .cells = grid->terrain.shape.cells, .traced = true};
    if (pf_query_keep(&range->kept, memory, query) && explore(range)) return range;
    pf_range_free(range);
    return NULL;
}

void pf_range_free(pf_range *range) {
    pf_grid *grid = range->grid;
    pf_query_drop(&range->kept, &grid->world->memory);
    pf_nodes_free(&range->nodes);
    pf_free(&grid->world->memory, range);
    pf_grid_release(grid);
}

pf_grid *pf_range_grid(const pf_range *range) { return range->grid; }

size_t pf_range_count(const pf_range *range) { return range->nodes.seen.count; }

pf_path_point pf_range_at(const pf_range *range, size_t index) {
    pf_cell cell = range->nodes.seen.items[index];
    return (pf_path_point){pf_point_of(&range->grid->terrain.shape, cell),
                           pf_nodes_cost(&range->nodes, cell, false), false};
}

static pf_status look_up(const pf_range *range, pf_point at, pf_cost *cost) {
    const pf_shape *shape = &range->grid->terrain.shape;
    if (!pf_inside(shape, at) || !pf_range_count(range)) return PF_OUTSIDE;
    size_t slot = pf_nodes_slot(&range->nodes, pf_cell_at(shape, at), false);
    *cost = range->nodes.costs[slot];
    if (*cost >= range->bound) return PF_UNREACHABLE;
    return range->nodes.trails[slot] & PF_CLOSED ? PF_OK : PF_BLOCKED;
}

pf_cost pf_range_cost(const pf_range *range, pf_point at) {
    pf_cost cost;
    return look_up(range, at, &cost) == PF_OK ? cost : PF_NO_COST;
}

pf_status pf_range_path(const pf_range *range, pf_point to, pf_path_buffer *out) {
    pf_cost cost;
    pf_status status = look_up(range, to, &cost);
    if (status != PF_OK) return status;
    if (!pf_trace(range->grid, &range->nodes, pf_cell_at(&range->grid->terrain.shape, to), false))
        return PF_NO_MEMORY;
    return pf_write_corners(range->grid, range->kept.query.exclusions, out);
}
