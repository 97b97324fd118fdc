#include "core/save/solver.h"

#include "core/index/jps.h"
#include "core/save/frontier.h"

static bool is_seen(const pf_nodes *nodes, pf_cell cell) {
    return nodes->seen.count && cell < nodes->cells &&
           pf_nodes_cost(nodes, cell, false) != PF_NO_COST;
}

/* ---- Nodes */

static pf_parent sync_parent(pf_archive *archive, pf_parent parent) {
    pf_stream *s = &archive->stream;
    if (!pf_sync_truth(s, parent)) return 0;
    pf_cell cell = pf_sync_cell(archive, pf_parent_cell(parent));
    unsigned direction = (unsigned)pf_sync_number(s, pf_parent_direction(parent), PF_NO_DIRECTION);
    return pf_parent_make(cell, direction) | (pf_sync_truth(s, parent & PF_CLOSED) ? PF_CLOSED : 0);
}

/* When a store turns into arrays, the search changes to a loop that expands in another order. */
static void sync_store(pf_stream *s, pf_nodes *nodes) {
    size_t slots = nodes->keys ? nodes->slots : 0;
    if (pf_sync_truth(s, nodes->costs && !nodes->keys)) {
        if (pf_has_loaded(s)) pf_require_memory(s, pf_nodes_make_dense(nodes));
        return;
    }
    PF_SYNC(s, slots, nodes->cells);
    if (slots && pf_has_loaded(s)) pf_require_memory(s, pf_nodes_reserve(nodes, slots / 2, false));
}

static void sync_nodes(pf_archive *archive, pf_nodes *nodes) {
    pf_stream *s = &archive->stream;
    sync_store(s, nodes);
    size_t count = pf_sync_count(s, nodes->seen.count, nodes->cells);
    if (s->is_loading && count) pf_require_memory(s, pf_nodes_reserve(nodes, count, false));
    for (size_t i = 0; !s->fault && i < count; i++) {
        pf_cell cell = pf_sync_cell(archive, s->is_loading ? 0 : nodes->seen.items[i]);
        size_t slot = pf_nodes_slot(nodes, cell, false);
        pf_cost cost = pf_sync_number(s, nodes->costs[slot], PF_MOST_COUNTED);
        pf_parent parent = sync_parent(archive, s->is_loading ? 0 : nodes->parents[slot]);
        if (pf_has_loaded(s)) pf_nodes_reach(nodes, cell, cost, parent, false);
    }
}

/* As pf_trace reads it: a link, or a straight line of cells and then perhaps another. */
static bool is_way_from_parent(const pf_terrain *terrain, pf_point from, pf_point at,
                               unsigned arrival) {
    if (arrival == PF_BY_LINK) return true;
    pf_lattice lattice = terrain->shape.lattice;
    int32_t ray = pf_ray_after_sweep(terrain, from, at, arrival);
    pf_point bend = pf_from_axial(lattice, pf_moved(pf_to_axial(lattice, at), arrival, -ray));
    return pf_inside(&terrain->shape, bend) && pf_are_in_line(lattice, from, bend) &&
           (!ray || pf_are_in_line(lattice, bend, at));
}

static bool is_tree(const pf_nodes *nodes, const pf_terrain *terrain) {
    for (size_t i = 0; i < nodes->seen.count; i++) {
        pf_cell cell = nodes->seen.items[i];
        size_t slot = pf_nodes_slot(nodes, cell, false);
        pf_cell parent = pf_parent_cell(nodes->parents[slot]);
        unsigned arrival = pf_parent_direction(nodes->parents[slot]);
        bool is_root = arrival == PF_NO_DIRECTION && i == 0 && !nodes->costs[slot];
        if (!is_root && (arrival == PF_NO_DIRECTION ||
                         pf_nodes_cost(nodes, parent, false) >= nodes->costs[slot] ||
                         !is_way_from_parent(terrain, pf_point_of(&terrain->shape, parent),
                                             pf_point_of(&terrain->shape, cell), arrival)))
            return false;
    }
    return true;
}

/* ---- Labels */

