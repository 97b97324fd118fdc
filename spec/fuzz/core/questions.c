// Each question goes to the engine and to the reference, which must agree.
#include "core/graph/sight.h"
#include "core/query/find.h"
#include "core/query/nearby.h"
#include "core/query/range.h"
#include "core/query/reach.h"
#include "core/query/would_block.h"
#include "core/search/solver.h"
#include "reference.h"

static const pf_points NO_POINTS = {0};
static reference truth;

typedef struct {
    pf_query query;
    pf_point goals[MANY_GOALS], avoid[MAX_LISTED];
    double offsets[MANY_GOALS];
} question;

static pf_points draw_cells(game *g, pf_point *into, size_t count) {
    for (size_t i = 0; i < count; i++) into[i] = draw_cell(g);
    return pf_points_of(into, count);
}

// Each option is rare, so that most questions take the engine's fastest way.
static void draw_question(game *g, question *q) {
    q->query = PF_DEFAULT_QUERY;
    q->query.start = draw_cell(g);
    unsigned kind = draw(g, 16);
    q->query.goals = draw_cells(g, q->goals, kind == 15 ? MANY_GOALS : kind >= 13 ? MAX_LISTED : 1);
    if (draw(g, 8) == 7) {
        q->query.within = draw(g, 12) / 2.0;
        q->query.metric = (pf_metric)draw(g, 3);
        if (draw(g, 4) == 3) q->query.beyond = q->query.within / (1 + draw(g, 3));
        if (draw(g, 4) == 3) q->query.sight = draw_view(g);
    }
    if (draw(g, 8) == 7) q->query.max_cost = draw(g, 256) / 4.0;
    if (draw(g, 8) == 7) q->query.exclusions.avoid = draw_cells(g, q->avoid, MAX_LISTED);
}

static void draw_offsets(game *g, question *q) {
    if (draw(g, 4) < 3) return;
    for (size_t i = 0; i < q->query.goals.count; i++) q->offsets[i] = draw(g, 64) / 3.0 - 12;
    q->query.offsets = q->offsets;
}

static pf_cost limited(pf_cost cost, const pf_query *query) {
    return cost <= pf_cost_within(query->max_cost, truth.terrain.one) ? cost : PF_NO_COST;
}

static void check_path(const pf_path *path, pf_point start, pf_cost expected) {
    CHECK(pf_path_end(path).cost == expected);
    CHECK(reference_walk(&truth, path, start) == expected);
}

// A cell that is too near every goal will do only if it is the start, and nothing else does.
static int64_t squared_gap(const pf_query *query, pf_point at) {
    int64_t least = INT64_MAX - pf_same_point(at, query->start);
    for (size_t i = 0; i < query->goals.count; i++) {
        int64_t gap = pf_squared_gap(&truth.terrain, at, query->goals.items[i]);
        if (gap < least && pf_is_far_enough(&truth.terrain, query, query->goals.items[i], at))
            least = gap;
    }
    return least;
}

// No cell within the limit may be nearer the goal, or as near and cheaper.
static void check_closest(const game *g, const pf_query *query) {
    pf_path_point end = pf_path_end(g->path.path);
    CHECK(g->path.path->partial);
    check_path(g->path.path, query->start, limited(reference_cost(&truth, end.at), query));
    int64_t gap = squared_gap(query, end.at);
    for (pf_cell cell = 0; cell < g->shape.cells; cell++) {
        if (limited(truth.costs[cell], query) == PF_NO_COST) continue;
        int64_t other = squared_gap(query, pf_point_of(&g->shape, cell));
        CHECK(other > gap || (other == gap && truth.costs[cell] >= end.cost));
    }
}

static void check_smoothing(game *g, pf_grid *grid) {
    pf_path_buffer smooth = {.memory = g->path.memory};
    if (!gave_up(g,
                 pf_smooth_path(grid, g->path.path, draw(g, 6) / 10.0, &smooth) == PF_NO_MEMORY)) {
        CHECK(pf_same_point(pf_path_end(smooth.path).at, pf_path_end(g->path.path).at));
        CHECK(pf_path_length(smooth.path) <= pf_path_length(g->path.path));
    }
    pf_path_buffer_free(&smooth);
}

