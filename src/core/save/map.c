/* The facts of a map: its tiles, and all that edits have put on it. */
#include "core/save/records.h"

static void sync_tile_kinds(pf_archive *archive, pf_map *map) {
    pf_stream *s = &archive->stream;
    size_t count = pf_sync_count(s, map->kinds.count, PF_MAX_TILES);
    for (size_t i = 0; pf_require(s, count > 0) && i < count; i++) {
        if (s->is_loading &&
            !pf_require_memory(s, pf_map_add_tile(map, pf_map_memory(archive), PF_WALL)))
            return;
        PF_SYNC(s, map->kinds.items[i].price, PF_MAX_PRICE);
        pf_sync_flag(s, &map->kinds.items[i].is_ground);
    }
}

static void sync_tiles(pf_archive *archive, pf_map *map) {
    pf_stream *s = &archive->stream;
    size_t width = (size_t)map->shape.width;
    unsigned bits = pf_highest_bit((map->kinds.count - 1) | 1) + 1;
    pf_tile *loaded = pf_archive_lend(archive, width, sizeof *loaded);
    for (int32_t y = 1; !s->fault && y <= map->shape.height; y++) {
        pf_tile *row = &map->tiles[pf_cell_at(&map->shape, (pf_point){1, y})], highest = 0;
        pf_sync_packed(s, s->is_loading ? loaded : row, width, bits);
        if (!s->is_loading) continue;
        for (size_t x = 0; x < width; x++) highest = loaded[x] > highest ? loaded[x] : highest;
        if (pf_require(s, highest < map->kinds.count)) pf_map_load_row(map, y, loaded);
    }
}

/* ---- Layers, which list only the cells that have something */

typedef bool cell_test(const pf_map *map, size_t cell);

static const pf_point BEFORE_ALL = {0, 1};

/* It does not stop early, so that the loop is vectorised. */
PF_INLINE bool any_in_row(const pf_map *map, int32_t y, cell_test *passes) {
    size_t first = pf_cell_at(&map->shape, (pf_point){1, y});
    uint8_t any = 0;
    for (size_t x = 0; x < (size_t)map->shape.width; x++) any |= passes(map, first + x);
    return any;
}

/* The first cell after `at` in reading order that passes, or (0, 0). */
PF_INLINE pf_point find_next(const pf_map *map, pf_point at, cell_test *passes) {
    for (at.x++; at.y <= map->shape.height; at = (pf_point){1, at.y + 1}) {
        if (at.x == 1 && !any_in_row(map, at.y, passes)) continue;
        for (pf_cell cell = pf_cell_at(&map->shape, at); at.x <= map->shape.width; at.x++, cell++)
            if (passes(map, cell)) return at;
    }
    return (pf_point){0, 0};
}

/* Moves `at` on to that cell by syncing how far on it is, or 0 if there is none. */
PF_INLINE bool sync_next(pf_stream *s, const pf_map *map, pf_point *at, cell_test *passes) {
    int32_t width = map->shape.width, index = (at->y - 1) * width + at->x - 1;
    pf_point next = s->is_loading ? (pf_point){0, 0} : find_next(map, *at, passes);
    int32_t gap = next.x ? (next.y - at->y) * width + next.x - at->x : 0;
    gap = (int32_t)pf_sync_number(s, (uint32_t)gap,
                                  (uint32_t)(width * map->shape.height - 1 - index));
    *at = (pf_point){(index + gap) % width + 1, (index + gap) / width + 1};
    return gap > 0;
}

static bool has_obstacle(const pf_map *map, size_t cell) { return map->flags[cell] & PF_OBSTACLE; }
static bool has_penalty(const pf_map *map, size_t cell) { return map->penalties[cell]; }
static bool has_cut(const pf_map *map, size_t cell) { return map->cuts[cell]; }

static bool has_edge_ahead(const pf_map *map, size_t cell) {
    for (unsigned d = PF_E; map->flags[cell] & PF_EDGED && d < PF_W; d++)
        if (pf_map_edge(map, pf_point_of(&map->shape, (pf_cell)cell), d) != PF_NO_TILE) return true;
    return false;
}

/* Syncs whether the map has an array that it makes when first needed, and returns that array. */
static void *sync_presence(pf_archive *archive, void *array, size_t item_size) {
    pf_stream *s = &archive->stream;
    if (!pf_sync_truth(s, array) || !s->is_loading) return array;
    array = pf_allocate_zeroed(pf_map_memory(archive), archive->map->shape.cells * item_size);
    pf_require_memory(s, array != NULL);
    return array;
}

static void sync_penalties(pf_archive *archive, pf_map *map) {
    pf_stream *s = &archive->stream;
    map->penalties = sync_presence(archive, map->penalties, sizeof *map->penalties);
    for (pf_point at = BEFORE_ALL; map->penalties && sync_next(s, map, &at, has_penalty);)
        PF_SYNC(s, map->penalties[pf_cell_at(&map->shape, at)], PF_MAX_PRICE);
}

static bool has_neighbour(const pf_shape *shape, pf_point at, unsigned direction) {
    pf_point beyond = pf_moved(at, direction, 1);
    return pf_inside(shape, beyond) && pf_are_neighbours(shape->lattice, at, beyond);
}

