/* Goals are not on the JPS boards, so each sweep casts the rays that cross a target's area, live or
 * not. The first cell of a ray that is on the target becomes a node. If it lacks the line of sight,
 * the ray goes on from there when that node is expanded. */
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

/* `area` bounds the target in the boards' coordinates. */
static inline bool cast_into(const loop *c, const pf_sweep *sweep, const pf_board *ray,
                             uint32_t steps, const pf_goal_bounds *target, pf_rect area) {
    const variant general = {0};
    pf_node origin = pf_along_sweep(sweep, steps);
    area = seen_from(area, pf_xy_point(origin.xy));
    span inside = {steps == 0, INT32_MAX};
    if (ray->dx) inside = span_overlap(inside, span_of(area, ray->dx, 0));
    if (ray->dy) inside = span_overlap(inside, span_of(area, 0, ray->dy));
    if (inside.first > inside.last) return true;
    pf_point from = pf_xy_point(on_map(c, general, origin).xy);
    uint32_t length = pf_jps_moves(c->jps, c->terrain, from) >> ray->direction & 1
                          ? pf_ray_length(ray, origin.xy, (uint32_t)inside.last)
                          : 0;
    for (int32_t along = inside.first; along <= pf_min(inside.last, (int32_t)length); along++) {
        pf_node node =
            on_map(c, general, along ? pf_along_ray(sweep, origin, ray, (uint32_t)along) : origin);
        pf_point at = pf_xy_point(node.xy);
        if (pf_rect_has(target->area, at) &&
            pf_is_on_target(&c->astar->setup, graph_of(c), target, at))
            return relax_all(c, general, &node, &node + 1);
    }
    return true;
}

/* For the first `length` steps of a sweep. `first_rays` is as in pf_sweep_plan. */
PF_INLINE bool cast_at_targets(const loop *c, const pf_sweep *sweep, uint32_t length,
                               unsigned first_rays) {
    const pf_goal_setup *setup = &c->astar->setup;
    const pf_board *board = sweep->board;
    for (const pf_goal_bounds *each = setup->targets; each < setup->targets + setup->target_count;
         each++) {
        pf_rect area = pf_jps_area(c->lattice, each->area);
        pf_rect ahead = seen_from(area, pf_xy_point(sweep->from.xy));
        for (unsigned side = 0; side < 2; side++) {
            /* A cross product with the ray counts the sweep's steps, whatever the ray's own. */
            const pf_board *ray = board->rays[side];
            int32_t sign = board->dx * ray->dy - board->dy * ray->dx;
            span steps = span_overlap(span_of(ahead, sign * ray->dy, -sign * ray->dx),
                                      (span){!(first_rays >> side & 1), (int32_t)length});
            for (; PF_RARELY(steps.first <= steps.last); steps.last--)
                if (!cast_into(c, sweep, ray, (uint32_t)steps.last, each, area)) return false;
        }
    }
    return true;
}

#endif
