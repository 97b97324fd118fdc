/* A wavefront is moved on a *band* of costs at a time, and what the band holds is sorted. Each band
 * visits as many blocks as all before it, so looking through the blocks again for each costs
 * little.
 */
#include "core/query/nearby.h"

#include "core/base/sort.h"
#include "core/geom/xy.h"
#include "core/search/context.h"
#include "core/search/goals.h"

struct pf_nearby {
    pf_grid *grid;
    pf_owned_query asked;
    bool has_goals;
    pf_nodes given; /* by cell, or by the index of a goal plus 1 */

    /* An edit begins these again. */
    bool is_begun;
    uint64_t version;
    pf_wavefront front;
    size_t visits;
    pf_cost listed;  /* the bands so far hold every cost below this */
    size_t left;     /* the most that later bands can hold */
    pf_ranking band; /* its places are pf_xy, and its indexes keys of `given` */
    size_t next;
};

/* Both journals only count up, so the sum changes whenever one does. */
static uint64_t version_of(const pf_nearby *nearby) {
    const pf_grid *sight = nearby->asked.query.sight;
    return nearby->grid->journal.version + (sight ? sight->journal.version : 0);
}

static bool may_end_on(const pf_query *query, pf_graph graph, pf_point at) {
    return pf_may_stop_on(graph, pf_cell_at(&graph.terrain->shape, at)) ||
           pf_same_point(at, query->start);
}

static bool add_to_band(pf_nearby *nearby, pf_point at, pf_cost cost, uint32_t key) {
    nearby->left--;
    return pf_nodes_cost(&nearby->given, key, false) != PF_NO_COST ||
           PF_PUSH(nearby->front.memory, nearby->band, ((pf_ranked){cost, pf_xy_of(at), key}));
}

/* ---- Cells */

static bool is_wanted(const pf_query *query, pf_graph graph, pf_point at) {
    return may_end_on(query, graph, at) &&
           (query->within < 0 || (pf_near_goal(graph.terrain, query, query->start, at) &&
                                  pf_sees_goal(graph.terrain, query, query->start, at)));
}

/* Knowing how many there are, the loop ends without a search of all the map for more. */
static size_t count_wanted(const pf_query *query, const pf_context *context) {
    const pf_terrain *terrain = context->graph.terrain;
    pf_rect area = pf_goal_area(terrain, query, query->start);
    if (query->within < 0 || pf_rect_area(area) > terrain->shape.cells / 4) return SIZE_MAX;
    size_t count = 0;
    PF_EACH_POINT(at, area) {
        count += is_wanted(query, context->graph, at) &&
                 pf_may_reach(context, query->start, pf_cell_at(&terrain->shape, at));
    }
    return count;
}

static bool list_cells(pf_nearby *nearby, pf_graph graph, pf_cost limit) {
    for (pf_reached cell = {.bound = limit}; pf_next_reached(&nearby->front, &cell);)
        if (cell.cost >= nearby->listed && is_wanted(&nearby->asked.query, graph, cell.at) &&
            !add_to_band(nearby, cell.at, cell.cost, pf_cell_at(&graph.terrain->shape, cell.at)))
            return false;
    return true;
}

/* ---- Goals */

/* `reached` bounds the cells that have a cost. */
static bool list_goal(pf_nearby *nearby, pf_graph graph, pf_rect reached, pf_cost limit,
                      size_t index) {
    const pf_query *query = &nearby->asked.query;
    pf_point goal = query->goals.items[index];
    pf_rect area = pf_rect_overlap(pf_goal_area(graph.terrain, query, goal), reached);
    pf_cost least = limit;
    PF_EACH_POINT(at, area) {
        pf_cost cost = pf_wavefront_cost(&nearby->front, at);
        if (cost >= least || !may_end_on(query, graph, at) ||
            !pf_near_goal(graph.terrain, query, goal, at) ||
            !pf_sees_goal(graph.terrain, query, goal, at))
            continue;
        if ((least = cost) < nearby->listed) return true;
    }
    return least == limit || add_to_band(nearby, goal, least, (uint32_t)index + 1);
}

static bool list_goals(pf_nearby *nearby, pf_graph graph, pf_cost limit) {
    const pf_query *query = &nearby->asked.query;
    pf_rect reached = pf_wavefront_bounds(&nearby->front);
    for (pf_scan scan = pf_goals_near(graph.terrain, query, reached); pf_scan_next(&scan);)
        if (!list_goal(nearby, graph, reached, limit, pf_scan_index(&scan))) return false;
    return true;
}

