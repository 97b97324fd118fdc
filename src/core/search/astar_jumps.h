/* Expands nodes on regular ground, in two stages: all their sweeps, and then all the rays. Where
 * the jump table lists a node's rays, its sweeps are followed only if they may find a goal. */
#ifndef PF_ASTAR_JUMPS_H
#define PF_ASTAR_JUMPS_H

#include "core/search/astar_targets.h"

enum {
    MOST_SWEEPS = 4 * PF_MOST_STRETCHES * BATCH,
    MOST_RAYS = 2 * (PF_SWEEP_REACH + 1), /* of one stretch */
    MOST_SUCCESSORS = MOST_SWEEPS + 4 * BATCH + MOST_RAYS,
};

/* The rays of one stretch; or, where `sweep.board` is NULL, those that the table has for a node. */
typedef struct {
    pf_sweep sweep;
    pf_jump_list listed;
} ray_group;

/* Where a batch lists its next group of rays and its next successor. */
typedef struct {
    ray_group *group;
    pf_node *successors, *successor;
} cursors;

/* Lists a successor, if it is `valid`. */
PF_INLINE void list_successor(cursors *next, pf_node node, bool valid) {
    *next->successor = node;
    next->successor += valid;
}

/* ---- Sweeps */

PF_INLINE bool follow_sweep(const loop *c, variant v, pf_sweep sweep, pf_sweep_plan plan,
                            cursors *next) {
    pf_sweep_stretch stretch = {0};
    do {
        pf_read_stretch(&stretch, &sweep, plan, c->jps, &c->terrain->shape,
                        is_hex(c, v) ? c->lattice : PF_SQUARE, !v.even || c->sweeps_stop);
        if (!v.even || PF_RARELY(stretch.ends_in_node))
            list_successor(next, on_map(c, v, stretch.last), stretch.ends_in_node);
        pf_node goal;
        if (v.simple && PF_RARELY(pf_steps_to_line(&sweep, c->goal) <= stretch.length) &&
            pf_cast_at_goal(&sweep, c->jps, c->terrain, c->goal, &goal))
            list_successor(next, goal, true);
        if (!v.simple && !cast_at_targets(c, v, &sweep, stretch.length, plan.first_rays))
            return false;
        next->group->sweep = sweep;
        next->group += sweep.live != 0;
    } while (pf_sweep_on(&sweep, &plan, &stretch));
    return true;
}

/* `sweep` gives the node, and the costs of a step along a sweep and along a ray. */
PF_INLINE bool follow_sweeps(const loop *c, variant v, pf_sweep sweep, cursors *next) {
    const pf_jps *jps = c->jps;
    pf_cell cell = cell_of(c, sweep.from.xy);
    unsigned around = c->terrain->around[cell];
    if (is_hex(c, v))
        around = pf_jps_directions(jps, c->lattice, pf_xy_point(sweep.from.xy), around);
    unsigned directions = jps->follow[pf_parent_direction(sweep.from.parent)][around];
    sweep.from.xy = on_boards(c, v, sweep.from.xy);
    sweep.from.parent = pf_parent_make(cell, 0);
    do {
        pf_sweep_plan plan = jps->plans[directions];
        sweep.board = &jps->boards[plan.sweep];
        if (!follow_sweep(c, v, sweep, plan, next)) return false;
        directions = plan.rest;
    } while (PF_RARELY(directions));
    return true;
}

PF_INLINE pf_jump_list listed_jumps(const loop *c, variant v, const pf_node *node) {
    if (!v.listed) return (pf_jump_list){0};
    pf_cell parent = pf_parent_cell(node->parent);
    if (PF_RARELY(parent < c->first_jump))
        return pf_look_up_jumps(c->astar->table, c->jps, c->terrain, cell_of(c, node->xy),
                                pf_parent_direction(node->parent));
    return c->jumps[parent - c->first_jump].onward;
}

/* Do the sweeps from a node come in line with any goal? It errs towards true. */
PF_INLINE bool may_find_goal(const loop *c, variant v, pf_xy xy, const pf_jump_list *list) {
    pf_point at = pf_xy_point(xy);
    pf_point goal = v.simple ? c->goal : pf_rect_nearest(c->astar->setup.bounds, at);
    int32_t dx = goal.x - at.x, dy = goal.y - at.y;
    int32_t steps = c->sweep_direction == PF_E ? pf_abs(dx) : pf_min(pf_abs(dx), pf_abs(dy));
    return steps <= list->reach[pf_quadrant(dx, dy)];
}

/* ---- Rays */

