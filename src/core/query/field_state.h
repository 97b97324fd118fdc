/* What a field is made of. field.c answers from it, and field_update.c and flee.c fill it.
 *
 * A wavefront's costs cannot be negative, so they count from the field's `origin`, which no offset
 * is below. A *source* is a cell that answers a goal, at that goal's offset. */
#ifndef PF_FIELD_STATE_H
#define PF_FIELD_STATE_H

#include "core/graph/wavefront.h"
#include "core/query/field.h"

struct pf_field {
    pf_field_caches caches;
    pf_grid *grid;
    size_t references;
    pf_owned_query asked;

    pf_graph graph;         /* with `overlay` if the field avoids or flees anything */
    pf_overlay overlay;     /* its own, since questions use no scratch memory */
    pf_wavefront own_front; /* open cells only */
    pf_wavefront *front;    /* to that, so that questions to a const field can move it on */
    pf_nodes sources;       /* see goal_cells.h; a field that flees has none */
    int64_t origin;
    pf_cost zero;  /* see pf_field_zero */
    pf_cost bound; /* the wavefront's costs below this are within max_cost */

    bool filled, has_new_goals;
    uint64_t grid_version, sight_version, version;
    pf_point_list suspects; /* cells whose cost an edit or a lost goal may have changed */
    pf_nodes ends; /* a cache: where a cell's way ends, with the version in the upper half */

    /* Only where it flees. */
    pf_field *threats;    /* the ways to the goals */
    pf_point_list closed; /* the positions that flee.c has closed in the overlay */
    pf_point_list barred; /* the threats and the avoided cells, if there are both */
};

static inline bool pf_field_is_current(const pf_field *field) {
    const pf_grid *sight = field->asked.query.sight;
    return field->filled && !field->has_new_goals &&
           field->grid_version == field->grid->journal.version &&
           (!sight || field->sight_version == sight->journal.version);
}

/* The wavefront's cost for ending on a cell; PF_NO_COST unless that is an open source. */
static inline pf_cost pf_source_cost(const pf_field *field, pf_cell cell) {
    pf_cost cost = pf_nodes_cost(&field->sources, cell, false);
    return cost != PF_NO_COST && pf_is_open(field->graph, cell) ? cost : PF_NO_COST;
}

/* The least that a step and the way on from there cost, as far as is known. */
static inline pf_ways_back pf_ways_onward(const pf_field *field, pf_point at) {
    return pf_wavefront_ways_back(field->front, field->graph, at);
}

#endif
