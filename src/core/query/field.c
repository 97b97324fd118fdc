#include "core/query/field.h"

#include "core/graph/ties.h"
#include "core/graph/wavefront.h"
#include "core/path/notes.h"
#include "core/path/straighten.h"
#include "core/search/goals.h"

struct pf_field {
    pf_field_aids aids;
    pf_grid *grid;
    size_t references;
    pf_owned_query asked;
    pf_cost max_cost;
    pf_wavefront own_front; /* open cells only; 0 on goals */
    pf_wavefront *front;    /* to that, so that questions to a const field can move it on */
    bool filled, has_new_goals;
    pf_point_list seeded; /* the goals that the wavefront has started from */
    uint64_t grid_version, version;
    pf_point_list suspects; /* cells whose cost an edit or a lost goal may have changed */
};

static const pf_terrain *terrain_of(const pf_field *field) { return &field->grid->terrain; }

/* The least that a step and the way on from there cost, as far as is known. */
static pf_ways_back ways_onward(const pf_field *field, pf_point at) {
    return pf_wavefront_ways_back(field->front, pf_graph_of(terrain_of(field)), at);
}

/* ---- Filling */

/* Makes sources of one goal's open cells in an area. */
static bool seed_goal(pf_field *field, pf_point goal, pf_rect within) {
    const pf_terrain *terrain = terrain_of(field);
    const pf_query *query = &field->asked.query;
    pf_rect area = pf_rect_overlap(pf_goal_area(terrain, query, goal), within);
    PF_EACH_POINT(at, area) {
        if (!pf_is_wall(terrain, pf_cell_at(&terrain->shape, at)) &&
            pf_near_goal(terrain, query, goal, at) &&
            !pf_wavefront_lower(field->front, at, 0, NULL))
            return false;
    }
    return true;
}

static bool seed_goals(pf_field *field, pf_rect within) {
    pf_points goals = field->asked.query.goals;
    for (size_t i = 0; i < goals.count; i++)
        if (!seed_goal(field, goals.items[i], within)) return false;
    return true;
}

static bool fill(pf_field *field) {
    return pf_wavefront_begin(field->front, terrain_of(field), true) &&
           seed_goals(field, pf_bounds(&terrain_of(field)->shape));
}

/* A question must not run out of memory, so a lazy field takes enough for the whole map. One that
 * max_cost keeps to a small part of the map is filled at once instead, and takes only that part. */
static bool provide_for_questions(pf_field *field) {
    const pf_terrain *terrain = terrain_of(field);
    const pf_query *query = &field->asked.query;
    double steps = query->max_cost * PF_PRICE_ONE / terrain->cost_stats.usual;
    double side = 2 * (steps + (query->within > 0 ? query->within : 0)) + 1;
    bool is_small = side * side * (double)query->goals.count <= (double)terrain->shape.cells / 16;
    if (is_small) return pf_wavefront_run(field->front, pf_graph_of(terrain), field->max_cost + 1);
    return pf_wavefront_reserve_all(field->front) &&
           pf_regions_update(&field->grid->indexes.regions, pf_grid_source(field->grid));
}

/* ---- Repairing */

static bool suspect(pf_field *field, pf_point at) {
    return PF_PUSH(pf_grid_memory(field->grid), field->suspects, at);
}

/* Suspects the cells of a changed area, and those with a link into it. */
static bool suspect_area(pf_field *field, pf_rect area) {
    const pf_terrain *terrain = terrain_of(field);
    PF_EACH_POINT(at, area) {
        pf_cell cell = pf_cell_at(&terrain->shape, at);
        if (!suspect(field, at)) return false;
        for (const pf_link *link = NULL;
             terrain->flags[cell] & PF_LINKED &&
             (link = pf_links_next(&terrain->map->links, PF_LINK_TO, cell, link));)
            if (!suspect(field, pf_point_of(&terrain->shape, link->ends[PF_LINK_FROM])))
                return false;
    }
    return true;
}

