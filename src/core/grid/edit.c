#include "core/grid/edit.h"

static void repair_all(pf_world *world, pf_rect edited) {
    for (pf_grid *grid = world->grids; grid; grid = grid->next) pf_grid_repair(grid, edited);
}

void pf_fill(pf_grid *grid, pf_rect area, pf_tile tile) {
    pf_rect changed = pf_map_fill(&grid->world->map, area, tile);
    if (!pf_rect_empty(changed)) repair_all(grid->world, changed);
}

void pf_set_obstacle(pf_grid *grid, pf_point at, bool obstacle) {
    pf_map *map = &grid->world->map;
    uint8_t *flags = &map->flags[pf_cell_at(&map->shape, at)];
    if (((*flags & PF_OBSTACLE) != 0) == obstacle) return;
    *flags ^= PF_OBSTACLE;
    repair_all(grid->world, pf_rect_at(at));
}

pf_status pf_set_penalty(pf_grid *grid, pf_point at, pf_price penalty) {
    pf_map *map = &grid->world->map;
    pf_cell cell = pf_cell_at(&map->shape, at);
    if (penalty == (map->penalties ? map->penalties[cell] : 0)) return PF_OK;
    if (!map->penalties)
        map->penalties =
            pf_allocate_zeroed(&grid->world->memory, map->shape.cells * sizeof penalty);
    if (!map->penalties) return PF_NO_MEMORY;
    map->penalties[cell] = penalty;
    repair_all(grid->world, pf_rect_at(at));
    return PF_OK;
}

static bool has_edge_tile(const pf_map *map, pf_point at, pf_tile tile) {
    if (!(map->flags[pf_cell_at(&map->shape, at)] & PF_EDGED)) return false;
    for (unsigned d = 0; d < PF_DIRECTIONS; d++)
        if (pf_map_edge(map, at, d) == tile) return true;
    return false;
}

static void repair_links_of_tile(pf_grid *grid, pf_tile tile, pf_price was) {
    const pf_map *map = &grid->world->map;
    for (uint32_t i = 0; map->links.has_tiles && i < map->links.count; i++) {
        const pf_link *link = &map->links.items[i];
        if (pf_fare_tile(link->fare) == tile)
            pf_grid_repair_link(grid, pf_point_of(&map->shape, link->ends[PF_LINK_FROM]),
                                pf_point_of(&map->shape, link->ends[PF_LINK_TO]),
                                pf_tile_fare_price(link->fare, was),
                                pf_fare_price(&grid->terrain, link->fare));
    }
}

/* Repairs each run of a tile along the rows, after its price has changed from `was`. */
static void repair_tile(pf_grid *grid, pf_tile tile, pf_price was) {
    const pf_map *map = &grid->world->map;
    pf_rect extent = map->kinds.items[tile].extent;
    for (int32_t y = extent.top; y <= extent.bottom && grid->built; y++) {
        const pf_tile *row = &map->tiles[pf_cell_at(&map->shape, (pf_point){0, y})];
        for (int32_t x = extent.left; x <= extent.right; x++) {
            int32_t left = x;
            while (x <= extent.right &&
                   (row[x] == tile || (map->edges && has_edge_tile(map, (pf_point){x, y}, tile))))
                x++;
            if (x > left) pf_grid_repair_part(grid, (pf_rect){left, y, x - 1, y});
        }
    }
    repair_links_of_tile(grid, tile, was);
}

void pf_set_tile_price(pf_grid *grid, pf_tile tile, pf_price price) {
    pf_tile_kind *kind = &grid->world->map.kinds.items[tile];
    pf_price was = kind->price;
    kind->price = price;
    for (pf_grid *each = grid->world->grids; each && price != was; each = each->next)
        if (!pf_has_own_price(&each->terrain, tile)) repair_tile(each, tile, was);
}

static bool reserve_prices(pf_grid *grid, size_t tiles) {
    pf_terrain *terrain = &grid->terrain;
    if (!PF_RESERVE(&grid->world->memory, terrain->own_prices, tiles)) return false;
    while (terrain->own_prices.count < tiles)
        terrain->own_prices.items[terrain->own_prices.count++] = PF_MAP_PRICE;
    return true;
}

