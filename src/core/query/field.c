#include "core/query/field.h"

#include "core/graph/dijkstra.h"
#include "core/graph/ties.h"
#include "core/path/straighten.h"
#include "core/search/goals.h"

struct pf_field {
    pf_field_aids aids;
    pf_grid *grid;
    size_t references;
    pf_owned_query asked;
    pf_nodes nodes; /* open cells only; 0 on goals */
    pf_dijkstra dijkstra;
    bool filled;
    uint64_t grid_version, version;
    PF_ARRAY(pf_cell) suspects; /* cells whose cost an edit may have changed */
};

static pf_cost cost_of(const pf_field *field, pf_cell cell) {
    return pf_nodes_cost(&field->nodes, cell, false);
}

/* Makes sources of the open goal cells in an area. */
static bool seed_goals(pf_field *field, pf_rect within) {
    const pf_terrain *terrain = &field->grid->terrain;
    const pf_query *query = &field->asked.query;
    for (size_t i = 0; i < query->goals.count; i++) {
        pf_point goal = query->goals.items[i];
        pf_rect area = pf_rect_overlap(pf_goal_area(terrain, query, goal), within);
        for (int32_t y = area.top; y <= area.bottom; y++)
            for (int32_t x = area.left; x <= area.right; x++) {
                pf_cell cell = pf_cell_at(&terrain->shape, (pf_point){x, y});
                if (!pf_is_wall(terrain, cell) &&
                    pf_near_goal(terrain, query, goal, (pf_point){x, y}) &&
                    !pf_dijkstra_relax(&field->dijkstra, cell, 0))
                    return false;
            }
    }
    return true;
}

static bool fill(pf_field *field) {
    pf_nodes_clear(&field->nodes);
    return (field->asked.query.max_cost < INFINITY || pf_nodes_make_dense(&field->nodes)) &&
           pf_dijkstra_begin(&field->dijkstra) &&
           seed_goals(field, pf_bounds(&field->grid->terrain.shape));
}

static bool suspect(pf_field *field, pf_cell cell) {
    return PF_PUSH(&field->grid->world->memory, field->suspects, cell);
}

/* Suspects the cells of a changed area, and those with a link into it. */
static bool suspect_area(pf_field *field, pf_rect area) {
    const pf_terrain *terrain = &field->grid->terrain;
    for (int32_t y = area.top; y <= area.bottom; y++)
        for (int32_t x = area.left; x <= area.right; x++) {
            pf_cell cell = pf_cell_at(&terrain->shape, (pf_point){x, y});
            if (!suspect(field, cell)) return false;
            for (const pf_link *link = NULL;
                 terrain->flags[cell] & PF_LINKED &&
                 (link = pf_links_next(&terrain->map->links, PF_LINK_TO, cell, link));)
                if (!suspect(field, link->ends[PF_LINK_FROM])) return false;
        }
    return true;
}

/* The least that a step and the way on from there cost. */
static pf_cost cheapest_onward(const pf_field *field, pf_point at, pf_step *step) {
    return pf_cheapest_step(pf_steps_from(pf_graph_of(&field->grid->terrain), at), &field->nodes,
                            field->asked.query.goals, step);
}

/* If no step still gives a cell its cost, this forgets the cost and suspects the cells whose own
 * came from it. A cell that has another way as cheap keeps its cost, and so do all behind it. */
static bool examine(pf_field *field, pf_cell cell) {
    const pf_terrain *terrain = &field->grid->terrain;
    pf_cost cost = cost_of(field, cell);
    if (cost == PF_NO_COST) return true;
    pf_point at = pf_point_of(&terrain->shape, cell);
    pf_step step;
    if (!pf_is_wall(terrain, cell) && (cost == 0 || cheapest_onward(field, at, &step) <= cost))
        return true;
    pf_nodes_set(&field->nodes, cell, PF_NO_COST, false);
    for (pf_steps steps = pf_steps_into(pf_graph_of(terrain), at); pf_next_step(&steps, &step);) {
        pf_cost behind = cost_of(field, step.cell);
        if (behind != PF_NO_COST && behind >= cost + step.cost && !suspect(field, step.cell))
            return false;
    }
    return true;
}

static bool repair(pf_field *field) {
    const pf_terrain *terrain = &field->grid->terrain;
    const pf_journal *journal = &field->grid->journal;
    field->suspects.count = 0;
    for (uint64_t version = field->grid_version; version < journal->version; version++) {
        pf_rect area = pf_journal_at(journal, version).area;
        if (pf_may_move_goals(terrain, &field->asked.query, area)) return fill(field);
        if (!suspect_area(field, area)) return false;
    }
    for (size_t i = 0; i < field->suspects.count; i++) {
        if (!examine(field, field->suspects.items[i])) return false;
        /* Repairing a cell takes several times as long as filling it. */
        if (i > terrain->shape.cells / 8 + 256) return fill(field);
    }

    if (!pf_dijkstra_begin(&field->dijkstra)) return false;
    for (uint64_t version = field->grid_version; version < journal->version; version++) {
        pf_change change = pf_journal_at(journal, version);
        if (change.better && !seed_goals(field, change.area)) return false;
    }
    for (size_t i = 0; i < field->suspects.count; i++) {
        pf_cell cell = field->suspects.items[i];
        if (pf_is_wall(terrain, cell)) continue;
        pf_step step;
        pf_cost cost = cheapest_onward(field, pf_point_of(&terrain->shape, cell), &step);
        if (!pf_dijkstra_relax(&field->dijkstra, cell, cost)) return false;
    }
    return true;
}

