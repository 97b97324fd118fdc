#include "core/index/regions.h"

#include "core/graph/steps.h"

#include <string.h>

static inline unsigned joins_of(const pf_terrain *terrain, pf_cell cell) {
    unsigned counted = pf_is_wall(terrain, cell) ? 0 : pf_essential_directions(terrain);
    pf_graph graph = pf_graph_of(terrain);
    return pf_moves(graph, cell) & pf_entries(graph, cell) & counted;
}

static unsigned one_way_moves(const pf_terrain *terrain, pf_cell cell) {
    if (!(terrain->flags[cell] & PF_NEAR_BARRIER) || pf_is_wall(terrain, cell)) return 0;
    return terrain->moves[cell] & ~pf_entries(pf_graph_of(terrain), cell) &
           pf_essential_directions(terrain);
}

/* Lists the ledges of an area afresh. */
static bool find_ledges(pf_regions *regions, const pf_terrain *terrain, pf_memory *memory,
                        pf_rect area) {
    size_t kept = 0;
    for (size_t i = 0; i < regions->ledges.count; i++) {
        pf_cell ledge = regions->ledges.items[kept] = regions->ledges.items[i];
        kept += !pf_rect_has(area, pf_point_of(&terrain->shape, ledge));
    }
    regions->ledges.count = kept;
    if (!terrain->one_way_barriers) return true;
    PF_EACH_POINT(at, area) {
        pf_cell cell = pf_cell_at(&terrain->shape, at);
        if (one_way_moves(terrain, cell) && !PF_PUSH(memory, regions->ledges, cell)) return false;
    }
    return true;
}

/* ---- Components */

static uint32_t component_of(pf_regions *regions, uint32_t label) {
    pf_component *components = regions->components.items;
    while (components[label].parent != label)
        label = components[label].parent = components[components[label].parent].parent;
    return label;
}

/* 0 when memory runs out. */
static uint32_t new_component(pf_regions *regions, pf_memory *memory) {
    pf_component component = {.parent = (uint32_t)regions->components.count};
    return PF_PUSH(memory, regions->components, component) ? component.parent : 0;
}

static uint32_t unite(pf_regions *regions, uint32_t a, uint32_t b) {
    a = component_of(regions, a);
    b = component_of(regions, b);
    uint32_t older = a < b ? a : b;
    regions->components.items[a ^ b ^ older].parent = older;
    return older;
}

/* One pass in reading order, in which each cell looks at its neighbours above and to the left. */
static bool label_cells(pf_regions *regions, const pf_terrain *terrain, pf_memory *memory) {
    const pf_terrain view = *terrain; /* a copy, which the stores below cannot alias */
    uint32_t *labels = regions->labels, label = 0;
    uint8_t *all_joins = regions->joins;
    for (pf_cell cell = 0; cell < view.shape.cells; cell++) {
        unsigned joins = joins_of(&view, cell);
        all_joins[cell] = (uint8_t)joins;
        if (!(joins >> PF_W & 1)) label = 0;
        for (unsigned above = joins >> PF_NW; above; above &= above - 1) {
            uint32_t other = labels[cell + view.shape.offsets[PF_NW + pf_lowest_bit(above)]];
            if (other != label) label = label ? unite(regions, label, other) : other;
        }
        if (joins && !label && !(label = new_component(regions, memory))) return false;
        labels[cell] = label;
    }
    return true;
}

static bool build(pf_regions *regions, const pf_terrain *terrain, pf_memory *memory) {
    size_t cells = terrain->shape.cells;
    if (!regions->labels) {
        regions->labels = pf_allocate(memory, cells * (sizeof *regions->labels + 1));
        if (!regions->labels) return false;
        regions->joins = (uint8_t *)(regions->labels + cells);
        regions->pockets = pf_pockets_make(memory, cells);
    }
    regions->components.count = regions->arcs.count = regions->reached.count = 0;
    regions->grouped = false;
    memset(regions->doors, 0, sizeof regions->doors);
    if (!PF_PUSH(memory, regions->components, (pf_component){0}) ||
        !label_cells(regions, terrain, memory) ||
        !find_ledges(regions, terrain, memory, pf_bounds(&terrain->shape)))
        return false;
    regions->most_components = regions->components.count + cells / 16 + 64;
    return regions->built = true;
}

/* ---- Regions */

static uint32_t group_of(pf_regions *regions, uint32_t component) {
    pf_component *components = regions->components.items;
    for (uint32_t above; (above = components[component].group); component = above)
        if (components[above].group) components[component].group = components[above].group;
    return component;
}

