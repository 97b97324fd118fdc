/* A search that is spread over many calls, and can be watched. */
#ifndef PF_SLICED_H
#define PF_SLICED_H

#include "core/search/textbook.h"

typedef struct {
    pf_point at, parent; /* the start is its own parent */
    double g, h;
    bool closed;
} pf_sliced_node;

typedef struct pf_sliced pf_sliced;

/* Copies the query and retains the grid. NULL when memory runs out. */
pf_sliced *pf_sliced_new(pf_grid *grid, const pf_query *query, pf_method method);
void pf_sliced_free(pf_sliced *search);

/* Expands up to `nodes` nodes. PF_UNFINISHED, PF_OK when found, or why there is no path. */
pf_status pf_sliced_step(pf_sliced *search, size_t nodes);

/* Writes the path, walkable on the grid as it is now; or returns as pf_sliced_step does. It never
 * searches: if an edit has closed the path, the search is PF_UNFINISHED again. */
pf_status pf_sliced_path(pf_sliced *search, pf_path_buffer *out);

size_t pf_sliced_expanded(const pf_sliced *search);

/* The nodes seen so far, in the order they were first seen. */
size_t pf_sliced_node_count(const pf_sliced *search);
pf_sliced_node pf_sliced_node_at(const pf_sliced *search, size_t index);

/* False if the search has not seen `at`. */
bool pf_sliced_node_of(const pf_sliced *search, pf_point at, pf_sliced_node *node);

#endif