pf_status pf_field_update(pf_field *field) {
    const pf_journal *journal = &field->grid->journal;
    if (field->filled && field->grid_version == journal->version) return PF_OK;
    if (pf_grid_update(field->grid) != PF_OK) return PF_NO_MEMORY;

    bool repairable = field->filled && pf_journal_reaches(journal, field->grid_version);
    size_t work = SIZE_MAX;
    field->filled =
        (repairable ? repair : fill)(field) && pf_dijkstra_run(&field->dijkstra, &work) == PF_OK;
    field->grid_version = journal->version;
    field->version++;
    return field->filled ? PF_OK : PF_NO_MEMORY;
}

pf_field *pf_field_new(pf_grid *grid, const pf_query *query) {
    pf_world *world = grid->world;
    pf_field *field = pf_allocate_zeroed(&world->memory, sizeof *field);
    if (!field) return NULL;
    field->grid = pf_grid_retain(grid);
    field->references = 1;
    field->nodes = (pf_nodes){.memory = &world->memory, .cells = grid->terrain.shape.cells};
    field->dijkstra = (pf_dijkstra){&grid->terrain, &field->nodes, &world->scratch.queue,
                                    .max_cost = pf_cost_within(query->max_cost, grid->terrain.one)};
    if (pf_query_copy(&field->asked, &world->memory, query) && pf_field_update(field) == PF_OK)
        return field;
    pf_field_release(field);
    return NULL;
}

pf_field *pf_field_retain(pf_field *field) {
    field->references++;
    return field;
}

void pf_field_release(pf_field *field) {
    if (--field->references) return;
    pf_grid *grid = field->grid;
    for (size_t i = 0; i < PF_MAX_UNIT_SIZE; i++)
        if (field->aids.planning[i]) pf_field_release(field->aids.planning[i]);
    pf_free(&grid->world->memory, field->aids.bearings);
    pf_query_free(&field->asked, &grid->world->memory);
    pf_nodes_free(&field->nodes);
    pf_free(&grid->world->memory, field->suspects.items);
    pf_free(&grid->world->memory, field);
    pf_grid_release(grid);
}

pf_grid *pf_field_grid(const pf_field *field) { return field->grid; }
const pf_query *pf_field_query(const pf_field *field) { return &field->asked.query; }
uint64_t pf_field_version(const pf_field *field) { return field->version; }

pf_status pf_field_set_goals(pf_field *field, pf_points goals) {
    if (pf_same_points(goals, field->asked.query.goals)) return PF_OK;
    pf_memory *memory = &field->grid->world->memory;
    pf_query query = field->asked.query;
    query.goals = goals;
    pf_owned_query kept;
    if (!pf_query_copy(&kept, memory, &query)) return PF_NO_MEMORY;
    pf_query_free(&field->asked, memory);
    field->asked = kept;
    field->aids.has_goals = 0;
    field->filled = false;
    return PF_OK;
}

pf_cost pf_field_cost(const pf_field *field, pf_point at) {
    const pf_terrain *terrain = &field->grid->terrain;
    PF_ASSERT(field->filled && field->grid_version == field->grid->journal.version);
    if (!pf_inside(&terrain->shape, at)) return PF_NO_COST;
    pf_cell cell = pf_cell_at(&terrain->shape, at);
    if (!pf_is_wall(terrain, cell)) return cost_of(field, cell);
    pf_step step;
    pf_cost cost = cheapest_onward(field, at, &step);
    return cost <= field->dijkstra.max_cost ? cost : PF_NO_COST;
}

bool pf_field_next(const pf_field *field, pf_point at, pf_step *step) {
    pf_cost cost = pf_field_cost(field, at);
    return cost != 0 && cost != PF_NO_COST && cheapest_onward(field, at, step) == cost;
}

pf_status pf_field_path(const pf_field *field, pf_point from, pf_path_buffer *out) {
    const pf_terrain *terrain = &field->grid->terrain;
    if (!pf_inside(&terrain->shape, from)) return PF_OUTSIDE;
    if (pf_field_cost(field, from) == PF_NO_COST) return PF_UNREACHABLE;
    if (!pf_path_begin(out, 1, from, terrain->one, pf_unit_size(terrain))) return PF_NO_MEMORY;
    pf_path_point here = {from, 0, false};
    for (pf_step step; pf_field_next(field, here.at, &step);) {
        here = (pf_path_point){step.at, here.cost + step.cost, step.direction == PF_BY_LINK};
        if (!pf_path_add_step(out, here)) return PF_NO_MEMORY;
    }
    pf_path_writer writer = pf_grid_writer(field->grid);
    return pf_straighten_whole(&writer, out);
}
