#include "core/swarm/mover.h"

#include "core/grid/planning.h"
#include "core/swarm/arrival.h"
#include "core/swarm/course.h"
#include "core/swarm/motion.h"
#include "core/swarm/pack.h"
#include "core/swarm/retreat.h"
#include "core/swarm/stalemate.h"

static pf_status find_footing(pf_grid *walls, pf_vector *at, double radius) {
    if (!pf_is_position_inside(&walls->terrain.shape, *at)) return PF_OUTSIDE;
    if (pf_grid_update(walls) != PF_OK) return PF_NO_MEMORY;
    return pf_move_out(&walls->terrain, at, radius) ? PF_OK : PF_BLOCKED;
}

pf_mover *pf_mover_make(pf_grid *grid, pf_planner *planner, pf_vector at,
                        const pf_mover_options *options, const pf_target *defaults) {
    pf_grid *walls = pf_planning_grid(grid, 0), *planning = pf_planning_grid(grid, options->radius);
    if (!walls || !planning || pf_grid_update(walls) != PF_OK) return NULL;
    pf_mover *mover = pf_allocate(pf_grid_memory(grid), sizeof *mover);
    if (!mover) return NULL;
    *mover = (pf_mover){
        .body = &mover->own_body,
        .walls = walls,
        .options = *options,
        .order = PF_NO_TARGET,
        .lines = {.buffer.memory = pf_grid_memory(grid),
                  .offset = (pf_planning_size(options->radius) - 1) / 2.0},
        .cell = pf_cell_holding(at),
        .came_from = pf_cell_holding(at),
        .link = pf_standing((pf_point){0, 0}),
        .walls_version = walls->journal.version,
        .grid = grid,
        .own_body = {.at = at, .was = at, .end = at, .radius = options->radius, .mover = mover}};
    if (!pf_target_copy(&mover->defaults, pf_grid_memory(grid), defaults)) {
        pf_free(pf_grid_memory(grid), mover);
        return NULL;
    }
    pf_grid_retain(grid);
    pf_plan_init(&mover->plan, planning, planner);
    return mover;
}

pf_status pf_mover_new(pf_grid *grid, pf_planner *planner, pf_vector at,
                       const pf_mover_options *options, const pf_target *defaults,
                       pf_mover **made) {
    pf_grid *walls = pf_planning_grid(grid, 0);
    pf_status status = walls ? find_footing(walls, &at, options->radius) : PF_NO_MEMORY;
    if (status != PF_OK) return status;
    return (*made = pf_mover_make(grid, planner, at, options, defaults)) ? PF_OK : PF_NO_MEMORY;
}

pf_quarry *pf_mover_as_quarry(pf_mover *mover) {
    if (!mover->as_quarry) mover->as_quarry = pf_quarry_new(pf_mover_memory(mover), 1);
    if (mover->as_quarry) mover->as_quarry->mover = mover;
    return mover->as_quarry;
}

void pf_mover_shake_off_chasers(pf_mover *mover) {
    pf_quarry_withdraw(&mover->as_quarry, pf_mover_memory(mover));
    if (mover->chase_field) pf_field_release(mover->chase_field);
    mover->chase_field = NULL;
}

void pf_mover_free(pf_mover *mover) {
    PF_ASSERT(!mover->swarm);
    pf_grid *grid = mover->grid;
    pf_mover_shake_off_chasers(mover);
    pf_plan_free(&mover->plan);
    pf_route_buffer_free(&mover->lines.buffer);
    pf_free(pf_grid_memory(grid), mover->retreat.stops.items);
    pf_target_free(&mover->order, pf_grid_memory(grid));
    pf_target_free(&mover->defaults, pf_grid_memory(grid));
    pf_free(pf_grid_memory(grid), mover);
    pf_grid_release(grid);
}

void pf_mover_interrupt(pf_mover *mover) {
    if (pf_retreats(mover)) mover->retreat.time_left += mover->body->left;
    pf_cut_leg(mover->body);
    pf_mover_wake(mover);
}

/* ---- Orders */

static bool is_repeat(const pf_mover *mover, const pf_target *order) {
    return pf_same_goal(&mover->order, order) && pf_same_options(&mover->order, order) &&
           (order->kind != PF_TO_CELL || pf_same_vector(mover->order.position, order->position));
}