static void check_answer(game *g, pf_grid *grid, const pf_query *query, pf_status status) {
    reference_open(&truth, grid, query->exclusions.avoid);
    reference_spread(&truth, query->start);
    int64_t best =
        reference_best(&truth, query, pf_cost_within(query->max_cost, truth.terrain.one));
    CHECK((status == PF_OK) == (best != NO_WAY || query->closest));
    if (best != NO_WAY) {
        int64_t offset = reference_offset(&truth, query, pf_path_end(g->path.path).at);
        CHECK(offset != NO_WAY);
        check_path(g->path.path, query->start, (pf_cost)(best - offset));
    } else if (query->closest) {
        check_closest(g, query);
    }
    reference_close(&truth);
}

void ask_path(game *g) {
    pf_grid *grid = draw_view(g);
    question q;
    draw_question(g, &q);
    draw_offsets(g, &q);
    q.query.closest = draw(g, 4) == 3;
    pf_cell_set *set = q.query.offsets || draw(g, 4) < 3 ? NULL : pf_set_new(pf_grid_memory(grid));
    if (set && pf_set_add(&set, q.query.goals)) q.query.goals = pf_set_points(set);
    pf_status status = pf_find_path(grid, &q.query, &g->path, NULL);
    if (!gave_up(g, status == PF_NO_MEMORY)) check_answer(g, grid, &q.query, status);
    if (status == PF_OK && draw(g, 4) == 3) check_smoothing(g, grid);
    pf_set_release(set);
}

// Each goal comes once, in order, at what a search for it alone would cost.
void ask_nearby(game *g) {
    pf_grid *grid = draw_view(g);
    question q;
    draw_question(g, &q);
    pf_nearby *nearby = pf_nearby_new(grid, &q.query, true);
    if (gave_up(g, !nearby)) return;
    pf_cost costs[MANY_GOALS], last = 0;
    memset(costs, 0xFF, sizeof costs);
    pf_nearby_item item;
    for (pf_status status; (status = pf_nearby_next(nearby, &item)) != PF_UNREACHABLE;) {
        if (gave_up(g, status == PF_NO_MEMORY)) continue;
        CHECK(costs[item.goal] == PF_NO_COST && item.cost >= last);
        last = costs[item.goal] = item.cost;
    }
    pf_nearby_free(nearby);

    reference_open(&truth, grid, q.query.exclusions.avoid);
    reference_spread(&truth, q.query.start);
    pf_query one = q.query;
    for (size_t i = 0; i < q.query.goals.count; i++) {
        one.goals = pf_one_point(&q.goals[i]);
        int64_t best =
            reference_best(&truth, &one, pf_cost_within(one.max_cost, truth.terrain.one));
        CHECK(costs[i] == (best == NO_WAY ? PF_NO_COST : (pf_cost)best));
    }
    reference_close(&truth);
}

void ask_view(game *g) {
    pf_grid *grid = draw_view(g);
    pf_outlook outlook = {draw_cell(g), draw(g, 160) / 2.0, (pf_metric)draw(g, 3), draw(g, 2)};
    pf_view *view = &grid->world->scratch.view;
    if (gave_up(g, pf_grid_update(grid) != PF_OK ||
                       !pf_cast_view(view, pf_grid_memory(grid), &grid->terrain, outlook)))
        return;
    pf_rect bounds = pf_bounds(&g->shape);
    PF_EACH_POINT(at, bounds) {
        bool is_seen =
            pf_is_within(g->shape.lattice, outlook.metric, outlook.eye, at, outlook.radius) &&
            (outlook.with_walls || !pf_blocks_sight(&grid->terrain, at)) &&
            pf_line_of_sight(&grid->terrain, outlook.eye, at);
        CHECK(pf_view_has(view, at) == (is_seen || pf_same_point(at, outlook.eye)));
        CHECK(!is_seen || pf_rect_has(view->bounds, at));
    }
}

static bool truly_reaches(const pf_grid *grid, pf_points walls, pf_point from, pf_point to) {
    reference_open(&truth, grid, walls);
    reference_spread(&truth, from);
    pf_query query = PF_DEFAULT_QUERY;
    query.goals = pf_one_point(&to);
    bool reaches = reference_best(&truth, &query, PF_NO_COST) != NO_WAY;
    reference_close(&truth);
    return reaches;
}

void ask_reachable(game *g) {
    pf_grid *grid = draw_view(g);
    pf_point from = draw_cell(g), to = draw_cell(g);
    bool reachable = false;
    if (gave_up(g, pf_is_reachable(grid, from, to, &reachable) == PF_NO_MEMORY)) return;
    CHECK(reachable == truly_reaches(grid, NO_POINTS, from, to));
}

