#include "core/agent/openings.h"

#include "core/graph/dijkstra.h"
#include "core/search/goals.h"

enum { INWARD, OUTWARD };
enum {
    CELLS_PER_NODE = 2, /* flooded both ways in the time that a search takes over one node */
    MOST_GOAL_CELLS = 1024,
};

typedef struct pf_openings {
    size_t references;
    uint64_t since, until; /* the versions of the journal that the rest is about */
    size_t expanded;
    bool flooded;
    pf_nodes costs[2];
} pf_openings;

bool pf_openings_retain(pf_grid *grid) {
    pf_memory *memory = &grid->world->memory;
    if (!grid->openings) {
        if (!(grid->openings = pf_allocate_zeroed(memory, sizeof(pf_openings)))) return false;
        pf_nodes empty = {.memory = memory, .cells = grid->terrain.shape.cells};
        grid->openings->costs[INWARD] = grid->openings->costs[OUTWARD] = empty;
    }
    grid->openings->references++;
    return true;
}

void pf_openings_release(pf_grid *grid) {
    pf_openings *openings = grid->openings;
    if (--openings->references > 0) return;
    pf_nodes_free(&openings->costs[INWARD]);
    pf_nodes_free(&openings->costs[OUTWARD]);
    pf_free(&grid->world->memory, openings);
    grid->openings = NULL;
}

void pf_openings_charge(pf_grid *grid, size_t expanded) { grid->openings->expanded += expanded; }

static bool flood_from_openings(pf_grid *grid, int way) {
    const pf_terrain *terrain = &grid->terrain;
    pf_dijkstra flood = {terrain,
                         &grid->openings->costs[way],
                         &grid->world->scratch.queue,
                         PF_NO_COST - 1,
                         way == OUTWARD,
                         0};
    pf_nodes_clear(flood.nodes);
    if (!pf_nodes_make_dense(flood.nodes) || !pf_dijkstra_begin(&flood)) return false;
    for (uint64_t version = grid->openings->since; version < grid->journal.version; version++) {
        pf_change change = pf_journal_at(&grid->journal, version);
        pf_rect area = pf_rect_overlap(change.area, pf_bounds(&terrain->shape));
        for (pf_point at = {area.left, area.top}; change.better && at.y <= area.bottom; at.y++)
            for (at.x = area.left; at.x <= area.right; at.x++) {
                pf_cell cell = pf_cell_at(&terrain->shape, at);
                if (terrain->prices[cell] != PF_WALL && !pf_dijkstra_relax(&flood, cell, 0))
                    return false;
            }
    }
    return pf_dijkstra_run(&flood, &(size_t){SIZE_MAX}) == PF_OK;
}

static pf_cost cost_at(const pf_grid *grid, int way, pf_point at) {
    return pf_nodes_cost(&grid->openings->costs[way], pf_cell_at(&grid->terrain.shape, at), true);
}

/* Does some cell that may serve as a goal cost less than `limit` from the openings? */
static bool is_a_goal_nearer(const pf_review *review, pf_cost limit) {
    size_t cells = 0;
    for (size_t i = 0; i < review->query.goals.count; i++) {
        pf_rect area =
            pf_goal_area(&review->grid->terrain, &review->query, review->query.goals.items[i]);
        if ((cells += pf_rect_area(area)) > MOST_GOAL_CELLS) return true;
        for (pf_point at = {area.left, area.top}; at.y <= area.bottom; at.y++)
            for (at.x = area.left; at.x <= area.right; at.x++)
                if (cost_at(review->grid, OUTWARD, at) < limit) return true;
    }
    return false;
}

bool pf_openings_may_help(const pf_review *review, uint64_t since) {
    pf_grid *grid = review->grid;
    pf_openings *openings = grid->openings;
    if (openings->since != since || openings->until != grid->journal.version) {
        openings->since = since;
        openings->until = grid->journal.version;
        openings->expanded = 0;
        openings->flooded = false;
    }
    /* The floods know nothing of stand-ins, of any angle, or of the way out of a wall. */
    const pf_path *path = review->route->path;
    pf_point start = review->query.start;
    if (path->partial || path->smoothed || pf_unit_price(&grid->terrain, start) == PF_WALL)
        return true;

    if (!openings->flooded && openings->expanded * CELLS_PER_NODE > grid->terrain.shape.cells)
        openings->flooded = flood_from_openings(grid, INWARD) && flood_from_openings(grid, OUTWARD);
    if (!openings->flooded) return true;
    pf_cost there = cost_at(grid, INWARD, start);
    return there < review->remaining && is_a_goal_nearer(review, review->remaining - there);
}
