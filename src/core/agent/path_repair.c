#include "core/agent/path_repair.h"

#include "core/geom/axial.h"
#include "core/graph/distance.h"
#include "core/path/derive.h"

enum {
    SHORTEST_REPAIRED = 32, /* steps; a shorter path is as quickly found again */
    END_STEPS = 16,         /* that a repair replaces */
    SLACK_SHARE = 10,       /* repairs may make a path dearer by a tenth */
    JOIN_STEPS = 8,         /* how far along a path a unit joins it */
    FARTHEST_START = 256,   /* steps that a unit may have walked during a search */
};

pf_status pf_repair_end(pf_planner *planner, pf_grid *grid, pf_cursor *way, const pf_query *query,
                        pf_point was, pf_point is, pf_cost *slack, pf_path_buffer *out) {
    uint32_t last = pf_cursor_last(way);
    if (last - way->passed < SHORTEST_REPAIRED || !pf_is_near(was, is) || way->path->partial ||
        query->max_cost < INFINITY)
        return PF_UNFINISHED;
    pf_query rest = *query;
    rest.start = pf_cursor_point(way, last - END_STEPS).at;
    rest.closest = false;
    pf_path_buffer end = {.memory = out->memory};
    pf_status status = pf_planner_search_now(planner, grid, &rest, PF_SHORT_SEARCH, &end);
    if (status == PF_OK) {
        /* The cheapest path can have got cheaper by at most the way that the goal has moved. */
        const pf_terrain *terrain = &grid->terrain;
        pf_cost moved =
            pf_open_cost(pf_open_ground_at(terrain, terrain->cost_stats.usual), was, is);
        pf_cost replaced = pf_cursor_cost_from(way, last - END_STEPS);
        *slack += pf_max_cost(pf_path_end(end.path).cost + moved, replaced) - replaced;
        if (*slack > pf_cursor_cost_from(way, way->passed) / SLACK_SHARE) status = PF_UNFINISHED;
    }
    if (status == PF_OK && !(pf_path_begin_with(out, way->path, way->passed, last - END_STEPS) &&
                             pf_path_append(out, end.path, 0, pf_path_length(end.path) - 1) &&
                             pf_path_finish(out, query->exclusions)))
        status = PF_NO_MEMORY;
    pf_path_buffer_free(&end);
    return status == PF_OK || status == PF_NO_MEMORY ? status : PF_UNFINISHED;
}

/* A way from `start` onto a path, and along it to its end. */
typedef struct {
    pf_point start;
    pf_point via;   /* `start`, or a neighbour of it to go by */
    uint32_t index; /* of the point at which it joins */
    pf_cost most;   /* that the whole way may cost */
} join;

/* Puts the way in place of `path`, if there is one. PF_OK, PF_UNFINISHED or PF_NO_MEMORY. */
static pf_status rejoin(const pf_joiner *by, join way, pf_path_buffer *path) {
    const pf_path *old = path->path;
    pf_path_point joint = pf_path_get(old, way.index, &(uint32_t){0});
    pf_graph graph = pf_graph_of(&by->grid->terrain);
    pf_cost first =
        pf_same_point(way.start, way.via) ? 0 : pf_cost_between(graph, way.start, way.via, false);
    pf_cost rest = pf_path_end(old).cost - joint.cost;
    if (first == PF_NO_COST || first + rest > way.most) return PF_UNFINISHED;
    pf_query query = PF_DEFAULT_QUERY;
    query.start = way.via;
    query.goals = pf_one_point(&joint.at);
    query.exclusions.avoid = by->exclusions.avoid;
    if (way.most != PF_NO_COST) query.max_cost = pf_cost_value(way.most - first - rest, old->one);

    pf_path_buffer link = {.memory = path->memory}, whole = link;
    pf_status status = pf_planner_search_now(by->planner, by->grid, &query, PF_SHORT_SEARCH, &link);
    if (status == PF_OK) {
        bool written =
            pf_path_begin_like(&whole, old, old->count + link.path->count, way.start) &&
            (!first || pf_path_add_step(&whole, (pf_path_point){way.via, first, false})) &&
            pf_path_append(&whole, link.path, 0, pf_path_length(link.path) - 1) &&
            pf_path_append(&whole, old, way.index, pf_path_length(old) - 1) &&
            pf_path_finish(&whole, by->exclusions);
        if (written) whole.path->partial = old->partial;
        status = written ? PF_OK : PF_NO_MEMORY;
    }
    pf_path_buffer_free(&link);
    pf_path_buffer_free(status == PF_OK ? path : &whole);
    if (status == PF_OK) *path = whole;
    return status == PF_OK || status == PF_NO_MEMORY ? status : PF_UNFINISHED;
}