void ask_would_block(game *g) {
    pf_grid *grid = draw_view(g);
    pf_point cells[MAX_LISTED], from = draw_cell(g), to = draw_cell(g);
    pf_points towers = draw_cells(g, cells, 1 + draw(g, MAX_LISTED));
    bool blocks = false;
    pf_status status =
        pf_would_block(grid, towers, pf_one_point(&from), pf_one_point(&to), &blocks);
    if (gave_up(g, status == PF_NO_MEMORY) || grid->terrain.rules.ignore & PF_IGNORE_OBSTACLES)
        return;

    bool expected =
        truly_reaches(grid, NO_POINTS, from, to) && !truly_reaches(grid, towers, from, to);
    for (size_t i = 0; i < towers.count; i++) {
        expected |= pf_rect_has(pf_footprint(from, pf_unit_size(&grid->terrain)), cells[i]);
    }
    CHECK(blocks == expected);
}

void ask_range(game *g) {
    pf_grid *grid = draw_view(g);
    question q;
    draw_question(g, &q);
    pf_range *range = pf_range_new(grid, &q.query);
    if (gave_up(g, !range)) return;

    reference_open(&truth, grid, q.query.exclusions.avoid);
    reference_spread(&truth, q.query.start);
    size_t count = 0;
    for (pf_cell cell = 0; cell < g->shape.cells; cell++) {
        pf_cost expected = limited(truth.costs[cell], &q.query);
        CHECK(pf_range_cost(range, pf_point_of(&g->shape, cell)) == expected);
        count += expected != PF_NO_COST;
    }
    CHECK(pf_range_count(range) == count);
    if (pf_range_path(range, q.goals[0], &g->path) == PF_OK) {
        check_path(g->path.path, q.query.start, reference_cost(&truth, q.goals[0]));
    }
    reference_close(&truth);
    pf_range_free(range);
}

void start_field(game *g) {
    question q;
    draw_question(g, &q);
    draw_offsets(g, &q);
    if (draw(g, 4) == 3) q.query.flee = (pf_flee_rule){3003 + 597 * draw(g, 8), draw(g, 2)};
    if (g->field && draw(g, 2)) {
        gave_up(g, pf_field_set_goals(g->field, q.query.goals, q.query.offsets) == PF_NO_MEMORY);
        return;
    }
    if (g->field) pf_field_release(g->field);
    g->field = pf_field_new(draw_view(g), &q.query);
    gave_up(g, !g->field);
}

void move_field_goal(game *g) {
    if (!g->field) return;
    pf_points old = pf_field_query(g->field)->goals;
    pf_point goals[MANY_GOALS];
    memcpy(goals, old.items, old.count * sizeof *goals);
    size_t moved = draw(g, (unsigned)old.count);
    goals[moved] = draw_cell(g);
    const double *offsets = pf_field_query(g->field)->offsets;
    gave_up(g,
            pf_field_set_goals(g->field, pf_points_of(goals, old.count), offsets) == PF_NO_MEMORY);
}

static void compare_with_new_field(game *g) {
    pf_grid *grid = pf_field_grid(g->field);
    const pf_query *query = pf_field_query(g->field);
    pf_field *fresh = pf_field_new(grid, query);
    CHECK(fresh && pf_field_update(fresh) == PF_OK);
    for (pf_cell cell = 0; cell < g->shape.cells; cell++) {
        pf_point at = pf_point_of(&g->shape, cell);
        CHECK(pf_field_cost(g->field, at) == pf_field_cost(fresh, at));
        pf_step step, same;
        CHECK(!pf_field_next(g->field, at, &step) ||
              (pf_field_next(fresh, at, &same) && step.cell == same.cell));
    }
    pf_field_release(fresh);
}

static void check_no_threat_is_entered(const pf_path *path, const pf_query *query) {
    for (uint32_t i = 1, run = 0; i < pf_path_length(path); i++) {
        pf_rect covered = pf_footprint(pf_path_get(path, i, &run).at, path->unit_size);
        CHECK(!pf_any_point_in(query->goals, covered));
    }
}

