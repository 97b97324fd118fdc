#include "core/graph/wavefront.h"

enum { SIDE = PF_BLOCK_SIDE, STRIDE = PF_BLOCK_STRIDE };

/* The cells that a block shares with its neighbour in each direction: the first of them in either
 * block, and how far apart and how many they are. */
static const struct {
    uint8_t here, there, spacing, count;
} SHARED[PF_DIRECTIONS] = {{7, 0, 8, 8}, {63, 0, 0, 1}, {56, 0, 1, 8}, {56, 7, 0, 1},
                           {0, 7, 8, 8}, {0, 63, 0, 1}, {0, 56, 1, 8}, {7, 56, 0, 1}};

/* ---- Memory */

bool pf_wavefront_begin(pf_wavefront *front, const pf_terrain *terrain, bool backward) {
    pf_nodes *directory = &front->directory;
    if (directory->keys) pf_nodes_clear(directory);
    for (size_t i = 0; !directory->keys && i < front->blocks.count; i++)
        directory->costs[pf_block_number(front, front->blocks.items[i].origin)] = PF_NO_COST;
    front->blocks.count = 0;
    pf_tournament_clear(&front->queue);
    front->backward = backward;
    front->unit = pf_cost_unit_of(terrain, PF_MOST_MOVE_UNITS);
    front->is_dear = terrain->cost_stats.usual > front->unit.dearest / 4;

    const pf_shape *shape = &terrain->shape;
    front->columns = (uint32_t)(shape->width + STRIDE - 1) / STRIDE + 1;
    directory->memory = front->memory;
    directory->cells = pf_block_number(front, (pf_point){shape->width, shape->height}) + 1;
    return pf_nodes_reserve(directory, 1, false);
}

void pf_wavefront_free(pf_wavefront *front) {
    pf_nodes_free(&front->directory);
    PF_CLEAR(front->memory, front->blocks);
    pf_tournament_free(&front->queue, front->memory);
}

/* Makes room for `extra` more blocks, and for every block that is touched to become wide. */
PF_INLINE bool reserve(pf_wavefront *front, size_t extra) {
    size_t most = front->directory.cells;
    size_t slots = pf_min_size(front->blocks.count + 2 * extra, 2 * most);
    return PF_RESERVE(front->memory, front->blocks, slots) &&
           pf_tournament_reserve(&front->queue, front->memory,
                                 pf_min_size(front->queue.count + extra, most), slots) &&
           pf_nodes_reserve(&front->directory, extra, false);
}

bool pf_wavefront_reserve_all(pf_wavefront *front) {
    return pf_nodes_make_dense(&front->directory) && reserve(front, front->directory.cells);
}

/* ---- Changing costs */

PF_INLINE bool has_block(const pf_wavefront *front, pf_cell number) {
    return pf_nodes_cost(&front->directory, number, false) != PF_NO_COST;
}
PF_INLINE pf_block *block_of(pf_wavefront *front, pf_cell number) {
    return &front->blocks.items[pf_nodes_cost(&front->directory, number, false)];
}

/* For costs of about `cost`. */
static pf_block *add_block(pf_wavefront *front, pf_cell number, pf_point origin, pf_cost cost) {
    PF_ASSERT(front->blocks.count < front->blocks.capacity);
    size_t index = front->blocks.count++;
    pf_nodes_set(&front->directory, number, index, false);
    front->queue.places.items[index] = 0;
    pf_block *block = &front->blocks.items[index];
    for (unsigned lane = 0; lane < PF_BLOCK_CELLS; lane++) block->lanes[lane] = PF_UNSEEN;
    block->origin = origin;
    block->base = pf_block_base(front->unit.size, cost);
    block->high = 0;
    return block;
}

static void widen(pf_wavefront *front, pf_block *block) {
    PF_ASSERT(front->blocks.count < front->blocks.capacity);
    pf_block_widen(block, front->unit.size, &front->blocks.items[front->blocks.count++]);
}

pf_block *pf_wavefront_add_block(pf_wavefront *front, pf_point origin, bool is_wide) {
    if (!reserve(front, 1)) return NULL;
    pf_block *block = add_block(front, pf_block_number(front, origin), origin, 0);
    if (is_wide) widen(front, block);
    return block;
}

static void set_cost(pf_wavefront *front, pf_block *block, unsigned lane, pf_cost cost) {
    while (!pf_block_set(block, front->unit.size, lane, cost)) widen(front, block);
}