static uint32_t join_index(const pf_path *path, uint32_t from) {
    return (uint32_t)pf_min_size(from + JOIN_STEPS, pf_path_length(path) - 1);
}

static pf_status start_at(const pf_joiner *by, pf_point at, pf_path_buffer *path) {
    uint32_t nearest = 0, run = 0,
             count = (uint32_t)pf_min_size(pf_path_length(path->path), FARTHEST_START);
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < count && least > 0; i++) {
        int64_t distance =
            pf_squared_distance(path->path->lattice, pf_path_get(path->path, i, &run).at, at);
        if (distance < least) least = distance, nearest = i;
    }
    if (least == 0 && nearest == 0) return PF_OK;
    return rejoin(by, (join){at, at, least ? join_index(path->path, nearest) : nearest, PF_NO_COST},
                  path);
}

/* What the way from `back` may cost for turning round to be cheaper than going on; or 0. */
static pf_cost most_after_turn(pf_graph graph, pf_point at, pf_point back, double done,
                               pf_cost from_at) {
    pf_cost onward = pf_cost_between(graph, back, at, false),
            backward = pf_cost_between(graph, at, back, false);
    if (onward == PF_NO_COST || backward == PF_NO_COST || from_at == PF_NO_COST) return 0;
    pf_cost going_on = from_at + (pf_cost)((double)onward * (1 - done));
    return going_on - pf_min_cost(going_on, (pf_cost)((double)backward * done));
}

bool pf_is_turn_cheaper(pf_graph graph, pf_point at, pf_point back, double done, pf_cost from_at,
                        pf_cost from_back) {
    return from_back < most_after_turn(graph, at, back, done, from_at);
}

static pf_status consider_turning(const pf_joiner *by, pf_point at, pf_point back, double done,
                                  pf_path_buffer *path) {
    pf_lattice lattice = path->path->lattice;
    uint32_t index = join_index(path->path, 0);
    pf_point ahead = pf_path_get(path->path, index, &(uint32_t){0}).at;
    pf_point next = pf_path_get(path->path, index > 0, &(uint32_t){0}).at;
    if (pf_squared_distance(lattice, at, ahead) < pf_squared_distance(lattice, back, ahead) &&
        !pf_same_point(next, back))
        return PF_UNFINISHED;
    pf_cost most = most_after_turn(pf_graph_of(&by->grid->terrain), at, back, done,
                                   pf_path_end(path->path).cost);
    return most ? rejoin(by, (join){back, back, index, most - 1}, path) : PF_UNFINISHED;
}

pf_status pf_fit_start(const pf_joiner *by, pf_point at, pf_point back, double done,
                       pf_point old_next, pf_path_buffer *path) {
    pf_status status = start_at(by, at, path);
    if (status != PF_OK || pf_path_length(path->path) == 1) return status;
    status = pf_same_point(at, back) ? PF_UNFINISHED : consider_turning(by, at, back, done, path);
    pf_point next = pf_path_get(path->path, 1 % pf_path_length(path->path), &(uint32_t){0}).at;
    if (status == PF_UNFINISHED && !pf_same_point(old_next, at) && !pf_same_point(old_next, next))
        status = rejoin(
            by, (join){at, old_next, join_index(path->path, 0), pf_path_end(path->path).cost},
            path);
    return status == PF_NO_MEMORY ? status : PF_OK;
}