/* Forgets a cell's cost, and suspects the cells whose own came from it. */
static bool forget(pf_field *field, pf_point at, pf_cost cost) {
    pf_wavefront_forget(field->front, at);
    pf_step step;
    for (pf_steps steps = pf_steps_into(pf_graph_of(terrain_of(field)), at);
         pf_next_step(&steps, &step);) {
        pf_cost behind = pf_wavefront_cost(field->front, step.at);
        if (behind != PF_NO_COST && behind >= cost + step.cost && !suspect(field, step.at))
            return false;
    }
    return true;
}

/* A cell that has another way as cheap keeps its cost, and so do all behind it. */
static bool examine(pf_field *field, pf_point at) {
    const pf_terrain *terrain = terrain_of(field);
    pf_cost cost = pf_wavefront_cost(field->front, at);
    if (cost == PF_NO_COST) return true;
    bool holds = !pf_is_wall(terrain, pf_cell_at(&terrain->shape, at)) &&
                 (cost == 0 || ways_onward(field, at).cost <= cost);
    return holds || forget(field, at, cost);
}

/* Repairing a cell takes about a tenth as long as filling a block. */
static bool is_filling_faster(const pf_field *field) {
    return field->suspects.count > 4 * field->front->blocks.count + 256;
}

static bool drop_goal(pf_field *field, pf_point goal) {
    pf_rect area = pf_goal_area(terrain_of(field), &field->asked.query, goal);
    PF_EACH_POINT(at, area) {
        if (pf_wavefront_cost(field->front, at) == 0 &&
            !(suspect(field, at) && forget(field, at, 0)))
            return false;
    }
    return seed_goals(field, area);
}

/* Drops the seeded goals that are goals no more. PF_UNFINISHED, before any, if those are many. */
static pf_status drop_lost_goals(pf_field *field) {
    const pf_shape *shape = &terrain_of(field)->shape;
    pf_points goals = field->asked.query.goals;
    pf_point_list *lost = &field->seeded;
    size_t before = lost->count;
    pf_nodes kept = {.memory = pf_grid_memory(field->grid), .cells = shape->cells};
    if (!pf_nodes_reserve(&kept, goals.count, false)) return PF_NO_MEMORY;
    for (size_t i = 0; i < goals.count; i++)
        if (pf_inside(shape, goals.items[i]))
            pf_nodes_set(&kept, pf_cell_at(shape, goals.items[i]), 0, false);
    lost->count = 0;
    for (size_t i = 0; i < before; i++)
        if (pf_inside(shape, lost->items[i]) &&
            pf_nodes_cost(&kept, pf_cell_at(shape, lost->items[i]), false))
            lost->items[lost->count++] = lost->items[i];
    pf_nodes_free(&kept);

    if (lost->count * 16 > before) return PF_UNFINISHED;
    for (size_t i = 0; i < lost->count; i++)
        if (!drop_goal(field, lost->items[i])) return PF_NO_MEMORY;
    return PF_OK;
}

/* Forgets every cost that no way gives any more. PF_UNFINISHED if filling afresh is better. */
static pf_status forget_stale_costs(pf_field *field) {
    const pf_journal *journal = &field->grid->journal;
    field->suspects.count = 0;
    if (field->has_new_goals && pf_unit_size(terrain_of(field)) > 1 &&
        field->grid_version != journal->version)
        return PF_UNFINISHED; /* the edits may have moved the cells of a lost goal */
    for (uint64_t version = field->grid_version; version < journal->version; version++) {
        pf_rect area = pf_journal_at(journal, version).area;
        if (pf_may_move_goals(terrain_of(field), &field->asked.query, area) ||
            is_filling_faster(field))
            return PF_UNFINISHED;
        if (!suspect_area(field, area)) return PF_NO_MEMORY;
    }
    pf_status status = field->has_new_goals ? drop_lost_goals(field) : PF_OK;
    for (size_t i = 0; status == PF_OK && i < field->suspects.count; i++) {
        if (!examine(field, field->suspects.items[i])) return PF_NO_MEMORY;
        if (is_filling_faster(field)) return PF_UNFINISHED;
    }
    return status;
}

