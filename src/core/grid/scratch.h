/* Working memory that a map lends to one query at a time, so that a query seldom allocates. None of
 * it means anything between two calls. */
#ifndef PF_SCRATCH_H
#define PF_SCRATCH_H

#include "core/base/queue.h"
#include "core/graph/view.h"
#include "core/graph/wavefront.h"
#include "core/index/pockets.h"
#include "core/path/bends.h"
#include "core/path/path.h"

typedef struct {
    pf_nodes nodes;      /* with parents */
    pf_nodes goal_cells; /* see search/goal_cells.h */
    pf_queue queue;
    pf_wavefront front;
    pf_corners corners;
    pf_wavefront other_front; /* these two are for the second half of a bidirectional search */
    pf_corners other_corners;
    pf_path_buffer path; /* of a route */
    pf_bends bends[2];
    pf_pockets pockets;
    pf_view view;
    pf_overlay overlay; /* without memory until first needed */
} pf_scratch;

static inline void pf_scratch_init(pf_scratch *scratch, pf_memory *memory, size_t cells) {
    scratch->nodes = (pf_nodes){.memory = memory, .cells = cells, .has_parents = true};
    scratch->goal_cells = scratch->nodes;
    scratch->queue.memory = scratch->front.memory = scratch->other_front.memory = memory;
    scratch->pockets = pf_pockets_make(memory, cells);
}

static inline void pf_scratch_free(pf_scratch *scratch, pf_memory *memory) {
    pf_nodes_free(&scratch->nodes);
    pf_nodes_free(&scratch->goal_cells);
    pf_queue_free(&scratch->queue);
    pf_wavefront_free(&scratch->front);
    pf_wavefront_free(&scratch->other_front);
    pf_free(memory, scratch->other_corners.items);
    pf_free(memory, scratch->corners.items);
    pf_free(memory, scratch->path.path);
    for (size_t i = 0; i < 2; i++) pf_free(memory, scratch->bends[i].items);
    pf_pockets_free(&scratch->pockets);
    pf_free(memory, scratch->view.words.items);
    pf_overlay_free(&scratch->overlay, memory);
}

#endif