static bool give_label(pf_regions *regions, pf_memory *memory, pf_cell cell) {
    return regions->labels[cell] || (regions->labels[cell] = new_component(regions, memory));
}

static uint32_t component_at(pf_regions *regions, pf_cell cell) {
    return component_of(regions, regions->labels[cell]);
}

/* pf_regions_update has made room for all that this adds. */
static void add_arc(pf_regions *regions, pf_cell one, pf_cell other) {
    PF_ASSERT(regions->arcs.count < regions->arcs.capacity);
    give_label(regions, NULL, one);
    give_label(regions, NULL, other);
    uint32_t from = component_at(regions, one), to = component_at(regions, other);
    if (from == to) return;
    pf_component *components = regions->components.items;
    regions->arcs.items[regions->arcs.count++] = (pf_arc){from, to, components[from].first_arc};
    components[from].first_arc = (uint32_t)regions->arcs.count;

    uint32_t a = group_of(regions, from), b = group_of(regions, to);
    if (a != b) components[a < b ? b : a].group = a < b ? a : b;
}

static void forget_reached(pf_regions *regions) {
    while (regions->reached.count)
        regions->components.items[regions->reached.items[--regions->reached.count]].reached = false;
}

static void ungroup(pf_regions *regions) {
    pf_component *components = regions->components.items;
    while (regions->arcs.count) {
        pf_arc arc = regions->arcs.items[--regions->arcs.count];
        components[arc.from].first_arc = components[arc.from].group = components[arc.to].group = 0;
    }
    forget_reached(regions);
    regions->grouped = false;
}

static void group(pf_regions *regions, const pf_terrain *terrain) {
    const pf_cell *offsets = terrain->shape.offsets;
    for (unsigned i = 0; i < PF_MAX_DOORS; i++) {
        pf_cell door = regions->doors[i];
        for (unsigned joins = regions->joins[door]; joins; joins &= joins - 1) {
            add_arc(regions, door, door + offsets[pf_lowest_bit(joins)]);
            add_arc(regions, door + offsets[pf_lowest_bit(joins)], door);
        }
    }
    for (size_t i = 0; i < regions->ledges.count; i++) {
        pf_cell ledge = regions->ledges.items[i];
        for (unsigned moves = one_way_moves(terrain, ledge); moves; moves &= moves - 1)
            add_arc(regions, ledge, ledge + offsets[pf_lowest_bit(moves)]);
    }
    const pf_links *links = &terrain->map->links;
    for (uint32_t i = 0; pf_has_links(terrain) && i < links->count; i++) {
        const pf_cell *ends = links->items[i].ends;
        if (pf_fare_price(terrain, links->items[i].fare) != PF_WALL &&
            !pf_is_wall(terrain, ends[0]) && !pf_is_wall(terrain, ends[1]))
            add_arc(regions, ends[PF_LINK_FROM], ends[PF_LINK_TO]);
    }
    regions->grouped = true;
}

uint32_t pf_region_of(pf_regions *regions, const pf_terrain *terrain, pf_cell cell) {
    PF_ASSERT(regions->built);
    if (!regions->grouped) group(regions, terrain);
    return group_of(regions, component_at(regions, cell));
}

static void reach(pf_regions *regions, uint32_t component) {
    if (regions->components.items[component].reached) return;
    regions->components.items[component].reached = true;
    regions->reached.items[regions->reached.count++] = component;
}

/* A breadth-first search over the arcs. It is kept, since a query asks about many goals in turn. */
static void follow_arcs(pf_regions *regions, uint32_t source) {
    if (regions->reached.count && regions->reached.items[0] == source) return;
    forget_reached(regions);
    reach(regions, source);
    for (size_t i = 0; i < regions->reached.count; i++)
        for (uint32_t arc = regions->components.items[regions->reached.items[i]].first_arc; arc;
             arc = regions->arcs.items[arc - 1].next)
            reach(regions, regions->arcs.items[arc - 1].to);
}

bool pf_regions_lead(pf_regions *regions, const pf_terrain *terrain, pf_cell from, pf_cell to) {
    PF_ASSERT(regions->built);
    uint32_t component = component_at(regions, from);
    if (from == to || (component && component == component_at(regions, to))) return true;
    uint32_t region = pf_region_of(regions, terrain, from);
    if (!region || region != pf_region_of(regions, terrain, to)) return false;
    if (pf_is_two_way(terrain)) return true;
    follow_arcs(regions, component_at(regions, from));
    return regions->components.items[component_at(regions, to)].reached;
}

