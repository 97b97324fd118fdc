/* What all units have: a target, which is a fact, and a plan, which is progress. */
#include <math.h>

#include "core/agent/long_search.h"
#include "core/save/records.h"
#include "core/save/solver.h"

/* ---- Targets */

static void *define_quarry(pf_archive *archive, void *saved) {
    pf_stream *s = &archive->stream;
    pf_quarry *quarry = saved;
    int32_t size = quarry ? quarry->size : 1;
    pf_sync_int(s, &size, 1, PF_MAX_UNIT_SIZE);
    if (s->is_loading) quarry = pf_quarry_new(pf_map_memory(archive), size);
    if (!quarry) return pf_require_memory(s, false), NULL;
    pf_sync_flag(s, &quarry->gone);
    pf_sync_any_place(archive, &quarry->cell);
    if (s->is_loading) quarry->next = quarry->cell, quarry->progress = 1;
    return quarry;
}

void pf_sync_quarry_progress(pf_archive *archive, pf_quarry *quarry) {
    pf_sync_any_place(archive, &quarry->next);
    pf_sync_real(&archive->stream, &quarry->progress, -1, 2);
    pf_sync_real(&archive->stream, &quarry->pace, 0, INFINITY);
}

void pf_sync_own_quarry(pf_archive *archive, pf_quarry **quarry) {
    *quarry = pf_sync_shared(archive, PF_SHARED_QUARRY, *quarry, define_quarry);
    if (archive->stream.is_loading && *quarry) ++(*quarry)->references;
}

void pf_sync_target_options(pf_archive *archive, pf_target *target) {
    pf_sync_options(archive, &target->options.query);
    pf_sync_real(&archive->stream, &target->clearance, PF_NOT_SMOOTH, 0.5);
}

void pf_sync_target(pf_archive *archive, pf_target *owned) {
    pf_stream *s = &archive->stream;
    pf_target target = *owned;
    PF_SYNC(s, target.kind, PF_ALONG_PATH);
    if (target.kind == PF_TO_NOWHERE) return;
    pf_sync_point(archive, &target.cell);
    pf_sync_vector(archive, &target.position, 0x1p60);
    if (target.kind == PF_TO_FIELD) target.field = pf_sync_field(archive, target.field);
    if (target.kind == PF_TO_QUARRY) {
        target.quarry = pf_sync_shared(archive, PF_SHARED_QUARRY, target.quarry, define_quarry);
        pf_require(s, target.quarry != NULL);
    }
    pf_sync_target_options(archive, &target);
    if (pf_has_loaded(s) &&
        pf_require_memory(s, pf_target_copy(owned, pf_map_memory(archive), &target)))
        owned->cell = target.cell;
}

/* ---- The planner */

void pf_sync_planner(pf_archive *archive) {
    pf_stream *s = &archive->stream;
    pf_planner *planner = archive->map->planner;
    pf_budget *budget = &planner->budget;
    const int64_t most = INT64_MAX / 4;
    PF_SYNC(s, budget->frame, UINT64_C(1) << 59);
    budget->allowance = pf_sync_signed(s, budget->allowance, -most, INT32_MAX);
    budget->savings = pf_sync_signed(s, budget->savings, -most, INT32_MAX);
    pf_sync_cost(s, &budget->first_waiting);
    pf_sync_cost(s, &budget->next_first_waiting);
    PF_SYNC_COUNTER(s, planner->serials);
    PF_SYNC(s, planner->holder, planner->serials);
    pf_sync_cost(s, &planner->holder_ticket);
    PF_SYNC_COUNTER(s, planner->held_in);
}

void pf_sync_shortcut_cache(pf_archive *archive, pf_grid *grid) {
    pf_stream *s = &archive->stream;
    const pf_journal *journal = &grid->journal;
    pf_shortcut_cache *cache = &archive->map->planner->shortcuts;
    if (!pf_sync_truth(s, cache->grid == grid->serial && cache->until == journal->version)) return;
    cache->grid = grid->serial;
    cache->until = journal->version;
    PF_SYNC(s, cache->since, cache->until);
    PF_SYNC_COUNTER(s, cache->work);
    bool is_filled = pf_sync_truth(s, cache->filled);
    if (!pf_require(s, grid->built && pf_journal_reaches(journal, cache->since)) || !s->is_loading)
        return;
    /* It is freed with the planner's last user, and nobody else reads it. */
    cache->filled = is_filled && archive->map->planner->users &&
                    pf_require_memory(s, pf_fill_shortcut_cache(cache, grid));
}