pf_status pf_reserve_own_prices(pf_grid *grid, size_t tiles) {
    for (size_t i = 0; i < PF_MAX_UNIT_SIZE; i++)
        if (grid->planning[i] && !reserve_prices(grid->planning[i], tiles)) return PF_NO_MEMORY;
    return reserve_prices(grid, tiles) ? PF_OK : PF_NO_MEMORY;
}

static void set_price(pf_grid *grid, pf_tile tile, pf_price price) {
    PF_ASSERT(tile < grid->terrain.own_prices.count);
    pf_price was = pf_tile_price(&grid->terrain, tile);
    grid->terrain.own_prices.items[tile] = price;
    if (pf_tile_price(&grid->terrain, tile) != was) repair_tile(grid, tile, was);
}

void pf_set_own_price(pf_grid *grid, pf_tile tile, pf_price price) {
    set_price(grid, tile, price);
    for (size_t i = 0; i < PF_MAX_UNIT_SIZE; i++)
        if (grid->planning[i]) set_price(grid->planning[i], tile, price);
}

static void set_link(pf_world *world, pf_point from, pf_point to, pf_fare fare) {
    pf_map *map = &world->map;
    pf_cell ends[2] = {pf_cell_at(&map->shape, from), pf_cell_at(&map->shape, to)};
    pf_fare was = pf_links_fare(&map->links, ends[0], ends[1]);
    if (was == fare) return;
    pf_map_set_link(map, ends[0], ends[1], fare);
    for (pf_grid *grid = world->grids; grid; grid = grid->next)
        pf_grid_repair_link(grid, from, to, pf_fare_price(&grid->terrain, was),
                            pf_fare_price(&grid->terrain, fare));
}

pf_status pf_add_link(pf_grid *grid, pf_point from, pf_point to, pf_fare fare, bool one_way) {
    PF_ASSERT(!pf_same_point(from, to) && fare != PF_NO_LINK);
    pf_world *world = grid->world;
    if (!pf_links_reserve(&world->map.links, &world->memory, 2)) return PF_NO_MEMORY;
    set_link(world, from, to, fare);
    if (!one_way) set_link(world, to, from, fare);
    return PF_OK;
}

pf_status pf_set_edge(pf_grid *grid, pf_point a, pf_point b, pf_tile tile) {
    pf_map *map = &grid->world->map;
    if (!map->edges && tile == PF_NO_TILE) return PF_OK;
    if (!pf_map_provide_edges(map, pf_grid_memory(grid))) return PF_NO_MEMORY;
    if (pf_map_set_edge(map, a, b, tile))
        repair_all(grid->world, pf_rect_union(pf_rect_at(a), pf_rect_at(b)));
    return PF_OK;
}

static void set_cut(pf_world *world, pf_point from, pf_point to, bool cut, bool one_way) {
    pf_map *map = &world->map;
    PF_ASSERT(pf_are_neighbours(map->shape.lattice, from, to));
    unsigned direction = pf_direction(to.x - from.x, to.y - from.y);
    bool changed = pf_map_set_cut(map, pf_cell_at(&map->shape, from), direction, cut);
    if (!one_way)
        changed |= pf_map_set_cut(map, pf_cell_at(&map->shape, to), pf_opposite(direction), cut);
    for (pf_grid *grid = world->grids; grid && changed; grid = grid->next)
        pf_grid_repair_cut(grid, pf_rect_union(pf_rect_at(from), pf_rect_at(to)), cut);
}

pf_status pf_add_cut(pf_grid *grid, pf_point from, pf_point to, bool one_way) {
    pf_map *map = &grid->world->map;
    if (!map->cuts) map->cuts = pf_allocate_zeroed(&grid->world->memory, map->shape.cells);
    if (!map->cuts) return PF_NO_MEMORY;
    set_cut(grid->world, from, to, true, one_way);
    return PF_OK;
}

void pf_restore(pf_grid *grid, pf_point a, pf_point b) {
    pf_world *world = grid->world;
    set_link(world, a, b, PF_NO_LINK);
    set_link(world, b, a, PF_NO_LINK);
    if (world->map.cuts && pf_are_neighbours(world->map.shape.lattice, a, b))
        set_cut(world, a, b, false, false);
}
