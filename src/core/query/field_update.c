/* Brings a field up to date with edits and new goals, by repairing it where that is faster. */
#include "core/query/flee.h"
#include "core/search/goal_cells.h"

static const pf_terrain *terrain_of(const pf_field *field) { return field->graph.terrain; }

/* ---- Filling */

static bool list_sources(pf_field *field) {
    return pf_list_goal_cells(&field->sources, terrain_of(field), &field->asked.query,
                              field->origin);
}

static bool seed_sources(pf_field *field) {
    for (size_t i = 0; i < field->sources.seen.count; i++) {
        pf_cell cell = field->sources.seen.items[i];
        pf_point at = pf_point_of(&terrain_of(field)->shape, cell);
        if (!pf_wavefront_lower(field->front, at, pf_source_cost(field, cell), NULL)) return false;
    }
    return true;
}

/* The greatest part of the wavefront's unit that divides every offset. */
static pf_cost unit_for_offsets(const pf_field *field) {
    const pf_query *query = &field->asked.query;
    pf_cost unit = field->front->unit.size;
    for (size_t i = 0; query->offsets && i < query->goals.count; i++) {
        int64_t offset = pf_goal_offset(terrain_of(field), query, i);
        unit = pf_cost_gcd((pf_cost)(offset < 0 ? -offset : offset), unit);
    }
    return unit;
}

/* The origin leaves room for offsets to fall further without another fill. */
static bool fill(pf_field *field) {
    const pf_query *query = &field->asked.query;
    int64_t least = pf_least_offset(terrain_of(field), query);
    field->origin = least < 0 ? 2 * least : 0;
    pf_cost most = pf_cost_within(query->max_cost, terrain_of(field)->one);
    field->bound = pf_saturated_sum(most + 1, (pf_cost)-field->origin);
    if (!pf_wavefront_begin(field->front, terrain_of(field), true)) return false;
    pf_divide_unit(&field->front->unit, unit_for_offsets(field));
    return list_sources(field) && seed_sources(field);
}

/* A question must not run out of memory, so a lazy field takes enough for the whole map. One that
 * max_cost keeps to a small part of the map is filled at once instead, and takes only that part. */
