#include "core/index/cheap_areas.h"

enum {
    PATCH_SIDE = 16,
    MOST_USED_PATCHES = 128, /* with more, a few areas would cover most of the map */
    SMALL_WASTE = 2 * PATCH_SIDE * PATCH_SIDE, /* two areas merge if that adds no more cells */
};

/* ---- Patches, which are numbered in rows and columns from 0 */

static pf_rect patches_over(pf_rect area) {
    return (pf_rect){(area.left - 1) / PATCH_SIDE, (area.top - 1) / PATCH_SIDE,
                     (area.right - 1) / PATCH_SIDE, (area.bottom - 1) / PATCH_SIDE};
}

static size_t patch_index(const pf_terrain *terrain, pf_point patch) {
    size_t columns = (size_t)(terrain->shape.width - 1) / PATCH_SIDE + 1;
    return (size_t)patch.y * columns + (size_t)patch.x;
}

/* Is it cheap to enter, or has it a cheap toll on some way out? */
static bool is_cheap(const pf_terrain *terrain, pf_cell cell) {
    pf_price usual = terrain->cost_stats.usual;
    bool has_tolls = pf_has_tolls(terrain) && terrain->tolls.directions[cell];
    for (unsigned d = 0; has_tolls && d < PF_DIRECTIONS; d++)
        if (pf_is_dearer(usual, pf_tolls_at(&terrain->tolls, cell)->prices[d])) return true;
    return pf_is_dearer(usual, terrain->prices[cell]);
}

/* A quick test, in loops that are vectorised. It errs towards false. */
static bool lacks_cheap_cells(const pf_terrain *terrain, pf_rect area) {
    unsigned others = 0;
    for (int32_t y = area.top; y <= area.bottom; y++) {
        size_t row = pf_cell_at(&terrain->shape, (pf_point){0, y});
        size_t first = row + (size_t)area.left, end = row + (size_t)area.right + 1;
        for (size_t cell = first; cell < end; cell++)
            others |= pf_is_dearer(terrain->cost_stats.usual, terrain->prices[cell]);
        for (size_t cell = first; pf_has_tolls(terrain) && cell < end; cell++)
            others |= terrain->tolls.directions[cell];
    }
    return !others;
}

static pf_rect read_patch(const pf_terrain *terrain, pf_point patch) {
    pf_point first = {patch.x * PATCH_SIDE + 1, patch.y * PATCH_SIDE + 1};
    pf_rect area = pf_rect_overlap(pf_footprint(first, PATCH_SIDE), pf_bounds(&terrain->shape));
    pf_rect bounds = PF_EMPTY_RECT;
    if (lacks_cheap_cells(terrain, area)) return bounds;
    PF_EACH_POINT(at, area) {
        if (is_cheap(terrain, pf_cell_at(&terrain->shape, at)))
            bounds = pf_rect_union(bounds, pf_rect_at(at));
    }
    return bounds;
}

void pf_cheap_areas_repair(pf_cheap_areas *cheap, const pf_terrain *terrain, pf_rect changed) {
    if (!cheap->built || pf_rect_empty(changed)) return;
    pf_rect patches = patches_over(changed);
    PF_EACH_POINT(patch, patches) {
        pf_rect now = read_patch(terrain, patch),
                *kept = &cheap->patches[patch_index(terrain, patch)];
        cheap->merged = cheap->merged && memcmp(&now, kept, sizeof now) == 0;
        cheap->used += (size_t)pf_rect_empty(*kept) - pf_rect_empty(now);
        *kept = now;
    }
}

/* ---- Merging patches into areas */

typedef struct {
    unsigned first, second;
    int64_t waste; /* the cells that merging them would add */
} area_pair;

/* The best partner for an area among those before it. */
static area_pair pair_for(const pf_rect *areas, unsigned second) {
    area_pair best = {.waste = INT64_MAX};
    for (unsigned first = 0; first < second; first++) {
        int64_t waste = (int64_t)pf_rect_area(pf_rect_union(areas[first], areas[second])) -
                        (int64_t)(pf_rect_area(areas[first]) + pf_rect_area(areas[second]));
        if (waste < best.waste) best = (area_pair){first, second, waste};
    }
    return best;
}

static void add_area(pf_cheap_areas *cheap, pf_rect area) {
    pf_rect *areas = cheap->areas;
    areas[cheap->count] = area;
    area_pair best = pair_for(areas, cheap->count++);
    if (best.waste > SMALL_WASTE) {
        if (cheap->count <= PF_MOST_CHEAP_AREAS) return;
        for (unsigned second = 1; second < PF_MOST_CHEAP_AREAS; second++) {
            area_pair other = pair_for(areas, second);
            if (other.waste < best.waste) best = other;
        }
    }
    areas[best.first] = pf_rect_union(areas[best.first], areas[best.second]);
    areas[best.second] = areas[--cheap->count];
}

bool pf_cheap_areas_update(pf_cheap_areas *cheap, pf_index_source source) {
    const pf_terrain *terrain = source.terrain;
    pf_rect bounds = pf_bounds(&terrain->shape);
    size_t count = pf_rect_area(patches_over(bounds));
    if (!cheap->patches && !(cheap->patches = pf_allocate(source.memory, count * sizeof(pf_rect))))
        return false;
    if (!cheap->built || cheap->usual != terrain->cost_stats.usual) {
        cheap->built = true;
        cheap->merged = false;
        cheap->used = 0;
        for (size_t i = 0; i < count; i++) cheap->patches[i] = PF_EMPTY_RECT;
        cheap->usual = terrain->cost_stats.usual;
        pf_cheap_areas_repair(cheap, terrain, bounds);
    }
    if (cheap->merged) return true;
    cheap->count = 0;
    /* The other end of a cheap move is a neighbour of the cheap cell. */
    for (size_t i = 0; cheap->used <= MOST_USED_PATCHES && i < count; i++)
        if (!pf_rect_empty(cheap->patches[i])) add_area(cheap, pf_rect_grown(cheap->patches[i], 1));
    return cheap->merged = true;
}

void pf_cheap_areas_free(pf_cheap_areas *cheap, pf_memory *memory) {
    pf_free(memory, cheap->patches);
}

#ifdef PF_CHECKED
bool pf_cheap_areas_is_valid(const pf_cheap_areas *cheap, const pf_terrain *terrain) {
    if (!cheap->built || cheap->usual != terrain->cost_stats.usual) return true;
    pf_rect patches = patches_over(pf_bounds(&terrain->shape));
    PF_EACH_POINT(patch, patches) {
        pf_rect now = read_patch(terrain, patch);
        if (memcmp(&now, &cheap->patches[patch_index(terrain, patch)], sizeof now) != 0)
            return false;
    }
    return true;
}
#endif
