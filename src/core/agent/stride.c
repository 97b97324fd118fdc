#include "core/agent/stride.h"

#include "core/graph/borders.h"
#include "core/graph/steps.h"

/* The dearest tile that it covers. Penalties stand for danger, and slow nobody down. */
static double ground_slowness(const pf_terrain *terrain, pf_point at) {
    pf_rect covered =
        pf_rect_overlap(pf_footprint(at, pf_unit_size(terrain)), pf_bounds(&terrain->shape));
    pf_price dearest = PF_WALL;
    PF_EACH_POINT(cell, covered) {
        pf_price price =
            pf_ground_price_of(terrain, terrain->map->tiles[pf_cell_at(&terrain->shape, cell)]);
        if (price > dearest) dearest = price;
    }
    return dearest == PF_WALL ? 1 : (double)dearest / PF_PRICE_ONE;
}

double pf_step_slowness(const pf_terrain *terrain, pf_point from, pf_point to) {
    pf_cell cell = pf_cell_at(&terrain->shape, from);
    if (!pf_may_have_tolls(terrain) ||
        pf_cost_between(pf_graph_of(terrain), from, to, false) == PF_NO_COST)
        return ground_slowness(terrain, to);
    pf_terrain harmless = *terrain;
    harmless.rules.ignore |= PF_IGNORE_PENALTIES;
    unsigned direction = pf_direction(to.x - from.x, to.y - from.y);
    return (double)pf_read_move_price(&harmless, from, direction, terrain->around[cell]) /
           PF_PRICE_ONE;
}

pf_stride pf_stride_make(const pf_terrain *terrain, pf_point from, pf_point to, bool by_link,
                         bool terrain_speed) {
    pf_stride stride = {from, to, .by_link = by_link, .tile = PF_NO_TILE};
    if (by_link) {
        pf_cost cost = pf_cost_between(pf_graph_of(terrain), from, to, true);
        PF_ASSERT(cost != PF_NO_COST);
        stride.effort = pf_cost_value(cost, terrain->one);
        stride.tile = pf_map_link_tile(terrain->map, from, to);
        return stride;
    }
    stride.effort = sqrt((double)pf_squared_distance(terrain->shape.lattice, from, to));
    if (terrain_speed) stride.effort *= pf_step_slowness(terrain, from, to);
    return stride;
}

bool pf_begin_link(const pf_terrain *terrain, pf_point from, pf_point to, pf_stride *link) {
    if (pf_cost_between(pf_graph_of(terrain), from, to, true) == PF_NO_COST) return false;
    *link = pf_stride_make(terrain, from, to, true, false);
    return true;
}

pf_vector pf_stride_position(const pf_stride *stride) {
    pf_vector from = pf_vector_of(stride->from), to = pf_vector_of(stride->to);
    if (!pf_under_way(stride)) return to;
    if (stride->by_link) return from;
    return pf_lerp(from, to, stride->done);
}

bool pf_stride_is_closed(const pf_terrain *terrain, const pf_stride *stride) {
    if (!pf_under_way(stride) || pf_cost_between(pf_graph_of(terrain), stride->from, stride->to,
                                                 stride->by_link) != PF_NO_COST)
        return false;
    if (stride->by_link) return true;
    if (pf_is_wall(terrain, pf_cell_at(&terrain->shape, stride->from))) return false;
    return stride->done < 0.5 || pf_is_wall(terrain, pf_cell_at(&terrain->shape, stride->to));
}

void pf_stride_reverse(pf_stride *stride) {
    *stride = (pf_stride){stride->to,     stride->from,    stride->by_link ? 1 : 1 - stride->done,
                          stride->effort, stride->by_link, stride->tile};
}
