/* All that one call on a grid works with: the graph as that call sees it, the grid's indexes, and
 * scratch memory. The terrain is only read. A map has one context open at a time. */
#ifndef PF_CONTEXT_H
#define PF_CONTEXT_H

#include "core/path/trace.h"
#include "core/search/query.h"

typedef struct {
    pf_graph graph;
    pf_exclusions exclusions;
    const pf_query *flagged; /* the query whose goal areas may hold PF_GOAL flags, or NULL */
    pf_indexes *indexes;
    pf_index_source source;
    pf_scratch *scratch;
    bool has_pockets;
} pf_context;

/* Updates the terrain. Only after PF_OK is there a context to close. */
pf_status pf_context_open(pf_context *context, pf_grid *grid, pf_exclusions exclusions);
void pf_context_close(pf_context *context);

/* Opens a context, and updates the regions and landmarks too, as a search for goals needs. */
pf_status pf_query_begin(pf_context *context, pf_grid *grid, pf_exclusions exclusions);

/* Lets the caller set PF_GOAL in the query's goal areas, and then clears them. NULL when memory
 * runs out. */
uint8_t *pf_context_flag_goals(pf_context *context, const pf_query *query);
void pf_context_clear_goals(pf_context *context);

/* Finds what the avoided cells cut off, which can take as long as the smaller side is large. */
bool pf_context_find_pockets(pf_context *context);

/* False only if no path leads from one cell of the map to the other; `from` may be a wall. It is
 * exact without avoided cells. It takes those into account once their pockets have been found, and
 * is then exact if every step is two-way. */
bool pf_may_reach(const pf_context *context, pf_point from, pf_cell to);

static inline pf_path_writer pf_context_writer(const pf_context *context) {
    return (pf_path_writer){context->graph, context->exclusions, &context->indexes->jps,
                            &context->scratch->corners, context->source.memory};
}

#endif