static void enqueue(pf_wavefront *front, const pf_block *block, pf_cost key) {
    pf_tournament_lower(&front->queue, (uint32_t)(block - front->blocks.items), key);
}

/* Sets a cell in the one to four blocks that have it. Unless it is forgotten, it queues them. */
static void set_cell(pf_wavefront *front, pf_point at, pf_cost cost, const pf_guide *guide) {
    pf_point last = {at.x - (at.x - 1) % STRIDE, at.y - (at.y - 1) % STRIDE}, origin;
    pf_cost key = cost + (guide ? guide->heuristic(guide->context, at) : 0);
    for (origin.y = last.y; origin.y > 0 && at.y - origin.y < SIDE; origin.y -= STRIDE)
        for (origin.x = last.x; origin.x > 0 && at.x - origin.x < SIDE; origin.x -= STRIDE) {
            pf_cell number = pf_block_number(front, origin);
            pf_block *block = has_block(front, number) ? block_of(front, number)
                                                       : add_block(front, number, origin, cost);
            set_cost(front, block, pf_block_lane(block, at), cost);
            if (cost != PF_NO_COST) enqueue(front, block, key);
        }
}

bool pf_wavefront_lower(pf_wavefront *front, pf_point at, pf_cost cost, const pf_guide *guide) {
    if (cost >= pf_wavefront_cost(front, at)) return true;
    if (!reserve(front, 4)) return false;
    set_cell(front, at, cost, guide);
    return true;
}

void pf_wavefront_forget(pf_wavefront *front, pf_point at) {
    if (pf_wavefront_cost(front, at) != PF_NO_COST) set_cell(front, at, PF_NO_COST, NULL);
}

/* One unit of `from` becomes `ratio` units of `front`. It is 0 if that is not a whole number. */
static void mirror_block(pf_wavefront *front, const pf_block *from, pf_cost from_unit,
                         pf_mirror mirror, pf_cost ratio) {
    pf_cost_span span = pf_block_span(from, from_unit, mirror.bound);
    bool is_empty = span.least == PF_NO_COST;
    pf_cost lowest = is_empty ? 0 : pf_mirrored_cost(mirror, span.most);
    pf_block *block = add_block(front, pf_block_number(front, from->origin), from->origin, lowest);
    if (is_empty) return;
    enqueue(front, block, lowest);

    pf_cost unit = front->unit.size, first = (lowest - block->base) / unit;
    pf_cost rise = (pf_mirrored_cost(mirror, span.least) - lowest) / unit;
    if (!from->high && rise == (span.most - span.least) / from_unit * ratio && ratio &&
        first + rise <= PF_NARROW_LIMIT) {
        uint32_t most = (uint32_t)((span.most - from->base) / from_unit);
        for (unsigned lane = 0; lane < PF_BLOCK_CELLS; lane++) {
            uint32_t units = from->lanes[lane];
            block->lanes[lane] =
                units <= most ? (uint32_t)first + (most - units) * (uint32_t)ratio : PF_UNSEEN;
        }
        return;
    }
    for (unsigned lane = 0; lane < PF_BLOCK_CELLS; lane++) {
        pf_cost cost = pf_block_cost(from, from_unit, lane);
        if (cost < mirror.bound) set_cost(front, block, lane, pf_mirrored_cost(mirror, cost));
    }
}

bool pf_wavefront_mirror(pf_wavefront *front, const pf_wavefront *from, pf_mirror mirror) {
    pf_cost unit = from->unit.size, scaled = pf_scaled_cost(unit, mirror.factor);
    bool is_exact =
        unit % PF_PRICE_ONE * mirror.factor % PF_PRICE_ONE == 0 && mirror.top < (pf_cost)1 << 60;
    pf_divide_unit(&front->unit, is_exact ? pf_cost_gcd(scaled, front->unit.size) : 1);
    if (!reserve(front, from->blocks.count)) return false;
    for (size_t i = 0; i < from->blocks.count; i++)
        if (from->blocks.items[i].origin.x)
            mirror_block(front, &from->blocks.items[i], unit, mirror,
                         is_exact ? scaled / front->unit.size : 0);
    return true;
}

pf_rect pf_wavefront_bounds(const pf_wavefront *front) {
    pf_rect bounds = PF_EMPTY_RECT;
    for (size_t i = 0; i < front->blocks.count; i++)
        if (front->blocks.items[i].origin.x)
            bounds = pf_rect_union(bounds, pf_block_area(&front->blocks.items[i]));
    return bounds;
}

