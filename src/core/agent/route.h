/* The outcome of an agent's last search, and how far along it the agent is. */
#ifndef PF_AGENT_ROUTE_H
#define PF_AGENT_ROUTE_H

#include "core/search/query.h"

/* It starts as all zeros: no search has been made. */
typedef struct {
    pf_path *path;     /* NULL if there was no way */
    pf_status failure; /* and why */
    uint32_t passed;   /* the index of the point from which the rest leads on */
    uint32_t run;
    uint64_t version, sight_version; /* of the journals, as far as it has been reviewed */
} pf_route;

/* Searches, and adds the nodes expanded to `*expanded`. Finding no way is an outcome like any
 * other: only PF_NO_MEMORY leaves the route as it was. */
pf_status pf_route_plan(pf_route *route, pf_grid *grid, const pf_query *query, bool smooth,
                        size_t *expanded);
void pf_route_clear(pf_route *route, pf_memory *memory);

static inline bool pf_route_is_planned(const pf_route *route) {
    return route->path || route->failure != PF_OK;
}
static inline bool pf_route_has_more(const pf_route *route) {
    return route->path && route->passed + 1 < pf_path_length(route->path);
}
static inline pf_path_point pf_route_point(pf_route *route, uint32_t index) {
    return pf_path_get(route->path, index, &route->run);
}
static inline pf_cost pf_route_cost_from(pf_route *route, uint32_t index) {
    return pf_path_end(route->path).cost - pf_route_point(route, index).cost;
}

/* Writes the points from `passed` on. */
pf_status pf_route_rest(pf_route *route, pf_path_buffer *out);

#endif
