#include "core/index/regions.h"

#include "core/graph/steps.h"

#include <string.h>

static inline unsigned joins_of(const pf_terrain *terrain, pf_cell cell) {
    unsigned counted = pf_is_wall(terrain, cell) ? 0 : pf_essential_directions(terrain);
    pf_graph graph = pf_graph_of(terrain);
    return (pf_moves(graph, cell) | pf_entries(graph, cell)) & counted;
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
    regions->components.count = regions->in_groups.count = 0;
    regions->grouped = false;
    memset(regions->doors, 0, sizeof regions->doors);
    if (!PF_PUSH(memory, regions->components, (pf_component){0}) ||
        !label_cells(regions, terrain, memory))
        return false;
    regions->most_components = regions->components.count + cells / 16 + 64;
    return regions->built = true;
}

/* ---- Regions */

static uint32_t group_of(pf_regions *regions, pf_cell cell) {
    pf_component *components = regions->components.items;
    uint32_t component = component_of(regions, regions->labels[cell]);
    for (uint32_t above; (above = components[component].group); component = above)
        if (components[above].group) components[component].group = components[above].group;
    return component;
}

static bool give_label(pf_regions *regions, pf_memory *memory, pf_cell cell) {
    return regions->labels[cell] || (regions->labels[cell] = new_component(regions, memory));
}

/* pf_regions_update has made room for all that this adds. */
static void group_together(pf_regions *regions, pf_cell one, pf_cell other) {
    PF_ASSERT(regions->in_groups.count < regions->in_groups.capacity);
    give_label(regions, NULL, one);
    give_label(regions, NULL, other);
    uint32_t a = group_of(regions, one), b = group_of(regions, other);
    uint32_t older = a < b ? a : b, newer = a ^ b ^ older;
    if (a == b) return;
    regions->in_groups.items[regions->in_groups.count++] = newer;
    regions->components.items[newer].group = older;
}

static void ungroup(pf_regions *regions) {
    while (regions->in_groups.count)
        regions->components.items[regions->in_groups.items[--regions->in_groups.count]].group = 0;
    regions->grouped = false;
}

static void group(pf_regions *regions, const pf_terrain *terrain) {
    for (unsigned i = 0; i < PF_MAX_DOORS; i++) {
        pf_cell door = regions->doors[i];
        for (unsigned joins = regions->joins[door]; joins; joins &= joins - 1)
            group_together(regions, door, door + terrain->shape.offsets[pf_lowest_bit(joins)]);
    }
    const pf_links *links = &terrain->map->links;
    for (uint32_t i = 0; pf_has_links(terrain) && i < links->count; i++) {
        const pf_cell *ends = links->items[i].ends;
        if (links->items[i].price != PF_WALL && !pf_is_wall(terrain, ends[0]) &&
            !pf_is_wall(terrain, ends[1]))
            group_together(regions, ends[0], ends[1]);
    }
    regions->grouped = true;
}

uint32_t pf_region_of(pf_regions *regions, const pf_terrain *terrain, pf_cell cell) {
    PF_ASSERT(regions->built);
    if (!regions->grouped) group(regions, terrain);
    return group_of(regions, cell);
}

bool pf_same_region(pf_regions *regions, const pf_terrain *terrain, pf_cell a, pf_cell b) {
    PF_ASSERT(regions->built);
    uint32_t component = component_of(regions, regions->labels[a]);
    if (a == b || (component && component == component_of(regions, regions->labels[b])))
        return true;
    uint32_t region = pf_region_of(regions, terrain, a);
    return region && region == pf_region_of(regions, terrain, b);
}

bool pf_regions_update(pf_regions *regions, pf_index_source source) {
    const pf_terrain *terrain = source.terrain;
    pf_memory *memory = source.memory;
    size_t links = terrain->map->links.live;
    return (regions->built && regions->grouped) ||
           ((regions->built || build(regions, terrain, memory)) &&
            PF_RESERVE(memory, regions->components, regions->components.count + 2 * links) &&
            PF_RESERVE(memory, regions->in_groups, links + (size_t)PF_MAX_DOORS * PF_DIRECTIONS));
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
            if (!now && !known) regions->labels[cell] = 0; /* a link may have given it one */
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

static bool expand_by_joins(void *graph, pf_pockets *pockets, pf_cell cell) {
    const join_graph *by = graph;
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
                     regions->components.count <= regions->most_components;
    pf_pockets_clear(&regions->pockets);
}

void pf_regions_free(pf_regions *regions, pf_memory *memory) {
    pf_free(memory, regions->labels);
    pf_free(memory, regions->components.items);
    pf_free(memory, regions->in_groups.items);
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
