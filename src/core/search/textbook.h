/* The textbook searches, cell by cell and in their exact order, for watching and comparing. They
 * differ only in how they rank the open cells. */
#ifndef PF_TEXTBOOK_H
#define PF_TEXTBOOK_H

#include "core/engine/engine.h"
#include "core/search/search.h"

typedef struct {
    pf_cost rank;
    uint64_t turn; /* when it was opened */
    pf_cell cell;
} pf_candidate;

/* Uses an engine's nodes, target and results, with a binary heap in place of its queue. */
typedef struct {
    pf_method method;
    PF_ARRAY(pf_candidate) heap;
    uint64_t turns;
} pf_textbook;

bool pf_textbook_start(pf_textbook *textbook, pf_engine *engine);

/* As pf_engine_run. */
pf_status pf_textbook_run(pf_textbook *textbook, pf_engine *engine, size_t budget);

/* The method's h, before its weight; 0 for those that use none. */
pf_cost pf_textbook_estimate(pf_method method, const pf_engine *engine, pf_point at);

#endif
