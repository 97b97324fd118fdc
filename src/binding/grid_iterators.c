/* The methods that loop over a grid's links, cuts, edges, steps or regions. Each loops over a
 * snapshot, so the loop may edit the grid. */
#include <math.h>

#include "binding/cells.h"
#include "binding/check.h"
#include "binding/collector.h"
#include "binding/exports.h"
#include "binding/grid_object.h"
#include "binding/iterator.h"
#include "binding/tiles.h"
#include "core/graph/steps.h"
#include "core/query/reach.h"

typedef struct {
    const pfl_object *grid;          /* kept alive by sharing its user value */
    size_t columns, count, capacity; /* the last two in entries */
    pf_rect area;                    /* what is asked about */
    bool ends_in_tile;               /* the last column is a tile's number */
    double numbers[];
} listing;

/* Entries past the capacity are only counted. */
static void add_entry(listing *list, const double *entry) {
    if (list->count < list->capacity)
        memcpy(list->numbers + list->count * list->columns, entry, list->columns * sizeof *entry);
    list->count++;
}

static int next_entry(lua_State *L, int subject, uint64_t *place) {
    const listing *list = lua_touserdata(L, subject);
    if (!list->grid->native) pfl_raise(L, "this grid has been released");
    if (*place >= list->count) return 0;
    const double *entry = &list->numbers[(*place)++ * list->columns];
    for (size_t i = 0; i < list->columns - list->ends_in_tile; i++) pfl_push_number(L, entry[i]);
    if (list->ends_in_tile) pfl_push_tile(L, subject, (pf_tile)entry[list->columns - 1]);
    return (int)list->columns;
}

typedef pf_status collect_entries(pf_grid *grid, listing *list);

static int push_listing(lua_State *L, collect_entries *collect, pf_rect area, size_t columns) {
    for (size_t capacity = PF_DIRECTIONS;; lua_pop(L, 1)) {
        listing *list = lua_newuserdata(L, sizeof *list + capacity * columns * sizeof(double));
        *list = (listing){lua_touserdata(L, 1), columns, 0, capacity, area, false};
        lua_getuservalue(L, 1);
        lua_setuservalue(L, -2);
        pf_grid *grid = pfl_check_grid(L, 1);
        pfl_check_status(L, collect(grid, list));
        pfl_account(L);
        if (list->count <= capacity) return pfl_push_iterator(L, next_entry, -1);
        /* The margin ends the loop even if a finalizer adds an entry at every allocation. */
        capacity = list->count + list->count / 8 + PF_DIRECTIONS;
    }
}

/* Adds an entry that begins with two cells, if either is in the area. */
static void add_pair(listing *list, pf_point from, pf_point to, double fifth, double sixth) {
    if (pf_rect_has(list->area, from) || pf_rect_has(list->area, to))
        add_entry(list, (double[]){from.x, from.y, to.x, to.y, fifth, sixth});
}

static pf_status collect_links(pf_grid *grid, listing *list) {
    const pf_map *map = &grid->world->map;
    list->ends_in_tile = true;
    for (uint32_t i = 0; i < map->links.count; i++) {
        const pf_link *link = &map->links.items[i];
        if (link->fare == PF_NO_LINK) continue;
        pf_point from = pf_point_of(&map->shape, link->ends[PF_LINK_FROM]);
        pf_point to = pf_point_of(&map->shape, link->ends[PF_LINK_TO]);
        double cost = pf_cost_value(pf_fare_price(&grid->terrain, link->fare), PF_PRICE_ONE);
        add_pair(list, from, to, cost > 0 ? cost : INFINITY, pf_fare_tile(link->fare));
    }
    return PF_OK;
}

/* The first index from `at` on whose byte has a bit of `mask`, or `end`. Such bytes are few. */
static size_t next_flagged(const uint8_t *bytes, size_t at, size_t end, uint8_t mask) {
    for (uint64_t words[4]; end - at >= sizeof words; at += sizeof words) {
        memcpy(words, bytes + at, sizeof words);
        if ((words[0] | words[1] | words[2] | words[3]) & mask * (UINT64_MAX / UINT8_MAX)) break;
    }
    while (at < end && !(bytes[at] & mask)) at++;
    return at;
}

typedef void collect_from_cell(const pf_map *map, pf_point at, listing *list);

