#include "core/swarm/detour.h"

#include "core/swarm/arrival.h"
#include "core/swarm/course.h"
#include "core/swarm/right_of_way.h"
#include "core/swarm/stalemate.h"
#include "core/swarm/way_ahead.h"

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

static bool is_covered(const pf_mover *mover, pf_point cell) {
    pf_swarm *swarm = mover->swarm;
    for (size_t i = pf_hash_find(&swarm->hash, pf_vector_of(cell), 0.5); i-- > 0;) {
        const pf_body *body = &swarm->bodies.items[swarm->hash.found[i]];
        if (is_obstacle(mover, body) && covers(body, cell)) return true;
    }
    return false;
}

static void note_change(pf_mover *mover) {
    pf_plan *plan = &mover->plan;
    plan->goal_is_taken = !mover->order.field && is_listed(&plan->obstacles, plan->target.cell);
    pf_lose_route(mover);
    pf_allow_for_detour(mover);
}

/* ---- Learning of obstacles */

/* A list that is not empty begins with the cells that the target says to avoid. */
static bool add_obstacle(pf_mover *mover, pf_point cell) {
    pf_point_list *obstacles = &mover->plan.obstacles;
    if (is_listed(obstacles, cell)) return true;
    pf_points avoid = pf_target_exclusions(&mover->plan.target).avoid;
    if (!PF_RESERVE(pf_mover_memory(mover), *obstacles,
                    pf_max_size(obstacles->count, avoid.count) + 1))
        return false;
    for (; obstacles->count < avoid.count; obstacles->count++)
        obstacles->items[obstacles->count] = avoid.items[obstacles->count];
    obstacles->items[obstacles->count++] = cell;
    return true;
}

/* Ends a round of additions. The cells that its path has to start on are left out. */
static void take_in_new(pf_mover *mover, size_t known) {
    pf_point_list *obstacles = &mover->plan.obstacles;
    pf_rect own = pf_footprint(pf_start_node(mover), pf_unit_size(&mover->plan.grid->terrain));
    size_t first = pf_max_size(known, pf_target_exclusions(&mover->plan.target).avoid.count);
    size_t kept = first;
    for (size_t i = first; i < obstacles->count; i++)
        if (!pf_rect_has(own, obstacles->items[i])) obstacles->items[kept++] = obstacles->items[i];
    obstacles->count = kept > first ? kept : known;
    if (kept > first) note_change(mover);
}

pf_status pf_plan_detour(pf_mover *mover, const pf_mover *obstacle) {
    pf_swarm *swarm = mover->swarm;
    const pf_point_list *obstacles = &mover->plan.obstacles;
    if (is_listed(obstacles, pf_cell_holding(obstacle->body->at))) return PF_OK;
    size_t known = obstacles->count;
    bool has_room = true;
    for (size_t i = pf_hash_find(&swarm->hash, mover->body->at, mover->options.radius + SURVEYED);
         i-- > 0;) {
        const pf_body *body = &swarm->bodies.items[swarm->hash.found[i]];
        if (!is_obstacle(mover, body)) continue;
        pf_rect cells = pf_rect_overlap(pf_cells_in_box(pf_box_round(body->at, body->radius)),
                                        pf_bounds(&mover->grid->terrain.shape));
        PF_EACH_POINT(cell, cells) {
            if (covers(body, cell)) has_room &= add_obstacle(mover, cell);
        }
    }
    take_in_new(mover, known);
    return has_room ? PF_OK : PF_NO_MEMORY;
}

static bool leads_over(const pf_way_ahead *way, const pf_point_list *cells) {
    for (size_t i = 1; i < way->count; i++) {
        pf_point cell = pf_cell_holding(way->points[i]);
        if (!pf_same_point(cell, pf_cell_holding(way->points[i - 1])) && is_listed(cells, cell))
            return true;
    }
    return false;
}

/* One that only swerves round its obstacles has no news, or a single post would cost a whole horde
 * a search each. */
pf_status pf_hear_of_obstacles(pf_mover *mover, const pf_mover *informant) {
    const pf_point_list *news = &informant->plan.obstacles;
    if (informant->options.team != mover->options.team ||
        pf_dot(informant->body->heading, mover->body->heading) > PF_SAME_WAY)
        return PF_OK;
    pf_way_ahead way;
    if (pf_list_way_ahead(mover, &way) != PF_OK) return PF_NO_MEMORY;
    if (!leads_over(&way, news)) return PF_OK;
    size_t known = mover->plan.obstacles.count;
    bool has_room = true;
    for (size_t i = 0; i < news->count; i++)
        if (is_covered(mover, news->items[i])) has_room &= add_obstacle(mover, news->items[i]);
    take_in_new(mover, known);
    return has_room ? PF_OK : PF_NO_MEMORY;
}

/* ---- Forgetting them */

/* A chase or a field can last for the whole game, and is much cheaper without obstacles. */
static bool has_passed_obstacles(const pf_mover *mover) {
    return pf_must_watch(mover) && mover->lines.next && !pf_stop_after_next(&mover->lines) &&
           !mover->is_interim && !mover->partial && !mover->stalls;
}

void pf_review_detour(pf_mover *mover) {
    pf_point_list *obstacles = &mover->plan.obstacles;
    size_t known = obstacles->count;
    size_t avoided = pf_min_size(pf_target_exclusions(&mover->plan.target).avoid.count, known);
    obstacles->count = avoided;
    for (size_t i = has_passed_obstacles(mover) ? known : avoided; i < known; i++)
        if (is_covered(mover, obstacles->items[i]))
            obstacles->items[obstacles->count++] = obstacles->items[i];
    if (obstacles->count == avoided) obstacles->count = 0;
    if (obstacles->count < known) note_change(mover);
}
