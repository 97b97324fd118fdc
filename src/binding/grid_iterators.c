/* The methods that loop over a grid's links, cuts, edges, steps or regions. Each loops over a
 * snapshot, so the loop may edit the grid. */
#include <math.h>

#include "binding/cells.h"
#include "binding/check.h"
#include "binding/collector.h"
#include "binding/exports.h"
#include "binding/grid_object.h"
#include "binding/tiles.h"
#include "core/graph/steps.h"
#include "core/query/reach.h"

typedef struct {
    const pfl_object *grid;          /* kept alive by sharing its user value */
    size_t columns, count, capacity; /* the last two in entries */
    bool ends_in_tile;               /* the last column is a tile's number */
    double numbers[];
} listing;

/* Entries past the capacity are only counted. */
static void add_entry(listing *list, const double *entry) {
    if (list->count < list->capacity)
        memcpy(list->numbers + list->count * list->columns, entry, list->columns * sizeof *entry);
    list->count++;
}

static int next_entry(lua_State *L) {
    const listing *list = pfl_subject(L);
    if (!list->grid->native) pfl_raise(L, "this grid has been released");
    size_t index = pfl_advance(L);
    if (index >= list->count) return 0;
    const double *entry = &list->numbers[index * list->columns];
    for (size_t i = 0; i < list->columns - list->ends_in_tile; i++) pfl_push_number(L, entry[i]);
    if (list->ends_in_tile) pfl_push_tile(L, PFL_SUBJECT, (pf_tile)entry[list->columns - 1]);
    return (int)list->columns;
}

typedef pf_status collect_entries(pf_grid *grid, pf_point at, listing *list);

static int push_listing(lua_State *L, collect_entries *collect, pf_point at, size_t columns) {
    for (size_t capacity = PF_DIRECTIONS;; lua_pop(L, 1)) {
        listing *list = lua_newuserdata(L, sizeof *list + capacity * columns * sizeof(double));
        *list = (listing){lua_touserdata(L, 1), columns, 0, capacity, false};
        lua_getuservalue(L, 1);
        lua_setuservalue(L, -2);
        pf_grid *grid = pfl_check_grid(L, 1);
        pfl_check_status(L, collect(grid, at, list));
        pfl_account(L);
        if (list->count <= capacity) return pfl_push_iterator(L, next_entry, -1);
        /* The margin ends the loop even if a finalizer adds an entry at every allocation. */
        capacity = list->count + list->count / 8 + PF_DIRECTIONS;
    }
}

static pf_status collect_links(pf_grid *grid, pf_point unused, listing *list) {
    (void)unused;
    const pf_map *map = &grid->world->map;
    list->ends_in_tile = true;
    for (uint32_t i = 0; i < map->links.count; i++) {
        const pf_link *link = &map->links.items[i];
        if (link->fare == PF_NO_LINK) continue;
        pf_point from = pf_point_of(&map->shape, link->ends[PF_LINK_FROM]);
        pf_point to = pf_point_of(&map->shape, link->ends[PF_LINK_TO]);
        double cost = pf_cost_value(pf_fare_price(&grid->terrain, link->fare), PF_PRICE_ONE);
        add_entry(list, (double[]){from.x, from.y, to.x, to.y, cost > 0 ? cost : INFINITY,
                                   pf_fare_tile(link->fare)});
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

static pf_status collect_cuts(pf_grid *grid, pf_point unused, listing *list) {
    (void)unused;
    const pf_map *map = &grid->world->map;
    size_t end = map->cuts ? map->shape.cells : 0;
    for (size_t cell = 0; (cell = next_flagged(map->cuts, cell, end, UINT8_MAX)) < end; cell++) {
        for (unsigned cuts = map->cuts[cell]; cuts; cuts &= cuts - 1) {
            pf_point from = pf_point_of(&map->shape, (pf_cell)cell);
            pf_point to = pf_moved(from, pf_lowest_bit(cuts), 1);
            add_entry(list, (double[]){from.x, from.y, to.x, to.y});
        }
    }
    return PF_OK;
}

static pf_status collect_edges(pf_grid *grid, pf_point unused, listing *list) {
    (void)unused;
    const pf_map *map = &grid->world->map;
    size_t end = map->edges ? map->shape.cells : 0;
    list->ends_in_tile = true;
    for (size_t cell = 0; (cell = next_flagged(map->flags, cell, end, PF_EDGED)) < end; cell++) {
        pf_point from = pf_point_of(&map->shape, (pf_cell)cell);
        for (unsigned d = PF_E; d < PF_W; d++) {
            pf_tile tile = pf_map_edge(map, from, d);
            pf_point to = pf_moved(from, d, 1);
            if (tile != PF_NO_TILE) add_entry(list, (double[]){from.x, from.y, to.x, to.y, tile});
        }
    }
    return PF_OK;
}

static pf_status collect_steps(pf_grid *grid, pf_point at, listing *list) {
    const pf_terrain *terrain = &grid->terrain;
    if (!pf_inside(&terrain->shape, at)) return PF_OK;
    if (pf_grid_update(grid) != PF_OK) return PF_NO_MEMORY;
    pf_step step;
    for (pf_steps steps = pf_steps_from(pf_graph_of(terrain), at); pf_next_step(&steps, &step);)
        add_entry(list, (double[]){step.at.x, step.at.y, pf_cost_value(step.cost, terrain->one)});
    return PF_OK;
}

static pf_status collect_regions(pf_grid *grid, pf_point unused, listing *list) {
    (void)unused;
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
    return push_listing(L, collect_regions, (pf_point){0}, 3);
}

static int links(lua_State *L) {
    pfl_check_no_options(L, 2);
    pfl_check_grid(L, 1);
    return push_listing(L, collect_links, (pf_point){0}, 6);
}

static int cuts(lua_State *L) {
    pfl_check_no_options(L, 2);
    pfl_check_grid(L, 1);
    return push_listing(L, collect_cuts, (pf_point){0}, 4);
}

static int edges(lua_State *L) {
    pfl_check_no_options(L, 2);
    pfl_check_grid(L, 1);
    return push_listing(L, collect_edges, (pf_point){0}, 5);
}

static int neighbours(lua_State *L) {
    pf_grid *grid;
    pf_point at;
    pfl_check_no_options(L, pfl_check_grid_cells(L, &grid, &at, 1));
    return push_listing(L, collect_steps, at, 3);
}

const luaL_Reg pfl_iterator_methods[] = {{"links", links},     {"cuts", cuts},
                                         {"edges", edges},     {"neighbours", neighbours},
                                         {"regions", regions}, {NULL, NULL}};
