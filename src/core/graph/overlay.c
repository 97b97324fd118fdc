#include "core/graph/overlay.h"

void pf_overlay_flag(uint8_t *overlay, const pf_shape *shape, pf_rect area, unsigned flags,
                     bool on) {
    for (int32_t y = area.top; y <= area.bottom; y++) {
        uint8_t *row = &overlay[pf_cell_at(shape, (pf_point){0, y})];
        for (int32_t x = area.left; x <= area.right; x++)
            row[x] = (uint8_t)(on ? row[x] | flags : row[x] & ~flags);
    }
}

void pf_overlay_exclude(uint8_t *overlay, const pf_terrain *terrain, pf_exclusions exclusions,
                        bool on) {
    const pf_shape *shape = &terrain->shape;
    for (size_t i = 0; i < exclusions.pass_only.count; i++) {
        pf_rect cell = pf_rect_at(exclusions.pass_only.items[i]);
        pf_overlay_flag(overlay, shape, pf_positions_covering(terrain, cell), PF_PASS_ONLY, on);
    }
    for (size_t i = 0; i < exclusions.avoid.count; i++) {
        pf_rect cell = pf_rect_at(exclusions.avoid.items[i]);
        pf_overlay_flag(overlay, shape, pf_positions_covering(terrain, cell), PF_AVOIDED, on);
        pf_overlay_flag(overlay, shape, pf_terrain_affected(terrain, cell), PF_NEAR_AVOIDED, on);
    }
}