static bool repair(pf_field *field) {
    const pf_terrain *terrain = terrain_of(field);
    const pf_journal *journal = &field->grid->journal;
    pf_status status = forget_stale_costs(field);
    if (status != PF_OK) return status == PF_UNFINISHED && fill(field);

    if (field->has_new_goals && !seed_goals(field, pf_bounds(&terrain->shape))) return false;
    for (uint64_t version = field->grid_version; version < journal->version; version++) {
        pf_change change = pf_journal_at(journal, version);
        if (change.better && !seed_goals(field, change.area)) return false;
    }
    for (size_t i = 0; i < field->suspects.count; i++) {
        pf_point at = field->suspects.items[i];
        if (!pf_is_wall(terrain, pf_cell_at(&terrain->shape, at)) &&
            !pf_wavefront_lower(field->front, at, ways_onward(field, at).cost, NULL))
            return false;
    }
    return true;
}

static bool note_seeded_goals(pf_field *field) {
    pf_points goals = field->asked.query.goals;
    if (!field->has_new_goals) return true;
    if (!PF_RESERVE(pf_grid_memory(field->grid), field->seeded, goals.count)) return false;
    for (size_t i = 0; i < goals.count; i++) field->seeded.items[i] = goals.items[i];
    field->seeded.count = goals.count;
    field->has_new_goals = false;
    return true;
}

pf_status pf_field_update(pf_field *field) {
    const pf_journal *journal = &field->grid->journal;
    if (field->filled && !field->has_new_goals && field->grid_version == journal->version)
        return PF_OK;
    if (pf_grid_update(field->grid) != PF_OK) return PF_NO_MEMORY;

    bool repairable = field->filled && pf_journal_reaches(journal, field->grid_version) &&
                      pf_unit_holds(&field->front->unit, terrain_of(field));
    field->filled = (repairable ? repair : fill)(field) && note_seeded_goals(field) &&
                    provide_for_questions(field);
    field->grid_version = journal->version;
    field->version++;
    return field->filled ? PF_OK : PF_NO_MEMORY;
}

/* ---- Lifetime */

pf_field *pf_field_new(pf_grid *grid, const pf_query *query) {
    pf_world *world = grid->world;
    pf_field *field = pf_allocate_zeroed(&world->memory, sizeof *field);
    if (!field) return NULL;
    field->grid = pf_grid_retain(grid);
    field->references = 1;
    field->front = &field->own_front;
    field->front->memory = &world->memory;
    field->max_cost = pf_cost_within(query->max_cost, grid->terrain.one);
    field->has_new_goals = true;
    if (pf_query_copy(&field->asked, &world->memory, query) && pf_field_update(field) == PF_OK)
        return field;
    pf_field_release(field);
    return NULL;
}

pf_field *pf_field_retain(pf_field *field) {
    field->references++;
    return field;
}

/* NOLINTNEXTLINE(misc-no-recursion): a hidden field has none of its own. */
void pf_field_release(pf_field *field) {
    if (--field->references) return;
    pf_grid *grid = field->grid;
    for (size_t i = 0; i < PF_MAX_UNIT_SIZE; i++)
        if (field->aids.planning[i]) pf_field_release(field->aids.planning[i]);
    pf_free(&grid->world->memory, field->aids.bearings);
    pf_query_free(&field->asked, &grid->world->memory);
    pf_wavefront_free(field->front);
    pf_free(&grid->world->memory, field->seeded.items);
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
    field->has_new_goals = true;
    return PF_OK;
}

/* ---- Questions */

/* False only if there is no way from an open cell. That spares filling the whole map for a monster
 * in a sealed room. Many goal cells would take longer to ask about than they save. */
static bool may_have_way(const pf_field *field, pf_cell cell) {
    enum { MOST_GOAL_CELLS = 32 };
    const pf_terrain *terrain = terrain_of(field);
    const pf_query *query = &field->asked.query;
    size_t asked = 0;
    for (size_t i = 0; i < query->goals.count; i++) {
        pf_rect area = pf_goal_area(terrain, query, query->goals.items[i]);
        if ((asked += 1 + pf_rect_area(area)) > MOST_GOAL_CELLS) return true;
        PF_EACH_POINT(at, area) {
            if (pf_regions_lead(&field->grid->indexes.regions, terrain, cell,
                                pf_cell_at(&terrain->shape, at)))
                return true;
        }
    }
    return false;
}

