/* The least that a way can cost, found without a search. It tells whether an edit can matter. */
#ifndef PF_LOWER_BOUND_H
#define PF_LOWER_BOUND_H

#include "core/search/query.h"

/* For a way from the query's start into `area`, and with `to_goal` from there on to a goal. */
pf_cost pf_least_cost_via(const pf_terrain *terrain, const pf_query *query, pf_rect area,
                          bool to_goal);

#endif
