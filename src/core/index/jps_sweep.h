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

/* A *stretch* is as much of a sweep as one load of its board shows. After a few of them a sweep
 * goes on from a node of its own, so that a search for a nearby goal does not sweep to the far side
 * of the map. */
enum { PF_MOST_STRETCHES = 4 };

/* Start it as all zeros. */
typedef struct {
    unsigned number;
    uint32_t length; /* the steps whose rays are cast */
    pf_node last;
    bool goes_on, ends_in_node;
} pf_sweep_stretch;

/* Reads the next stretch, and sets the sweep's `live`. `may_stop` is false where sweeps have no
 * jump points. */
PF_INLINE void pf_read_stretch(pf_sweep_stretch *stretch, pf_sweep *sweep, pf_sweep_plan plan,
                               const pf_jps *jps, const pf_shape *shape, pf_lattice lattice,
                               bool may_stop) {
    const pf_board *board = sweep->board;
    uint32_t position = pf_number(board->position, sweep->from.xy);
    uint64_t halts = pf_bits_from(board->halts, position + 1) | (uint64_t)1 << PF_SWEEP_REACH;
    uint32_t length = (pf_lowest_bit(halts) + 1) & plan.reach;
    stretch->goes_on = length > PF_SWEEP_REACH;
    if (PF_RARELY(stretch->goes_on)) {
        length = PF_SWEEP_REACH;
        stretch->ends_in_node = ++stretch->number == PF_MOST_STRETCHES;
    }
    stretch->last = pf_along_sweep(sweep, length);
    if (may_stop) {
        pf_cell end = pf_cell_at(shape, pf_jps_cell(lattice, pf_xy_point(stretch->last.xy)));
        stretch->ends_in_node |= jps->stops[end] >> board->direction & plan.reach & 1;
    }
    stretch->length = length - stretch->ends_in_node; /* that node casts its own rays */
    uint64_t wanted = ((uint64_t)4 << 2 * stretch->length) - 4 + plan.first_rays;
    sweep->live = pf_bits_from(board->live, 2 * position) & wanted;
}

/* Moves a sweep to the start of its next stretch, if it has one. */
PF_INLINE bool pf_sweep_on(pf_sweep *sweep, pf_sweep_plan *plan, const pf_sweep_stretch *stretch) {
    if (!PF_RARELY(stretch->goes_on) || stretch->ends_in_node) return false;
    sweep->from.xy = stretch->last.xy;
    sweep->from.cost = stretch->last.cost;
    plan->first_rays = 0;
    return true;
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
