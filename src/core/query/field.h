/* A flow field: the cheapest way from every cell to the nearest of some goals, kept up with edits.
 * It is lazy: it reaches only as far as the cells that are asked about. */
#ifndef PF_FIELD_H
#define PF_FIELD_H

#include "core/graph/steps.h"
#include "core/search/query.h"

typedef struct pf_field pf_field;

/* Uses the query's goals, within, metric and max_cost. The field retains its grid, and starts with
 * one reference. NULL when memory runs out. */
pf_field *pf_field_new(pf_grid *grid, const pf_query *query);
pf_field *pf_field_retain(pf_field *field);
void pf_field_release(pf_field *field);

pf_grid *pf_field_grid(const pf_field *field);
const pf_query *pf_field_query(const pf_field *field);
pf_status pf_field_set_goals(pf_field *field, pf_points goals);

/* What free movement keeps with a field, which frees it. */
typedef struct {
    pf_field *planning[PF_MAX_UNIT_SIZE]; /* by size: see planning_field.h */
    unsigned has_goals;                   /* the set of those that have the present goals */
    struct pf_bearing *bearings;          /* a cache: see bearing.h */
    size_t capacity, evictions;
} pf_field_aids;

/* They are the field's first member. */
static inline pf_field_aids *pf_field_aids_of(pf_field *field) { return (pf_field_aids *)field; }

/* Catches up with edits and new goals. The questions below need it to have returned PF_OK. They
 * cannot fail, use no scratch memory, and their answers do not depend on earlier questions. */
pf_status pf_field_update(pf_field *field);

/* Grows whenever the field's answers may have changed. */
uint64_t pf_field_version(const pf_field *field);

/* PF_NO_COST where there is no way. From a wall, it is the cost of walking out. */
pf_cost pf_field_cost(const pf_field *field, pf_point at);

/* False on a goal, and where there is no way. */
bool pf_field_next(const pf_field *field, pf_point at, pf_step *step);

pf_status pf_field_path(const pf_field *field, pf_point from, pf_path_buffer *out);

#endif
