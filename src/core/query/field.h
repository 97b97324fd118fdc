/* A flow field: the cheapest way from every cell to the nearest of some goals, kept up with edits.
 * It is lazy: it reaches only as far as the cells that are asked about. */
#ifndef PF_FIELD_H
#define PF_FIELD_H

#include "core/graph/steps.h"
#include "core/search/query.h"

typedef struct pf_field pf_field;

/* Uses what the query says of its goals, and its max_cost, avoided cells and `flee`. The field
 * retains its grid, and starts with one reference. NULL when memory runs out. */
pf_field *pf_field_new(pf_grid *grid, const pf_query *query);
pf_field *pf_field_retain(pf_field *field);
void pf_field_release(pf_field *field);

pf_grid *pf_field_grid(const pf_field *field);
const pf_query *pf_field_query(const pf_field *field);
pf_status pf_field_set_goals(pf_field *field, pf_points goals, const double *offsets);

/* The graph that its ways keep to. */
pf_graph pf_field_graph(const pf_field *field);

/* The cells that a search has to avoid to keep to that graph. They last until the goals change. */
pf_exclusions pf_field_exclusions(const pf_field *field);

/* What units that follow a field cache with it. The field frees them. */
typedef struct {
    pf_field *planning[PF_MAX_UNIT_SIZE]; /* by size: see planning_field.h */
    unsigned has_goals;                   /* the set of those that have the present goals */
    struct pf_lookahead *lookaheads;      /* a cache: see lookahead.h */
    size_t capacity, evictions;
    pf_point end; /* room for the goal of a follower's search */
} pf_field_caches;

/* They are the field's first member. */
static inline pf_field_caches *pf_field_caches_of(pf_field *field) {
    return (pf_field_caches *)field;
}

/* Catches up with edits and new goals. The questions below need it to have returned PF_OK. They
 * cannot fail, use no scratch memory, and their answers do not depend on earlier questions. */
pf_status pf_field_update(pf_field *field);

/* Grows whenever the field's answers may have changed. */
uint64_t pf_field_version(const pf_field *field);

/* The cost that stands for 0: 0 itself, or PF_SIGNED_ZERO where costs can be negative. */
#define PF_SIGNED_ZERO ((pf_cost)1 << 62)
pf_cost pf_field_zero(const pf_field *field);

/* Of the way and its goal's offset, plus pf_field_zero; PF_NO_COST where there is no way. From a
 * wall, it is the cost of walking out. */
pf_cost pf_field_cost(const pf_field *field, pf_point at);

/* Of the way alone. */
pf_cost pf_field_way_cost(pf_field *field, pf_point from);

/* Does a way end here? */
bool pf_field_ends_at(const pf_field *field, pf_point at);

/* False where a way ends, and where there is none. */
bool pf_field_next(const pf_field *field, pf_point at, pf_step *step);

/* For a cell that has a way. */
pf_point pf_field_end(pf_field *field, pf_point from);

/* Finds the goal that a cell leads to, or the threat that is cheapest from it. False if none. */
bool pf_field_goal(pf_field *field, pf_point from, size_t *index);

pf_status pf_field_path(const pf_field *field, pf_point from, pf_path_buffer *out);

#endif
