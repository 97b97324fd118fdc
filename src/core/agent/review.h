/* Whether edits matter to a route, decided without a search. */
#ifndef PF_AGENT_REVIEW_H
#define PF_AGENT_REVIEW_H

#include "core/agent/route.h"

/* In order of urgency. */
typedef enum { PF_SOUND, PF_BEATABLE, PF_BROKEN } pf_verdict;

/* A planned route, with the search that would replace it and what it costs from that start. */
typedef struct {
    pf_route *route;
    pf_grid *grid;
    pf_query query;
    pf_cost remaining;
} pf_review;

/* Judges the edits since the last review, on a grid in use. */
pf_verdict pf_review_edits(const pf_review *review);

/* Might new or cheaper steps in `area` give a better outcome? */
pf_verdict pf_review_opening(const pf_review *review, pf_rect area);

/* Does the rest of the route touch `area`? */
bool pf_route_touches(const pf_route *route, pf_rect area);

static inline bool pf_route_is_reviewed(const pf_route *route, const pf_grid *grid,
                                        const pf_grid *sight) {
    return route->version == grid->journal.version &&
           (!sight || (sight->built && route->sight_version == sight->journal.version));
}

#endif
