#include "core/query/field.h"

#include "core/graph/ties.h"
#include "core/path/notes.h"
#include "core/path/straighten.h"
#include "core/query/flee.h"
#include "core/search/goal_cells.h"

static const pf_terrain *terrain_of(const pf_field *field) { return field->graph.terrain; }

/* ---- Lifetime */

/* All that a follower has to keep off, as one list, where no list of the query is that already. */
static bool list_barred(pf_point_list *barred, pf_memory *memory, const pf_query *query) {
    pf_points avoid = query->exclusions.avoid, goals = query->goals;
    if (!query->flee.factor || !avoid.count) return true;
    if (!PF_RESERVE(memory, *barred, avoid.count + goals.count)) return false;
    barred->count = 0;
    for (size_t i = 0; i < avoid.count; i++) barred->items[barred->count++] = avoid.items[i];
    for (size_t i = 0; i < goals.count; i++) barred->items[barred->count++] = goals.items[i];
    return true;
}

/* It is not filled yet. */
static pf_field *make_field(pf_grid *grid, const pf_query *query) {
    pf_memory *memory = pf_grid_memory(grid);
    const pf_shape *shape = &grid->terrain.shape;
    pf_field *field = pf_allocate_zeroed(memory, sizeof *field);
    if (!field) return NULL;
    field->grid = pf_grid_retain(grid);
    field->references = 1;
    field->graph = pf_graph_of(&grid->terrain);
    field->front = &field->own_front;
    field->front->memory = memory;
    field->ends = field->sources = (pf_nodes){.memory = memory, .cells = shape->cells};
    field->sources.has_parents = true;
    field->sources.slots = 4;

    bool has_overlay = query->exclusions.avoid.count || query->flee.factor;
    if (!pf_query_copy(&field->asked, memory, query) ||
        !list_barred(&field->barred, memory, query) ||
        (has_overlay && !pf_overlay_provide(&field->overlay, memory, shape))) {
        pf_field_release(field);
        return NULL;
    }
    if (!has_overlay) return field;
    field->graph.overlay = &field->overlay;
    pf_overlay_lay(&field->overlay, &grid->terrain, field->asked.query.exclusions);
    return field;
}

pf_field *pf_field_new(pf_grid *grid, const pf_query *query) {
    pf_field *field = make_field(grid, query);
    if (!field) return NULL;
    pf_query to_threats = *query;
    to_threats.flee.factor = 0;
    if ((!query->flee.factor || (field->threats = make_field(grid, &to_threats))) &&
        pf_field_update(field) == PF_OK)
        return field;
    pf_field_release(field);
    return NULL;
}

pf_field *pf_field_retain(pf_field *field) {
    field->references++;
    return field;
}

/* NOLINTNEXTLINE(misc-no-recursion): hidden fields are at most two deep. */
void pf_field_release(pf_field *field) {
    if (--field->references) return;
    pf_grid *grid = field->grid;
    pf_memory *memory = pf_grid_memory(grid);
    for (size_t i = 0; i < PF_MAX_UNIT_SIZE; i++)
        if (field->caches.planning[i]) pf_field_release(field->caches.planning[i]);
    if (field->threats) pf_field_release(field->threats);
    pf_free(memory, field->caches.lookaheads);
    pf_query_free(&field->asked, memory);
    pf_overlay_free(&field->overlay, memory);
    pf_wavefront_free(field->front);
    pf_nodes_free(&field->sources);
    pf_nodes_free(&field->ends);
    pf_free(memory, field->suspects.items);
    pf_free(memory, field->closed.items);
    pf_free(memory, field->barred.items);
    pf_free(memory, field);
    pf_grid_release(grid);
}

pf_grid *pf_field_grid(const pf_field *field) { return field->grid; }
const pf_query *pf_field_query(const pf_field *field) { return &field->asked.query; }
uint64_t pf_field_version(const pf_field *field) { return field->version; }
pf_graph pf_field_graph(const pf_field *field) { return field->graph; }
pf_cost pf_field_zero(const pf_field *field) { return field->zero; }

pf_exclusions pf_field_exclusions(const pf_field *field) {
    const pf_query *query = &field->asked.query;
    if (field->barred.count)
        return (pf_exclusions){.avoid = pf_points_of(field->barred.items, field->barred.count)};
    return (pf_exclusions){.avoid = field->threats ? query->goals : query->exclusions.avoid};
}

