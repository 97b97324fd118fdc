#include "core/search/textbook.h"

static bool goes_first(pf_candidate a, pf_candidate b) {
    return a.rank != b.rank ? a.rank < b.rank : a.turn > b.turn;
}

static void push(pf_textbook *textbook, pf_candidate candidate) {
    pf_candidate *heap = textbook->heap.items;
    size_t hole = textbook->heap.count++;
    for (; hole > 0 && goes_first(candidate, heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = candidate;
}

/* Sinks the hole to a leaf, then lets the last entry rise from there. */
static pf_cell pop(pf_textbook *textbook) {
    pf_candidate *heap = textbook->heap.items;
    pf_cell top = heap[0].cell;
    size_t count = --textbook->heap.count, hole = 0;
    for (size_t child; (child = 2 * hole + 1) < count; hole = child) {
        child += child + 1 < count && goes_first(heap[child + 1], heap[child]);
        heap[hole] = heap[child];
    }
    textbook->heap.count = hole;
    push(textbook, heap[count]);
    textbook->heap.count = count;
    return top;
}

static pf_cost named_estimate(pf_heuristic heuristic, const pf_estimate *estimate, pf_point from,
                              pf_point to) {
    pf_cost straight = estimate->straight;
    if (heuristic == PF_BY_EUCLIDEAN) {
        /* Shaded to stay under the √2 that diagonal steps cost. */
        double distance = sqrt((double)pf_squared_distance(estimate->lattice, from, to));
        return (pf_cost)(distance * (double)straight * (1 - 1e-8));
    }
    pf_cost extra = heuristic == PF_BY_MANHATTAN ? straight
                    : heuristic == PF_BY_OCTILE  ? straight * 2378 / 5741
                                                 : 0;
    return pf_octile(from, to, straight, extra);
}

pf_cost pf_textbook_estimate(pf_method method, const pf_engine *engine, pf_point at) {
    const pf_estimate *estimate = &engine->target.estimate;
    if (method.algorithm > PF_ASTAR && method.algorithm != PF_GREEDY) return 0;
    pf_cost least = PF_NO_COST;
    for (const pf_beacon *beacon = estimate->beacons; beacon < estimate->beacons + estimate->count;
         beacon++) {
        pf_point to = pf_rect_nearest(beacon->area, at);
        least = pf_min_cost(least, method.heuristic == PF_TIGHTEST
                                       ? pf_cost_by_beacon(estimate, *beacon, at)
                                       : beacon->rest +
                                             named_estimate(method.heuristic, estimate, at, to));
    }
    return least;
}

static pf_cost rank(const pf_textbook *textbook, const pf_engine *engine, pf_point at,
                    pf_cost cost) {
    pf_method method = textbook->method;
    if (method.algorithm == PF_BFS) return textbook->turns;
    if (method.algorithm == PF_DFS) return 0;
    pf_cost estimate = pf_textbook_estimate(method, engine, at);
    if (method.algorithm == PF_GREEDY) return estimate;
    double extra = (double)estimate * (method.weight - 1);
    return cost + estimate + (pf_cost)(extra < 2e18 ? extra : 2e18);
}

static bool open_cell(pf_textbook *textbook, pf_engine *engine, pf_point at, pf_cost cost,
                      pf_trail trail) {
    pf_cell cell = pf_cell_at(&engine->grid->terrain.shape, at);
    if (!pf_nodes_reserve(engine->nodes, 1, false) ||
        !PF_RESERVE(engine->nodes->memory, textbook->heap, textbook->heap.count + 1))
        return false;
    pf_nodes_trace(engine->nodes, cell, cost, trail, false);
    pf_candidate candidate = {rank(textbook, engine, at, cost), textbook->turns, cell};
    textbook->turns++;
    push(textbook, candidate);
    return true;
}

bool pf_textbook_start(pf_textbook *textbook, pf_engine *engine) {
    pf_point start = engine->target.query->start;
    pf_engine_clear(engine);
    textbook->heap.count = 0;
    pf_trail trail =
        pf_trail_from(pf_cell_at(&engine->grid->terrain.shape, start), PF_NO_DIRECTION);
    return open_cell(textbook, engine, start, 0, trail);
}

static bool is_worth_opening(pf_method method, const pf_engine *engine, pf_cell cell,
                             pf_cost cost) {
    const pf_nodes *nodes = engine->nodes;
    size_t slot = pf_nodes_slot(nodes, cell, false);
    if (nodes->costs[slot] == PF_NO_COST) return true;
    /* Next to links, h can fall by more than a step costs, and a closed cell can be improved. */
    bool reopens = method.algorithm == PF_ASTAR && method.heuristic != PF_BY_MANHATTAN &&
                   pf_has_links(&engine->grid->terrain);
    if ((nodes->trails[slot] & PF_CLOSED && !reopens) || method.algorithm == PF_BFS) return false;
    return method.algorithm == PF_DFS || cost < nodes->costs[slot];
}

/* Of two parents that are as cheap, the one that makes the tidier step is kept. */
static void keep_tidier_parent(pf_engine *engine, pf_point from, pf_step step, pf_cost cost,
                               pf_trail trail) {
    const pf_shape *shape = &engine->grid->terrain.shape;
    size_t slot = pf_nodes_slot(engine->nodes, step.cell, false);
    pf_trail *kept = &engine->nodes->trails[slot];
    if (cost == engine->nodes->costs[slot] && !(*kept & PF_CLOSED) &&
        step.direction != PF_BY_LINK &&
        pf_tidy_rank(&engine->grid->terrain, from, step.at) <
            pf_tidy_rank(&engine->grid->terrain, pf_point_of(shape, pf_trail_parent(*kept)),
                         step.at))
        *kept = trail;
}

static bool take_step(pf_textbook *textbook, pf_engine *engine, pf_point from, pf_cost cost,
                      pf_step step) {
    pf_trail trail = pf_trail_from(pf_cell_at(&engine->grid->terrain.shape, from), step.direction);
    cost += step.cost;
    if (!is_worth_opening(textbook->method, engine, step.cell, cost)) {
        if (textbook->method.algorithm == PF_DIJKSTRA)
            keep_tidier_parent(engine, from, step, cost, trail);
        return true;
    }
    engine->limited |= cost >= engine->bound;
    return cost >= engine->bound || open_cell(textbook, engine, step.at, cost, trail);
}

/* The tidiest step is opened last, so that it goes first among equals; for BFS, first. */
static bool open_neighbours(pf_textbook *textbook, pf_engine *engine, pf_point at, pf_cost cost) {
    const pf_terrain *terrain = &engine->grid->terrain;
    pf_step ordered[PF_DIRECTIONS], step;
    unsigned places = 0;
    for (pf_steps steps = pf_steps_from(terrain, at); pf_next_step(&steps, &step);) {
        if (step.direction == PF_BY_LINK) {
            if (!take_step(textbook, engine, at, cost, step)) return false;
            continue;
        }
        unsigned place = pf_tidy_rank(terrain, at, step.at);
        if (textbook->method.algorithm != PF_BFS) place = PF_DIRECTIONS - 1 - place;
        ordered[place] = step;
        places |= 1U << place;
    }
    for (; places; places &= places - 1)
        if (!take_step(textbook, engine, at, cost, ordered[pf_lowest_bit(places)])) return false;
    return true;
}

pf_status pf_textbook_run(pf_textbook *textbook, pf_engine *engine, size_t budget) {
    const pf_terrain *terrain = &engine->grid->terrain;
    pf_nodes *nodes = engine->nodes;
    while (textbook->heap.count) {
        if (!budget) return PF_UNFINISHED;
        pf_cell cell = pop(textbook);
        size_t slot = pf_nodes_slot(nodes, cell, false);
        if (nodes->trails[slot] & PF_CLOSED) continue;
        nodes->trails[slot] |= PF_CLOSED;
        engine->expanded++;
        budget--;

        pf_point at = pf_point_of(&terrain->shape, cell);
        if (pf_is_goal(&engine->target, terrain, at)) {
            engine->reached = cell;
            break;
        }
        if (!open_neighbours(textbook, engine, at, nodes->costs[slot])) return PF_NO_MEMORY;
    }
    return pf_engine_outcome(engine);
}
