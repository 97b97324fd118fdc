#include "core/search/better_end.h"

/* How far a line of cells goes before a wall, up to the length of `offset`. */
static uint32_t clear_steps(const pf_jps *jps, const pf_terrain *terrain, pf_point from,
                            pf_point offset) {
    unsigned d = pf_direction(offset.x, offset.y), boards = jps->sweeps | jps->rays;
    uint32_t steps = 0, most = (uint32_t)pf_max(pf_abs(offset.x), pf_abs(offset.y));
    for (pf_point at = from; steps < most; at = pf_moved(from, d, (int32_t)steps)) {
        if (!((terrain->moves[pf_cell_at(&terrain->shape, at)] & boards) >> d & 1)) return steps;
        steps += pf_ray_length(&jps->boards[d], pf_xy_of(at), most - steps);
    }
    return most;
}

/* The clear steps along the row and along the column, toward another point. */
static uint32_t room_toward(const pf_jps *jps, const pf_terrain *terrain, pf_point from,
                            pf_point to) {
    int32_t dx = to.x - from.x, dy = to.y - from.y;
    return clear_steps(jps, terrain, from, (pf_point){dx, 0}) +
           clear_steps(jps, terrain, from, (pf_point){0, dy});
}

/* Without landmarks, the more hemmed-in end is the better start. From there a search soon learns
 * what the detour costs; from the other end it first tries all the open ground on the way. With
 * cheap diagonals that gains no more than looking costs. */
bool pf_is_better_backward(const pf_context *context, pf_point start, pf_point goal) {
    enum { LONG_WAY = 128 }; /* a shorter search gains less than looking costs */
    const pf_terrain *terrain = context->graph.terrain;
    pf_indexes *indexes = context->indexes;
    pf_cell origin = pf_cell_at(&terrain->shape, start);
    if (!indexes->landmarks.usable &&
        pf_abs(goal.x - start.x) + pf_abs(goal.y - start.y) < LONG_WAY)
        return false;
    if (!pf_is_open(context->graph, origin) || !pf_is_two_way(terrain)) return false;
    if (indexes->landmarks.usable)
        return pf_alt_prefers_backward(&indexes->landmarks, terrain, origin,
                                       pf_cell_at(&terrain->shape, goal));
    return !terrain->cost_stats.unusual && pf_diagonal_saves_nothing(terrain) &&
           pf_jps_update(&indexes->jps, context->source) &&
           2 * room_toward(&indexes->jps, terrain, goal, start) <
               room_toward(&indexes->jps, terrain, start, goal);
}
