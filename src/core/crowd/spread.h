/* A breadth-first search over the few cells that a pack covers. */
#ifndef PF_SPREAD_H
#define PF_SPREAD_H

#include "core/crowd/member.h"

typedef enum {
    PF_NOT_THIS_WAY, /* another cell may still lead there */
    PF_STOP_HERE,
    PF_GO_ON,
} pf_visit_result;

/* A cell that has been reached. The crowd's `reached` lists them, in that order. */
typedef struct pf_spread_cell {
    pf_point at;
    uint32_t parent; /* an index into that list */
    uint32_t steps;
    bool leads_on;
} pf_spread_cell;

/* `cell` is about to get the index `crowd->reached.count`. The start is its own parent. */
typedef pf_visit_result pf_visit(void *context, pf_graph graph, pf_spread_cell cell);

/* It makes the member's own moves, without links, and tries the direction `first` before the
 * others. False when memory runs out. */
bool pf_spread(const pf_member *member, pf_exclusions exclusions, pf_point start, unsigned first,
               pf_visit *visit, void *context);

#endif