/* ---- Visits */

PF_INLINE void copy_side(const pf_block *from, pf_block *to, unsigned d) {
    for (unsigned i = 0; i < SHARED[d].count; i++)
        to->lanes[SHARED[d].there + i * SHARED[d].spacing] =
            from->lanes[SHARED[d].here + i * SHARED[d].spacing];
}

/* All copies of a cell are kept equal, so a whole side can be copied whatever has changed. */
PF_INLINE void share(pf_wavefront *front, const pf_block *block, pf_block *neighbour, unsigned d) {
    unsigned here = SHARED[d].here, there = SHARED[d].there, spacing = SHARED[d].spacing;
    if (block->base == neighbour->base && !(block->high | neighbour->high)) {
        copy_side(block, neighbour, d);
        return;
    }
    if (block->high && neighbour->high) {
        copy_side(block, neighbour, d);
        copy_side(block + block->high, neighbour + neighbour->high, d);
        return;
    }
    for (unsigned i = 0; i < SHARED[d].count; i++, here += spacing, there += spacing) {
        pf_cost cost = pf_block_cost(block, front->unit.size, here);
        if (cost < pf_block_cost(neighbour, front->unit.size, there))
            set_cost(front, neighbour, there, cost);
    }
}

PF_INLINE uint64_t shared_cells(unsigned d) {
    uint64_t cells = 0;
    for (unsigned i = 0; i < SHARED[d].count; i++)
        cells |= (uint64_t)1 << (SHARED[d].here + i * SHARED[d].spacing);
    return cells;
}

/* `changed` are the cells that `block` will share with the neighbour. Where the usual price is
 * high, the neighbour of a wide block would only fail as a narrow one. */
static pf_block *add_neighbour(pf_wavefront *front, const pf_block *block, pf_cell number,
                               pf_point origin, uint64_t changed) {
    pf_cost cost = pf_block_cost(block, front->unit.size, pf_lowest_bit(changed));
    pf_block *neighbour = add_block(front, number, origin, cost);
    if (block->high && front->is_dear) widen(front, neighbour);
    return neighbour;
}

/* Corners are queued first, so that among equal keys they wait for the sides that lead to them. */
static void pass_on(pf_wavefront *front, const pf_shape *shape, const pf_block *block,
                    pf_relaxed relaxed, const pf_cost keys[PF_DIRECTIONS]) {
    pf_cell number = pf_block_number(front, block->origin);
    PF_UNROLL_8
    for (unsigned turn = 0; turn < PF_DIRECTIONS; turn++) {
        unsigned d = turn % 4 * 2 + (turn < 4);
        uint64_t changed = relaxed.changed & shared_cells(d);
        pf_point origin = pf_moved(block->origin, d, STRIDE);
        if (!changed || !pf_inside(shape, origin)) continue;
        pf_cell next = number + (uint32_t)PF_DY[d] * front->columns + (uint32_t)PF_DX[d];
        pf_block *neighbour = has_block(front, next)
                                  ? block_of(front, next)
                                  : add_neighbour(front, block, next, origin, changed);
        share(front, block, neighbour, d);
        if (relaxed.exits >> d & 1) enqueue(front, neighbour, keys[d]);
    }
}

static void key_by_guide(const pf_guide *guide, const pf_block *block, uint64_t changed,
                         pf_cost keys[PF_DIRECTIONS]) {
    for (unsigned d = 0; d < PF_DIRECTIONS; d++) keys[d] = PF_NO_COST;
    guide->key_border(guide->context, block, changed & PF_BORDER, keys);
    pf_add_corners_to_sides(keys);
}

PF_INLINE pf_steps steps_onward(bool backward, pf_graph graph, pf_point at) {
    return backward ? pf_steps_into(graph, at) : pf_steps_from(graph, at);
}

static bool follow_links(pf_wavefront *front, pf_graph graph, pf_rect area, const pf_guide *guide) {
    const pf_terrain *terrain = graph.terrain;
    area = pf_rect_overlap(area, pf_bounds(&terrain->shape));
    PF_EACH_POINT(at, area) {
        if (!(terrain->flags[pf_cell_at(&terrain->shape, at)] & PF_LINKED)) continue;
        pf_cost cost = pf_wavefront_cost(front, at);
        pf_steps steps = steps_onward(front->backward, graph, at);
        for (pf_step step; cost != PF_NO_COST && steps.linked && pf_next_link(&steps, &step);)
            if (!pf_wavefront_lower(front, step.at, cost + step.cost, guide)) return false;
    }
    return true;
}

