/* A search that is spread over many calls, and can be watched. */
#ifndef PF_SEARCH_H
#define PF_SEARCH_H

#include "core/grid/query.h"

typedef enum { PF_FASTEST, PF_ASTAR, PF_DIJKSTRA, PF_GREEDY, PF_BFS, PF_DFS } pf_algorithm;

typedef enum {
    PF_TIGHTEST,
    PF_BY_MANHATTAN,
    PF_BY_EUCLIDEAN,
    PF_BY_OCTILE,
    PF_BY_CHEBYSHEV,
} pf_heuristic;

/* PF_FASTEST with a named heuristic means PF_ASTAR. Hexagons take PF_TIGHTEST or PF_BY_EUCLIDEAN.
 */
typedef struct {
    pf_algorithm algorithm;
    pf_heuristic heuristic;
    double weight; /* 1 or more, and finite */
} pf_method;

typedef struct {
    pf_point at, parent; /* the start is its own parent */
    double g, h;
    bool closed;
} pf_search_node;

typedef struct pf_search pf_search;

/* Copies the query and retains the grid. NULL when memory runs out. */
pf_search *pf_search_new(pf_grid *grid, const pf_query *query, pf_method method);
void pf_search_free(pf_search *search);

/* Expands up to `nodes` nodes. PF_UNFINISHED, PF_OK when found, or why there is no path. */
pf_status pf_search_step(pf_search *search, size_t nodes);

/* Writes the path, walkable on the grid as it is now; or returns as pf_search_step does. */
pf_status pf_search_path(pf_search *search, pf_path_buffer *out);

size_t pf_search_expanded(const pf_search *search);

/* The nodes seen so far, in the order they were first seen. Steps only add to them. */
size_t pf_search_node_count(const pf_search *search);
pf_search_node pf_search_node_at(const pf_search *search, size_t index);

/* False if the search has not seen `at`. */
bool pf_search_node_of(const pf_search *search, pf_point at, pf_search_node *node);

#endif
