#include "core/index/regions.h"

#include "core/index/split.h"
#include "core/terrain/steps.h"

#include <string.h>

/* A diagonal that can be walked round joins nothing new. */
static inline unsigned joins_of(const pf_terrain *terrain, pf_cell cell) {
    bool all = terrain->rules.diagonal == PF_SQUEEZE || terrain->shape.lattice != PF_SQUARE;
    unsigned counted = terrain->prices[cell] == PF_WALL ? 0 : all ? 0xFF : PF_STRAIGHTS;
    return (terrain->moves[cell] | pf_entries(terrain, cell)) & counted;
}

static uint32_t unite(pf_regions *regions, uint32_t a, uint32_t b) {
    a = pf_piece_of(regions, a);
    b = pf_piece_of(regions, b);
    uint32_t older = a < b ? a : b;
    regions->pieces.items[a ^ b ^ older].parent = older;
    return older;
}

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
        if (joins && !label && !(label = pf_new_piece(regions, memory))) return false;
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
    }
    regions->pieces.count = regions->in_groups.count = 0;
    regions->grouped = false;
    memset(regions->doors, 0, sizeof regions->doors);
    if (!PF_PUSH(memory, regions->pieces, (pf_piece){0}) || !label_cells(regions, terrain, memory))
        return false;
    regions->most_pieces = regions->pieces.count + cells / 16 + 64;
    return regions->built = true;
}

static uint32_t group_of(pf_regions *regions, pf_cell cell) {
    pf_piece *pieces = regions->pieces.items;
    uint32_t piece = pf_piece_of(regions, regions->labels[cell]);
    for (uint32_t above; (above = pieces[piece].group); piece = above)
        if (pieces[above].group) pieces[piece].group = pieces[above].group;
    return piece;
}

static bool give_label(pf_regions *regions, pf_memory *memory, pf_cell cell) {
    return regions->labels[cell] || (regions->labels[cell] = pf_new_piece(regions, memory));
}

/* pf_regions_update has made room for all that this adds. */
static void group_together(pf_regions *regions, pf_cell one, pf_cell other) {
    give_label(regions, NULL, one);
    give_label(regions, NULL, other);
    uint32_t a = group_of(regions, one), b = group_of(regions, other);
    uint32_t older = a < b ? a : b, newer = a ^ b ^ older;
    if (a == b) return;
    regions->in_groups.items[regions->in_groups.count++] = newer;
    regions->pieces.items[newer].group = older;
}

static void ungroup(pf_regions *regions) {
    while (regions->in_groups.count)
        regions->pieces.items[regions->in_groups.items[--regions->in_groups.count]].group = 0;
    regions->grouped = false;
}

/* The groups outlast an overlay that the regions have not followed, so they must not see it. */
static bool counts_as_open(const pf_regions *regions, const pf_terrain *terrain, pf_cell cell) {
    if (regions->overlaid || !(terrain->flags[cell] & PF_AVOIDED))
        return terrain->prices[cell] != PF_WALL;
    return pf_unit_price(terrain, pf_point_of(&terrain->shape, cell)) != PF_WALL;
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
        if (links->items[i].price != PF_WALL && counts_as_open(regions, terrain, ends[0]) &&
            counts_as_open(regions, terrain, ends[1]))
            group_together(regions, ends[0], ends[1]);
    }
    regions->grouped = true;
}

uint32_t pf_region_of(pf_regions *regions, const pf_terrain *terrain, pf_cell cell) {
    if (!regions->grouped) group(regions, terrain);
    return group_of(regions, cell);
}

bool pf_regions_update(pf_regions *regions, const pf_terrain *terrain, pf_memory *memory) {
    size_t links = terrain->map->links.live;
    return (regions->built && regions->grouped) ||
           ((regions->built || build(regions, terrain, memory)) &&
            PF_RESERVE(memory, regions->pieces, regions->pieces.count + 2 * links) &&
            PF_RESERVE(memory, regions->in_groups, links + (size_t)PF_MAX_DOORS * PF_DIRECTIONS));
}

static bool is_door(const pf_regions *regions, pf_cell cell) {
    unsigned matches = 0;
    for (unsigned i = 0; i < PF_MAX_DOORS; i++) matches += regions->doors[i] == cell;
    return matches > 0;
}

/* The oldest door makes way, and becomes one piece with all that it joins. */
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
    if (pf_piece_of(regions, regions->labels[cell]) !=
            pf_piece_of(regions, regions->labels[other]) &&
        !is_door(regions, cell) && !is_door(regions, other))
        add_door(regions, shape, opened);
    return true;
}

static bool remove_join(pf_regions *regions, const pf_shape *shape, pf_memory *memory, pf_cell cell,
                        unsigned direction) {
    pf_cell ends[2] = {cell, cell + shape->offsets[direction]};
    bool inner = pf_piece_of(regions, regions->labels[ends[0]]) ==
                 pf_piece_of(regions, regions->labels[ends[1]]);
    flip_join(regions, ends[0], ends[1], direction);
    for (unsigned i = 0; i < 2; i++) {
        if (!regions->joins[ends[i]]) regions->labels[ends[i]] = 0;
        if (inner && !PF_PUSH(memory, regions->loose_ends, ends[i])) return false;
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
            for (; differing; differing &= differing - 1)
                if (!(adding ? add_join : remove_join)(regions, &terrain->shape, memory, cell,
                                                       pf_lowest_bit(differing)))
                    return false;
        }
    return true;
}

void pf_regions_repair(pf_regions *regions, const pf_terrain *terrain, pf_memory *memory,
                       pf_rect changed) {
    if (!regions->built) return;
    ungroup(regions);
    regions->loose_ends.count = 0;
    regions->built = follow_joins(regions, terrain, memory, changed, false) &&
                     pf_split_pieces(regions, &terrain->shape, memory) &&
                     follow_joins(regions, terrain, memory, changed, true) &&
                     regions->pieces.count <= regions->most_pieces;
}

void pf_regions_free(pf_regions *regions, pf_memory *memory) {
    pf_free(memory, regions->labels);
    pf_free(memory, regions->pieces.items);
    pf_free(memory, regions->in_groups.items);
    pf_free(memory, regions->frontier.items);
    pf_free(memory, regions->loose_ends.items);
}

static bool same_region(pf_regions *regions, const pf_terrain *terrain, pf_cell a, pf_cell b) {
    uint32_t piece = pf_piece_of(regions, regions->labels[a]);
    if (a == b || (piece && piece == pf_piece_of(regions, regions->labels[b]))) return true;
    uint32_t region = pf_region_of(regions, terrain, a);
    return region && region == pf_region_of(regions, terrain, b);
}

bool pf_may_reach(pf_regions *regions, const pf_terrain *terrain, pf_point from, pf_cell to) {
    pf_cell start = pf_cell_at(&terrain->shape, from);
    if (start == to || terrain->prices[start] != PF_WALL)
        return same_region(regions, terrain, start, to);
    pf_step step;
    for (pf_steps steps = pf_steps_from(terrain, from); pf_next_step(&steps, &step);)
        if (same_region(regions, terrain, step.cell, to)) return true;
    return false;
}
