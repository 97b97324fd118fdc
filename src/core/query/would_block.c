#include "core/query/would_block.h"

#include <stdlib.h>

#include "core/search/solver.h"

/* A *part* of the map is all the cells that steps join, whatever their direction: a region, a
 * pocket that avoided cells cut off from one, or a single cell that has no steps into it. */
typedef uint64_t part;
typedef PF_ARRAY(part) part_list;

static part part_of(const pf_context *context, pf_cell cell) {
    if (!pf_is_open(context->graph, cell)) return cell;
    pf_pockets *pockets = &context->scratch->pockets;
    const pf_wave *pocket = context->has_pockets ? pf_pocket_of(pockets, cell) : NULL;
    if (pocket) return (part)2 << 32 | (part)(pocket - pockets->waves.items);
    uint32_t region = pf_region_of(&context->indexes->regions, context->graph.terrain, cell);
    return region ? (part)1 << 32 | region : cell;
}

static int compare_parts(const void *a, const void *b) {
    return (*(const part *)a > *(const part *)b) - (*(const part *)a < *(const part *)b);
}

/* Sorted, for has_goal. */
static bool list_goal_parts(const pf_context *context, pf_points goals, part_list *parts) {
    const pf_terrain *terrain = context->graph.terrain;
    for (size_t i = 0; i < goals.count; i++) {
        pf_rect area = pf_goal_area(terrain, &PF_DEFAULT_QUERY, goals.items[i]);
        PF_EACH_POINT(at, area) {
            part next = part_of(context, pf_cell_at(&terrain->shape, at));
            bool is_repeated = parts->count && parts->items[parts->count - 1] == next;
            if (!is_repeated && !PF_PUSH(context->source.memory, *parts, next)) return false;
        }
    }
    if (parts->count) qsort(parts->items, parts->count, sizeof(part), compare_parts);
    return true;
}

static bool has_goal(const pf_context *context, const part_list *goals, pf_cell cell) {
    part own = part_of(context, cell);
    return goals->count && bsearch(&own, goals->items, goals->count, sizeof own, compare_parts);
}

/* A unit on a closed cell can walk out into any part beside it. */
static bool is_joined_to_goal(const pf_context *context, const part_list *goals, pf_point from) {
    pf_steps steps = pf_steps_from(context->graph, from);
    if (has_goal(context, goals, steps.cell)) return true;
    if (pf_is_open(context->graph, steps.cell)) return false;
    for (pf_step step; pf_next_step(&steps, &step);)
        if (has_goal(context, goals, step.cell)) return true;
    return false;
}

/* PF_OK if a path leads to some goal. Only one-way steps need a search. */
static pf_status reach_any(pf_context *context, const part_list *parts, pf_point from,
                           pf_points goals) {
    const pf_terrain *terrain = context->graph.terrain;
    if (!pf_inside(&terrain->shape, from) || !is_joined_to_goal(context, parts, from))
        return PF_UNREACHABLE;
    if (pf_is_two_way(terrain)) return PF_OK;

    pf_query query = PF_DEFAULT_QUERY;
    query.start = from;
    query.goals = goals;
    pf_solver solver;
    pf_solver_init(&solver, &query, &context->scratch->nodes, &context->scratch->queue);
    solver.lent_front = &context->scratch->front;
    return pf_solver_run(&solver, context, SIZE_MAX);
}

/* Lists those of `from` that reach no `to`, with walls on `blocked`. */
static bool list_cut_off(pf_grid *grid, pf_points blocked, pf_points from, pf_points to,
                         pf_point_list *cut_off) {
    pf_memory *memory = pf_grid_memory(grid);
    pf_context context;
    if (pf_query_begin(&context, grid, (pf_exclusions){.avoid = blocked}) != PF_OK) return false;
    part_list parts = {0};
    bool is_listed = pf_context_find_pockets(&context) && list_goal_parts(&context, to, &parts);
    for (size_t i = 0; is_listed && i < from.count; i++) {
        pf_status status = reach_any(&context, &parts, from.items[i], to);
        is_listed =
            status == PF_OK || (status != PF_NO_MEMORY && PF_PUSH(memory, *cut_off, from.items[i]));
    }
    pf_free(memory, parts.items);
    pf_context_close(&context);
    return is_listed;
}

/* Does a unit on any of `units` cover any of `cells`? */
static pf_status covers_any(pf_grid *grid, pf_points units, pf_points cells, bool *covers) {
    const pf_shape *shape = &grid->terrain.shape;
    pf_context context;
    if (pf_context_open(&context, grid, (pf_exclusions){.pass_only = cells}) != PF_OK)
        return PF_NO_MEMORY;
    *covers = false;
    for (size_t i = 0; i < units.count; i++)
        *covers |= pf_inside(shape, units.items[i]) &&
                   (pf_overlay_at(context.graph, pf_cell_at(shape, units.items[i])) & PF_PASS_ONLY);
    pf_context_close(&context);
    return PF_OK;
}

pf_status pf_would_block(pf_grid *grid, pf_points cells, pf_points from, pf_points to,
                         bool *blocks) {
    pf_status status = covers_any(grid, from, cells, blocks);
    if (status != PF_OK || *blocks) return status;

    /* A start that has no way even now does not count. */
    pf_point_list after = {0}, now = {0};
    bool is_known =
        list_cut_off(grid, cells, from, to, &after) &&
        (!after.count ||
         list_cut_off(grid, (pf_points){0}, pf_points_of(after.items, after.count), to, &now));
    *blocks = now.count < after.count;
    pf_free(pf_grid_memory(grid), after.items);
    pf_free(pf_grid_memory(grid), now.items);
    return is_known ? PF_OK : PF_NO_MEMORY;
}