static void take_query(pf_field *field, pf_owned_query asked) {
    pf_query_free(&field->asked, pf_grid_memory(field->grid));
    field->asked = asked;
    field->overlay.exclusions = asked.query.exclusions;
    field->caches.has_goals = 0;
    field->has_new_goals = true;
}

static bool has_goals(const pf_query *query, pf_points goals, const double *offsets) {
    if (!pf_same_points(goals, query->goals) || !offsets != !query->offsets) return false;
    for (size_t i = 0; offsets && i < goals.count; i++)
        if (offsets[i] != query->offsets[i]) return false;
    return true;
}

pf_status pf_field_set_goals(pf_field *field, pf_points goals, const double *offsets) {
    if (has_goals(&field->asked.query, goals, offsets)) return PF_OK;
    pf_memory *memory = pf_grid_memory(field->grid);
    pf_query query = field->asked.query;
    query.goals = goals;
    query.offsets = offsets;
    pf_owned_query own = {0}, to_threats = {0};
    if (!pf_query_copy(&own, memory, &query) ||
        (field->threats && !pf_query_copy(&to_threats, memory, &query)) ||
        !list_barred(&field->barred, memory, &query)) {
        pf_query_free(&own, memory);
        pf_query_free(&to_threats, memory);
        return PF_NO_MEMORY;
    }
    take_query(field, own);
    to_threats.query.flee.factor = 0;
    if (field->threats) take_query(field->threats, to_threats);
    return PF_OK;
}

/* ---- Costs, as the wavefront counts them */

/* False only if there is no way from an open cell. That spares filling the whole map for a monster
 * in a sealed room. Many sources would take longer to ask about than they save. */
static bool may_have_way(const pf_field *field, pf_cell cell) {
    enum { MOST_SOURCES = 32 };
    if (field->sources.seen.count > MOST_SOURCES) return true;
    for (size_t i = 0; i < field->sources.seen.count; i++)
        if (pf_regions_lead(&field->grid->indexes.regions, terrain_of(field), cell,
                            field->sources.seen.items[i]))
            return true;
    return false;
}

/* Moves the wavefront on until an open cell's cost is final, or is known to be over max_cost. */
static pf_cost settle(const pf_field *field, pf_point at) {
    pf_cost cost = pf_wavefront_cost(field->front, at), key = pf_wavefront_key(field->front);
    if (key < cost && key < field->bound &&
        !may_have_way(field, pf_cell_at(&terrain_of(field)->shape, at)))
        return PF_NO_COST;
    for (; key < cost && key < field->bound; key = pf_wavefront_key(field->front)) {
        pf_wavefront_visit(field->front, field->graph, NULL);
        cost = pf_wavefront_cost(field->front, at);
    }
    return cost;
}

static pf_cost source_cost(const pf_field *field, pf_point at) {
    return field->threats ? pf_fleeing_source_cost(field, at)
                          : pf_source_cost(field, pf_cell_at(&terrain_of(field)->shape, at));
}

/* A closed cell's cost is that of its cheapest step out. One may also stay on a threat's. */
PF_NOINLINE pf_cost find_cost(const pf_field *field, pf_point at) {
    if (pf_is_open(field->graph, pf_cell_at(&terrain_of(field)->shape, at)))
        return settle(field, at);
    pf_cost least = source_cost(field, at);
    if (field->threats && least == PF_NO_COST &&
        pf_is_open(field->threats->graph, pf_cell_at(&terrain_of(field)->shape, at)))
        return PF_NO_COST;
    pf_step step;
    for (pf_steps steps = pf_steps_from(field->graph, at); pf_next_step(&steps, &step);) {
        pf_cost rest = settle(field, step.at);
        if (rest != PF_NO_COST) least = pf_min_cost(least, rest + step.cost);
    }
    return least;
}

PF_INLINE pf_cost cost_at(const pf_field *field, pf_point at) {
    PF_ASSERT(field->filled && field->grid_version == field->grid->journal.version);
    if (!pf_inside(&terrain_of(field)->shape, at)) return PF_NO_COST;
    pf_cost cost = pf_wavefront_cost(field->front, at);
    if (cost == PF_NO_COST || cost > pf_wavefront_key(field->front)) cost = find_cost(field, at);
    return cost < field->bound ? cost : PF_NO_COST;
}

/* For a cell that has a way. A goal is passed over only for one that is better. */
PF_INLINE bool is_end(const pf_field *field, pf_point at, pf_cost cost) {
    return field->zero ? cost == source_cost(field, at) : cost == (pf_cost)-field->origin;
}

