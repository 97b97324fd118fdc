/* The cost from each cell of a small window to one cell in it. A path says where to go next; a
 * local field of the stretch ahead also says how good every other step would be, at a fraction of
 * the time and memory of a whole field. */
#ifndef PF_LOCAL_FIELD_H
#define PF_LOCAL_FIELD_H

#include "core/graph/overlay.h"

enum { PF_LOCAL_CELLS = 1024 }; /* at most */

/* It starts as all zeros. */
typedef struct {
    pf_rect window;
    int32_t pitch; /* there is a ring of cells round the window */
    bool has_surcharges;
    PF_ARRAY(pf_cost) costs;
} pf_local_field;

/* Opens a window within the map, where no cell has a way yet. */
bool pf_local_open(pf_local_field *local, pf_memory *memory, pf_rect window);

/* Before it is filled: makes walls of the cells that lie in the window, or else makes them dear. */
void pf_local_burden(pf_local_field *local, pf_rect cells, bool as_walls);

/* Finds the ways to `goal`, from where the rest costs `onward`. Links are left out. */
void pf_local_fill(pf_local_field *local, pf_graph graph, pf_point goal, pf_cost onward);

void pf_local_free(pf_local_field *local, pf_memory *memory);

static inline int32_t pf_local_index(const pf_local_field *local, pf_point at) {
    return (at.y - local->window.top + 1) * local->pitch + at.x - local->window.left + 1;
}

/* Costs are stored plus 1, so that walls can be 0, on which no flood improves. */
static inline pf_cost pf_local_read(pf_cost stored) {
    return (stored - 1) | (stored == PF_NO_COST);
}

static inline bool pf_local_has(const pf_local_field *local, pf_point at) {
    return local->costs.count && pf_rect_has(local->window, at);
}

/* PF_NO_COST where the window holds no way. */
static inline pf_cost pf_local_cost(const pf_local_field *local, pf_point at) {
    return pf_local_has(local, at) ? pf_local_read(local->costs.items[pf_local_index(local, at)])
                                   : PF_NO_COST;
}

#endif
