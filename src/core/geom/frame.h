/* Free movement is worked out in cell units. This is the affine map between those and the world
 * units of a square lattice's layout. */
#ifndef PF_FRAME_H
#define PF_FRAME_H

#include "core/geom/layout.h"

/* World units in a length of one cell. Lengths are measured across the screen, where the width of
 * an isometric cell is its diagonal. */
static inline double pf_world_scale(const pf_layout *layout) {
    return layout->isometric ? layout->cell_size.x / 1.4142135623730951 : layout->cell_size.x;
}

/* An offset far longer than any map is shortened, in its direction, so that squaring it is safe. */
static inline pf_vector pf_offset_in_cells(const pf_layout *layout, pf_vector offset) {
    const double longest = 0x1p50;
    pf_vector size = layout->cell_size, boxes = {offset.x / size.x, offset.y / size.y};
    if (PF_RARELY(fabs(boxes.x) + fabs(boxes.y) > longest)) {
        double extent = pf_greater(fabs(offset.x), fabs(offset.y));
        boxes = (pf_vector){offset.x / extent / size.x, offset.y / extent / size.y};
        extent = pf_greater(fabs(boxes.x), fabs(boxes.y));
        boxes = (pf_vector){boxes.x / extent * longest, boxes.y / extent * longest};
    }
    return layout->isometric ? (pf_vector){boxes.y + boxes.x, boxes.y - boxes.x} : boxes;
}

static inline pf_vector pf_offset_in_world(const pf_layout *layout, pf_vector offset) {
    if (layout->isometric)
        offset = (pf_vector){(offset.x - offset.y) / 2, (offset.x + offset.y) / 2};
    return (pf_vector){offset.x * layout->cell_size.x, offset.y * layout->cell_size.y};
}

static inline pf_vector pf_position_in_cells(const pf_layout *layout, pf_vector position) {
    pf_box finite = pf_box_round((pf_vector){0, 0}, 0x1p1023);
    pf_vector offset = pf_box_nearest(finite, pf_minus(position, layout->origin));
    return pf_plus(pf_offset_in_cells(layout, offset), (pf_vector){0.5, 0.5});
}

static inline pf_vector pf_position_in_world(const pf_layout *layout, pf_vector position) {
    pf_vector offset = pf_minus(position, (pf_vector){0.5, 0.5});
    return pf_plus(layout->origin, pf_offset_in_world(layout, offset));
}

/* Of length 1 on the screen. */
static inline pf_vector pf_direction_in_world(const pf_layout *layout, pf_vector direction) {
    pf_layout unit = {.isometric = layout->isometric,
                      .cell_size = {1, layout->cell_size.y / layout->cell_size.x}};
    return pf_unit(pf_offset_in_world(&unit, direction));
}

/* At right angles to the wall as it is drawn, which the image of the normal itself is not. */
static inline pf_vector pf_normal_in_world(const pf_layout *layout, pf_vector normal) {
    return pf_times(pf_right_of(pf_direction_in_world(layout, pf_right_of(normal))), -1);
}

#endif
