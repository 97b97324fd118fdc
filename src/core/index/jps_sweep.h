/* Sweeps and their rays, as a search makes them: see jps.h. */
#ifndef PF_JPS_SWEEP_H
#define PF_JPS_SWEEP_H

#include "core/base/nodes.h"
#include "core/index/jps.h"

/* A cell, with the cost and parent of one way to it. */
typedef struct {
    pf_xy xy;
    pf_parent parent;
    pf_cost cost;
} pf_node;

typedef struct {
    pf_node from; /* its `parent` is what the cells reached will get, but for the direction */
    const pf_board *board;
    uint64_t live; /* the rays to cast: two bits for each cell along */
    pf_cost step, ray_step;
} pf_sweep;

/* How many steps a sweep can make before it halts, or more than PF_SWEEP_REACH. */
PF_INLINE uint32_t pf_sweep_length(const pf_board *board, uint32_t position) {
    uint64_t halts = pf_bits_from(board->halts, position + 1);
    return pf_lowest_bit(halts | (uint64_t)1 << PF_SWEEP_REACH) + 1;
}

/* The live rays from the first cell, as far as the plan wants them, and from `length` more. */
PF_INLINE uint64_t pf_live_rays(const pf_board *board, uint32_t position, pf_sweep_plan plan,
                                uint32_t length) {
    uint64_t wanted = ((uint64_t)4 << 2 * length) - 4 + plan.first_rays;
    return pf_bits_from(board->live, 2 * position) & wanted;
}

PF_INLINE pf_node pf_along_sweep(const pf_sweep *sweep, uint32_t steps) {
    return (pf_node){sweep->from.xy + sweep->board->step * steps,
                     sweep->from.parent | sweep->board->direction,
                     sweep->from.cost + sweep->step * steps};
}

PF_INLINE pf_node pf_along_ray(const pf_sweep *sweep, pf_node origin, const pf_board *ray,
                               uint32_t steps) {
    return (pf_node){origin.xy + ray->step * steps, sweep->from.parent | ray->direction,
                     origin.cost + sweep->ray_step * steps};
}

/* The jump point at the end of the ray that has this bit of `live`. */
PF_INLINE pf_node pf_cast_ray(const pf_sweep *sweep, unsigned bit) {
    const pf_board *ray = sweep->board->rays[bit % 2];
    pf_node origin = pf_along_sweep(sweep, bit / 2);
    return pf_along_ray(sweep, origin, ray, pf_ray_length(ray, origin.xy, UINT32_MAX));
}

/* The steps until a sweep is in line with the goal; very many if it leads away. */
PF_INLINE uint32_t pf_steps_to_line(const pf_sweep *sweep, pf_point goal) {
    pf_point at = pf_xy_point(sweep->from.xy);
    int32_t across = (goal.x - at.x) * sweep->board->dx, down = (goal.y - at.y) * sweep->board->dy;
    return (uint32_t)(sweep->board->dy ? pf_min(across, down) : across);
}

/* The goal is not on the boards, so the one ray of a sweep that could meet it is cast here. */
static inline bool pf_cast_at_goal(const pf_sweep *sweep, const pf_jps *jps,
                                   const pf_terrain *terrain, pf_point goal, pf_node *end) {
    *end = pf_along_sweep(sweep, pf_steps_to_line(sweep, goal));
    pf_point at = pf_xy_point(end->xy);
    uint32_t distance = (uint32_t)(pf_abs(goal.x - at.x) + pf_abs(goal.y - at.y));
    if (distance == 0) return true;
    const pf_board *ray = &jps->boards[pf_direction(goal.x - at.x, goal.y - at.y)];
    if (!(terrain->moves[pf_cell_at(&terrain->shape, at)] >> ray->direction & 1) ||
        pf_ray_length(ray, end->xy, distance) < distance)
        return false;
    *end = pf_along_ray(sweep, *end, ray, distance);
    return true;
}

#endif
