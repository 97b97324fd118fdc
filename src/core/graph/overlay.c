#include "core/graph/overlay.h"

enum { PATCH_SIDE = 8, EXCLUDED = PF_AVOIDED | PF_NEAR_AVOIDED | PF_PASS_ONLY };

bool pf_overlay_provide(pf_overlay *overlay, pf_memory *memory, const pf_shape *shape) {
    if (overlay->flags) return true;
    size_t patches =
        (size_t)(shape->width / PATCH_SIDE + 2) * (size_t)(shape->height / PATCH_SIDE + 2);
    size_t flags = shape->cells + PF_ROW_OVERRUN;
    overlay->patches = pf_allocate(memory, patches * sizeof(pf_cell) + flags);
    if (overlay->patches) overlay->flags = memset(overlay->patches + patches, 0, flags);
    return overlay->patches != NULL;
}

void pf_overlay_flag(pf_overlay *overlay, const pf_shape *shape, pf_rect area, unsigned flags,
                     bool on) {
    for (int32_t y = area.top; y <= area.bottom; y++) {
        uint8_t *row = &overlay->flags[pf_cell_at(shape, (pf_point){0, y})];
        for (int32_t x = area.left; x <= area.right; x++)
            row[x] = (uint8_t)(on ? row[x] | flags : row[x] & ~flags);
    }
}

/* `flag` is PF_AVOIDED or PF_PASS_ONLY. Only the cells in `within` change. */
static void exclude(pf_overlay *overlay, pf_point at, unsigned flag, pf_rect within, bool on) {
    const pf_terrain *terrain = overlay->terrain;
    pf_rect covering = pf_rect_overlap(pf_positions_covering(terrain, pf_rect_at(at)), within);
    pf_overlay_flag(overlay, &terrain->shape, covering, flag, on);
    if (flag != PF_AVOIDED) return;
    pf_rect near = pf_rect_overlap(pf_terrain_affected(terrain, pf_rect_at(at)), within);
    pf_overlay_flag(overlay, &terrain->shape, near, PF_NEAR_AVOIDED, on);
}

static void exclude_list(pf_overlay *overlay, pf_points list, unsigned flag, bool on) {
    for (size_t i = 0; !pf_is_large_set(list) && i < list.count; i++)
        exclude(overlay, list.items[i], flag, pf_bounds(&overlay->terrain->shape), on);
}

static void exclude_set(pf_overlay *overlay, pf_points set, unsigned flag, pf_rect patch) {
    if (!pf_is_large_set(set)) return;
    int32_t size = pf_unit_size(overlay->terrain);
    pf_rect reach = {patch.left - 1, patch.top - 1, patch.right + size, patch.bottom + size};
    for (pf_scan scan = pf_points_in(set, reach); pf_scan_next(&scan);)
        exclude(overlay, scan.at, flag, patch, true);
}

/* Patches cover the ring of walls round the map too. */
static pf_rect patch_of(const pf_shape *shape, pf_cell cell) {
    pf_point at = pf_point_of(shape, cell), first = {at.x & -PATCH_SIDE, at.y & -PATCH_SIDE};
    return pf_rect_overlap(pf_footprint(first, PATCH_SIDE), pf_rect_grown(pf_bounds(shape), 1));
}

unsigned pf_overlay_lay_patch(pf_overlay *overlay, pf_cell cell) {
    const pf_shape *shape = &overlay->terrain->shape;
    pf_rect patch = patch_of(shape, cell);
    overlay->patches[overlay->patch_count++] = cell;
    pf_overlay_flag(overlay, shape, patch, PF_LAID, true);
    exclude_set(overlay, overlay->exclusions.avoid, PF_AVOIDED, patch);
    exclude_set(overlay, overlay->exclusions.pass_only, PF_PASS_ONLY, patch);
    return overlay->flags[cell];
}

const uint8_t *pf_overlay_flags_in(pf_overlay *overlay, pf_rect area) {
    for (unsigned corner = 0; overlay->awaited && corner < 4; corner++) {
        const pf_shape *shape = &overlay->terrain->shape;
        pf_point at = {corner & 1 ? area.right : area.left, corner & 2 ? area.bottom : area.top};
        pf_cell cell = pf_cell_at(shape, pf_rect_nearest(pf_bounds(shape), at));
        if (!(overlay->flags[cell] & PF_LAID)) pf_overlay_lay_patch(overlay, cell);
    }
    return overlay->flags;
}

void pf_overlay_lay(pf_overlay *overlay, const pf_terrain *terrain, pf_exclusions exclusions) {
    PF_ASSERT(overlay->flags && !overlay->patch_count);
    overlay->terrain = terrain;
    overlay->exclusions = exclusions;
    bool is_lazy = pf_is_large_set(exclusions.avoid) || pf_is_large_set(exclusions.pass_only);
    overlay->awaited = is_lazy ? PF_LAID : 0;
    exclude_list(overlay, exclusions.avoid, PF_AVOIDED, true);
    exclude_list(overlay, exclusions.pass_only, PF_PASS_ONLY, true);
}

void pf_overlay_lift(pf_overlay *overlay) {
    const pf_shape *shape = &overlay->terrain->shape;
    exclude_list(overlay, overlay->exclusions.avoid, PF_AVOIDED, false);
    exclude_list(overlay, overlay->exclusions.pass_only, PF_PASS_ONLY, false);
    while (overlay->patch_count)
        pf_overlay_flag(overlay, shape, patch_of(shape, overlay->patches[--overlay->patch_count]),
                        EXCLUDED | PF_LAID, false);
    overlay->awaited = 0;
}
