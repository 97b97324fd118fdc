#include "core/search/search.h"

#include "core/paths/straighten.h"
#include "core/paths/trace.h"
#include "core/search/closest.h"
#include "core/search/find.h"
#include "core/search/textbook.h"

struct pf_search {
    pf_grid *grid;
    pf_kept_query asked;
    pf_kept_query stand_in; /* what is searched for instead, if `partial` */
    bool started, partial;
    uint64_t version; /* of the grid, when the search started */
    pf_status status;
    pf_engine engine;
    pf_textbook textbook;
    pf_nodes nodes;
    pf_queue queue;
};

static bool is_textbook(const pf_search *search) {
    return search->textbook.method.algorithm != PF_FASTEST;
}

static pf_liberty liberty(const pf_search *search) {
    return is_textbook(search) ? PF_BY_THE_BOOK : PF_MAY_DISCOUNT;
}

static bool is_exact(const pf_search *search) {
    return search->textbook.method.algorithm <= PF_DIJKSTRA && search->textbook.method.weight == 1;
}

/* A goal that is known not to be had is swapped for its stand-ins before the search starts. */
static pf_status settle_for_closest(pf_search *search, pf_overlay *overlay) {
    pf_grid *grid = search->grid;
    pf_engine scratch;
    pf_engine_borrow_scratch(&scratch, grid);
    pf_overlay_lift_goals(overlay);
    pf_status status = pf_guess_stand_ins(&scratch, &search->asked.query, overlay);
    if (status != PF_OK) return status;
    pf_query nearby = pf_stand_in_query(grid, &search->asked.query);
    search->partial = pf_query_keep(&search->stand_in, &grid->world->memory, &nearby);
    if (!search->partial) return PF_NO_MEMORY;
    return pf_aim(&search->engine.target, &search->stand_in.query, overlay, liberty(search));
}

/* The target is made again for every slice, since overlays do not outlast a call. */
static pf_status aim(pf_search *search, pf_overlay *overlay) {
    const pf_query *query = search->partial ? &search->stand_in.query : &search->asked.query;
    pf_status status = pf_aim(&search->engine.target, query, overlay, liberty(search));
    if (status != PF_OK && query->closest && query->goals.count && !search->started)
        status = settle_for_closest(search, overlay);
    return status == PF_UNREACHABLE && is_textbook(search) ? PF_OK : status;
}

static pf_status run(pf_search *search, pf_overlay *overlay, size_t budget) {
    pf_engine *engine = &search->engine;
    pf_status status = aim(search, overlay);
    if (status != PF_OK) return status;
    if (!search->started) {
        search->version = search->grid->journal.version;
        bool ready = is_textbook(search) ? pf_textbook_start(&search->textbook, engine)
                                         : pf_engine_start(engine);
        if (!ready) return PF_NO_MEMORY;
        search->started = true;
    }
    return is_textbook(search) ? pf_textbook_run(&search->textbook, engine, budget)
                               : pf_engine_run(engine, overlay, budget);
}

/* Writes the way that the search found; or PF_BLOCKED, if an edit has closed it. A textbook path
 * keeps to its tree, unless a straight line is as cheap. */
static pf_status write_path(pf_search *search, pf_path_buffer *out) {
    pf_grid *grid = search->grid;
    const pf_query *query = &search->asked.query;
    if (pf_grid_use(grid) != PF_OK ||
        !pf_trace(grid, &search->nodes, search->engine.reached, false))
        return PF_NO_MEMORY;
    pf_overlay overlay = pf_overlay_lay(grid, query->exclusions);
    pf_status status = is_textbook(search) ? pf_walk_corners(&overlay, out)
                                           : pf_write_straightened(&overlay, true, out);
    if (status == PF_OK && is_textbook(search)) status = pf_straighten_whole(&overlay, out);
    pf_overlay_lift(&overlay);
    if (status == PF_OK) out->path->partial = search->partial;
    return status;
}

/* The answer on the grid as it is now. Where the search's own work cannot give that (an edit may
 * have spoilt it, or stand-ins fell through), one whole search does. */
