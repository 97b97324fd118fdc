#include "core/agent/stride.h"

#include <math.h>

#include "core/graph/segment.h"
#include "core/graph/steps.h"

/* The dearest tile under the unit. Penalties stand for danger, and slow nobody down. */
static double tile_cost(const pf_terrain *terrain, pf_point at) {
    pf_rect covered = pf_footprint(at, pf_unit_size(terrain));
    pf_price dearest = PF_WALL;
    for (at.y = covered.top; at.y <= covered.bottom; at.y++)
        for (at.x = covered.left; at.x <= covered.right; at.x++) {
            if (!pf_inside(&terrain->shape, at)) continue;
            pf_tile tile = terrain->map->tiles[pf_cell_at(&terrain->shape, at)];
            pf_price price = pf_tile_price(terrain, tile);
            if (price > dearest) dearest = price;
        }
    return dearest == PF_WALL ? 1 : (double)dearest / PF_PRICE_ONE;
}

pf_stride pf_stride_step(const pf_terrain *terrain, pf_point from, pf_point to, bool by_link,
                         bool terrain_speed) {
    pf_stride stride = {from, to, pf_centre(from), pf_centre(to), .by_link = by_link};
    if (by_link) {
        stride.effort =
            pf_cost_value(pf_cost_between(pf_graph_of(terrain), from, to, true), terrain->one);
        return stride;
    }
    stride.effort = sqrt((double)pf_squared_distance(terrain->shape.lattice, from, to));
    if (terrain_speed) stride.effort *= tile_cost(terrain, to);
    return stride;
}

/* Where a position lies in a world whose neighbouring cells are 1 apart. */
static pf_vector in_world(pf_lattice lattice, pf_vector at) {
    if (lattice == PF_SQUARE) return at;
    double side = 1 / sqrt(3);
    pf_vector box = pf_hex_rows(lattice) ? (pf_vector){1, 2 * side} : (pf_vector){2 * side, 1};
    return pf_to_world(&(pf_layout){.lattice = lattice, .cell_size = box, .hex_side = side}, at);
}

static pf_vector part_way(pf_vector a, pf_vector b, double done) {
    return (pf_vector){a.x + (b.x - a.x) * done, a.y + (b.y - a.y) * done};
}

pf_vector pf_stride_position(const pf_stride *stride) {
    if (!pf_under_way(stride)) return stride->end;
    if (stride->by_link) return stride->start;
    pf_vector at = part_way(stride->start, stride->end, stride->done);
    pf_lattice lattice = stride->lattice;
    if (lattice == PF_SQUARE) return at;
    /* Rows of hexagons are staggered, so a line that is straight in the world zigzags in cells. */
    pf_vector is = in_world(lattice, at);
    pf_vector due =
        part_way(in_world(lattice, stride->start), in_world(lattice, stride->end), stride->done);
    return pf_hex_rows(lattice) ? (pf_vector){at.x + due.x - is.x, at.y}
                                : (pf_vector){at.x, at.y + due.y - is.y};
}

pf_stride pf_stride_toward(const pf_terrain *terrain, const pf_stride *last, pf_point to,
                           pf_vector end, bool terrain_speed) {
    pf_lattice lattice = terrain->shape.lattice;
    pf_vector a = in_world(lattice, last->end), b = in_world(lattice, end);
    double effort = sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
    if (terrain_speed) effort *= tile_cost(terrain, to);
    return (pf_stride){last->to,          to, last->end, end, .effort = effort, .any_angle = true,
                       .lattice = lattice};
}

bool pf_stride_is_closed(const pf_terrain *terrain, const pf_stride *stride) {
    if (!pf_under_way(stride) || pf_same_point(stride->from, stride->to)) return false;
    if (pf_cost_between(pf_graph_of(terrain), stride->from, stride->to, stride->by_link) !=
        PF_NO_COST)
        return false;
    return !stride->any_angle ||
           isinf(pf_segment_cost(pf_graph_of(terrain), stride->from, stride->to));
}

void pf_stride_reverse(pf_stride *stride) {
    pf_stride was = *stride;
    stride->from = was.to;
    stride->to = was.from;
    stride->start = was.end;
    stride->end = was.start;
    stride->done = was.by_link ? 1 : 1 - was.done;
}
