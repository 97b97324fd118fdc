#include "core/query/sliced_state.h"

#include "core/path/derive.h"
#include "core/path/notes.h"
#include "core/search/lower_bound.h"
#include "core/search/solver.h"

/* A *pass* is one run of the solver to its end. Edits during a pass can spoil it, and then another
 * begins. These limits make the search end although the edits never do. */
enum {
    EXACT_PASSES = 3,   /* after these, any path that can be walked will do */
    SLICED_PASSES = 16, /* after these, each pass takes slices twice as large */
};

enum { LONGEST_LIST = 32 }; /* of excluded cells; a longer one is kept as a set */

static bool is_edited(const pf_sliced *search) {
    return search->passes && search->version != search->grid->journal.version;
}

static void begin_pass(pf_sliced *search) {
    search->must_restart = true;
    search->status = PF_UNFINISHED;
    search->version = search->grid->journal.version;
    search->passes++;
}

/* Writes the path as it is after the edits; or PF_BLOCKED if it no longer answers the query. */
static pf_status recheck(const pf_sliced *search, const pf_context *context, pf_path_buffer *out) {
    const pf_query *query = &search->asked.query;
    const pf_terrain *terrain = context->graph.terrain;
    pf_status status = pf_path_reprice(search->path.path, context->graph, query->bends, out);
    if (status != PF_OK) return status;
    if (!pf_path_note_links(out, terrain->map)) return PF_NO_MEMORY;
    pf_path_point end = pf_path_end(out->path);
    bool arrives = out->path->partial || pf_goal_met(terrain, query, end.at) < query->goals.count;
    return arrives && end.cost <= pf_cost_within(query->max_cost, terrain->one) ? PF_OK
                                                                                : PF_BLOCKED;
}

/* Were all the edits too far away to bear on a path that costs `cost`? */
static bool are_edits_irrelevant(const pf_sliced *search, pf_cost cost) {
    const pf_grid *grid = search->grid;
    const pf_query *query = &search->asked.query;
    if (search->path.path->partial || query->sight ||
        !pf_journal_reaches(&grid->journal, search->version))
        return false;
    for (uint64_t version = search->version; version < grid->journal.version; version++)
        if (pf_least_cost_via(&grid->terrain, query, pf_journal_at(&grid->journal, version).area,
                              true) <= cost)
            return false;
    return true;
}

/* PF_OK if the outcome of a pass holds although the grid was edited, and PF_BLOCKED if not. */
static pf_status judge_pass(const pf_sliced *search, const pf_context *context, bool wants_exact) {
    const pf_query *query = &search->asked.query;
    if (search->status != PF_OK) {
        /* The regions answer a plain query at once, so another pass costs little. */
        bool plain = pf_is_two_way(context->graph.terrain) && query->max_cost == INFINITY &&
                     !query->exclusions.avoid.count;
        return wants_exact || plain || search->solver.astar.reached ? PF_BLOCKED : PF_OK;
    }
    pf_path_buffer now = {.memory = context->source.memory};
    pf_status status = recheck(search, context, &now);
    if (status == PF_OK && wants_exact && pf_is_exact(search->textbook.method) &&
        !are_edits_irrelevant(search, pf_path_end(now.path).cost))
        status = PF_BLOCKED;
    pf_path_buffer_free(&now);
    return status;
}

static pf_status run(pf_sliced *search, pf_context *context, size_t budget) {
    bool unlimited = budget == SIZE_MAX;
    if (!search->passes) begin_pass(search);
    for (unsigned pass = SLICED_PASSES; pass < search->passes && budget < SIZE_MAX / 2; pass++)
        budget *= 2;
    for (;; begin_pass(search)) {
        if (search->must_restart) {
            if (!pf_nodes_clear_some(&search->nodes, budget)) return PF_UNFINISHED;
            pf_solver_restart(&search->solver);
            search->must_restart = false;
            search->version = search->grid->journal.version;
        }
        if (search->status == PF_UNFINISHED) {
            pf_nodes_work_ahead(&search->nodes, budget);
            size_t before = search->solver.astar.expanded;
            pf_status status = pf_solver_run(&search->solver, context, budget);
            budget -= search->solver.astar.expanded - before;
            if (status == PF_OK) status = pf_solver_write(&search->solver, context, &search->path);
            if (status == PF_UNFINISHED || status == PF_NO_MEMORY) return status;
            search->status = status;
        }
        if (!is_edited(search)) return search->status;
        pf_status verdict = judge_pass(search, context, unlimited || search->passes < EXACT_PASSES);
        if (verdict != PF_BLOCKED) return verdict == PF_OK ? search->status : verdict;
    }
}

pf_status pf_sliced_step(pf_sliced *search, size_t nodes) {
    bool is_over =
        search->status != PF_UNFINISHED && (search->status != PF_OK || !is_edited(search));
    if (is_over) return search->status;
    pf_context context;
    if (pf_query_begin(&context, search->grid, search->asked.query.exclusions) != PF_OK)
        return PF_NO_MEMORY;
    pf_status status = run(search, &context, nodes);
    if (status == PF_NO_MEMORY && search->status == PF_UNFINISHED) begin_pass(search);
    pf_context_close(&context);
    return status;
}