static void sync_long_search(pf_archive *archive, pf_plan *plan) {
    pf_stream *s = &archive->stream;
    pf_planner *planner = plan->planner;
    pf_long_search *search = planner->search;
    pf_query query = s->is_loading ? PF_DEFAULT_QUERY : search->asked.query;
    pf_sync_query(archive, &query);
    if (s->is_loading && pf_require(s, !search && pf_inside(&archive->map->shape, query.start)))
        pf_require_memory(s, pf_begin_long_search(planner, &plan->request, plan->grid, &query));
    if (s->fault) return;
    search = planner->search;
    pf_sync_version(archive, &search->version, plan->grid);
    pf_sync_point(archive, &search->goal);
    pf_sync_solver(archive, &search->solver, &plan->grid->terrain, true);
}

/* ---- Plans */

static void sync_way(pf_archive *archive, pf_plan *plan) {
    pf_stream *s = &archive->stream;
    pf_cursor *way = &plan->way;
    if (plan->target.kind != PF_ALONG_PATH) {
        pf_sync_cursor(archive, way);
        pf_require(s, !way->path || (pf_plan_has_target(plan) && !way->path->smoothed));
    }
    PF_SYNC(s, plan->failure, PF_UNFINISHED);
    PF_SYNC(s, plan->verdict, pf_plan_has_target(plan) ? PF_BROKEN : PF_SOUND);
    PF_SYNC_COUNTER(s, plan->slack);
    pf_require(
        s, plan->failure != PF_NO_MEMORY &&
               (way->path ? plan->failure == PF_OK : plan->verdict != PF_BEATABLE && !plan->slack));
    pf_require(s,
               plan->target.kind != PF_ALONG_PATH || (plan->verdict == PF_SOUND && !plan->slack));
    if (!way->path || s->fault) return;
    PF_SYNC(s, way->run, way->path->count - 1);
    PF_SYNC(s, plan->limit, pf_cursor_last(way));
    if (s->is_loading) plan->bounds = pf_path_bounds(way->path);
}

void pf_sync_plan(pf_archive *archive, pf_plan *plan) {
    pf_stream *s = &archive->stream;
    sync_way(archive, plan);
    PF_SYNC_COUNTER(s, plan->revision);
    pf_sync_version(archive, &plan->version, plan->grid);
    PF_SYNC_COUNTER(s, plan->sight_version);
    PF_SYNC_COUNTER(s, plan->field_version);
    pf_sync_flag(s, &plan->keeping_pace);
    pf_require(s, !plan->keeping_pace || plan->target.quarry);
    pf_sync_flag(s, &plan->may_turn);
    PF_SYNC(s, plan->waiting_since, plan->planner->budget.frame);
    pf_sync_cost(s, &plan->opened_since);
    pf_sync_point(archive, &plan->planned_for);
    pf_sync_any_place(archive, &plan->ordered_at);
    pf_sync_cost(s, &plan->field_cost);
    PF_SYNC_ARRAY(s, pf_plan_memory(plan), plan->obstacles, UINT32_MAX);
    for (size_t i = 0; i < plan->obstacles.count; i++)
        pf_sync_point(archive, &plan->obstacles.items[i]);
    pf_sync_flag(s, &plan->goal_is_taken);
    PF_SYNC_COUNTER(s, plan->exit.version);
    if (plan->exit.version) pf_sync_place(archive, &plan->exit.cell);

    PF_SYNC(s, plan->request.serial, plan->planner->serials);
    pf_sync_flag(s, &plan->request.is_long);
    if (pf_require(s, plan->request.serial > 0) && plan->planner->holder == plan->request.serial)
        sync_long_search(archive, plan);
}

void pf_sync_lines(pf_archive *archive, pf_lines *lines, const pf_plan *plan) {
    pf_stream *s = &archive->stream;
    if (!pf_sync_truth(s, lines->next)) return;
    pf_route head = {0};
    pf_sync_route_head(archive, s->is_loading ? &head : lines->buffer.route);
    if (pf_has_loaded(s) && pf_require_memory(s, pf_route_begin(&lines->buffer, head.count))) {
        *lines->buffer.route = head;
        memset(lines->buffer.route->stops, 0, head.count * sizeof(pf_route_stop));
    }
    if (s->fault) return;
    pf_route *route = lines->buffer.route;
    pf_sync_route_body(archive, route);
    uint32_t index = 0, last = plan && plan->way.path ? pf_cursor_last(&plan->way) : UINT32_MAX;
    pf_box map = pf_box_of(pf_bounds(&archive->map->shape));
    for (pf_route_stop *stop = route->stops; stop < route->stops + route->count; stop++) {
        stop->index = index += (uint32_t)pf_sync_number(s, stop->index - index, last - index);
        pf_require(s, pf_box_has(map, stop->at));
    }
    PF_SYNC(s, lines->next, route->count);
}
