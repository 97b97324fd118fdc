#include "core/swarm/detour.h"

#include "core/swarm/course.h"
#include "core/swarm/right_of_way.h"
#include "core/swarm/stalemate.h"

/* In cells: how far round itself a mover looks for obstacles. */
static const double SURVEYED = 8;

/* A route through a cell whose centre is this near a rim would lead into it. */
static const double MARGIN = 0.35;

static bool covers(const pf_body *body, pf_point cell) {
    return pf_distance(body->at, pf_vector_of(cell)) < body->radius + MARGIN ||
           pf_same_point(pf_cell_holding(body->at), cell);
}

static bool is_obstacle(const pf_mover *mover, const pf_body *body) {
    return body != mover->body && body->mover != pf_quarry_of(mover) &&
           pf_stands_firm(body->mover, mover);
}

static bool is_listed(const pf_point_list *cells, pf_point cell) {
    for (size_t i = 0; i < cells->count; i++)
        if (pf_same_point(cells->items[i], cell)) return true;
    return false;
}

static void note_change(pf_mover *mover) {
    pf_plan *plan = &mover->plan;
    plan->goal_is_taken = !mover->order.field && is_listed(&plan->obstacles, plan->target.cell);
    pf_lose_route(mover);
    pf_allow_for_detour(mover);
}

pf_status pf_plan_detour(pf_mover *mover) {
    pf_swarm *swarm = mover->swarm;
    pf_point_list *obstacles = &mover->plan.obstacles;
    const pf_terrain *terrain = &mover->plan.grid->terrain;
    pf_rect own = pf_footprint(pf_planning_node(mover, mover->body->at), pf_unit_size(terrain));
    pf_points avoid = pf_target_exclusions(&mover->plan.target).avoid;
    if (!PF_RESERVE(pf_mover_memory(mover), *obstacles, avoid.count)) return PF_NO_MEMORY;
    for (; obstacles->count < avoid.count; obstacles->count++)
        obstacles->items[obstacles->count] = avoid.items[obstacles->count];
    size_t known = obstacles->count;
    bool has_room = true;
    for (size_t i = pf_hash_find(&swarm->hash, mover->body->at, mover->options.radius + SURVEYED);
         i-- > 0;) {
        const pf_body *body = &swarm->bodies.items[swarm->hash.found[i]];
        if (!is_obstacle(mover, body)) continue;
        pf_rect cells = pf_rect_overlap(pf_cells_in_box(pf_box_round(body->at, body->radius)),
                                        pf_bounds(&terrain->shape));
        PF_EACH_POINT(cell, cells) {
            if (covers(body, cell) && !pf_rect_has(own, cell) && !is_listed(obstacles, cell))
                has_room &= PF_PUSH(pf_mover_memory(mover), *obstacles, cell);
        }
    }
    if (obstacles->count == avoid.count) obstacles->count = 0;
    if (obstacles->count > known) note_change(mover);
    return has_room ? PF_OK : PF_NO_MEMORY;
}

static bool is_still_covered(const pf_mover *mover, pf_point cell) {
    pf_swarm *swarm = mover->swarm;
    for (size_t i = pf_hash_find(&swarm->hash, pf_vector_of(cell), 0.5); i-- > 0;) {
        const pf_body *body = &swarm->bodies.items[swarm->hash.found[i]];
        if (is_obstacle(mover, body) && covers(body, cell)) return true;
    }
    return false;
}

void pf_review_detour(pf_mover *mover) {
    pf_point_list *obstacles = &mover->plan.obstacles;
    size_t known = obstacles->count;
    size_t avoided = pf_min_size(pf_target_exclusions(&mover->plan.target).avoid.count, known);
    obstacles->count = avoided;
    for (size_t i = avoided; i < known; i++)
        if (is_still_covered(mover, obstacles->items[i]))
            obstacles->items[obstacles->count++] = obstacles->items[i];
    if (obstacles->count == avoided) obstacles->count = 0;
    if (obstacles->count < known) note_change(mover);
}