/* Starts the loads that relaxing a cell will wait for. */
PF_INLINE void fetch_ahead(const loop *c, variant v, pf_cell cell) {
    if (v.landmarks) PF_PREFETCH(&c->astar->setup.heuristic.alt.table[cell]);
    if (!v.even) {
        PF_PREFETCH(&c->terrain->flags[cell]);
        PF_PREFETCH(&c->terrain->prices[cell]);
    }
    if (v.dense) PF_PREFETCH_FOR_WRITE(&c->nodes->parents[cell]);
}

PF_INLINE bool reach_by_ray(const loop *c, variant v, cursors *next, pf_node end) {
    pf_cell cell = cell_of(c, end.xy);
    if (v.singly) {
        if (improves(c, v, cell, end.cost)) relax(c, v, end);
        return true;
    }
    fetch_ahead(c, v, cell);
    list_successor(next, end, improves(c, v, cell, end.cost));
    if (!PF_RARELY(next->successor == next->successors + MOST_SUCCESSORS)) return true;
    next->successor = next->successors;
    return relax_rarely(*c, next->successors, next->successors + MOST_SUCCESSORS);
}

PF_INLINE bool cast_rays(const loop *c, variant v, const pf_sweep sweep, cursors *next) {
    uint64_t live = sweep.live;
    do {
        pf_node end = on_map(c, v, pf_cast_ray(&sweep, pf_lowest_bit(live)));
        PF_PREFETCH(&c->terrain->around[cell_of(c, end.xy)]);
        if (!reach_by_ray(c, v, next, end)) return false;
    } while (live &= live - 1);
    return true;
}

PF_INLINE bool read_rays(const loop *c, variant v, const ray_group *group, cursors *next) {
    const pf_cost cost = group->sweep.from.cost, step = group->sweep.step,
                  ray_step = group->sweep.ray_step;
    uint32_t index = group->listed.first, stop = index + group->listed.count;
    do {
        const pf_jump *jump = &c->jumps[index];
        pf_node end = {jump->xy, pf_parent_make(c->first_jump + index, jump->ray),
                       cost + step * jump->sweep_steps + ray_step * jump->ray_steps};
        PF_PREFETCH(&c->jumps[jump->onward.first]);
        if (!reach_by_ray(c, v, next, end)) return false;
    } while (++index < stop);
    return true;
}

/* Of equally good successors the last is expanded first, and that is the one with the longest
 * sweep. Without diagonals, a search that uses up its sweeps early has to go on in the goal's
 * column, where any wall sends it back. So the order is reversed while most of the way is rays. */
PF_INLINE bool wants_short_sweep(const loop *c, variant v, pf_xy xy) {
    pf_point at = pf_xy_point(xy);
    pf_point goal = v.simple ? c->goal : pf_rect_nearest(c->astar->setup.bounds, at);
    return pf_abs(goal.y - at.y) > pf_abs(goal.x - at.x);
}

PF_INLINE void reverse_nodes(pf_node *first, pf_node *end) {
    for (; end - first > 1; first++) {
        pf_node kept = *first;
        *first = *--end;
        *end = kept;
    }
}

PF_INLINE bool take_jumps(const loop *c, variant v, const pf_node *batch, size_t count) {
    const pf_terrain *terrain = c->terrain;
    ray_group groups[MOST_SWEEPS + 1];
    pf_node successors[MOST_SUCCESSORS];
    cursors next = {groups, successors, successors};
    for (const pf_node *from = batch; from < batch + count; from++) {
        pf_price price = v.even ? terrain->cost_stats.usual : terrain->prices[cell_of(c, from->xy)];
        pf_sweep sweep = {*from, NULL, 0, pf_even_cost(terrain, price, c->sweep_direction),
                          pf_even_cost(terrain, price, PF_E)};
        ray_group *first = next.group;
        pf_jump_list list = listed_jumps(c, v, from);
        bool follows = !v.listed || PF_RARELY(!list.first || may_find_goal(c, v, from->xy, &list));
        if (follows && !follow_sweeps(c, v, sweep, &next)) return false;
        if (!list.first) continue;
        *first = (ray_group){sweep, list};
        next.group = first + (list.count != 0);
    }
    if (v.singly &&
        ((PF_RARELY(next.successor > successors) && !relax_all(c, v, successors, next.successor)) ||
         !reserve(c, v, 4 * PF_MOST_STRETCHES * MOST_RAYS)))
        return false;
    for (const ray_group *group = groups; group < next.group; group++)
        if (!(v.listed && !PF_RARELY(group->sweep.board) ? read_rays(c, v, group, &next)
                                                         : cast_rays(c, v, group->sweep, &next)))
            return false;
    if (!v.singly && c->steers_ties && count == 1 && wants_short_sweep(c, v, batch->xy))
        reverse_nodes(successors, next.successor);
    return v.singly || relax_all(c, v, successors, next.successor);
}

#endif