pf_status pf_sliced_path(pf_sliced *search, pf_path_buffer *out) {
    if (search->status != PF_OK) return search->status;
    pf_context context;
    if (pf_context_open(&context, search->grid, search->asked.query.exclusions) != PF_OK)
        return PF_NO_MEMORY;
    pf_status status = recheck(search, &context, out);
    pf_context_close(&context);
    if (status != PF_BLOCKED) return status;
    begin_pass(search);
    return PF_UNFINISHED;
}

/* A list is laid on the overlay in every slice, and a large set only where the slice reads it. */
static bool make_set_if_long(pf_points *list, pf_cell_set **made, pf_grid *grid) {
    if (list->set || list->count <= LONGEST_LIST) return true;
    if (!(*made = pf_set_new(pf_grid_memory(grid)))) return false;
    for (size_t i = 0; i < list->count; i++)
        if (pf_inside(&grid->terrain.shape, list->items[i]) &&
            !pf_set_add(made, pf_one_point(&list->items[i])))
            return false;
    *list = pf_set_points(*made);
    return true;
}

static bool copy_query(pf_sliced *search, const pf_query *query) {
    pf_query copy = *query;
    pf_cell_set *avoid = NULL, *pass_only = NULL;
    bool is_copied = make_set_if_long(&copy.exclusions.avoid, &avoid, search->grid) &&
                     make_set_if_long(&copy.exclusions.pass_only, &pass_only, search->grid) &&
                     pf_query_copy(&search->asked, pf_grid_memory(search->grid), &copy);
    pf_set_release(avoid);
    pf_set_release(pass_only);
    return is_copied;
}

pf_sliced *pf_sliced_new(pf_grid *grid, const pf_query *query, pf_method method) {
    pf_memory *memory = pf_grid_memory(grid);
    pf_sliced *search = pf_allocate_zeroed(memory, sizeof *search);
    if (!search) return NULL;
    search->grid = pf_grid_retain(grid);
    search->path.memory = search->queue.memory = memory;
    search->nodes =
        (pf_nodes){.memory = memory, .cells = grid->terrain.shape.cells, .has_parents = true};
    pf_solver_init(&search->solver, &search->asked.query, &search->nodes, &search->queue);
    if (pf_grid_update(grid) != PF_OK || !copy_query(search, query)) {
        pf_sliced_free(search);
        return NULL;
    }
    /* JPS is faster than any weight, and exact besides. */
    bool weighted = method.weight > 1 && !pf_jps_suits(&grid->terrain);
    if (method.algorithm == PF_FASTEST && (method.heuristic != PF_TIGHTEST || weighted))
        method.algorithm = PF_ASTAR;
    if (method.algorithm == PF_FASTEST) method.weight = 1;
    search->textbook.method = method;
    search->solver.textbook = method.algorithm == PF_FASTEST ? NULL : &search->textbook;
    search->solver.watched = true;
    search->status = pf_inside(&grid->terrain.shape, query->start) ? PF_UNFINISHED : PF_OUTSIDE;
    return search;
}

void pf_sliced_free(pf_sliced *search) {
    pf_grid *grid = search->grid;
    pf_memory *memory = pf_grid_memory(grid);
    pf_solver_free(&search->solver);
    pf_query_free(&search->asked, memory);
    pf_path_buffer_free(&search->path);
    pf_free(memory, search->textbook.heap.items);
    pf_nodes_free(&search->nodes);
    pf_queue_free(&search->queue);
    pf_free(memory, search);
    pf_grid_release(grid);
}

size_t pf_sliced_expanded(const pf_sliced *search) { return search->solver.astar.expanded; }
size_t pf_sliced_node_count(const pf_sliced *search) { return search->nodes.seen.count; }

pf_sliced_node pf_sliced_node_at(const pf_sliced *search, size_t index) {
    pf_sliced_node node = {0};
    pf_sliced_node_of(
        search, pf_point_of(&search->grid->terrain.shape, search->nodes.seen.items[index]), &node);
    return node;
}

bool pf_sliced_node_of(const pf_sliced *search, pf_point at, pf_sliced_node *node) {
    const pf_terrain *terrain = &search->grid->terrain;
    const pf_nodes *nodes = &search->nodes;
    if (!nodes->seen.count || !pf_inside(&terrain->shape, at)) return false;
    size_t slot = pf_nodes_slot(nodes, pf_cell_at(&terrain->shape, at), false);
    if (nodes->costs[slot] == PF_NO_COST) return false;
    *node =
        (pf_sliced_node){at, .h = pf_cost_value(pf_textbook_heuristic(search->textbook.method,
                                                                      &search->solver.astar, at),
                                                terrain->one)};
    if (search->solver.states) {
        const pf_labels *labels = &search->solver.states->labels;
        const pf_label *label = pf_best_label(labels, pf_cell_at(&terrain->shape, at));
        node->parent = pf_xy_point(labels->all.items[label->parent].xy);
        node->g = pf_cost_value(label->cost, terrain->one);
        node->closed = label->is_expanded;
    } else {
        node->parent = pf_point_of(&terrain->shape, pf_parent_cell(nodes->parents[slot]));
        node->g = pf_cost_value(nodes->costs[slot], terrain->one);
        node->closed = nodes->parents[slot] & PF_CLOSED;
    }
    return true;
}