static void sync_label(pf_archive *archive, pf_label *all, uint32_t index) {
    pf_stream *s = &archive->stream;
    pf_label *label = &all[index];
    pf_point at = pf_xy_point(label->xy);
    pf_sync_place(archive, &at);
    label->xy = pf_xy_of(at);
    PF_SYNC_COUNTER(s, label->cost);
    PF_SYNC(s, label->parent, index ? index - 1 : 0);
    PF_SYNC(s, label->next, index);
    PF_SYNC(s, label->heading, PF_NO_DIRECTION);
    pf_sync_flag(s, &label->may_wait);
    pf_sync_flag(s, &label->is_dominated);
    pf_sync_flag(s, &label->is_expanded);
    bool is_step =
        pf_are_neighbours(archive->map->shape.lattice, pf_xy_point(all[label->parent].xy), at);
    pf_require(s, label->heading != PF_BY_LINK && label->cost >= all[label->parent].cost &&
                      (!index || is_step || label->heading == PF_NO_DIRECTION));
}

static bool is_label(const void *labels, uint32_t index) {
    return index < ((const pf_labels *)labels)->all.count;
}

static void sync_states(pf_archive *archive, pf_solver *solver, const pf_terrain *terrain,
                        bool goes_on) {
    pf_stream *s = &archive->stream;
    if (!pf_require(s, pf_has_states(solver->query)) ||
        !pf_require_memory(s, pf_solver_provide_states(solver)))
        return;
    pf_state_search *search = solver->states;
    pf_labels *labels = &search->labels;
    PF_SYNC_ARRAY(s, pf_map_memory(archive), labels->all, INT32_MAX);
    for (uint32_t i = 0; i < labels->all.count; i++) sync_label(archive, labels->all.items, i);
    for (size_t i = 0; i < labels->firsts->seen.count; i++)
        pf_require(s, pf_nodes_cost(labels->firsts, labels->firsts->seen.items[i], false) <
                          labels->all.count);
    labels->bend_price = solver->query->bends.price;
    if (!goes_on || !pf_require(s, labels->all.count > 0)) return;
    pf_sync_heap(archive, &search->open, (pf_item_test){is_label, labels});
    PF_SYNC(s, search->most, UINT64_MAX);
    PF_SYNC(s, search->bound, UINT64_MAX);
    pf_sync_flag(s, &search->limited);
    PF_SYNC(s, search->reached, labels->all.count);
    PF_SYNC(s, search->stage, solver->phase == PF_VISITING_ALL ? PF_UNGUIDED : PF_GUIDED);
    if (search->stage != PF_UNGUIDED) pf_sync_wavefront(archive, search->front, terrain);
}

/* ---- The solver */

static bool is_seen_cell(const void *solver, uint32_t cell) {
    return is_seen(((const pf_solver *)solver)->astar.nodes, cell);
}

typedef struct {
    const pf_nodes *nodes;
    const pf_shape *shape;
} placed_nodes;

static bool is_seen_xy(const void *context, uint32_t xy) {
    const placed_nodes *of = context;
    pf_point at = pf_xy_point(xy);
    return pf_inside(of->shape, at) && is_seen(of->nodes, pf_cell_at(of->shape, at));
}

static void sync_ground(pf_archive *archive, pf_open_ground *ground) {
    ground->lattice = archive->map->shape.lattice;
    PF_SYNC(&archive->stream, ground->straight, UINT64_C(1) << 40);
    PF_SYNC(&archive->stream, ground->extra, UINT64_C(1) << 40);
}

/* Each slice makes its own heuristic. Between slices, getNode reads the last one. */
static void sync_heuristic(pf_archive *archive, pf_heuristic *heuristic) {
    pf_stream *s = &archive->stream;
    sync_ground(archive, &heuristic->ground);
    PF_SYNC_COUNTER(s, heuristic->discount);
    if (pf_sync_truth(s, heuristic->base.straight)) {
        sync_ground(archive, &heuristic->base);
        pf_sync_rect(archive, &heuristic->goals, PF_MAX_COORDINATE);
        pf_require(s, !pf_rect_empty(heuristic->goals));
    }
    PF_SYNC(s, heuristic->count, PF_MAX_GOAL_BOXES);
    for (pf_goal_box *box = heuristic->boxes; box < heuristic->boxes + heuristic->count; box++) {
        pf_sync_rect(archive, &box->area, PF_MAX_COORDINATE);
        pf_sync_cost(s, &box->rest);
        pf_require(s, !pf_rect_empty(box->area));
    }
}

