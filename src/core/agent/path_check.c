#include "core/agent/path_check.h"

#include "core/query/reach.h"
#include "core/search/context.h"
#include "core/search/goals.h"
#include "core/search/lower_bound.h"

/* Past this, looking at each cell of an edit would cost more than the search that it might save. */
enum { MOST_CELLS = 64 };

/* ---- Steps that closed or got dearer */

/* Looks at the steps of one run that lie ahead. True if none has changed for the worse. */
static bool is_run_intact(pf_path_check *check, pf_graph graph, uint32_t run) {
    pf_cursor *way = check->way;
    uint32_t index = pf_waypoint_index(way->path->waypoints[run - 1]);
    uint32_t end = pf_waypoint_index(way->path->waypoints[run]);
    bool intact = true;
    for (index = index > way->passed ? index : way->passed; index < end && index < check->limit;
         index++) {
        pf_path_point from = pf_cursor_point(way, index), to = pf_cursor_point(way, index + 1);
        pf_cost cost = pf_cost_between(graph, from.at, to.at, to.by_link);
        /* The path does not say how much of a step's cost is its bend. */
        intact &= cost <= to.cost - from.cost &&
                  (!check->query->bends.price || cost == to.cost - from.cost);
        if (cost == PF_NO_COST) check->limit = index;
    }
    return intact;
}

static pf_status check_area(pf_path_check *check, pf_rect area) {
    const pf_path *path = check->way->path;
    if (!path || !pf_rects_meet(check->bounds, area)) return PF_OK;
    pf_context context;
    if (pf_context_open(&context, check->grid, pf_path_exclusions(path)) != PF_OK)
        return PF_NO_MEMORY;
    bool intact = true;
    for (uint32_t run = 1; run < path->count; run++) {
        pf_rect ends = pf_rect_union(pf_rect_at(pf_waypoint_point(path->waypoints[run - 1]).at),
                                     pf_rect_at(pf_waypoint_point(path->waypoints[run]).at));
        if (pf_rects_meet(ends, area)) intact &= is_run_intact(check, context.graph, run);
    }
    /* A unit that stands at the end has no step left to look at. */
    intact &= !pf_is_wall(context.graph.terrain,
                          pf_cell_at(&check->grid->terrain.shape, pf_path_end(path).at));
    pf_context_close(&context);
    return intact ? PF_OK : PF_BLOCKED;
}

pf_status pf_check_closings(pf_path_check *check, uint64_t since) {
    const pf_journal *journal = &check->grid->journal;
    const pf_terrain *terrain = &check->grid->terrain;
    if (!pf_journal_reaches(journal, since))
        return check_area(check, pf_bounds(&terrain->shape)) == PF_NO_MEMORY ? PF_NO_MEMORY
                                                                             : PF_BLOCKED;
    pf_status status = PF_OK;
    for (; since < journal->version; since++) {
        pf_change change = pf_journal_at(journal, since);
        pf_status here = change.worse ? check_area(check, change.area) : PF_OK;
        if (here == PF_NO_MEMORY) return here;
        if (here != PF_OK || pf_may_move_goals(terrain, check->query, change.area))
            status = PF_BLOCKED;
    }
    return status;
}

/* ---- Steps that opened or got cheaper */

static bool is_near_enough(const pf_path_check *check, pf_rect area) {
    const pf_terrain *terrain = &check->grid->terrain;
    pf_cursor *way = check->way;
    pf_query query = *check->query;
    if (way->path && !way->path->partial) {
        query.start = pf_cursor_cell(way);
        return pf_least_cost_via(terrain, &query, area, true) <
               pf_cursor_cost_from(way, way->passed);
    }
    /* With `closest`, any cell may turn out to be a nearer stand-in. */
    return pf_least_cost_via(terrain, &query, area, !query.closest) <=
           pf_cost_within(query.max_cost, terrain->one);
}

static bool may_reach_area(const pf_path_check *check, pf_rect area) {
    pf_context context;
    if (pf_rect_area(area) > MOST_CELLS ||
        pf_query_begin(&context, check->grid, (pf_exclusions){0}) != PF_OK)
        return true;
    bool may = false;
    PF_EACH_POINT(at, area) {
        may = may || pf_may_reach(&context, check->query->start,
                                  pf_cell_at(&check->grid->terrain.shape, at));
    }
    pf_context_close(&context);
    return may;
}

bool pf_may_gain(const pf_path_check *check, uint64_t since) {
    const pf_journal *journal = &check->grid->journal;
    for (; since < journal->version; since++) {
        pf_change change = pf_journal_at(journal, since);
        if (change.better && is_near_enough(check, change.area) &&
            may_reach_area(check, change.area))
            return check->way->path || !pf_is_refused(check->grid, check->query);
    }
    return false;
}

bool pf_is_refused(pf_grid *grid, const pf_query *query) {
    bool answerable;
    return !query->closest && pf_is_answerable(grid, query, &answerable) == PF_OK && !answerable;
}