// Mostly one cell alone is asked about, so that later edits find the field half filled.
void ask_field(game *g) {
    if (!g->field || gave_up(g, pf_field_update(g->field) == PF_NO_MEMORY)) return;
    pf_grid *grid = pf_field_grid(g->field);
    const pf_query *query = pf_field_query(g->field);
    g->fuse = 1;
    pf_field_cost(g->field, draw_cell(g));
    CHECK(g->fuse == 1);
    g->fuse = 0;
    if (draw(g, 3) == 2) compare_with_new_field(g);

    pf_point from = draw_cell(g);
    reference_open(&truth, grid, query->exclusions.avoid);
    pf_cost cost = pf_field_cost(g->field, from);
    CHECK((pf_field_path(g->field, from, &g->path) == PF_OK) == (cost != PF_NO_COST));
    if (cost != PF_NO_COST) {
        check_path(g->path.path, from, pf_field_way_cost(g->field, from));
        CHECK(pf_same_point(pf_path_end(g->path.path).at, pf_field_end(g->field, from)));
    }
    // A blocked goal counts only once it opens, even for a unit that stands on it.
    if (query->flee.factor) {
        if (cost != PF_NO_COST) check_no_threat_is_entered(g->path.path, query);
    } else if (pf_unit_price(&truth.terrain, from) != PF_WALL ||
               reference_offset(&truth, query, from) == NO_WAY) {
        reference_spread(&truth, from);
        int64_t best = reference_best(&truth, query, PF_NO_COST);
        bool fits = best < 0 || (best != NO_WAY && limited((pf_cost)best, query) != PF_NO_COST);
        CHECK(cost == (fits ? (pf_cost)best + pf_field_zero(g->field) : PF_NO_COST));
    }
    reference_close(&truth);
}

// Half the searches run to their end at once, where the exact methods must be exact.
void start_search(game *g) {
    question q;
    draw_question(g, &q);
    pf_method method = {(pf_algorithm)draw(g, PF_DFS + 1), PF_TIGHTEST, 1};
    if (g->search) pf_sliced_free(g->search);
    g->searched = draw_view(g);
    g->search = pf_sliced_new(g->searched, &q.query, method);
    if (gave_up(g, !g->search) || draw(g, 2)) return;

    pf_status status = pf_sliced_step(g->search, SIZE_MAX);
    if (status == PF_OK) status = pf_sliced_path(g->search, &g->path);
    if (gave_up(g, status == PF_NO_MEMORY) || method.algorithm > PF_DIJKSTRA) return;
    check_answer(g, g->searched, &q.query, status);
}

// Whatever was edited meanwhile, a path that comes out can be walked now.
void step_search(game *g) {
    if (!g->search) return;
    pf_status status = pf_sliced_step(g->search, 1 + draw(g, 256));
    if (status == PF_OK) status = pf_sliced_path(g->search, &g->path);
    if (gave_up(g, status == PF_NO_MEMORY) || status != PF_OK) return;
    reference_open(&truth, g->searched, NO_POINTS);
    reference_walk(&truth, g->path.path, pf_waypoint_point(g->path.path->waypoints[0]).at);
    reference_close(&truth);
}

static pf_status run_slice(game *g, pf_grid *grid, pf_solver *solver) {
    pf_context context;
    if (pf_query_begin(&context, grid, solver->query->exclusions) != PF_OK) return PF_NO_MEMORY;
    pf_status status = pf_solver_run(solver, &context, 1 + draw(g, 64));
    if (status == PF_OK) status = pf_solver_write(solver, &context, &g->path);
    pf_context_close(&context);
    return status;
}

// As an agent's planner does. It must end whatever is edited, and be exact if nothing is.
void solve_in_slices(game *g) {
    pf_grid *grid = draw_view(g);
    question q;
    draw_question(g, &q);
    q.query.closest = draw(g, 4) == 3;
    pf_nodes nodes = {.memory = g->path.memory, .cells = g->shape.cells, .has_parents = true};
    pf_queue queue = {.memory = g->path.memory};
    pf_solver solver;
    pf_solver_init(&solver, &q.query, &nodes, &queue);
    bool edits = draw(g, 2);
    pf_status status;
    while ((status = run_slice(g, grid, &solver)) == PF_UNFINISHED)
        if (edits && g->bytes < g->end) edit_at_random(g);
    pf_solver_free(&solver);
    pf_nodes_free(&nodes);
    pf_queue_free(&queue);
    if (!gave_up(g, status == PF_NO_MEMORY) && !edits) check_answer(g, grid, &q.query, status);
}