/* Moves the wavefront on until an open cell's cost is final, or is known to be over max_cost. */
static pf_cost settle(const pf_field *field, pf_point at) {
    pf_graph graph = pf_graph_of(terrain_of(field));
    pf_cost cost = pf_wavefront_cost(field->front, at), key = pf_wavefront_key(field->front);
    if (key < cost && key <= field->max_cost &&
        !may_have_way(field, pf_cell_at(&graph.terrain->shape, at)))
        return PF_NO_COST;
    for (; key < cost && key <= field->max_cost; key = pf_wavefront_key(field->front)) {
        pf_wavefront_visit(field->front, graph, NULL);
        cost = pf_wavefront_cost(field->front, at);
    }
    return cost;
}

/* A wall's cost is that of its cheapest step out. */
PF_NOINLINE pf_cost find_cost(const pf_field *field, pf_point at) {
    pf_graph graph = pf_graph_of(terrain_of(field));
    if (pf_is_open(graph, pf_cell_at(&graph.terrain->shape, at))) return settle(field, at);
    pf_cost least = PF_NO_COST;
    pf_step step;
    for (pf_steps steps = pf_steps_from(graph, at); pf_next_step(&steps, &step);) {
        pf_cost rest = settle(field, step.at);
        if (rest != PF_NO_COST) least = pf_min_cost(least, rest + step.cost);
    }
    return least;
}

pf_cost pf_field_cost(const pf_field *field, pf_point at) {
    PF_ASSERT(field->filled && field->grid_version == field->grid->journal.version);
    if (!pf_inside(&terrain_of(field)->shape, at)) return PF_NO_COST;
    pf_cost cost = pf_wavefront_cost(field->front, at);
    if (cost == PF_NO_COST || cost > pf_wavefront_key(field->front)) cost = find_cost(field, at);
    return cost <= field->max_cost ? cost : PF_NO_COST;
}

/* The cells that a cheapest step leads to cost less than this one, so their costs are final too. */
bool pf_field_next(const pf_field *field, pf_point at, pf_step *step) {
    pf_cost cost = pf_field_cost(field, at);
    if (cost == 0 || cost == PF_NO_COST) return false;
    const pf_terrain *terrain = terrain_of(field);
    pf_ways_back ways = ways_onward(field, at);
    PF_ASSERT(ways.cost == cost);
    if (!ways.moves) {
        pf_cost link_cost = cost - pf_wavefront_cost(field->front, ways.link);
        *step = (pf_step){ways.link, pf_cell_at(&terrain->shape, ways.link), PF_BY_LINK, link_cost};
        return true;
    }
    unsigned direction = pf_break_tie(terrain, at, ways.moves, field->asked.query.goals);
    *step = pf_step_in(pf_graph_of(terrain), at, direction, false);
    return true;
}

pf_status pf_field_path(const pf_field *field, pf_point from, pf_path_buffer *out) {
    const pf_terrain *terrain = &field->grid->terrain;
    if (!pf_inside(&terrain->shape, from)) return PF_OUTSIDE;
    if (pf_field_cost(field, from) == PF_NO_COST) return PF_UNREACHABLE;
    if (!pf_path_begin(out, terrain, 1, from)) return PF_NO_MEMORY;
    pf_path_point here = {from, 0, false};
    for (pf_step step; pf_field_next(field, here.at, &step);) {
        here = (pf_path_point){step.at, here.cost + step.cost, step.direction == PF_BY_LINK};
        if (!pf_path_add_step(out, here)) return PF_NO_MEMORY;
    }
    pf_path_writer writer = pf_grid_writer(field->grid);
    return pf_straighten_whole(&writer, out) == PF_OK && pf_path_note_links(out, terrain->map)
               ? PF_OK
               : PF_NO_MEMORY;
}