static void sync_own_front(pf_archive *archive, pf_solver *solver, const pf_terrain *terrain) {
    if (pf_require_memory(&archive->stream, pf_solver_provide_front(solver)))
        pf_sync_wavefront(archive, solver->own_front, terrain);
}

static void sync_astar(pf_archive *archive, pf_solver *solver, const pf_terrain *terrain) {
    pf_stream *s = &archive->stream;
    pf_astar *astar = &solver->astar;
    pf_sync_flag(s, &astar->setup.backward);
    pf_require(s, !astar->setup.backward || !solver->watched);
    pf_sync_cost(s, &astar->first_key);
    PF_SYNC(s, astar->most, UINT64_MAX);
    PF_SYNC(s, astar->bound, UINT64_MAX);
    pf_sync_flag(s, &astar->limited);
    pf_sync_flag(s, &astar->stepped);
    if (solver->by_blocks) {
        sync_own_front(archive, solver, terrain);
        pf_require(s, s->fault || !astar->reached ||
                          pf_wavefront_cost(solver->own_front,
                                            pf_point_of(&terrain->shape, astar->reached)) !=
                              PF_NO_COST);
        return;
    }
    pf_require(s, astar->nodes->seen.count && is_tree(astar->nodes, terrain) &&
                      (!astar->reached || is_seen(astar->nodes, astar->reached)));
    if (solver->textbook)
        pf_sync_heap(archive, &solver->textbook->heap, (pf_item_test){is_seen_cell, solver});
    else
        pf_sync_queue(archive, astar->queue,
                      (pf_item_test){is_seen_xy, &(placed_nodes){astar->nodes, &terrain->shape}});
}

static void sync_stand_ins(pf_archive *archive, pf_stand_ins *stand_ins) {
    pf_sync_places(archive, &stand_ins->cells);
    stand_ins->gap = pf_sync_signed(&archive->stream, stand_ins->gap, 0, INT64_MAX);
}

void pf_sync_solver(pf_archive *archive, pf_solver *solver, const pf_terrain *terrain,
                    bool goes_on) {
    pf_stream *s = &archive->stream;
    pf_astar *astar = &solver->astar;
    PF_SYNC_COUNTER(s, astar->expanded);
    PF_SYNC(s, astar->held, astar->expanded);
    PF_SYNC_COUNTER(s, solver->stand_ins.work);
    if (solver->textbook) PF_SYNC_COUNTER(s, solver->textbook->opened);
    if (solver->watched) sync_heuristic(archive, &astar->setup.heuristic);
    if (goes_on)
        PF_SYNC(s, solver->phase, solver->query->closest ? PF_SEEKING_STAND_INS : PF_SEEKING_GOALS);
    if (goes_on && solver->phase != PF_SEEKING_GOALS) sync_stand_ins(archive, &solver->stand_ins);
    bool is_started = goes_on && pf_sync_truth(s, solver->started);
    bool has_states = pf_has_states(solver->query);
    bool is_visiting = is_started && !has_states && solver->phase == PF_VISITING_ALL;
    bool by_blocks = is_started && !has_states && !is_visiting && !solver->watched &&
                     pf_sync_truth(s, solver->by_blocks);
    if (s->is_loading) solver->started = is_started, solver->by_blocks = by_blocks;

    if (solver->watched || (is_started && !is_visiting && !by_blocks))
        sync_nodes(archive, astar->nodes);
    if (has_states) {
        bool has_reached = pf_sync_truth(s, solver->watched && astar->reached);
        if (s->is_loading) astar->reached = has_reached;
        if (is_started || (solver->watched && astar->nodes->seen.count))
            sync_states(archive, solver, terrain, is_started);
        return;
    }
    bool has_reached =
        pf_sync_truth(s, (solver->watched || (is_started && !is_visiting)) && astar->reached);
    if (has_reached || s->is_loading)
        astar->reached = has_reached ? pf_sync_cell(archive, astar->reached) : 0;
    if (s->fault || !is_started) return;
    if (is_visiting)
        sync_own_front(archive, solver, terrain);
    else
        sync_astar(archive, solver, terrain);
}
