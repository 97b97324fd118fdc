#include "core/search/textbook.h"

#include "core/graph/ties.h"

static pf_cost named_heuristic(pf_named_heuristic name, const pf_heuristic *heuristic,
                               pf_point from, pf_point to) {
    pf_cost straight = heuristic->ground.straight;
    if (name == PF_BY_EUCLIDEAN) {
        /* Slightly less, to stay under the √2 that diagonal steps cost. */
        double distance = sqrt((double)pf_squared_distance(heuristic->ground.lattice, from, to));
        return (pf_cost)(distance * (double)straight * (1 - 1e-8));
    }
    pf_cost extra = name == PF_BY_MANHATTAN ? straight
                    : name == PF_BY_OCTILE  ? straight * 2378 / 5741
                                            : 0;
    return pf_octile(from, to, straight, extra);
}

pf_cost pf_textbook_heuristic(pf_method method, const pf_astar *astar, pf_point at) {
    const pf_heuristic *heuristic = &astar->setup.heuristic;
    if (method.algorithm > PF_ASTAR && method.algorithm != PF_GREEDY) return 0;
    if (method.heuristic == PF_TIGHTEST) return pf_open_bound(heuristic, at);
    pf_cost least = PF_NO_COST;
    for (const pf_goal_box *box = heuristic->boxes; box < heuristic->boxes + heuristic->count;
         box++) {
        pf_point to = pf_rect_nearest(box->area, at);
        least =
            pf_min_cost(least, box->rest + named_heuristic(method.heuristic, heuristic, at, to));
    }
    return least;
}

static pf_cost rank(const pf_textbook *textbook, const pf_astar *astar, pf_point at, pf_cost cost) {
    pf_method method = textbook->method;
    if (method.algorithm == PF_BFS) return textbook->opened;
    if (method.algorithm == PF_DFS) return 0;
    pf_cost heuristic = pf_textbook_heuristic(method, astar, at);
    if (method.algorithm == PF_GREEDY) return heuristic;
    double extra = (double)heuristic * (method.weight - 1);
    return cost + heuristic + (pf_cost)(extra < 2e18 ? extra : 2e18);
}

static bool open_cell(pf_textbook *textbook, pf_astar *astar, pf_graph graph, pf_point at,
                      pf_cost cost, pf_parent parent) {
    pf_cell cell = pf_cell_at(&graph.terrain->shape, at);
    if (!pf_nodes_reserve(astar->nodes, 1, false) ||
        !PF_RESERVE(astar->nodes->memory, textbook->heap, textbook->heap.count + 1))
        return false;
    pf_nodes_reach(astar->nodes, cell, cost, parent, false);
    /* Among equal ranks, the newest goes first. */
    pf_heap_entry entry = {rank(textbook, astar, at, cost), ~textbook->opened, cell};
    textbook->opened++;
    pf_heap_push(&textbook->heap, entry);
    return true;
}

bool pf_textbook_start(pf_textbook *textbook, pf_astar *astar, pf_graph graph) {
    pf_point start = astar->setup.query->start;
    pf_astar_clear(astar, graph.terrain);
    textbook->heap.count = 0;
    pf_parent parent = pf_parent_make(pf_cell_at(&graph.terrain->shape, start), PF_NO_DIRECTION);
    return open_cell(textbook, astar, graph, start, 0, parent);
}

static bool is_worth_opening(pf_method method, const pf_astar *astar, pf_graph graph, pf_cell cell,
                             pf_cost cost) {
    const pf_nodes *nodes = astar->nodes;
    size_t slot = pf_nodes_slot(nodes, cell, false);
    if (nodes->costs[slot] == PF_NO_COST) return true;
    /* Next to links, h can fall by more than a step costs, and a closed cell can be improved. */
    bool reopens = method.algorithm == PF_ASTAR && method.heuristic != PF_BY_MANHATTAN &&
                   pf_has_links(graph.terrain);
    if ((nodes->parents[slot] & PF_CLOSED && !reopens) || method.algorithm == PF_BFS) return false;
    return method.algorithm == PF_DFS || cost < nodes->costs[slot];
}

/* Of two parents that are as cheap, the one whose move comes first by pf_tie_rank is kept. */
static void break_parent_tie(pf_astar *astar, pf_graph graph, pf_point from, pf_step step,
                             pf_cost cost, pf_parent parent) {
    const pf_shape *shape = &graph.terrain->shape;
    size_t slot = pf_nodes_slot(astar->nodes, step.cell, false);
    pf_parent *kept = &astar->nodes->parents[slot];
    if (cost == astar->nodes->costs[slot] && !(*kept & PF_CLOSED) && step.direction != PF_BY_LINK &&
        pf_tie_rank(graph.terrain, from, step.at) <
            pf_tie_rank(graph.terrain, pf_point_of(shape, pf_parent_cell(*kept)), step.at))
        *kept = parent;
}

static bool take_step(pf_textbook *textbook, pf_astar *astar, pf_graph graph, pf_point from,
                      pf_cost cost, pf_step step) {
    pf_parent parent = pf_parent_make(pf_cell_at(&graph.terrain->shape, from), step.direction);
    cost += step.cost;
    if (!is_worth_opening(textbook->method, astar, graph, step.cell, cost)) {
        if (textbook->method.algorithm == PF_DIJKSTRA)
            break_parent_tie(astar, graph, from, step, cost, parent);
        return true;
    }
    astar->limited |= cost >= astar->bound;
    return cost >= astar->bound || open_cell(textbook, astar, graph, step.at, cost, parent);
}

/* The move that wins ties must be expanded first. So it is opened last; or for BFS, first. */
static bool open_neighbours(pf_textbook *textbook, pf_astar *astar, pf_graph graph, pf_point at,
                            pf_cost cost) {
    const pf_terrain *terrain = graph.terrain;
    pf_step ordered[PF_DIRECTIONS], step;
    unsigned places = 0;
    for (pf_steps steps = pf_steps_from(graph, at); pf_next_step(&steps, &step);) {
        if (step.direction == PF_BY_LINK) {
            if (!take_step(textbook, astar, graph, at, cost, step)) return false;
            continue;
        }
        unsigned place = pf_tie_rank(terrain, at, step.at);
        if (textbook->method.algorithm != PF_BFS) place = PF_DIRECTIONS - 1 - place;
        ordered[place] = step;
        places |= 1U << place;
    }
    for (; places; places &= places - 1)
        if (!take_step(textbook, astar, graph, at, cost, ordered[pf_lowest_bit(places)]))
            return false;
    return true;
}

pf_status pf_textbook_run(pf_textbook *textbook, pf_astar *astar, pf_graph graph, size_t budget) {
    const pf_terrain *terrain = graph.terrain;
    pf_nodes *nodes = astar->nodes;
    while (textbook->heap.count) {
        if (!budget) return PF_UNFINISHED;
        pf_cell cell = pf_heap_pop(&textbook->heap).item;
        size_t slot = pf_nodes_slot(nodes, cell, false);
        if (nodes->parents[slot] & PF_CLOSED) continue;
        nodes->parents[slot] |= PF_CLOSED;
        astar->expanded++;
        budget--;

        pf_point at = pf_point_of(&terrain->shape, cell);
        if (pf_is_goal(&astar->setup, graph, at)) {
            astar->reached = cell;
            break;
        }
        if (!open_neighbours(textbook, astar, graph, at, nodes->costs[slot])) return PF_NO_MEMORY;
    }
    return pf_astar_outcome(astar);
}
