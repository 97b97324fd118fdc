#include "core/agent/shortcut_cache.h"

#include "core/search/goals.h"

enum {
    CELLS_PER_NODE = 2, /* filled both ways in the time that a search takes over one node */
    MOST_GOAL_CELLS = 1024,
};

void pf_shortcut_cache_free(pf_shortcut_cache *cache) {
    pf_wavefront_free(&cache->inward);
    pf_wavefront_free(&cache->outward);
    *cache = (pf_shortcut_cache){0};
}

static bool fill(pf_wavefront *costs, pf_grid *grid, uint64_t since, bool outward) {
    const pf_terrain *terrain = &grid->terrain;
    costs->memory = pf_grid_memory(grid);
    if (!pf_wavefront_begin(costs, terrain, !outward)) return false;
    for (uint64_t version = since; version < grid->journal.version; version++) {
        pf_change change = pf_journal_at(&grid->journal, version);
        if (!change.better) continue;
        PF_EACH_POINT(at, change.area) {
            pf_cell cell = pf_cell_at(&terrain->shape, at);
            if (!pf_is_wall(terrain, cell) && !pf_wavefront_lower(costs, at, 0, NULL)) return false;
        }
    }
    return pf_wavefront_run(costs, pf_graph_of(terrain), PF_NO_COST);
}

bool pf_fill_shortcut_cache(pf_shortcut_cache *cache, pf_grid *grid) {
    return fill(&cache->inward, grid, cache->since, false) &&
           fill(&cache->outward, grid, cache->since, true);
}

/* Does some cell that may serve as a goal cost less than `limit` from the opened cells? */
static bool is_a_goal_nearer(const pf_shortcut_cache *cache, const pf_terrain *terrain,
                             const pf_query *query, pf_cost limit) {
    size_t cells = 0;
    for (size_t i = 0; i < query->goals.count; i++) {
        pf_rect area = pf_goal_area(terrain, query, query->goals.items[i]);
        if ((cells += pf_rect_area(area)) > MOST_GOAL_CELLS) return true;
        PF_EACH_POINT(at, area) {
            if (pf_wavefront_cost(&cache->outward, at) < limit) return true;
        }
    }
    return false;
}

bool pf_may_have_shortcut(pf_shortcut_cache *cache, pf_grid *grid, const pf_query *query,
                          uint64_t since, pf_cost cost, size_t *work) {
    const pf_terrain *terrain = &grid->terrain;
    size_t affordable = *work, needed = terrain->shape.cells / CELLS_PER_NODE;
    pf_cell start = pf_cell_at(&terrain->shape, query->start);
    *work = 0;
    if (!pf_journal_reaches(&grid->journal, since) || pf_is_wall(terrain, start)) return true;
    if (cache->grid != grid->serial || cache->until != grid->journal.version) {
        cache->grid = grid->serial;
        cache->since = cache->until = grid->journal.version;
        cache->work = 0;
        cache->filled = false;
    }
    if (!cache->filled) {
        cache->since = since < cache->since ? since : cache->since;
        if (cache->work <= needed || needed > affordable) return true;
        *work = needed;
        cache->filled = pf_fill_shortcut_cache(cache, grid);
    }
    if (!cache->filled || since < cache->since) return true;
    pf_cost there = pf_wavefront_cost(&cache->inward, query->start);
    return there < cost && is_a_goal_nearer(cache, terrain, query, cost - there);
}