/* ---- Questions */

pf_cost pf_field_cost(const pf_field *field, pf_point at) {
    pf_cost cost = cost_at(field, at);
    return cost == PF_NO_COST ? cost : cost + (pf_cost)field->origin + field->zero;
}

bool pf_field_ends_at(const pf_field *field, pf_point at) {
    pf_cost cost = cost_at(field, at);
    return cost != PF_NO_COST && is_end(field, at, cost);
}

/* The cells that a cheapest step leads to cost less than this one, so their costs are final too. */
bool pf_field_next(const pf_field *field, pf_point at, pf_step *step) {
    pf_cost cost = cost_at(field, at);
    if (cost == PF_NO_COST || is_end(field, at, cost)) return false;
    const pf_terrain *terrain = terrain_of(field);
    pf_ways_back ways = pf_ways_onward(field, at);
    PF_ASSERT(ways.cost == cost);
    if (!ways.moves) {
        pf_cost link_cost = cost - pf_wavefront_cost(field->front, ways.link);
        *step = (pf_step){ways.link, pf_cell_at(&terrain->shape, ways.link), PF_BY_LINK, link_cost};
        return true;
    }
    pf_points ends = field->threats ? (pf_points){0} : field->asked.query.goals;
    *step = pf_step_in(field->graph, at, pf_break_tie(terrain, at, ways.moves, ends), false);
    return true;
}

/* 0 unless it is in the cache. */
static pf_cell known_end(const pf_field *field, pf_cell cell) {
    pf_cost entry = field->ends.costs ? pf_nodes_cost(&field->ends, cell, false) : PF_NO_COST;
    return entry != PF_NO_COST && entry >> 32 == (uint32_t)field->version ? (pf_cell)entry : 0;
}

/* Ways merge, so with the cache all the cells of a map take about a step each. Where memory runs
 * out, it only keeps fewer. */
pf_point pf_field_end(pf_field *field, pf_point from) {
    PF_ASSERT(cost_at(field, from) != PF_NO_COST);
    const pf_shape *shape = &terrain_of(field)->shape;
    pf_point_list *walked = &field->suspects;
    pf_step step = {.at = from, .cell = pf_cell_at(shape, from)};
    pf_cell end;
    for (walked->count = 0; !(end = known_end(field, step.cell));) {
        (void)PF_PUSH(pf_grid_memory(field->grid), *walked, step.at);
        if (pf_field_next(field, step.at, &step)) continue;
        end = step.cell;
        break;
    }
    if (pf_nodes_reserve(&field->ends, walked->count, false))
        for (size_t i = 0; i < walked->count; i++)
            pf_nodes_set(&field->ends, pf_cell_at(shape, walked->items[i]),
                         field->version << 32 | end, false);
    return pf_point_of(shape, end);
}

pf_cost pf_field_way_cost(pf_field *field, pf_point from) {
    pf_cost cost = pf_field_cost(field, from);
    if (!field->zero || cost == PF_NO_COST) return cost;
    return cost - pf_field_cost(field, pf_field_end(field, from));
}

bool pf_field_goal(pf_field *field, pf_point from, size_t *index) {
    if (field->threats) field = field->threats;
    if (cost_at(field, from) == PF_NO_COST) return false;
    pf_cell end = pf_cell_at(&terrain_of(field)->shape, pf_field_end(field, from));
    *index = pf_goal_index_at(&field->sources, end);
    return true;
}

pf_status pf_field_path(const pf_field *field, pf_point from, pf_path_buffer *out) {
    const pf_terrain *terrain = terrain_of(field);
    if (!pf_inside(&terrain->shape, from)) return PF_OUTSIDE;
    if (cost_at(field, from) == PF_NO_COST) return PF_UNREACHABLE;
    if (!pf_path_begin(out, terrain, 1, from)) return PF_NO_MEMORY;
    pf_path_point here = {from, 0, false};
    for (pf_step step; pf_field_next(field, here.at, &step);) {
        here = (pf_path_point){step.at, here.cost + step.cost, step.direction == PF_BY_LINK};
        if (!pf_path_add_step(out, here)) return PF_NO_MEMORY;
    }
    pf_path_writer writer = pf_grid_writer(field->grid);
    writer.graph = field->graph;
    return pf_straighten_whole(&writer, out) == PF_OK &&
                   pf_path_finish(out, pf_field_exclusions(field)) &&
                   pf_path_note_links(out, terrain->map)
               ? PF_OK
               : PF_NO_MEMORY;
}