static pf_status answer(pf_search *search, pf_path_buffer *out) {
    const pf_query *query = &search->asked.query;
    bool edited = search->version != search->grid->journal.version;
    bool needs_only_to_be_open =
        !is_exact(search) && !search->partial && !query->sight && query->max_cost == INFINITY;
    if (search->engine.reached && (!edited || needs_only_to_be_open)) {
        pf_status status = write_path(search, out);
        if (status != PF_BLOCKED) return status;
    }
    return pf_find_path(search->grid, query, out, NULL);
}

pf_status pf_search_step(pf_search *search, size_t nodes) {
    if (search->status != PF_UNFINISHED) return search->status;
    pf_overlay overlay;
    pf_status status = pf_set_out(search->grid, search->asked.query.exclusions, &overlay);
    if (status != PF_OK) return status;
    status = run(search, &overlay, nodes);
    pf_overlay_lift(&overlay);

    bool edited = search->started && search->version != search->grid->journal.version;
    bool in_doubt = status != PF_OK && search->asked.query.closest;
    if (status != PF_UNFINISHED && status != PF_NO_MEMORY && (edited || in_doubt)) {

        pf_path_buffer scratch = {.memory = &search->grid->world->memory};
        status = answer(search, &scratch);
        pf_path_buffer_free(&scratch);
    }
    if (status == PF_NO_MEMORY)
        search->started = false;
    else
        search->status = status;
    return status;
}

pf_status pf_search_path(pf_search *search, pf_path_buffer *out) {
    return search->status == PF_OK ? answer(search, out) : search->status;
}

pf_search *pf_search_new(pf_grid *grid, const pf_query *query, pf_method method) {
    pf_memory *memory = &grid->world->memory;
    pf_search *search = pf_allocate_zeroed(memory, sizeof *search);
    if (!search) return NULL;
    search->grid = pf_grid_retain(grid);
    if (pf_grid_use(grid) != PF_OK || !pf_query_keep(&search->asked, memory, query)) {
        pf_search_free(search);
        return NULL;
    }
    /* Jumps beat any weight, and are exact besides. */
    bool weighted = method.weight > 1 && !pf_jumps_suit(&grid->terrain);
    if (method.algorithm == PF_FASTEST && (method.heuristic != PF_TIGHTEST || weighted))
        method.algorithm = PF_ASTAR;
    if (method.algorithm == PF_FASTEST) method.weight = 1;
    search->textbook.method = method;
    search->nodes =
        (pf_nodes){.memory = memory, .cells = grid->terrain.shape.cells, .traced = true};
    search->queue.memory = memory;
    search->engine = (pf_engine){.grid = grid, .nodes = &search->nodes, .queue = &search->queue};
    search->status = pf_inside(&grid->terrain.shape, query->start) ? PF_UNFINISHED : PF_OUTSIDE;
    return search;
}

void pf_search_free(pf_search *search) {
    pf_grid *grid = search->grid;
    pf_memory *memory = &grid->world->memory;
    pf_query_drop(&search->asked, memory);
    pf_query_drop(&search->stand_in, memory);
    pf_free(memory, search->textbook.heap.items);
    pf_nodes_free(&search->nodes);
    pf_queue_free(&search->queue);
    pf_free(memory, search);
    pf_grid_release(grid);
}

size_t pf_search_expanded(const pf_search *search) { return search->engine.expanded; }
size_t pf_search_node_count(const pf_search *search) { return search->nodes.seen.count; }

pf_search_node pf_search_node_at(const pf_search *search, size_t index) {
    pf_search_node node = {0};
    pf_search_node_of(
        search, pf_point_of(&search->grid->terrain.shape, search->nodes.seen.items[index]), &node);
    return node;
}

bool pf_search_node_of(const pf_search *search, pf_point at, pf_search_node *node) {
    const pf_terrain *terrain = &search->grid->terrain;
    const pf_nodes *nodes = &search->nodes;
    if (!nodes->seen.count || !pf_inside(&terrain->shape, at)) return false;
    size_t slot = pf_nodes_slot(nodes, pf_cell_at(&terrain->shape, at), false);
    if (nodes->costs[slot] == PF_NO_COST) return false;
    pf_cost estimate = pf_textbook_estimate(search->textbook.method, &search->engine, at);
    *node =
        (pf_search_node){at, pf_point_of(&terrain->shape, pf_trail_parent(nodes->trails[slot])),
                         pf_cost_value(nodes->costs[slot], terrain->one),
                         pf_cost_value(estimate, terrain->one), nodes->trails[slot] & PF_CLOSED};
    return true;
}
