#include "core/map/map.h"

#include <string.h>

bool pf_map_init(pf_map *map, pf_memory *memory, pf_shape shape) {
    *map = (pf_map){.shape = shape};
    map->tiles = pf_allocate_zeroed(memory, shape.cells * sizeof *map->tiles);
    map->flags = pf_allocate_zeroed(memory, shape.cells);
    return map->tiles && map->flags;
}

void pf_map_free(pf_map *map, pf_memory *memory) {
    pf_free(memory, map->kinds.items);
    pf_free(memory, map->tiles);
    pf_free(memory, map->flags);
    pf_free(memory, map->penalties);
    pf_free(memory, map->cuts);
    pf_free(memory, map->edges);
    pf_links_free(&map->links, memory);
}

bool pf_map_add_tile(pf_map *map, pf_memory *memory, pf_price price) {
    PF_ASSERT(map->kinds.count < PF_MAX_TILES && price <= PF_MAX_PRICE);
    pf_tile_kind kind = {price, map->kinds.count ? PF_EMPTY_RECT : pf_bounds(&map->shape), false};
    return PF_PUSH(memory, map->kinds, kind);
}

static void extend(pf_map *map, pf_tile tile, pf_rect area) {
    pf_rect *extent = &map->kinds.items[tile].extent;
    *extent = pf_rect_union(*extent, area);
}

void pf_map_load_row(pf_map *map, int32_t y, const pf_tile *tiles) {
    int32_t width = map->shape.width;
    memcpy(&map->tiles[pf_cell_at(&map->shape, (pf_point){1, y})], tiles,
           (size_t)width * sizeof *tiles);
    for (int32_t x = 1; x <= width; x++) {
        pf_point at = {x, y};
        /* Once a tile's extent has its full width, this test passes only once a row. */
        if (!pf_rect_has(map->kinds.items[tiles[x - 1]].extent, at))
            extend(map, tiles[x - 1], pf_rect_at(at));
    }
}

pf_rect pf_map_fill(pf_map *map, pf_rect area, pf_tile tile) {
    PF_ASSERT(tile < map->kinds.count &&
              pf_inside(&map->shape, (pf_point){area.right, area.bottom}));
    pf_rect changed = PF_EMPTY_RECT;
    for (int32_t y = area.top; y <= area.bottom; y++) {
        pf_tile *row = &map->tiles[pf_cell_at(&map->shape, (pf_point){0, y})];
        pf_rect run = {area.left, y, area.right, y};
        while (run.left <= run.right && row[run.left] == tile) run.left++;
        while (run.left <= run.right && row[run.right] == tile) run.right--;
        for (int32_t x = run.left; x <= run.right; x++) row[x] = tile;
        if (!pf_rect_empty(run)) changed = pf_rect_union(changed, run);
    }
    extend(map, tile, changed);
    return changed;
}

static size_t edges_per_cell(const pf_map *map) { return map->shape.lattice == PF_SQUARE ? 2 : 3; }

/* A cell keeps its borders to the east, south and south-west, in axial coordinates. */
static pf_tile *edge_between(const pf_map *map, pf_point a, pf_point b) {
    static const uint8_t slots[] = {[PF_E] = 0, [PF_S] = 1, [PF_SW] = 2};
    pf_point offset = pf_axial_offset(map->shape.lattice, a, b);
    unsigned direction = pf_direction(offset.x, offset.y);
    pf_cell keeper = pf_cell_at(&map->shape, direction < PF_W ? a : b);
    return &map->edges[keeper * edges_per_cell(map) + slots[direction % PF_W]];
}

pf_tile pf_map_edge(const pf_map *map, pf_point at, unsigned direction) {
    pf_point beyond = pf_moved(at, direction, 1);
    bool may_have = map->flags[pf_cell_at(&map->shape, at)] & PF_EDGED &&
                    pf_share_border(map->shape.lattice, at, beyond);
    return may_have ? *edge_between(map, at, beyond) : PF_NO_TILE;
}

bool pf_map_provide_edges(pf_map *map, pf_memory *memory) {
    if (map->edges) return true;
    size_t bytes = map->shape.cells * edges_per_cell(map) * sizeof *map->edges;
    if ((map->edges = pf_allocate(memory, bytes))) memset(map->edges, 0xFF, bytes);
    return map->edges != NULL;
}

static void flag_edges(pf_map *map, pf_point at) {
    uint8_t *flags = &map->flags[pf_cell_at(&map->shape, at)];
    *flags |= PF_EDGED;
    for (unsigned d = 0; d < PF_DIRECTIONS; d++)
        if (pf_map_edge(map, at, d) != PF_NO_TILE) return;
    *flags ^= PF_EDGED;
}

bool pf_map_set_edge(pf_map *map, pf_point a, pf_point b, pf_tile tile) {
    PF_ASSERT(pf_share_border(map->shape.lattice, a, b));
    pf_tile *edge = edge_between(map, a, b);
    if (*edge == tile) return false;
    *edge = tile;
    flag_edges(map, a);
    flag_edges(map, b);
    if (tile != PF_NO_TILE) extend(map, tile, pf_rect_union(pf_rect_at(a), pf_rect_at(b)));
    return true;
}

bool pf_map_set_cut(pf_map *map, pf_cell from, unsigned direction, bool cut) {
    if ((map->cuts[from] >> direction & 1) == cut) return false;
    map->cuts[from] ^= (uint8_t)(1U << direction);
    return true;
}

static void flag_link_end(pf_map *map, pf_cell cell) {
    bool linked = pf_links_next(&map->links, PF_LINK_FROM, cell, NULL) ||
                  pf_links_next(&map->links, PF_LINK_TO, cell, NULL);
    map->flags[cell] = (uint8_t)((map->flags[cell] & ~PF_LINK_END) | (linked ? PF_LINK_END : 0));
}

void pf_map_set_link(pf_map *map, pf_cell from, pf_cell to, pf_fare fare) {
    pf_links_set(&map->links, from, to, fare);
    flag_link_end(map, from);
    flag_link_end(map, to);
}
