/* The cost from each cell of a small window to one cell in it. A route says where to go next; a
 * chart of the stretch ahead also says how good every other step would be, at a fraction of the
 * time and memory of a whole field. */
#ifndef PF_CROWD_CHART_H
#define PF_CROWD_CHART_H

#include "core/graph/overlay.h"

enum { PF_CHART_CELLS = 1024 }; /* at most */

/* It starts as all zeros. */
typedef struct {
    pf_rect window;
    int32_t pitch; /* there is a ring of cells round the window */
    PF_ARRAY(pf_cost) costs;
} pf_chart;

/* Opens a window within the map, where no cell has a way yet. */
bool pf_chart_open(pf_chart *chart, pf_memory *memory, pf_rect window);

/* Makes a wall of the cells that lie in the window. */
void pf_chart_close_off(pf_chart *chart, pf_rect cells);

/* Finds the ways to `goal`, from where the rest costs `onward`. Links are left out. */
void pf_chart_flood(pf_chart *chart, pf_graph graph, pf_point goal, pf_cost onward);

void pf_chart_free(pf_chart *chart, pf_memory *memory);

static inline int32_t pf_chart_index(const pf_chart *chart, pf_point at) {
    return (at.y - chart->window.top + 1) * chart->pitch + at.x - chart->window.left + 1;
}

/* Costs are stored plus 1, so that walls can be 0, on which no flood improves. */
static inline pf_cost pf_chart_read(pf_cost stored) {
    return (stored - 1) | (stored == PF_NO_COST);
}

static inline bool pf_chart_has(const pf_chart *chart, pf_point at) {
    return chart->costs.count && pf_rect_has(chart->window, at);
}

/* PF_NO_COST where the window holds no way. */
static inline pf_cost pf_chart_cost(const pf_chart *chart, pf_point at) {
    return pf_chart_has(chart, at) ? pf_chart_read(chart->costs.items[pf_chart_index(chart, at)])
                                   : PF_NO_COST;
}

#endif