bool pf_regions_update(pf_regions *regions, pf_index_source source) {
    if (regions->built && regions->grouped) return true;
    pf_memory *memory = source.memory;
    if (!regions->built && !build(regions, source.terrain, memory)) return false;
    size_t loose = source.terrain->map->links.live + regions->ledges.count * PF_DIRECTIONS;
    size_t arcs = loose + (size_t)PF_MAX_DOORS * PF_DIRECTIONS * 2;
    return PF_RESERVE(memory, regions->components, regions->components.count + 2 * loose) &&
           PF_RESERVE(memory, regions->arcs, arcs) &&
           PF_RESERVE(memory, regions->reached, arcs + 1);
}

/* ---- Repairs */

static bool is_door(const pf_regions *regions, pf_cell cell) {
    unsigned matches = 0;
    for (unsigned i = 0; i < PF_MAX_DOORS; i++) matches += regions->doors[i] == cell;
    return matches > 0;
}

/* The new door takes the slot of the oldest, whose neighbouring components are united for good. */
static void add_door(pf_regions *regions, const pf_shape *shape, pf_cell cell) {
    pf_cell *slot = &regions->doors[regions->next_door++ % PF_MAX_DOORS], old = *slot;
    for (unsigned joins = regions->joins[old]; joins; joins &= joins - 1)
        unite(regions, regions->labels[old],
              regions->labels[old + shape->offsets[pf_lowest_bit(joins)]]);
    *slot = cell;
}

static void flip_join(pf_regions *regions, pf_cell cell, pf_cell other, unsigned direction) {
    regions->joins[cell] ^= (uint8_t)(1U << direction);
    regions->joins[other] ^= (uint8_t)(1U << pf_opposite(direction));
}

static bool add_join(pf_regions *regions, const pf_shape *shape, pf_memory *memory, pf_cell cell,
                     unsigned direction) {
    pf_cell other = cell + shape->offsets[direction];
    pf_cell opened = regions->labels[other] ? cell : other;
    if (!give_label(regions, memory, cell) || !give_label(regions, memory, other)) return false;
    flip_join(regions, cell, other, direction);
    if (component_of(regions, regions->labels[cell]) !=
            component_of(regions, regions->labels[other]) &&
        !is_door(regions, cell) && !is_door(regions, other))
        add_door(regions, shape, opened);
    return true;
}

static bool remove_join(pf_regions *regions, const pf_shape *shape, pf_cell cell,
                        unsigned direction) {
    pf_cell ends[2] = {cell, cell + shape->offsets[direction]};
    uint32_t component = component_of(regions, regions->labels[ends[0]]);
    bool may_split = component == component_of(regions, regions->labels[ends[1]]);
    flip_join(regions, ends[0], ends[1], direction);
    for (unsigned i = 0; i < 2; i++) {
        if (!regions->joins[ends[i]]) regions->labels[ends[i]] = 0;
        if (may_split && !pf_pockets_seed(&regions->pockets, ends[i], component)) return false;
    }
    return true;
}

/* Adds the joins that have appeared in an area, or removes those that have gone. */
static bool follow_joins(pf_regions *regions, const pf_terrain *terrain, pf_memory *memory,
                         pf_rect area, bool adding) {
    for (int32_t y = area.top; y <= area.bottom; y++)
        for (int32_t x = area.left; x <= area.right; x++) {
            pf_cell cell = pf_cell_at(&terrain->shape, (pf_point){x, y});
            unsigned now = joins_of(terrain, cell), known = regions->joins[cell];
            unsigned differing = adding ? now & ~known : known & ~now;
            if (!now && !known) regions->labels[cell] = 0; /* an arc may have given it one */
            for (; differing; differing &= differing - 1) {
                unsigned direction = pf_lowest_bit(differing);
                if (!(adding ? add_join(regions, &terrain->shape, memory, cell, direction)
                             : remove_join(regions, &terrain->shape, cell, direction)))
                    return false;
            }
        }
    return true;
}

typedef struct {
    pf_regions *regions;
    const pf_shape *shape;
} join_graph;

/* A pocket's cell takes many times as long as a cell of a build. So this gives up on large pockets,
 * and the regions are built afresh. */