/* Collects from each cell in or beside the area whose byte has a bit of `mask`. */
static void collect_flagged(const pf_map *map, const uint8_t *bytes, uint8_t mask,
                            collect_from_cell *collect, listing *list) {
    const pf_rect area = pf_rect_overlap(pf_rect_grown(list->area, 1), pf_bounds(&map->shape));
    for (int32_t y = area.top; y <= area.bottom && area.left <= area.right; y++) {
        const uint8_t *row = bytes + pf_cell_at(&map->shape, (pf_point){0, y});
        const size_t end = (size_t)area.right + 1;
        for (size_t x = (size_t)area.left; (x = next_flagged(row, x, end, mask)) < end; x++)
            collect(map, (pf_point){(int32_t)x, y}, list);
    }
}

static void collect_cuts_from(const pf_map *map, pf_point at, listing *list) {
    for (unsigned cuts = map->cuts[pf_cell_at(&map->shape, at)]; cuts; cuts &= cuts - 1)
        add_pair(list, at, pf_moved(at, pf_lowest_bit(cuts), 1), 0, 0);
}

static pf_status collect_cuts(pf_grid *grid, listing *list) {
    const pf_map *map = &grid->world->map;
    if (map->cuts) collect_flagged(map, map->cuts, UINT8_MAX, collect_cuts_from, list);
    return PF_OK;
}

static void collect_edges_from(const pf_map *map, pf_point at, listing *list) {
    for (unsigned direction = PF_E; direction < PF_W; direction++) {
        pf_tile tile = pf_map_edge(map, at, direction);
        if (tile != PF_NO_TILE) add_pair(list, at, pf_moved(at, direction, 1), tile, 0);
    }
}

static pf_status collect_edges(pf_grid *grid, listing *list) {
    const pf_map *map = &grid->world->map;
    list->ends_in_tile = true;
    if (map->edges) collect_flagged(map, map->flags, PF_EDGED, collect_edges_from, list);
    return PF_OK;
}

static pf_status collect_steps(pf_grid *grid, listing *list) {
    const pf_terrain *terrain = &grid->terrain;
    pf_point at = {list->area.left, list->area.top};
    if (!pf_inside(&terrain->shape, at)) return PF_OK;
    if (pf_grid_update(grid) != PF_OK) return PF_NO_MEMORY;
    pf_step step;
    for (pf_steps steps = pf_steps_from(pf_graph_of(terrain), at); pf_next_step(&steps, &step);)
        add_entry(list, (double[]){step.at.x, step.at.y, pf_cost_value(step.cost, terrain->one)});
    return PF_OK;
}

static pf_status collect_regions(pf_grid *grid, listing *list) {
    pf_areas areas = {0};
    pf_status status = pf_list_areas(grid, &areas);
    for (size_t i = 0; i < areas.count; i++) {
        pf_area area = areas.items[i];
        add_entry(list, (double[]){area.first.x, area.first.y, area.size});
    }
    pf_free(pf_grid_memory(grid), areas.items);
    return status;
}

static int regions(lua_State *L) {
    pfl_check_no_options(L, 2);
    pfl_check_grid(L, 1);
    return push_listing(L, collect_regions, PF_EMPTY_RECT, 3);
}

/* Reads (grid [, x, y, width, height]). */
static pf_rect check_area(lua_State *L) {
    const pf_rect bounds = pf_bounds(&pfl_check_grid(L, 1)->terrain.shape);
    pfl_check_no_options(L, 2);
    if (lua_isnoneornil(L, 2)) return bounds;
    int next = 2;
    pf_point at = pfl_check_cell(L, &next, "the corner");
    int32_t width = pfl_check_whole(L, next, "width", 0, PF_MAX_SIDE);
    int32_t height = pfl_check_whole(L, next + 1, "height", 0, PF_MAX_SIDE);
    pfl_check_no_options(L, next + 2);
    return (pf_rect){at.x, at.y, at.x + width - 1, at.y + height - 1};
}

static int links(lua_State *L) { return push_listing(L, collect_links, check_area(L), 6); }
static int cuts(lua_State *L) { return push_listing(L, collect_cuts, check_area(L), 4); }
static int edges(lua_State *L) { return push_listing(L, collect_edges, check_area(L), 5); }

static int neighbours(lua_State *L) {
    pf_grid *grid;
    pf_point at;
    pfl_check_no_options(L, pfl_check_grid_cells(L, &grid, &at, 1));
    return push_listing(L, collect_steps, pf_rect_at(at), 3);
}

const luaL_Reg pfl_iterator_methods[] = {{"links", links},     {"cuts", cuts},
                                         {"edges", edges},     {"neighbours", neighbours},
                                         {"regions", regions}, {NULL, NULL}};