static bool provide_for_questions(pf_field *field) {
    const pf_terrain *terrain = terrain_of(field);
    const pf_query *query = &field->asked.query;
    double head_start = (double)-pf_least_offset(terrain, query) / (double)terrain->one;
    double steps = (query->max_cost + head_start) * PF_PRICE_ONE / terrain->cost_stats.usual;
    double side = 2 * (steps + (query->within > 0 ? query->within : 0)) + 1;
    bool is_small = side * side * (double)query->goals.count <= (double)terrain->shape.cells / 16;
    if (is_small) return pf_wavefront_run(field->front, field->graph, field->bound);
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
static bool forget(pf_field *field, pf_point at) {
    pf_cost cost = pf_wavefront_cost(field->front, at);
    pf_wavefront_forget(field->front, at);
    pf_step step;
    for (pf_steps steps = pf_steps_into(field->graph, at); pf_next_step(&steps, &step);) {
        pf_cost behind = pf_wavefront_cost(field->front, step.at);
        if (behind != PF_NO_COST && behind >= cost + step.cost && !suspect(field, step.at))
            return false;
    }
    return true;
}

/* A cell that has another way as cheap keeps its cost, and so do all behind it. */
static bool holds(const pf_field *field, pf_point at) {
    pf_cell cell = pf_cell_at(&terrain_of(field)->shape, at);
    pf_cost cost = pf_wavefront_cost(field->front, at);
    return cost == PF_NO_COST ||
           (pf_is_open(field->graph, cell) &&
            (pf_source_cost(field, cell) <= cost || pf_ways_onward(field, at).cost <= cost));
}

/* Repairing a cell takes about a tenth as long as filling a block. */
static bool is_filling_faster(const pf_field *field) {
    return field->suspects.count > 4 * field->front->blocks.count + 256;
}

/* Lists the sources afresh, and suspects the old ones that have lost their cost. PF_UNFINISHED if
 * those are many. */
static pf_status renew_sources(pf_field *field) {
    pf_point_list *suspects = &field->suspects;
    size_t before = field->sources.seen.count;
    if (!PF_RESERVE(pf_grid_memory(field->grid), *suspects, before)) return PF_NO_MEMORY;
    for (size_t i = 0; i < before; i++)
        suspects->items[i] = pf_point_of(&terrain_of(field)->shape, field->sources.seen.items[i]);
    if (!list_sources(field)) return PF_NO_MEMORY;
    for (size_t i = 0; i < before; i++)
        if (!holds(field, suspects->items[i]))
            suspects->items[suspects->count++] = suspects->items[i];
    return suspects->count * 16 > before ? PF_UNFINISHED : PF_OK;
}

/* Forgets every cost that no way gives any more. PF_UNFINISHED if filling afresh is better. */
static pf_status forget_stale_costs(pf_field *field) {
    const pf_journal *journal = &field->grid->journal;
    for (uint64_t version = field->grid_version; version < journal->version; version++) {
        if (is_filling_faster(field)) return PF_UNFINISHED;
        if (!suspect_area(field, pf_journal_at(journal, version).area)) return PF_NO_MEMORY;
    }
    for (size_t i = 0; i < field->suspects.count; i++) {
        pf_point at = field->suspects.items[i];
        if (!holds(field, at) && !forget(field, at)) return PF_NO_MEMORY;
        if (is_filling_faster(field)) return PF_UNFINISHED;
    }
    return PF_OK;
}

static bool may_have_new_sources(const pf_field *field) {
    const pf_journal *journal = &field->grid->journal;
    const pf_query *query = &field->asked.query;
    for (uint64_t version = field->grid_version; version < journal->version; version++)
        if (pf_may_move_goals(terrain_of(field), query, pf_journal_at(journal, version).area))
            return true;
    return field->has_new_goals ||
           (query->sight && pf_may_change_sight(terrain_of(field), query, field->sight_version));
}

static bool repair(pf_field *field) {
    bool renews = may_have_new_sources(field);
    field->suspects.count = 0;
    pf_status status = renews ? renew_sources(field) : PF_OK;
    if (status == PF_OK) status = forget_stale_costs(field);
    if (status != PF_OK) return status == PF_UNFINISHED && fill(field);

    if (renews && !seed_sources(field)) return false;
    for (size_t i = 0; i < field->suspects.count; i++) {
        pf_point at = field->suspects.items[i];
        pf_cell cell = pf_cell_at(&terrain_of(field)->shape, at);
        if (!pf_is_open(field->graph, cell)) continue;
        pf_cost cost = pf_min_cost(pf_source_cost(field, cell), pf_ways_onward(field, at).cost);
        if (!pf_wavefront_lower(field->front, at, cost, NULL)) return false;
    }
    return true;
}

static bool is_repairable(const pf_field *field) {
    const pf_terrain *terrain = terrain_of(field);
    return field->filled && pf_journal_reaches(&field->grid->journal, field->grid_version) &&
           pf_unit_holds(&field->front->unit, terrain) &&
           (!field->has_new_goals ||
            (pf_least_offset(terrain, &field->asked.query) >= field->origin &&
             unit_for_offsets(field) == field->front->unit.size));
}

/* ---- Both */

static bool catch_up(pf_field *field) {
    pf_grid *sight = field->asked.query.sight;
    if (pf_grid_update(field->grid) != PF_OK || (sight && pf_grid_update(sight) != PF_OK))
        return false;
    return (is_repairable(field) ? repair : fill)(field);
}

static void note_update(pf_field *field, bool succeeded) {
    const pf_query *query = &field->asked.query;
    field->filled = succeeded;
    field->has_new_goals = false;
    field->zero = query->offsets || field->threats ? PF_SIGNED_ZERO : 0;
    field->grid_version = field->grid->journal.version;
    if (query->sight) field->sight_version = query->sight->journal.version;
    field->version++;
}

PF_NOINLINE pf_status update(pf_field *field) {
    if (field->threats) {
        note_update(field->threats, catch_up(field->threats));
        note_update(field, field->threats->filled && pf_fill_fleeing(field));
    } else {
        note_update(field, catch_up(field) && provide_for_questions(field));
    }
    return field->filled ? PF_OK : PF_NO_MEMORY;
}

pf_status pf_field_update(pf_field *field) {
    return pf_field_is_current(field) ? PF_OK : update(field);
}
