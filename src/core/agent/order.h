/* What an agent is sent to: a cell, a field's goals, or another agent. */
#ifndef PF_AGENT_ORDER_H
#define PF_AGENT_ORDER_H

#include "core/query/field.h"

/* All that chasers know of an agent. It is counted, so either side can be freed first. */
typedef struct {
    size_t references;
    const pf_point *cell; /* NULL once the agent is gone */
    int32_t size;
    pf_point covered[]; /* room for the goals of a search */
} pf_quarry;

typedef enum { PF_TO_NOWHERE, PF_TO_CELL, PF_TO_FIELD, PF_TO_QUARRY } pf_order_kind;

typedef struct {
    pf_order_kind kind;
    pf_point cell; /* for a quarry, where it was last seen */
    pf_field *field;
    pf_quarry *quarry;
    pf_owned_query options; /* without start and goals */
    bool smooth;
} pf_order;

/* With one reference, or NULL when memory runs out. */
pf_quarry *pf_quarry_new(pf_memory *memory, const pf_point *cell, int32_t size);
void pf_quarry_release(pf_quarry *quarry, pf_memory *memory);

/* Copies a target that only borrows its parts. */
bool pf_order_keep(pf_order *kept, pf_memory *memory, const pf_order *given);

/* Leaves it as PF_TO_NOWHERE. */
void pf_order_drop(pf_order *target, pf_memory *memory);

static inline bool pf_quarry_is_gone(const pf_order *target) {
    return target->quarry && !target->quarry->cell;
}

/* Takes note of where a quarry is now. True if it has moved. */
static inline bool pf_order_track(pf_order *target) {
    const pf_point *cell = target->quarry ? target->quarry->cell : NULL;
    if (!cell || pf_same_point(*cell, target->cell)) return false;
    target->cell = *cell;
    return true;
}

/* The search that leads to the target. It lasts until the next call. */
pf_query pf_order_query(const pf_order *target, pf_point start);

/* Has a unit that stands on `at` reached the target itself? A field must be up to date. */
bool pf_order_accepts(const pf_order *target, const pf_terrain *terrain, pf_point at);

/* Would any cell that serves one serve the other? */
bool pf_same_order(const pf_order *a, const pf_order *b);

/* Are they the same in every option too? */
bool pf_is_repeat(const pf_order *a, const pf_order *b);

#endif
