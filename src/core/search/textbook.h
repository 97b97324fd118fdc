/* The textbook searches, cell by cell and in their exact order, for watching and comparing. They
 * differ only in how they rank the open cells. */
#ifndef PF_TEXTBOOK_H
#define PF_TEXTBOOK_H

#include "core/base/heap.h"
#include "core/search/astar.h"

typedef enum { PF_FASTEST, PF_ASTAR, PF_DIJKSTRA, PF_GREEDY, PF_BFS, PF_DFS } pf_algorithm;

typedef enum {
    PF_TIGHTEST,
    PF_BY_MANHATTAN,
    PF_BY_EUCLIDEAN,
    PF_BY_OCTILE,
    PF_BY_CHEBYSHEV,
} pf_named_heuristic;

/* PF_FASTEST with a named heuristic means PF_ASTAR. Hexagons take only PF_TIGHTEST
 * or PF_BY_EUCLIDEAN. */
typedef struct {
    pf_algorithm algorithm;
    pf_named_heuristic heuristic;
    double weight; /* 1 or more, and finite */
} pf_method;

/* A named heuristic may overestimate. */
static inline bool pf_is_exact(pf_method method) {
    return method.algorithm <= PF_DIJKSTRA && method.weight == 1 && method.heuristic == PF_TIGHTEST;
}

/* It uses the nodes, goals and results of a pf_astar, with a binary heap in place of its queue. */
typedef struct {
    pf_method method;
    pf_heap heap;
    uint64_t opened; /* how many cells have been */
} pf_textbook;

bool pf_textbook_start(pf_textbook *textbook, pf_astar *astar, pf_graph graph);

/* As pf_astar_run. */
pf_status pf_textbook_run(pf_textbook *textbook, pf_astar *astar, pf_graph graph, size_t budget);

/* The method's h, before its weight; 0 for those that use none. */
pf_cost pf_textbook_heuristic(pf_method method, const pf_astar *astar, pf_point at);

#endif