/* The mover owns the order from now on. */
static void take_order(pf_mover *mover, const pf_target *order) {
    pf_quit_pack(mover);
    pf_target_free(&mover->order, pf_mover_memory(mover));
    mover->order = *order;
    mover->order.position = pf_target_position(mover);
    mover->stalls = mover->returns = mover->shuffles = mover->legs = 0;
    mover->partial = false;
    mover->least_remaining = INFINITY;
    mover->lead_until = 0;
    pf_restart_progress(mover);
    pf_enter_pack(mover);
    pf_mover_interrupt(mover);
}

static pf_status confirm(pf_mover *mover) {
    if (mover->failure == PF_OK &&
        (mover->order.kind != PF_TO_CELL || mover->is_settled || pf_plan_is_current(&mover->plan)))
        return PF_OK;
    if (pf_take_in_walls(mover) != PF_OK) return PF_NO_MEMORY;
    pf_status was = mover->failure, status = pf_confirm_course(mover);
    if (status != PF_NO_MEMORY && status != was) pf_mover_interrupt(mover);
    return status;
}

pf_status pf_mover_order(pf_mover *mover, const pf_target *order) {
    if (is_repeat(mover, order)) return confirm(mover);
    pf_target owned;
    if (!pf_target_copy(&owned, pf_mover_memory(mover), order)) return PF_NO_MEMORY;
    if (pf_take_in_walls(mover) != PF_OK || pf_plan_course(mover, order) != PF_OK) {
        pf_target_free(&owned, pf_mover_memory(mover));
        return PF_NO_MEMORY;
    }
    take_order(mover, &owned);
    mover->group = 0;
    pf_begin_course(mover);
    mover->state = mover->failure != PF_OK        ? PF_STATE_BLOCKED
                   : pf_mover_is_on_target(mover) ? PF_STATE_ARRIVED
                                                  : PF_STATE_MOVING;
    return mover->failure;
}

void pf_mover_stop(pf_mover *mover) {
    take_order(mover, &PF_NO_TARGET);
    pf_plan_drop_target(&mover->plan);
    mover->group = mover->lines.next = 0;
    mover->failure = PF_OK;
    mover->state = PF_STATE_IDLE;
}

/* ---- Moves that the game makes */

pf_status pf_mover_place(pf_mover *mover, pf_vector at) {
    pf_body *body = mover->body;
    pf_status status = find_footing(mover->walls, &at, body->radius);
    if (status != PF_OK || pf_same_vector(at, body->at)) return status;
    bool is_jump = pf_distance(at, body->at) > 1;
    if (is_jump) pf_announce_change(mover);
    pf_put(mover, at);
    pf_restart_progress(mover);
    mover->shuffles = mover->returns = 0;
    /* Where the game sets the position, a lack of progress says nothing of the steering. */
    mover->futile_legs = 0;
    if (!is_jump) return PF_OK;
    mover->link.done = 1;
    mover->retreat.stops.count = 0;
    pf_unsettle(mover);
    pf_rejoin_route(mover);
    return PF_OK;
}

void pf_mover_push(pf_mover *mover, pf_vector move, double time) {
    mover->push = pf_plus(mover->push, move);
    mover->push_time = pf_greater(mover->push_time, time);
    pf_mover_interrupt(mover);
}

/* ---- Updates */

pf_status pf_mover_update(pf_mover *mover, double time) {
    PF_ASSERT(!mover->swarm);
    pf_body *body = mover->body;
    pf_budget_tick(&mover->plan.planner->budget, &mover->update_stamp);
    /* Alone it can afford to react in every update. */
    if (mover->walls_version != mover->walls->journal.version || !mover->walls->built ||
        (!body->is_resting && !pf_plan_is_current(&mover->plan)))
        pf_mover_interrupt(mover);
    if (pf_take_in_walls(mover) != PF_OK) return PF_NO_MEMORY;
    body->was = body->at;
    mover->last_time = time;
    return pf_advance_body(body, (pf_slice){time, time, 1 << 20});
}

pf_vector pf_mover_velocity(const pf_mover *mover) {
    double time = mover->swarm ? mover->swarm->last_time : mover->last_time;
    pf_vector moved = pf_minus(mover->body->at, mover->body->was);
    return time > 0 ? (pf_vector){moved.x / time, moved.y / time} : (pf_vector){0, 0};
}
