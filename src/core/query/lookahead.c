#include "core/query/lookahead.h"

#include "core/path/taut.h"
#include "core/search/goals.h"

enum {
    RUNS_PER_PULL = 6,
    FEW_GOALS = 32,
    FIRST_CAPACITY = 64,
    MOST_CAPACITY = 1 << 18,
};

static pf_packed_bend pack_bend(const pf_free_space *space, pf_bend bend) {
    if (bend.corner != PF_NO_DIRECTION)
        bend.at = pf_along(bend.at, pf_heading(bend.corner), -space->play);
    pf_point halves = pf_cell_holding(pf_times(bend.at, 2));
    return (pf_packed_bend){(uint16_t)halves.x, (uint16_t)halves.y, bend.corner};
}

/* Follows the field for as long as one direction is a cheapest. False if it has no move here. */
static bool walk_run(pf_field *field, pf_graph graph, pf_point *at) {
    pf_step step;
    if (!pf_field_next(field, *at, &step) || step.direction == PF_BY_LINK) return false;
    unsigned direction = step.direction;
    pf_cell cell = step.cell, offset = graph.terrain->shape.offsets[direction];
    *at = step.at;
    for (pf_cost cost = pf_field_cost(field, *at); pf_moves(graph, cell) >> direction & 1;) {
        pf_cost paid = pf_move_cost(graph, cell, cell + offset, direction);
        pf_point next = pf_moved(*at, direction, 1);
        if (paid > cost || pf_field_cost(field, next) != cost - paid) break;
        *at = next, cell += offset, cost -= paid;
    }
    return true;
}

/* The goal that a walk has reached at `end`, or else the nearest to `node` of a few. */
static bool choose_goal(pf_field *field, pf_point node, pf_point end, pf_point *goal) {
    const pf_terrain *terrain = &pf_field_grid(field)->terrain;
    const pf_query *query = pf_field_query(field);
    if (query->flee.factor || query->beyond > 0) return false; /* the way may lead from it */
    size_t index;
    if ((query->offsets || pf_field_ends_at(field, end)) && pf_field_goal(field, end, &index)) {
        *goal = query->within < 0 ? pf_field_end(field, end) : query->goals.items[index];
        return true;
    }
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < query->goals.count && query->goals.count <= FEW_GOALS; i++) {
        int64_t gap = pf_squared_gap(terrain, node, query->goals.items[i]);
        if (gap < least && pf_single_price(terrain, query->goals.items[i]) != PF_WALL)
            least = gap, *goal = query->goals.items[i];
    }
    return least < INT64_MAX;
}

/* A goal in plain view costs no more than the cells under the line, by straight moves. */
static bool may_be_in_view(pf_field *field, const pf_free_space *space, pf_point node,
                           pf_point goal) {
    const pf_terrain *terrain = space->graph.terrain;
    int32_t moves = pf_abs(goal.x - node.x) + pf_abs(goal.y - node.y) + 2 * pf_unit_size(terrain);
    pf_price price = terrain->prices[pf_cell_at(&terrain->shape, node)];
    return pf_field_way_cost(field, node) <= pf_even_cost(terrain, price, PF_E) * (pf_cost)moves;
}

/* Walks and pulls by turns, until there are enough bends or the walk ends at a goal or a link. */
static bool find_lookahead(pf_field *field, const pf_free_space *space, pf_point node,
                           pf_lookahead *lookahead) {
    pf_world *world = pf_field_grid(field)->world;
    pf_bends *bends = &world->scratch.bends[0], *slack = &world->scratch.bends[1];
    bends->count = 0;
    if (!PF_PUSH(&world->memory, *bends, pf_bend_at(pf_anchor(space, node)))) return false;
    pf_point end = node, goal;
    for (bool goes_on = true; goes_on && bends->count <= PF_LOOKAHEAD_BENDS;) {
        if (!PF_RESERVE(&world->memory, *bends, bends->count + RUNS_PER_PULL + 1)) return false;
        for (int i = 0; i < RUNS_PER_PULL && (goes_on = walk_run(field, space->graph, &end)); i++)
            bends->items[bends->count++] = pf_bend_at(pf_anchor(space, end));
        if (!pf_pull_taut(space, &world->memory, bends, slack)) return false;
    }
    for (size_t i = 1; i < bends->count && i <= PF_LOOKAHEAD_BENDS; i++)
        lookahead->bends[lookahead->count++] = pack_bend(space, bends->items[i]);
    if (choose_goal(field, node, end, &goal) && may_be_in_view(field, space, node, goal))
        lookahead->goal = pack_bend(space, pf_bend_at(pf_vector_of(goal)));
    return true;
}

/* The cache starts small, and grows whenever lookaheads that were still good have been lost. */
static bool make_room(pf_field *field) {
    pf_field_caches *caches = pf_field_caches_of(field);
    pf_grid *grid = pf_field_grid(field);
    bool is_full = caches->capacity >= pf_min_size(grid->terrain.shape.cells * 2, MOST_CAPACITY);
    if (caches->capacity && (is_full || caches->evictions < caches->capacity / 8)) return true;
    size_t capacity = caches->capacity ? caches->capacity * 4 : FIRST_CAPACITY;
    pf_lookahead *lookaheads =
        pf_allocate_zeroed(pf_grid_memory(grid), capacity * sizeof *lookaheads);
    if (!lookaheads) return false;
    pf_free(pf_grid_memory(grid), caches->lookaheads);
    caches->lookaheads = lookaheads;
    caches->capacity = capacity;
    caches->evictions = 0;
    return true;
}

pf_lookahead *pf_lookahead_of(pf_field *field, const pf_free_space *space, pf_point node) {
    pf_cell cell = pf_cell_at(&space->graph.terrain->shape, node);
    pf_lookahead *kept = pf_known_lookahead(field, space, cell);
    if (kept) return kept;
    pf_lookahead found = {space->radius, cell, (uint32_t)pf_field_version(field), .count = 0};
    if (!make_room(field) || !find_lookahead(field, space, node, &found)) return NULL;
    pf_field_caches *caches = pf_field_caches_of(field);
    size_t slot = pf_lookahead_slot(caches, cell, space->radius);
    bool takes_other = caches->lookaheads[slot].version == found.version &&
                       caches->lookaheads[slot ^ 1].version != found.version;
    kept = &caches->lookaheads[slot ^ takes_other];
    caches->evictions += kept->version == found.version;
    *kept = found;
    return kept;
}