static bool expand_by_joins(void *graph, pf_pockets *pockets, pf_cell cell) {
    const join_graph *by = graph;
    if (pockets->nodes.seen.count > by->shape->cells / 32 + 4096) return false;
    for (unsigned joins = by->regions->joins[cell]; joins; joins &= joins - 1) {
        pf_cell next = cell + by->shape->offsets[pf_lowest_bit(joins)];
        if (component_of(by->regions, by->regions->labels[next]) == pockets->area &&
            !pf_pockets_reach(pockets, next))
            return false;
    }
    return true;
}

/* Makes a component of each pocket that the removed joins have cut off. */
static bool split_components(pf_regions *regions, pf_index_source source) {
    pf_pockets *pockets = &regions->pockets;
    size_t kept = 0;
    for (size_t i = 0; i < pockets->seeds.count; i++)
        if (regions->labels[pockets->seeds.items[i].cell])
            pockets->seeds.items[kept++] = pockets->seeds.items[i];
    pockets->seeds.count = kept;
    if (!pf_pockets_find(pockets, expand_by_joins, &(join_graph){regions, &source.terrain->shape}))
        return false;
    for (size_t i = 0; i < pockets->nodes.seen.count; i++) {
        pf_cell cell = pockets->nodes.seen.items[i];
        pf_wave *pocket = pf_pocket_of(pockets, cell);
        if (!pocket) continue;
        if (!pocket->label && !(pocket->label = new_component(regions, source.memory)))
            return false;
        regions->labels[cell] = pocket->label;
    }
    return true;
}

void pf_regions_repair(pf_regions *regions, pf_index_source source, pf_rect changed) {
    if (!regions->built) return;
    ungroup(regions);
    regions->built = follow_joins(regions, source.terrain, source.memory, changed, false) &&
                     split_components(regions, source) &&
                     follow_joins(regions, source.terrain, source.memory, changed, true) &&
                     find_ledges(regions, source.terrain, source.memory, changed) &&
                     regions->components.count <= regions->most_components;
    pf_pockets_clear(&regions->pockets);
}

void pf_regions_free(pf_regions *regions, pf_memory *memory) {
    pf_free(memory, regions->labels);
    pf_free(memory, regions->components.items);
    pf_free(memory, regions->ledges.items);
    pf_free(memory, regions->arcs.items);
    pf_free(memory, regions->reached.items);
    pf_pockets_free(&regions->pockets);
}

#ifdef PF_CHECKED
/* Marks the cells of one component that `first` reaches, and checks each join on the way. */
static bool are_joins_valid(pf_regions *regions, const pf_shape *shape, pf_cell first, bool *seen,
                            pf_cell *stack) {
    uint32_t component = component_of(regions, regions->labels[first]);
    seen[stack[0] = first] = true;
    for (size_t count = 1; count > 0;) {
        pf_cell cell = stack[--count];
        for (unsigned joins = regions->joins[cell]; joins; joins &= joins - 1) {
            pf_cell next = cell + shape->offsets[pf_lowest_bit(joins)];
            if (component_of(regions, regions->labels[next]) != component) {
                if (!is_door(regions, cell) && !is_door(regions, next)) return false;
            } else if (!seen[next]) {
                seen[stack[count++] = next] = true;
            }
        }
    }
    return true;
}

/* It takes its scratch from libc, so that it cannot disturb a test of the host's allocator. */
bool pf_regions_is_valid(pf_regions *regions, pf_index_source source) {
    if (!regions->built) return true;
    const pf_shape *shape = &source.terrain->shape;
    bool *seen = calloc(shape->cells + regions->components.count, sizeof *seen);
    pf_cell *stack = malloc(shape->cells * sizeof *stack);
    bool valid = seen && stack;
    size_t ledges = 0;
    for (pf_cell cell = 0; cell < shape->cells; cell++)
        ledges += one_way_moves(source.terrain, cell) != 0;
    for (size_t i = 0; i < regions->ledges.count; i++)
        valid = valid && one_way_moves(source.terrain, regions->ledges.items[i]);
    valid = valid && ledges == regions->ledges.count;
    for (pf_cell cell = 0; valid && cell < shape->cells; cell++) {
        valid = regions->joins[cell] == joins_of(source.terrain, cell);
        if (!valid || !regions->joins[cell] || seen[cell]) continue;
        uint32_t component = component_of(regions, regions->labels[cell]);
        bool *component_seen = &seen[shape->cells + component];
        valid = component && !*component_seen && are_joins_valid(regions, shape, cell, seen, stack);
        *component_seen = true;
    }
    free(seen);
    free(stack);
    return valid;
}
#endif
