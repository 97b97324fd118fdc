#include "core/search/closest.h"

typedef struct {
    pf_world *world;
    int64_t gap; /* squared, of those listed */
} shortlist;

static bool consider(shortlist *list, pf_point at, int64_t gap) {
    if (gap > list->gap) return true;
    if (gap < list->gap) list->world->stand_ins.count = 0;
    list->gap = gap;
    return PF_PUSH(&list->world->memory, list->world->stand_ins, at);
}

size_t pf_nearest_goal(const pf_terrain *terrain, pf_points goals, pf_point at) {
    size_t nearest = 0;
    for (size_t i = 1; i < goals.count; i++)
        if (pf_squared_gap(terrain, at, goals.items[i]) <
            pf_squared_gap(terrain, at, goals.items[nearest]))
            nearest = i;
    return nearest;
}

static bool consider_for_all(shortlist *list, const pf_terrain *terrain, pf_points goals,
                             pf_point at) {
    return consider(list, at,
                    pf_squared_gap(terrain, at, goals.items[pf_nearest_goal(terrain, goals, at)]));
}

pf_rect pf_vicinity(const pf_shape *shape, pf_point to, int32_t margin, int64_t *sure) {
    pf_rect bounds = pf_bounds(shape);
    pf_point edge = pf_rect_nearest(bounds, to);
    pf_rect area = pf_rect_overlap(pf_rect_grown(pf_rect_at(edge), margin), bounds);
    /* Hexagons are at least 0.86 apart a line, and sit up to half a cell aside. */
    int64_t reach = shape->lattice == PF_SQUARE ? margin : margin * 3 / 4;
    int64_t off_map = shape->lattice == PF_SQUARE ? pf_squared_distance(PF_SQUARE, edge, to) : 0;
    *sure = pf_rect_area(area) == pf_rect_area(bounds) ? INT64_MAX : off_map + reach * reach;
    return area;
}

/* Visits up to `budget` cells, and if those were all, lists the nearest of them. */
static pf_status visit_all(pf_engine *engine, const pf_query *query, size_t budget) {
    const pf_terrain *terrain = &engine->grid->terrain;
    pf_aim_nowhere(&engine->target, query, terrain);
    pf_status status = pf_engine_start(engine) ? pf_engine_walk(engine, budget) : PF_NO_MEMORY;
    if (status == PF_UNFINISHED || status == PF_NO_MEMORY) return status;

    shortlist list = {engine->grid->world, INT64_MAX};
    const pf_nodes *nodes = engine->nodes;
    for (size_t i = 0; i < nodes->seen.count; i++) {
        pf_cell cell = nodes->seen.items[i];
        bool had = pf_nodes_cost(nodes, cell, false) < engine->bound;
        if ((i == 0 || (had && pf_may_stop_on(terrain, cell))) &&
            !consider_for_all(&list, terrain, query->goals, pf_point_of(&terrain->shape, cell)))
            return PF_NO_MEMORY;
    }
    return PF_OK;
}

pf_status pf_find_stand_ins(pf_engine *engine, const pf_query *query) {
    return visit_all(engine, query, SIZE_MAX);
}

/* Looks within `margin` of each goal. PF_UNFINISHED if a nearer cell could lie beyond that. */
static pf_status look_around(pf_grid *grid, const pf_query *query, int32_t margin) {
    const pf_terrain *terrain = &grid->terrain;
    shortlist list = {grid->world, INT64_MAX};
    if (!consider_for_all(&list, terrain, query->goals, query->start)) return PF_NO_MEMORY;
    int64_t least_sure = INT64_MAX;
    for (size_t i = 0; i < query->goals.count; i++) {
        pf_point goal = query->goals.items[i];
        int64_t sure;
        pf_rect area =
            pf_covering(pf_vicinity(&terrain->shape, goal, margin, &sure), terrain->rules.size);
        area = pf_rect_overlap(area, pf_bounds(&terrain->shape));
        least_sure = sure < least_sure ? sure : least_sure;
        for (int32_t y = area.top; y <= area.bottom; y++)
            for (int32_t x = area.left; x <= area.right; x++) {
                pf_point at = {x, y};
                pf_cell cell = pf_cell_at(&terrain->shape, at);
                if (!pf_may_stop_on(terrain, cell)) continue;
                int64_t gap = pf_squared_gap(terrain, at, goal);
                if (gap <= list.gap && pf_may_reach(&grid->regions, terrain, query->start, cell) &&
                    !consider(&list, at, gap))
                    return PF_NO_MEMORY;
            }
    }
    return list.gap <= least_sure ? PF_OK : PF_UNFINISHED;
}

/* Either the goal has a reachable cell near it, or the start has few cells to reach: whichever is
 * the smaller job is found by trying both with growing effort. */
pf_status pf_guess_stand_ins(pf_engine *engine, const pf_query *query, pf_overlay *overlay) {
    pf_status status = pf_overlay_reach_regions(overlay);
    if (status != PF_OK) return status;
    for (int32_t margin = 2;; margin *= 2) {
        status = look_around(engine->grid, query, margin);
        if (status == PF_UNFINISHED && margin >= 16)
            status = visit_all(engine, query, (size_t)margin * (size_t)(margin / 4));
        if (status != PF_UNFINISHED) return status;
    }
}

pf_status pf_rule_out_stand_ins(pf_grid *grid, size_t budget, pf_rect *flagged) {
    pf_terrain *terrain = &grid->terrain;
    pf_point_list *waiting = &grid->world->stand_ins;
    for (size_t i = 0; i < waiting->count && budget; i++) {
        pf_steps steps = pf_steps_into(terrain, waiting->items[i]);
        if (terrain->flags[steps.cell] & PF_RULED_OUT) continue;
        terrain->flags[steps.cell] |= PF_RULED_OUT;
        *flagged = pf_rect_union(*flagged, pf_rect_at(steps.at));
        budget--;
        for (pf_step step; pf_next_step(&steps, &step);)
            if (!PF_PUSH(&grid->world->memory, *waiting, step.at)) return PF_NO_MEMORY;
    }
    return PF_OK;
}

pf_query pf_stand_in_query(const pf_grid *grid, const pf_query *query) {
    pf_query result = PF_DEFAULT_QUERY;
    result.start = query->start;
    result.goals = (pf_points){grid->world->stand_ins.items, grid->world->stand_ins.count};
    result.max_cost = query->max_cost;
    result.exclusions = query->exclusions;
    return result;
}