/* ---- Bands */

static bool begin(pf_nearby *nearby, const pf_context *context) {
    const pf_query *query = &nearby->asked.query;
    nearby->visits = 0;
    nearby->listed = 0;
    nearby->left = nearby->has_goals ? query->goals.count : count_wanted(query, context);
    return pf_wavefront_begin(&nearby->front, context->graph.terrain, false) &&
           pf_wavefront_lower(&nearby->front, query->start, 0, NULL);
}

static bool list_band(pf_nearby *nearby, pf_graph graph, pf_cost bound) {
    pf_wavefront *front = &nearby->front;
    for (size_t last = 2 * nearby->visits;
         nearby->visits <= last && pf_wavefront_key(front) < bound; nearby->visits++)
        if (!pf_wavefront_visit(front, graph, NULL)) return false;
    pf_cost limit = pf_min_cost(pf_wavefront_key(front), bound);
    if (limit == nearby->listed) return true;
    if (!(nearby->has_goals ? list_goals : list_cells)(nearby, graph, limit)) return false;
    nearby->listed = limit;
    return pf_sort_by_cost(front->memory, &nearby->band, front->unit.size) &&
           pf_nodes_reserve(&nearby->given, nearby->band.count, false);
}

static pf_status find_more(pf_nearby *nearby) {
    const pf_query *query = &nearby->asked.query;
    pf_cost bound = pf_cost_within(query->max_cost, nearby->grid->terrain.one) + 1;
    bool counts = !nearby->has_goals && query->within >= 0;
    pf_context context;
    nearby->band.count = nearby->next = 0;
    if ((query->sight && pf_grid_update(query->sight) != PF_OK) ||
        (counts ? pf_query_begin : pf_context_open)(&context, nearby->grid, query->exclusions) !=
            PF_OK)
        return PF_NO_MEMORY;
    bool is_sound = nearby->is_begun || begin(nearby, &context);
    while (is_sound && !nearby->band.count && nearby->left && nearby->listed < bound)
        is_sound = list_band(nearby, context.graph, bound);
    pf_context_close(&context);
    nearby->is_begun = is_sound;
    nearby->version = version_of(nearby);
    return !is_sound ? PF_NO_MEMORY : nearby->band.count ? PF_OK : PF_UNREACHABLE;
}

pf_status pf_nearby_next(pf_nearby *nearby, pf_nearby_item *item) {
    if (nearby->version != version_of(nearby)) nearby->is_begun = false;
    if (!nearby->is_begun || nearby->next == nearby->band.count) {
        if (!pf_inside(&nearby->grid->terrain.shape, nearby->asked.query.start))
            return PF_UNREACHABLE;
        pf_status status = find_more(nearby);
        if (status != PF_OK) return status;
    }
    pf_ranked found = nearby->band.items[nearby->next++];
    pf_nodes_set(&nearby->given, found.index, 0, false);
    *item = (pf_nearby_item){pf_xy_point(found.place), found.cost, found.index - 1};
    return PF_OK;
}

/* ---- Lifetime */

pf_nearby *pf_nearby_new(pf_grid *grid, const pf_query *query, bool has_goals) {
    pf_memory *memory = pf_grid_memory(grid);
    pf_nearby *nearby = pf_allocate_zeroed(memory, sizeof *nearby);
    if (!nearby) return NULL;
    nearby->grid = pf_grid_retain(grid);
    nearby->has_goals = has_goals;
    nearby->front.memory = nearby->given.memory = memory;
    nearby->given.cells = has_goals ? query->goals.count + 1 : grid->terrain.shape.cells;
    if (pf_index_goals(query) && pf_query_copy(&nearby->asked, memory, query) &&
        pf_nodes_reserve(&nearby->given, 1, false))
        return nearby;
    pf_nearby_free(nearby);
    return NULL;
}

void pf_nearby_free(pf_nearby *nearby) {
    pf_grid *grid = nearby->grid;
    pf_query_free(&nearby->asked, pf_grid_memory(grid));
    pf_nodes_free(&nearby->given);
    pf_wavefront_free(&nearby->front);
    pf_free(pf_grid_memory(grid), nearby->band.items);
    pf_free(pf_grid_memory(grid), nearby);
    pf_grid_release(grid);
}

pf_grid *pf_nearby_grid(const pf_nearby *nearby) { return nearby->grid; }
bool pf_nearby_has_goals(const pf_nearby *nearby) { return nearby->has_goals; }
