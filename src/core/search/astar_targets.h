/* Goals are not on the JPS boards, so each sweep casts the rays that cross a target's area, live or
 * not. The first cell of a ray that is on the target becomes a node. If it lacks the line of sight,
 * or has an offset, the ray goes on from there when that node is expanded. */
#ifndef PF_ASTAR_TARGETS_H
#define PF_ASTAR_TARGETS_H

#include "core/search/astar_relax.h"

/* Both ends are included. */
typedef struct {
    int32_t first, last;
} span;

/* The values of a * x + b * y over an area, for factors of -1, 0 or 1. */
PF_INLINE span span_of(pf_rect area, int32_t a, int32_t b) {
    return (span){pf_min(a * area.left, a * area.right) + pf_min(b * area.top, b * area.bottom),
                  pf_max(a * area.left, a * area.right) + pf_max(b * area.top, b * area.bottom)};
}

PF_INLINE span span_overlap(span a, span b) {
    return (span){pf_max(a.first, b.first), pf_min(a.last, b.last)};
}

PF_INLINE pf_rect seen_from(pf_rect area, pf_point at) {
    return (pf_rect){area.left - at.x, area.top - at.y, area.right - at.x, area.bottom - at.y};
}

/* The rays on one side of a sweep, and a target that they cross. */
typedef struct {
    const pf_sweep *sweep;
    const pf_board *ray;
    const pf_goal_bounds *target;
    pf_rect area; /* bounds the target in the boards' coordinates */
} crossing;

/* Follows one ray, whose first `skipped` steps are not on the target. */
PF_NOINLINE bool cast_into(const loop *c, const crossing *of, pf_node origin, int32_t skipped) {
    const variant general = {0};
    pf_astar *astar = c->astar;
    const pf_board *ray = of->ray;
    pf_rect area = seen_from(of->area, pf_xy_point(origin.xy));
    span inside = {skipped, INT32_MAX};
    if (ray->dx) inside = span_overlap(inside, span_of(area, ray->dx, 0));
    if (ray->dy) inside = span_overlap(inside, span_of(area, 0, ray->dy));
    if (inside.first > inside.last) return true;
    pf_point from = pf_xy_point(on_map(c, general, origin).xy);
    bool moves = pf_jps_moves(c->jps, c->terrain, from) >> ray->direction & 1;
    inside.last = pf_min(inside.last,
                         moves ? (int32_t)pf_ray_length(ray, origin.xy, (uint32_t)inside.last) : 0);
    for (int32_t along = inside.first; along <= inside.last; along++) {
        pf_node node = on_map(
            c, general, along ? pf_along_ray(of->sweep, origin, ray, (uint32_t)along) : origin);
        pf_point at = pf_xy_point(node.xy);
        if (node.cost >= astar->best_offer) break;
        if (!pf_rect_has(of->target->area, at) ||
            !pf_is_on_target(&astar->setup, graph_of(c), of->target, at))
            continue;
        if (!pf_leaves_sight_open(&astar->setup) && !astar->setup.table)
            astar->best_offer = node.cost;
        return relax_all(c, general, &node, &node + 1);
    }
    return true;
}

/* Casts the rays from some steps of a sweep. Most end before the target, or would reach it at more
 * than `best_offer`, and are ruled out first. */
PF_INLINE bool cast_across(const loop *c, variant v, const crossing *of, span steps) {
    const pf_goal_setup *setup = &c->astar->setup;
    const pf_sweep *sweep = of->sweep;
    const pf_board *board = sweep->board, *ray = of->ray;
    pf_point from = pf_xy_point(sweep->from.xy), goal = of->target->goal;
    pf_rect area = seen_from(setup->is_round ? pf_rect_at(goal) : of->area, from);
    int32_t ahead = span_of(area, ray->dx, ray->dx ? 0 : ray->dy).first;
    int32_t gain = ray->dx ? board->dx * ray->dx : board->dy * ray->dy;
    int32_t aside = ray->dx ? area.top : area.left, drift = ray->dx ? board->dy : board->dx;
    for (int32_t i = steps.last; i >= steps.first; i--) {
        int32_t half = setup->is_round ? setup->half_widths[pf_abs(aside - drift * i)] : 0;
        uint32_t skipped = (uint32_t)pf_max(ahead - gain * i - half, i == 0);
        pf_node origin = pf_along_sweep(sweep, (uint32_t)i);
        if (origin.cost + sweep->ray_step * skipped >= c->astar->best_offer) continue;
        if (!is_hex(c, v) && skipped &&
            (!(c->terrain->moves[cell_of(c, origin.xy)] >> ray->direction & 1) ||
             pf_ray_length(ray, origin.xy, skipped) < skipped))
            continue;
        if (!cast_into(c, of, origin, (int32_t)skipped)) return false;
    }
    return true;
}

/* The steps of a sweep from which the rays on one side cross an area. A cross product with the ray
 * counts the sweep's steps, whatever the ray's own. */
PF_INLINE span steps_in_line(const pf_sweep *sweep, unsigned side, pf_rect area, span steps) {
    const pf_board *board = sweep->board, *ray = board->rays[side];
    int32_t sign = board->dx * ray->dy - board->dy * ray->dx;
    area = seen_from(area, pf_xy_point(sweep->from.xy));
    bool is_ahead = span_of(area, ray->dx, ray->dy).last >= 0;
    return is_ahead ? span_overlap(span_of(area, sign * ray->dy, -sign * ray->dx), steps)
                    : (span){0, -1};
}

/* For the first `length` steps of a sweep. `first_rays` is as in pf_sweep_plan. */
PF_INLINE bool cast_at_targets(const loop *c, variant v, const pf_sweep *sweep, uint32_t length,
                               unsigned first_rays) {
    const pf_goal_setup *setup = &c->astar->setup;
    pf_lattice lattice = is_hex(c, v) ? c->lattice : PF_SQUARE;
    for (unsigned side = 0; side < 2; side++) {
        span all = {!(first_rays >> side & 1), (int32_t)length};
        all = steps_in_line(sweep, side, pf_jps_area(lattice, setup->bounds), all);
        for (unsigned i = 0; PF_RARELY(all.first <= all.last) && i < setup->target_count; i++) {
            pf_rect area = pf_jps_area(lattice, setup->targets[i].area);
            crossing of = {sweep, sweep->board->rays[side], &setup->targets[i], area};
            span steps = steps_in_line(sweep, side, area, all);
            if (steps.first <= steps.last && !cast_across(c, v, &of, steps)) return false;
        }
    }
    return true;
}

#endif