const pf_block *pf_wavefront_visit(pf_wavefront *front, pf_graph graph, const pf_guide *guide) {
    PF_ASSERT(pf_unit_holds(&front->unit, graph.terrain));
    if (!reserve(front, 1 + PF_DIRECTIONS)) return NULL;
    uint32_t index = pf_tournament_take(&front->queue);
    pf_block *block = &front->blocks.items[index];

    if (guide && guide->fetch_border) guide->fetch_border(guide->context, block);
    pf_block_rule rule = {graph, &front->unit, front->backward};
    pf_relaxed relaxed;
    pf_cost keys[PF_DIRECTIONS];
    while (!pf_block_relax(block, &rule, &relaxed, guide ? NULL : keys)) widen(front, block);
    if (relaxed.changed & PF_BORDER) {
        if (guide) key_by_guide(guide, block, relaxed.changed, keys);
        pass_on(front, &graph.terrain->shape, block, relaxed, keys);
    }
    if (relaxed.has_links && !follow_links(front, graph, pf_block_area(block), guide)) return NULL;
    return &front->blocks.items[index];
}

bool pf_wavefront_run(pf_wavefront *front, pf_graph graph, pf_cost limit) {
    while (pf_wavefront_key(front) < limit)
        if (!pf_wavefront_visit(front, graph, NULL)) return false;
    return true;
}

/* ---- Reading the way back */

static void add_links_back(pf_ways_back *ways, const pf_wavefront *front, pf_steps steps) {
    for (pf_step step; pf_next_link(&steps, &step);) {
        pf_cost rest = pf_wavefront_cost(front, step.at);
        if (rest != PF_NO_COST && rest + step.cost < ways->cost)
            *ways = (pf_ways_back){rest + step.cost, 0, step.at};
    }
}

/* `inner` says that `block` is narrow and has all the cell's neighbours. */
PF_INLINE pf_ways_back moves_back(const pf_wavefront *front, const pf_steps *steps, bool inward,
                                  const pf_block *block, bool inner) {
    pf_ways_back ways = {.cost = PF_NO_COST};
    PF_UNROLL_8
    for (unsigned d = 0; d < PF_DIRECTIONS; d++) {
        if (!(steps->directions >> d & 1)) continue;
        pf_step step = pf_step_in(steps->graph, steps->at, d, inward);
        pf_cost rest = inner ? pf_block_cost(block, front->unit.size, pf_block_lane(block, step.at))
                             : pf_wavefront_cost_near(front, &block, step.at);
        pf_cost cost = (rest + step.cost) | -(pf_cost)(rest == PF_NO_COST);
        /* Without branches, as the cheapest neighbour cannot be predicted. */
        ways.moves = (ways.moves & -(unsigned)(cost >= ways.cost)) | (unsigned)(cost <= ways.cost)
                                                                         << d;
        ways.cost = pf_min_cost(ways.cost, cost);
    }
    return ways;
}

pf_ways_back pf_wavefront_ways_back(const pf_wavefront *front, pf_graph graph, pf_point at) {
    pf_steps steps = steps_onward(!front->backward, graph, at);
    const pf_block *block = pf_wavefront_block(front, at);
    bool inner = block && !block->high && at.x > block->origin.x && at.y > block->origin.y;
    pf_ways_back ways = !inner ? moves_back(front, &steps, !front->backward, block, false)
                        : front->backward ? moves_back(front, &steps, false, block, true)
                                          : moves_back(front, &steps, true, block, true);
    if (PF_RARELY(steps.linked)) add_links_back(&ways, front, steps);
    return ways;
}

pf_ways_back pf_wavefront_ways_to(const pf_wavefront *front, pf_graph graph, pf_point at,
                                  pf_point source) {
    pf_ways_back ways = pf_wavefront_ways_back(front, graph, at);
    if (front->backward || pf_is_open(graph, pf_cell_at(&graph.terrain->shape, source)))
        return ways;
    pf_cost by_move = pf_cost_between(graph, source, at, false);
    pf_cost by_link = pf_cost_between(graph, source, at, true);
    if (by_link < pf_min_cost(by_move, ways.cost)) return (pf_ways_back){by_link, 0, source};
    if (by_move > ways.cost) return ways;
    return (pf_ways_back){by_move, 1U << pf_direction(source.x - at.x, source.y - at.y), source};
}