static void sync_cuts(pf_archive *archive, pf_map *map) {
    pf_stream *s = &archive->stream;
    map->cuts = sync_presence(archive, map->cuts, sizeof *map->cuts);
    for (pf_point at = BEFORE_ALL; map->cuts && sync_next(s, map, &at, has_cut);) {
        uint8_t *cuts = &map->cuts[pf_cell_at(&map->shape, at)];
        PF_SYNC(s, *cuts, UINT8_MAX);
        for (unsigned d = 0; d < PF_DIRECTIONS; d++)
            pf_require(s, !(*cuts >> d & 1) || has_neighbour(&map->shape, at, d));
    }
}

static void sync_edges(pf_archive *archive, pf_map *map) {
    pf_stream *s = &archive->stream;
    if (!pf_sync_truth(s, map->edges) ||
        !pf_require_memory(s, pf_map_provide_edges(map, pf_map_memory(archive))))
        return;
    for (pf_point at = BEFORE_ALL; sync_next(s, map, &at, has_edge_ahead);)
        for (unsigned d = PF_E; d < PF_W; d++) {
            pf_tile tile = pf_map_edge(map, at, d);
            pf_point beyond = pf_moved(at, d, 1);
            pf_sync_any_tile(archive, &tile);
            if (tile != PF_NO_TILE && s->is_loading &&
                pf_require(s, pf_inside(&map->shape, beyond) &&
                                  pf_share_border(map->shape.lattice, at, beyond)))
                pf_map_set_edge(map, at, beyond, tile);
        }
}

/* ---- Links */

static pf_fare sync_fare(pf_archive *archive, pf_fare fare) {
    pf_stream *s = &archive->stream;
    pf_tile tile = pf_fare_tile(fare);
    pf_sync_any_tile(archive, &tile);
    if (tile == PF_NO_TILE) return (pf_fare)pf_sync_number(s, fare, PF_MAX_PRICE);
    uint64_t length = pf_sync_number(s, pf_fare_length(fare), PF_MAX_LINK_LENGTH);
    pf_require(s, length > 0);
    return pf_tile_fare(tile, (uint32_t)length);
}

/* Their order breaks ties, so a link that has been removed keeps its place too. */
static void sync_links(pf_archive *archive, pf_map *map) {
    pf_stream *s = &archive->stream;
    pf_links *links = &map->links;
    uint32_t count = (uint32_t)pf_sync_count(s, links->count, INT32_MAX / 64);
    if (s->is_loading) pf_require_memory(s, pf_links_reserve(links, pf_map_memory(archive), count));
    for (uint32_t i = 0; !s->fault && i < count; i++) {
        pf_link link = s->is_loading ? (pf_link){.fare = 0} : links->items[i];
        pf_cell from = pf_sync_cell(archive, link.ends[PF_LINK_FROM]),
                to = pf_sync_cell(archive, link.ends[PF_LINK_TO]);
        pf_fare fare = sync_fare(archive, link.fare);
        if (!pf_require(s, from != to) || !s->is_loading) continue;
        pf_map_set_link(map, from, to, PF_PRICE_ONE);
        pf_map_set_link(map, from, to, fare);
    }
}

/* A clone's tiles need not be packed and unpacked. */
static void copy_tiles(pf_map *copy, const pf_map *original) {
    for (int32_t y = 1; copy != original && y <= copy->shape.height; y++)
        pf_map_load_row(copy, y, &original->tiles[pf_cell_at(&copy->shape, (pf_point){1, y})]);
}

void pf_sync_map(pf_archive *archive) {
    pf_stream *s = &archive->stream;
    pf_map *map = &archive->map->world->map;
    sync_tile_kinds(archive, map);
    if (s->fault) return;
    if (archive->cloned)
        copy_tiles(map, archive->cloned);
    else
        sync_tiles(archive, map);
    for (pf_point at = BEFORE_ALL; sync_next(s, map, &at, has_obstacle);)
        map->flags[pf_cell_at(&map->shape, at)] |= PF_OBSTACLE;
    sync_penalties(archive, map);
    sync_cuts(archive, map);
    sync_edges(archive, map);
    sync_links(archive, map);
}

/* ---- Layouts */

void pf_sync_layout(pf_archive *archive, pf_layout *layout) {
    pf_stream *s = &archive->stream;
    PF_SYNC(s, layout->lattice, PF_EVEN_Q);
    pf_sync_flag(s, &layout->isometric);
    pf_require(s, !layout->isometric || layout->lattice == PF_SQUARE);
    pf_sync_real(s, &layout->cell_size.x, DBL_MIN, DBL_MAX);
    pf_sync_real(s, &layout->cell_size.y, DBL_MIN, DBL_MAX);
    pf_sync_vector(archive, &layout->origin, DBL_MAX);
    pf_sync_real(s, &layout->hex_side, 0,
                 pf_hex_rows(layout->lattice) ? layout->cell_size.y : layout->cell_size.x);
}

bool pf_begin_map(pf_archive *archive, pf_layout *layout, pf_point *size) {
    pf_stream *s = &archive->stream;
    pf_sync_int(s, &size->x, 1, PF_MAX_SIDE);
    pf_sync_int(s, &size->y, 1, pf_min(PF_MAX_SIDE, PF_MAX_CELLS / size->x));
    pf_sync_layout(archive, layout);
    pf_saved_map map = {.shape = pf_shape_make(size->x, size->y, layout->lattice)};
    if (s->fault || !pf_require_memory(s, PF_PUSH(&s->memory, archive->maps, map))) return false;
    archive->map = &archive->maps.items[archive->maps.count - 1];
    return true;
}
