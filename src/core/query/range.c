#include "core/query/range.h"

#include "core/graph/ties.h"
#include "core/search/astar.h"

struct pf_range {
    pf_grid *grid;
    pf_owned_query asked;
    pf_nodes nodes; /* `seen` lists the members, and only they are PF_CLOSED */
    pf_cost bound;
};

/* Later edits must not change the paths, so ties between a cell's parents are broken now. */
static void choose_parent(pf_range *range, pf_graph graph, pf_cell cell, size_t slot) {
    const pf_terrain *terrain = &range->grid->terrain;
    pf_point start = range->asked.query.start, at = pf_point_of(&terrain->shape, cell);
    /* A start in a wall is not among the steps into a cell. */
    if (pf_are_neighbours(terrain->shape.lattice, start, at) &&
        pf_cost_between(graph, start, at, false) == range->nodes.costs[slot]) {
        range->nodes.parents[slot] = pf_parent_make(pf_cell_at(&terrain->shape, start),
                                                    pf_direction(at.x - start.x, at.y - start.y));
        return;
    }
    pf_step step;
    pf_steps steps = pf_steps_into(graph, at);
    if (pf_cheapest_step(steps, &range->nodes, (pf_points){&range->asked.query.start, 1}, &step) !=
        range->nodes.costs[slot])
        return;
    unsigned arrival = step.direction == PF_BY_LINK ? PF_BY_LINK : pf_opposite(step.direction);
    range->nodes.parents[slot] = pf_parent_make(step.cell, arrival);
}

static void list_members(pf_range *range, pf_graph graph) {
    pf_nodes *nodes = &range->nodes;
    size_t members = 1;
    for (size_t i = 1; i < nodes->seen.count; i++) {
        pf_cell cell = nodes->seen.items[i];
        size_t slot = pf_nodes_slot(nodes, cell, false);
        if (nodes->costs[slot] >= range->bound) continue;
        choose_parent(range, graph, cell, slot);
        bool member = pf_may_stop_on(graph, cell);
        nodes->parents[slot] =
            (nodes->parents[slot] & ~(pf_parent)PF_CLOSED) | (member ? PF_CLOSED : 0);
        if (member) nodes->seen.items[members++] = cell;
    }
    nodes->seen.count = members;
}

static bool explore(pf_range *range) {
    pf_grid *grid = range->grid;
    const pf_query *query = &range->asked.query;
    if (!pf_inside(&grid->terrain.shape, query->start)) return true;
    pf_context context;
    if (pf_context_open(&context, grid, query->exclusions) != PF_OK) return false;

    pf_astar astar;
    pf_astar_init(&astar, &range->nodes, &context.scratch->queue);
    pf_set_up_no_goal(&astar.setup, query, &grid->terrain);
    bool explored = pf_astar_start(&astar, context.graph) &&
                    pf_astar_run_steps(&astar, context.graph, SIZE_MAX) != PF_NO_MEMORY;
    range->bound = astar.bound;
    if (explored) list_members(range, context.graph);
    pf_context_close(&context);
    return explored;
}

pf_range *pf_range_new(pf_grid *grid, const pf_query *query) {
    pf_memory *memory = &grid->world->memory;
    pf_range *range = pf_allocate_zeroed(memory, sizeof *range);
    if (!range) return NULL;
    range->grid = pf_grid_retain(grid);
    range->nodes =
        (pf_nodes){.memory = memory, .cells = grid->terrain.shape.cells, .has_parents = true};
    if (pf_query_copy(&range->asked, memory, query) && explore(range)) return range;
    pf_range_free(range);
    return NULL;
}

void pf_range_free(pf_range *range) {
    pf_grid *grid = range->grid;
    pf_query_free(&range->asked, &grid->world->memory);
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
    return range->nodes.parents[slot] & PF_CLOSED ? PF_OK : PF_BLOCKED;
}

pf_cost pf_range_cost(const pf_range *range, pf_point at) {
    pf_cost cost;
    return look_up(range, at, &cost) == PF_OK ? cost : PF_NO_COST;
}

pf_status pf_range_path(const pf_range *range, pf_point to, pf_path_buffer *out) {
    pf_cost cost;
    pf_status status = look_up(range, to, &cost);
    if (status != PF_OK) return status;
    pf_grid *grid = range->grid;
    pf_path_writer writer = pf_grid_writer(grid);
    writer.exclusions = range->asked.query.exclusions;
    if (!pf_trace(&writer, &range->nodes, pf_cell_at(&grid->terrain.shape, to), false))
        return PF_NO_MEMORY;
    return pf_write_corners(&writer, out);
}
