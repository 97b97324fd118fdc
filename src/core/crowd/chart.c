#include "core/crowd/chart.h"

#include <string.h>

#include "core/graph/steps.h"

bool pf_chart_open(pf_chart *chart, pf_memory *memory, pf_rect window) {
    size_t count = pf_rect_area(pf_rect_grown(window, 1));
    chart->costs.count = 0;
    if (!PF_RESERVE(memory, chart->costs, count)) return false;
    chart->costs.count = count;
    chart->window = window;
    chart->pitch = window.right - window.left + 3;
    memset(chart->costs.items, 0, count * sizeof(pf_cost));
    for (pf_point at = {window.left, window.top}; at.y <= window.bottom; at.y++)
        memset(&chart->costs.items[pf_chart_index(chart, at)], 0xFF,
               (size_t)(chart->pitch - 2) * sizeof(pf_cost));
    return true;
}

void pf_chart_close_off(pf_chart *chart, pf_rect cells) {
    cells = pf_rect_overlap(cells, chart->window);
    for (pf_point at = {cells.left, cells.top}; at.y <= cells.bottom; at.y++)
        for (at.x = cells.left; at.x <= cells.right; at.x++)
            chart->costs.items[pf_chart_index(chart, at)] = 0;
}

/* First in, first out, and a cell is visited again when its cost improves. On so few cells that
 * beats an ordered queue, and on even ground it is a plain breadth-first search. */
PF_INLINE void flood(pf_chart *chart, pf_graph graph, pf_point goal, pf_cost onward,
                     unsigned eighths) {
    const pf_terrain *terrain = graph.terrain;
    enum { RING = 2 * PF_CHART_CELLS };
    struct {
        int32_t index;
        pf_cell cell;
    } queue[RING];
    bool queued[3 * (PF_CHART_CELLS + 2)];
    memset(queued, 0, chart->costs.count);
    int32_t offsets[PF_DIRECTIONS];
    for (unsigned d = 0; d < PF_DIRECTIONS; d++) offsets[d] = PF_DY[d] * chart->pitch + PF_DX[d];

    pf_cost *costs = chart->costs.items;
    queue[0].index = pf_chart_index(chart, goal);
    queue[0].cell = pf_cell_at(&terrain->shape, goal);
    if (!costs[queue[0].index]) return;
    costs[queue[0].index] = onward + 1;
    if (!pf_is_open(graph, queue[0].cell)) return;

    for (unsigned head = 0, tail = 1; head != tail; head++) {
        int32_t index = queue[head % RING].index;
        pf_cell cell = queue[head % RING].cell;
        queued[index] = false;
        pf_cost through[2] = {costs[index] + pf_even_cost(terrain, terrain->prices[cell], PF_E),
                              costs[index] + pf_even_cost(terrain, terrain->prices[cell], PF_SE)};
        unsigned entries = pf_entries(graph, cell);
        for (unsigned direction = 0; direction < PF_DIRECTIONS; direction += eighths) {
            int32_t from = index + offsets[direction];
            /* Without branches, which would be mispredicted half the time. */
            bool better = (through[direction & 1] < costs[from]) & (entries >> direction & 1);
            costs[from] = better ? through[direction & 1] : costs[from];
            queue[tail % RING].index = from;
            queue[tail % RING].cell = cell + terrain->shape.offsets[direction];
            tail += better & !queued[from];
            queued[from] |= better;
        }
    }
}

void pf_chart_flood(pf_chart *chart, pf_graph graph, pf_point goal, pf_cost onward) {
    if (pf_is_four_way(graph.terrain))
        flood(chart, graph, goal, onward, 2);
    else
        flood(chart, graph, goal, onward, 1);
}

void pf_chart_free(pf_chart *chart, pf_memory *memory) {
    pf_free(memory, chart->costs.items);
    *chart = (pf_chart){0};
}
