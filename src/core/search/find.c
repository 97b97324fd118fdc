#include "core/search/find.h"

#include "core/paths/straighten.h"
#include "core/paths/trace.h"
#include "core/search/closest.h"

static bool is_refusal(pf_status status) { return status != PF_OK && status != PF_NO_MEMORY; }

static pf_status seek_stand_ins(pf_engine *engine, const pf_query *query, pf_overlay *overlay) {
    pf_query nearby = pf_stand_in_query(engine->grid, query);
    return pf_engine_seek(engine, &nearby, overlay);
}

static pf_status seek_guessed(pf_engine *engine, const pf_query *query, pf_overlay *overlay) {
    pf_status status = pf_guess_stand_ins(engine, query, overlay);
    return status == PF_OK ? seek_stand_ins(engine, query, overlay) : status;
}

/* Guesses are local, so a few are tried before every reachable cell is visited. */
static pf_status seek_closest(pf_engine *engine, const pf_query *query, pf_overlay *overlay) {
    pf_terrain *terrain = &engine->grid->terrain;
    pf_status status = seek_guessed(engine, query, overlay);
    pf_rect ruled_out = PF_EMPTY_RECT;
    for (size_t budget = 64; status == PF_UNREACHABLE && budget < terrain->census.open / 4;
         budget *= 8) {
        status = pf_rule_out_stand_ins(engine->grid, budget, &ruled_out);
        if (status == PF_OK) status = seek_guessed(engine, query, overlay);
    }
    pf_terrain_flag(terrain, ruled_out, PF_RULED_OUT, false);
    if (!is_refusal(status)) return status;
    status = pf_find_stand_ins(engine, query);
    return status == PF_OK ? seek_stand_ins(engine, query, overlay) : status;
}

static size_t goal_index(const pf_terrain *terrain, const pf_query *query, const pf_path *path) {
    if (query->goals.count == 1) return 0;
    pf_point end = pf_path_end(path).at;
    return path->partial ? pf_nearest_goal(terrain, query->goals, end)
                         : pf_goal_met(terrain, query, end);
}

static pf_status find(pf_grid *grid, const pf_query *query, pf_path_buffer *out, pf_found *found) {
    pf_overlay overlay;
    pf_status status = pf_set_out(grid, query->exclusions, &overlay);
    if (status != PF_OK) return status;

    pf_engine engine;
    pf_engine_borrow_scratch(&engine, grid);
    status = pf_engine_seek(&engine, query, &overlay);
    bool partial = is_refusal(status) && query->closest && query->goals.count;
    if (partial) status = seek_closest(&engine, query, &overlay);
    if (status == PF_OK)
        status = pf_trace(grid, engine.nodes, engine.reached, engine.target.backward)
                     ? pf_write_straightened(&overlay, engine.stepped, out)
                     : PF_NO_MEMORY;
    pf_overlay_lift(&overlay);

    /* Now, while those cells are still in the cache. */
    pf_nodes_clear(engine.nodes);
    if (status == PF_OK) out->path->partial = partial;
    found->expanded += engine.expanded;
    if (status == PF_OK) found->goal = goal_index(&grid->terrain, query, out->path);
    return status;
}

/* Taking a few avoided cells into the jumps costs more than a long search does, and most paths miss
 * them anyway. So the search is first tried without them. */
static bool finds_way_unhindered(pf_grid *grid, const pf_query *query, pf_path_buffer *out,
                                 pf_found *found) {
    enum { FEW_CELLS = 16, LONG_WAY = 32 };
    pf_points avoid = query->exclusions.avoid;
    if (!avoid.count || avoid.count > FEW_CELLS || query->goals.count != 1 || !grid->built ||
        !pf_jumps_suit(&grid->terrain) ||
        pf_is_within(PF_SQUARE, PF_CHEBYSHEV, query->start, query->goals.items[0], LONG_WAY))
        return false;
    pf_query unhindered = *query;
    unhindered.exclusions.avoid.count = 0;
    unhindered.closest = false;
    return find(grid, &unhindered, out, found) == PF_OK && !pf_path_brushes(out->path, avoid) &&
           pf_path_finish(out, query->exclusions);
}

/* On open ground, which most of a game's short moves cross, there is nothing to search for. */
static bool finds_way_direct(pf_grid *grid, const pf_query *query, pf_path_buffer *out) {
    const pf_terrain *terrain = &grid->terrain;
    if (!grid->jumps.built || terrain->census.cheaper || pf_has_links(terrain) ||
        query->goals.count != 1 || query->within >= 0 || query->max_cost < INFINITY ||
        query->exclusions.avoid.count || query->exclusions.pass_only.count)
        return false;
    pf_point goal = query->goals.items[0];
    return pf_inside(&terrain->shape, goal) && !pf_same_point(goal, query->start) &&
           pf_grid_use(grid) == PF_OK &&
           pf_write_direct(&(pf_overlay){.grid = grid}, query->start, goal, out) == PF_OK;
}

pf_status pf_find_path(pf_grid *grid, const pf_query *query, pf_path_buffer *out, pf_found *found) {
    pf_found unwanted;
    if (!found) found = &unwanted;
    *found = (pf_found){0};
    if (!pf_inside(&grid->terrain.shape, query->start)) return PF_OUTSIDE;
    if (finds_way_direct(grid, query, out) || finds_way_unhindered(grid, query, out, found))
        return PF_OK;
    return find(grid, query, out, found);
}
