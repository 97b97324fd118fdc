#include "core/crowd/local_field.h"

#include <string.h>

#include "core/graph/steps.h"

enum { WITH_RING = 3 * (PF_LOCAL_CELLS + 2) };
enum { SURCHARGE = 6 }; /* steps, for crossing a dear cell */
#define DEAR (PF_NO_COST - 1)

bool pf_local_open(pf_local_field *local, pf_memory *memory, pf_rect window) {
    size_t count = pf_rect_area(pf_rect_grown(window, 1));
    local->costs.count = 0;
    if (!PF_RESERVE(memory, local->costs, count)) return false;
    local->costs.count = count;
    local->window = window;
    local->has_surcharges = false;
    local->pitch = window.right - window.left + 3;
    memset(local->costs.items, 0, count * sizeof(pf_cost));
    for (pf_point at = {window.left, window.top}; at.y <= window.bottom; at.y++)
        memset(&local->costs.items[pf_local_index(local, at)], 0xFF,
               (size_t)(local->pitch - 2) * sizeof(pf_cost));
    return true;
}

void pf_local_burden(pf_local_field *local, pf_rect cells, bool as_walls) {
    cells = pf_rect_overlap(cells, local->window);
    local->has_surcharges |= !as_walls;
    PF_EACH_POINT(at, cells) {
        pf_cost *cost = &local->costs.items[pf_local_index(local, at)];
        *cost = as_walls || !*cost ? 0 : DEAR;
    }
}

/* First in, first out, and a cell is visited again when its cost improves. On so few cells that
 * beats an ordered queue. */
PF_INLINE void flood(pf_local_field *local, pf_graph graph, pf_point goal, unsigned eighths,
                     const bool *is_dear) {
    const pf_terrain *terrain = graph.terrain;
    enum { RING = 2 * PF_LOCAL_CELLS };
    struct {
        int32_t index;
        pf_cell cell;
    } queue[RING];
    bool queued[WITH_RING];
    memset(queued, 0, local->costs.count);
    int32_t offsets[PF_DIRECTIONS];
    for (unsigned d = 0; d < PF_DIRECTIONS; d++) offsets[d] = PF_DY[d] * local->pitch + PF_DX[d];

    pf_cost *costs = local->costs.items, surcharge = SURCHARGE * pf_short_step(terrain);
    queue[0].index = pf_local_index(local, goal);
    queue[0].cell = pf_cell_at(&terrain->shape, goal);

    for (unsigned head = 0, tail = 1; head != tail; head++) {
        int32_t index = queue[head % RING].index;
        pf_cell cell = queue[head % RING].cell;
        queued[index] = false;
        pf_cost through[2] = {costs[index] + pf_even_cost(terrain, terrain->prices[cell], PF_E),
                              costs[index] + pf_even_cost(terrain, terrain->prices[cell], PF_SE)};
        unsigned entries = pf_entries(graph, cell);
        bool may_pay_toll = pf_may_pay_toll(graph, cell);
        for (unsigned direction = 0; direction < PF_DIRECTIONS; direction += eighths) {
            int32_t from = index + offsets[direction];
            /* Without branches, which would be mispredicted half the time. */
            pf_cost cost =
                PF_RARELY(may_pay_toll)
                    ? costs[index] + pf_search_move_cost(graph, true, cell,
                                                         cell + terrain->shape.offsets[direction],
                                                         direction)
                    : through[direction & 1];
            cost += is_dear ? is_dear[from] * surcharge : 0;
            bool better = (cost < costs[from]) & (entries >> direction & 1);
            costs[from] = better ? cost : costs[from];
            queue[tail % RING].index = from;
            queue[tail % RING].cell = cell + terrain->shape.offsets[direction];
            tail += better & !queued[from];
            queued[from] |= better;
        }
    }
}

/* The same on a 4-way grid without barriers, where every move costs alike. A cell's first cost is
 * then final, and once the walls are marked the map has no more to say. */
static void flood_evenly(pf_local_field *local, const pf_terrain *terrain, pf_point goal) {
    const int32_t pitch = local->pitch, offsets[] = {1, pitch, -1, -pitch};
    pf_cost *costs = local->costs.items;
    for (pf_point at = {local->window.left, local->window.top}; at.y <= local->window.bottom;
         at.y++) {
        pf_cost *row = &costs[pf_local_index(local, at)];
        const pf_price *prices = &terrain->prices[pf_cell_at(&terrain->shape, at)];
        for (int32_t x = 0; x < pitch - 2; x++) row[x] &= -(pf_cost)(prices[x] != PF_WALL);
    }
    pf_cost step = pf_even_cost(terrain, terrain->cost_stats.usual, PF_E);
    pf_cost *queue[PF_LOCAL_CELLS + 1], **tail = queue;
    *tail++ = &costs[pf_local_index(local, goal)];
    for (pf_cost **head = queue; head < tail; head++) {
        pf_cost *here = *head, cost = *here + step;
        PF_UNROLL_8
        for (unsigned i = 0; i < 4; i++) {
            pf_cost *next = *tail = here + offsets[i], known = *next;
            *next = pf_min_cost(known, cost);
            tail += cost < known;
        }
    }
}

void pf_local_fill(pf_local_field *local, pf_graph graph, pf_point goal, pf_cost onward) {
    PF_ASSERT(pf_local_has(local, goal));
    const pf_terrain *terrain = graph.terrain;
    bool is_dear[WITH_RING];
    for (size_t i = 0; local->has_surcharges && i < local->costs.count; i++)
        if ((is_dear[i] = local->costs.items[i] == DEAR)) local->costs.items[i] = PF_NO_COST;
    pf_cost *first = &local->costs.items[pf_local_index(local, goal)];
    if (!*first) return;
    *first = onward + 1;
    if (!pf_is_open(graph, pf_cell_at(&terrain->shape, goal))) return;

    if (local->has_surcharges)
        flood(local, graph, goal, 1, is_dear);
    else if (!pf_is_four_way(terrain))
        flood(local, graph, goal, 1, NULL);
    else if (terrain->cost_stats.unusual || terrain->barriers || graph.overlay)
        flood(local, graph, goal, 2, NULL);
    else
        flood_evenly(local, terrain, goal);
}

void pf_local_free(pf_local_field *local, pf_memory *memory) {
    pf_free(memory, local->costs.items);
    *local = (pf_local_field){0};
}
